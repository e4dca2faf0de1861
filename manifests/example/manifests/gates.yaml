# What `evalsuite quality` holds synthetic data to. `evalsuite quality --init` lists every setting.
columns:
  zip: category                # where the inferred kind is wrong
  internal_note: ignore
rules:                         # SQL conditions that every row must meet
  amount is positive: amount > 0
  decided after applying: decided_on >= applied_on
protected: [sex]
outcome: approved
thresholds:
  tvd: 0.03
  membership: off
