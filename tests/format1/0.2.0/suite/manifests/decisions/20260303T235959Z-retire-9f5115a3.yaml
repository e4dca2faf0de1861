id: 20260303T235959Z-retire-9f5115a3
action: retire
at: '2026-03-03T23:59:59Z'
written: '2027-01-02T13:08:06.947882Z'
by: Support team
reason: Real cases cover it
class: logs
replaced_by:
  classes:
  - logs
  tags: []
slice_size: 1
slice_share:
  count: 1
  total: 2
forced: true
overruled:
- it has 1 real case, and retiring takes 100
stale_in_slice: []
cases:
- g1
- g5
