id: 20260401T235959Z-label-2a9d9489
action: label
at: '2026-04-01T23:59:59Z'
written: '2027-01-02T14:31:28.707531Z'
by: Support team
cases:
- t1
- t2
changes: []
draw: de399d2e
drawn: 2
waiting: 0
skipped: []
left_out: []
labels:
- id: t1
  by: a
  class: billing
  verdict: right
  correction: null
  third_look: false
- id: t1
  by: b
  class: billing
  verdict: right
  correction: null
  third_look: false
- id: t2
  by: a
  class: logs
  verdict: wrong
  correction: a0707b9a3e52945d
  third_look: false
- id: t2
  by: b
  class: logs
  verdict: wrong
  correction: a0707b9a3e52945d
  third_look: false
