id: 20260301T235959Z-edit-b103b644
action: edit
at: '2026-03-01T23:59:59Z'
written: '2027-01-02T13:08:03.398494Z'
by: Support team
reason: Gives the period
cause: generator_error
cases:
- g2
changes:
- id: g2
  fingerprint_before: v1:1ba4c73eccb028fa
  before:
    expected: $20
  after:
    expected: $20 a month
