id: 20260303T235959Z-dismiss-368d9b48
action: dismiss
at: '2026-03-03T23:59:59Z'
written: '2027-01-02T13:08:05.054840Z'
by: Support team
reason: Includes the grace period
cases:
- g1
findings:
- id: g1
  kind: ungrounded
  state: d85eba0a1489c8f9
