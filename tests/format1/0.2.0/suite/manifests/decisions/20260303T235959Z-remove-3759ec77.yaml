id: 20260303T235959Z-remove-3759ec77
action: remove
at: '2026-03-03T23:59:59Z'
written: '2027-01-02T13:08:05.513485Z'
by: Support team
reason: Not offered
erased: false
cases:
- g4
- g5
removed:
- file: manifests/cases/first-6d834d36.jsonl
  case:
    id: g4
    origin: generated
    class: logs
    date: '2026-01-05'
    input: Can logs be faxed?
    expected: 'No'
- file: manifests/cases/first-6d834d36.jsonl
  case:
    id: g5
    origin: generated
    class: logs
    date: '2026-01-05'
    input: Can logs be printed?
    expected: 'Yes'
