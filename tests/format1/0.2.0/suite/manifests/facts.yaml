seat:
  about: [seat]
  value: $20
