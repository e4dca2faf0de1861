id: 20260404T235959Z-quality-a593f913
action: quality
at: '2026-04-04T23:59:59Z'
written: '2027-01-02T14:31:33.809203Z'
by: Support team
result:
  notes: []
  dry_run: false
  files: []
  verdict: pass
  fidelity:
    gate: discriminator
    value: null
    threshold: 0.7
    better: lower
    status: skipped
  diversity:
    gate: duplicates
    value: 0.0
    threshold: 0.03
    better: lower
    status: pass
  privacy:
    gate: copies
    value: 0.0
    threshold: 0.0
    better: lower
    status: pass
  gates:
  - gate: human_accept
    aspect: validity
    threshold: 0.9
    better: higher
    status: skipped
    causes:
    - No filled review sheets are given.
  - gate: facts
    aspect: validity
    value: 0.0
    threshold: 0.0
    better: lower
    status: pass
    class: logs
    count: 0
    total: 2
    interval:
    - 0.0
    - 0.6576197724933469
  - gate: facts
    aspect: validity
    value: 0.0
    threshold: 0.0
    better: lower
    status: pass
    class: permission
    count: 0
    total: 1
    interval:
    - 0.0
    - 0.7934506856227626
  - gate: tvd
    aspect: fidelity
    threshold: 0.05
    better: lower
    status: skipped
    advisory: true
    causes:
    - It needs 20 rows of each side, and one has 3 rows.
  - gate: discriminator
    aspect: fidelity
    threshold: 0.7
    better: lower
    status: skipped
    advisory: true
    causes:
    - It needs 20 rows of each side, and one has 3 rows.
  - gate: discriminator
    aspect: fidelity
    threshold: 0.7
    better: lower
    status: skipped
    class: logs
    advisory: true
    causes:
    - It needs 20 rows of each side, and one has 2 rows.
  - gate: discriminator
    aspect: fidelity
    threshold: 0.7
    better: lower
    status: skipped
    class: permission
    advisory: true
    causes:
    - It needs 20 rows of each side, and one has 1 row.
  - gate: coverage
    aspect: diversity
    threshold: 0.85
    better: higher
    status: skipped
    advisory: true
    causes:
    - It needs 40 rows of each side.
  - gate: duplicates
    aspect: diversity
    value: 0.0
    threshold: 0.03
    better: lower
    status: pass
    class: logs
    count: 0
    total: 2
    interval:
    - 0.0
    - 0.6576197724933469
  - gate: diversity
    aspect: diversity
    threshold: 0.85
    better: higher
    status: skipped
    class: logs
    causes:
    - The class has too few sampled cases to compare with.
  - gate: coverage
    aspect: diversity
    threshold: 0.85
    better: higher
    status: skipped
    class: logs
    advisory: true
    causes:
    - It needs 40 rows of each side.
  - gate: duplicates
    aspect: diversity
    value: 0.0
    threshold: 0.03
    better: lower
    status: pass
    class: permission
    count: 0
    total: 1
    interval:
    - 0.0
    - 0.7934506856227626
  - gate: diversity
    aspect: diversity
    threshold: 0.85
    better: higher
    status: skipped
    class: permission
    causes:
    - The class has too few sampled cases to compare with.
  - gate: coverage
    aspect: diversity
    threshold: 0.85
    better: higher
    status: skipped
    class: permission
    advisory: true
    causes:
    - It needs 40 rows of each side.
  - gate: copies
    aspect: privacy
    value: 0.0
    threshold: 0.0
    better: lower
    status: pass
    class: logs
    count: 0
    total: 2
    interval:
    - 0.0
    - 0.6576197724933469
    p_value: 1.0
  - gate: copies
    aspect: privacy
    value: 0.0
    threshold: 0.0
    better: lower
    status: pass
    class: permission
    count: 0
    total: 1
    interval:
    - 0.0
    - 0.7934506856227626
    p_value: 1.0
  synthetic:
    name: generated cases
    rows: 3
    digest: 95007cde29cd26dc
  train:
    name: sampled cases
    rows: 7
    digest: 4572174bcb893f53
  holdout: null
  by_class: true
  columns:
  - name: class
    kind: category
    inferred: false
  - name: input
    kind: text
    inferred: false
  distributions:
  - column: class
    kind: category
    labels:
    - (other)
    real: '1'
    synthetic: '1'
    distance: null
  - column: input
    kind: text
    labels:
    - (present)
    real: '1'
    synthetic: '1'
    distance: null
  associations: null
  thresholds:
    file: null
    digest: null
    commit: null
    limits:
      thresholds.schema: 0.02
      thresholds.domain_rules: 0.01
      thresholds.facts: 0.0
      thresholds.tvd: 0.05
      thresholds.ks: 0.05
      thresholds.correlation: 0.1
      thresholds.correlation_pair: 0.15
      thresholds.discriminator: 0.7
      thresholds.duplicates: 0.03
      thresholds.diversity: 0.85
      thresholds.coverage: 0.85
      thresholds.lost_classes: 0.0
      thresholds.dcr: 0.8
      thresholds.copies: 0.0
      thresholds.partial_copies: 0.01
      thresholds.membership: 0.6
      thresholds.parity: 0.05
      thresholds.representation: 0.05
      thresholds.rejection: 0.1
      thresholds.human_accept: 0.9
      thresholds.downstream: 0.02
      method.alpha: 0.01
      method.fewest_rows: 20.0
      method.discriminator_rows: 300.0
      method.clusters: 50.0
      method.near_copy: 0.8
      method.holdout_overlap: 0.05
      method.many_categories: 100.0
      method.lost_share: 0.005
      method.named_from: 5.0
      method.group_rows: 30.0
      method.parity_ratio: 0.8
      method.kappa: 0.6
      method.real_floor: 0.3
      method.tail_fell_to: 0.5
      method.entropy_fell_to: 0.9
      missing: '#n/a (null) - -- . <na> ? \n n/a na nan nat nil none null'
    loosened: []
  tail:
    column: null
    rarest_class: null
    rarest_share: null
    rarest_real_share: null
    rarest_count: null
    entropy: null
    real_entropy: null
    coverage: null
    lost_classes: []
  generation: null
  synthetic_fraction: null
  saved: true
  review_sheets: []
