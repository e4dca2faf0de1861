id: 20260303T235959Z-update-75b71fed
action: update
at: '2026-03-03T23:59:59Z'
written: '2027-01-02T13:08:04.196260Z'
by: Support team
cases:
- g3
changes:
- id: g3
  fingerprint_before: null
  before:
    tags: null
  after:
    tags:
    - guests
