# The version of the suite's files.
format: 2
# Who holds the audits.
# owner:
# The docs folder, relative to this file.
corpus: docs
# The folder of recorded runs, inside the suite.
# runs: runs
# With false, real cases keep only hashes of their text.
# store_text: true
# mask or keep the card numbers, keys, email addresses and phone numbers in real cases.
# personal_data:
# With true, check, stale and discover use local models, as with --models.
# models: false

model_names:
  # Compares inputs. Each model is a name on the Hugging Face Hub, or a folder.
  # embedding: sentence-transformers/all-MiniLM-L6-v2
  # The NLI model that reads whether a source supports an answer.
  # support: MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli
  # The NLI model that reads whether an edit changed a fact.
  # change: cross-encoder/nli-deberta-v3-xsmall
# For each metric: primary, guard, within, range, lower_is_better.
# metrics: {}

audit:
  # Real cases count for this many days.
  # window_days: 365
  # Real cases that it takes to replace a class's generated ones.
  # retire_at: 100
  # The fewest real cases that cover a class.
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
  # A file that has this share of another's cases repeats its run.
  # repeat_share: 0.9
  # Changed cases that a claim needs where no exact test applies.
  # min_changed: 6
  # A class interval this many points wide that holds zero says nothing.
  # too_wide: 20
  # The drop, in percent of its scale, that a guard must rule out.
  # guard_margin: 5
  # The same for latency, cost and tokens, in percent of the baseline.
  # ratio_margin: 20
  # The net loss of cases at which a critical class may have fallen.
  # critical_lost: 2
  # The points of the class that this loss must also be.
  # critical_drop: 10
  # It may also have fallen at this one-sided p.
  # critical_p: 0.05
  # The quantile of trials a case that a run is taken to have planned.
  # planned_trials: 0.95
  # The cases that are drawn for people's review of the judge.
  # review_cases: 150

screen:
  # The drop in a class, in points, that the screen looks for.
  # drop: 10
  # How many times better a breakage must explain a drop than flakiness does.
  # evidence: 10
  # The weight of each case in E.
  # stake: 0.2
  # The rolling baseline reaches this many days back.
  # baseline_days: 7
  # The runs in the first baseline, and the fewest in a rolling one.
  # baseline_runs: 20
  # The share of a class that must have a judged result.
  # min_judged: 0.9

power:
  # The chance of finding a difference that is there.
  # target: 0.8
  # What it takes to label one real case.
  # minutes_per_case: 4.5

stale:
  # Similarity at which a block of the same page is the source.
  # same_page_ratio: 80
  # Similarity under which a source is gone.
  # any_page_ratio: 70
  # How many blocks away a note still bears on a source.
  # context_blocks: 2
  # The share of a sentence that a passage must hold to support it.
  # link_share: 0.35
  # With models: an edit changed a fact under this probability.
  # same_fact: 0.5
  # Variables and includes that need no watching. * is any text.
  # unwatched: []

check:
  # Inputs are near-copies at this Jaccard similarity of words or 5-grams.
  # near_copy: 0.8
  # Inputs ask the same when they share this much of their words.
  # same_question: 0.6
  # With models: inputs are copies at this cosine similarity.
  # same_meaning: 0.87
  # With models: an answer is unsupported under this probability.
  # supported: 0.02

label:
  # The rows in a draw.
  # size: 100
  # Under this kappa, the labellers need clearer guidelines.
  # min_kappa: 0.6

perturb:
  # The variants of each kind.
  # size: 300
  # The share of words that get a typo. At least one does.
  # typo_rate: 0.1
  # Misspellings in real inputs that it takes to learn typos.
  # min_misspellings: 20
  # Real inputs that must share a misspelt word before it is reused.
  # shared_by: 3
  # About how much of a truncated input is left.
  # truncate_to: 0.7

discover:
  # It has no effect, and may be deleted.
  # unlike_share:
  # The mean cosine similarity that the inputs of a group need.
  # min_similarity: 0.25
  # Different inputs that a candidate class needs.
  # min_group: 8
  # A group is uncovered up to this fraction of its generated share.
  # max_cover: 0.15
  # The confidence that a suggested class needs.
  # min_confidence: 0.6
