id: 20260303T235959Z-remove-16356ff4
action: remove
at: '2026-03-03T23:59:59Z'
written: '2027-01-02T13:08:06.473599Z'
by: Support team
reason: On request
erased: true
cases:
- r5
removed: []
