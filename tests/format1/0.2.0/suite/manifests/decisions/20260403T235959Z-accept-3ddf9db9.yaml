id: 20260403T235959Z-accept-3ddf9db9
action: accept
at: '2026-04-03T23:59:59Z'
written: '2027-01-02T14:31:32.458520Z'
by: Support team
reason: Guests may now
class: permission
series: main
run: v2
run_at: '2026-03-02T09:00:00Z'
change: -1.0
cases:
- g3
