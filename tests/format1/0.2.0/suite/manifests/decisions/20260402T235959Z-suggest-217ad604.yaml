id: 20260402T235959Z-suggest-217ad604
action: suggest
at: '2026-04-02T23:59:59Z'
written: '2027-01-02T14:31:31.584808Z'
by: Support team
cases:
- u1
changes:
- id: u1
  fingerprint_before: null
  before:
    class: unsorted
  after:
    class: logs
