id: 20260304T235959Z-restore-6c84cd9c
action: restore
at: '2026-03-04T23:59:59Z'
written: '2027-01-02T13:08:05.988792Z'
by: Support team
reason: Offered again
removals:
- 20260303T235959Z-remove-3759ec77
cases:
- g5
