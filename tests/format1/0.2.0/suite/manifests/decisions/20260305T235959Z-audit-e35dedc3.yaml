id: 20260305T235959Z-audit-e35dedc3
action: audit
at: '2026-03-05T23:59:59Z'
written: '2027-01-02T13:08:08.020856Z'
by: Support team
classes:
- class: permission
  generated: 1
  real: 1
  action: keep
- class: logs
  generated: 2
  real: 1
  action: keep
- class: billing
  generated: 1
  real: 1
  action: retired
