id: 20260303T235959Z-confirm-91864215
action: confirm
at: '2026-03-03T23:59:59Z'
written: '2027-01-02T13:08:04.472682Z'
by: Support team
cases:
- g2
changes:
- id: g2
  fingerprint_before: null
  before:
    sources:
    - path: help.md
      quote: An extra seat costs $20 a month.
      start_line: 5
      end_line: 5
      headings:
      - Logs
      extent: whole
  after:
    sources:
    - path: help.md
      quote: An extra seat costs $20 a month, billed in advance.
      start_line: 5
      end_line: 5
      headings:
      - Logs
      extent: whole
