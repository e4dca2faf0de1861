permission:
  critical: true
  aliases: [access]
