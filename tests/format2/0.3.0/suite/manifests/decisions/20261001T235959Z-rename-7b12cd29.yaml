id: 20261001T235959Z-rename-7b12cd29
action: rename
at: '2026-10-01T23:59:59Z'
written: '2027-01-04T14:48:42.858141Z'
by: Team
reason: Clearer
class: logs
was:
- log
cases:
- r1
- r2
- r3
