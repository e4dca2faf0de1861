# Two cases with their usual fields. Importing this file gave the lines in manifests/cases/.
- id: g-1                      # else a hash of the input
  origin: generated            # or sampled
  class: retention
  date: 2026-01-12             # when it was generated or asked
  input: How long are audit logs kept?
  expected: 30 days.           # text or JSON, as the input is
  sources:                     # a quote is enough; with a corpus, import looks up the rest
    - quote: Audit logs are kept for 30 days.
  generator: cold-start-v1
- id: r-1
  origin: sampled
  adjudicated: true            # a person settled the answer; never guessed
  class: retention
  date: 2026-05-03
  input: are my logs from march still there
  expected: No. Logs are kept for 30 days.
  cluster: conversation-81     # cases that share one are not independent
  tags: [chat]
