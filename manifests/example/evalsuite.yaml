format: 1                # a newer format is refused
owner: Support team      # shown in each audit
# corpus: ../docs        # the docs folder, relative to this file
store_text: true         # with false, real cases keep only hashes of their text
release:
  margin: 3              # points; `evalsuite init` lists every threshold with its default
