goodwill_cap:
  about: [goodwill credit]     # applies where the question or the answer has these words
  value: $25                   # another amount on this subject is a finding
  unless: [Enterprise]         # not where either says this
  never: [unlimited]           # and no answer may say this
