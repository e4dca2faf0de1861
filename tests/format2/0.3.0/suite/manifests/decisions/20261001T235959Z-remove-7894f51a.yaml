id: 20261001T235959Z-remove-7894f51a
action: remove
at: '2026-10-01T23:59:59Z'
written: '2027-01-04T14:48:41.449501Z'
by: Team
reason: Asked
erased: true
cases:
- r4
removed: []
copies: []
classes:
- log
