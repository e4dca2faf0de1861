# The version of the suite's files.
format: 1
# Who holds the audits.
owner: Support team
# The docs folder, relative to this file.
corpus: docs
# The folder of recorded runs, inside the suite.
# runs: runs
# With false, real cases keep only hashes of their text.
# store_text: true

audit:
  # Real cases count for this many days.
  # window_days: 365
  # Real cases that a slice needs to replace a class.
  # retire_at: 100
  # Real cases under which a slice no longer covers a class.
  # covered_at: 50
  # Real cases under which generated ones are the only cover.
  # only_cover_under: 10
  # The period whose share is set against the earlier share.
  # recent_days: 90
  # A share or count fell when it is down to this fraction of what it was.
  # fell_to: 0.5
  # The one-sided Fisher p that a fall in share needs.
  # fell_p: 0.01
  # Labelling has stopped after this many days with no real case.
  # stopped_days: 60
  # An audit is overdue this long after the last saved one.
  # every_days: 92

release:
  # The drop, in points, that a release must rule out.
  # margin: 5
  # The level of tests. Intervals cover 1 - alpha.
  # alpha: 0.05
  # The share of eligible cases that must be judged or paired.
  # min_judged: 0.9
  # Changed cases that a claim needs where no exact test applies.
  # min_changed: 6
  # A class interval this many points wide that holds zero says nothing.
  # too_wide: 20

stale:
  # Similarity at which a block of the same page is the source.
  # same_page_ratio: 80
  # Similarity under which a source is gone.
  # any_page_ratio: 70
  # How many blocks away a note still bears on a source.
  # context_blocks: 2

check:
  # Inputs are near-copies at this Jaccard similarity of words or 5-grams.
  # near_copy: 0.8
  # Inputs ask the same when they share this much of their words.
  # same_question: 0.6
