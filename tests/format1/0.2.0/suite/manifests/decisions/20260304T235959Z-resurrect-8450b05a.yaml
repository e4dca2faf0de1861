id: 20260304T235959Z-resurrect-8450b05a
action: resurrect
at: '2026-03-04T23:59:59Z'
written: '2027-01-02T13:08:07.433422Z'
by: Support team
reason: Too thin
class: logs
retirements:
- 20260303T235959Z-retire-9f5115a3
slice_then: 1
slice_now: 1
stale: []
cases:
- g1
- g5
