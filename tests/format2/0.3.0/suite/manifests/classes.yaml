# Optional facts about each class. A class needs no entry here to hold cases.
#
# permission:
#   description: Questions whose answer depends on who is asking.
#   aliases: [access]      # other names that mean this class
#   sampleable: false      # traffic can never cover it, so it never retires
#   fidelity: low          # high, medium or low: how much its generated cases resemble real ones
#   critical: true         # a significant drop in this class alone blocks a release
#   pinned: true           # it quotes old docs on purpose, so it is never stale
# legal:
#   absence: Counsel answers these, never the bot.

logs:
  aliases:
  - log
