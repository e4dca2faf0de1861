retention:
  description: How long data is kept.
  aliases: [data retention]    # other names that mean this class
  fidelity: low                # its generated cases are unlike real ones
permission:
  sampleable: false            # traffic can never cover it, so it never retires
  critical: true               # a significant drop here alone blocks a release
old_pricing:
  pinned: true                 # it quotes old docs on purpose, so it is never stale
legal:
  absence: Counsel answers these, never the bot.    # "declared" in the audit, not "uncovered"
