# evalsuite writes these files. Only `remove --erase` ever changes one.
id: 20260701T090000Z-retire-5e0c1b7a
action: retire
at: '2026-07-01T09:00:00Z'         # when it takes effect, which --as-of can set
written: '2026-07-01T09:00:00Z'
by: Support team
reason: To show a forced retirement
class: retention
replaced_by: {classes: [retention], tags: []}    # the slice of real cases that takes over
slice_size: 1
slice_share: {count: 1, total: 1}  # later audits set the recent share against this one
forced: true
overruled: ['it has 1 real case, and retiring takes 100']
stale_in_slice: []
cases: [g-1]                       # these ids are inactive until a resurrection names this record
