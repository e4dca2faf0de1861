# Policy that no help page states.
goodwill_cap:
  description: Finance lowered the cap from $50.
  about: [goodwill credit]
  value: $25
