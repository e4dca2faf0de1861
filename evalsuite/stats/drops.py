"""Whether a class's drop is more than its cases' known flakiness."""

import math
from typing import NamedTuple

import numpy as np

from evalsuite.model.run import Array

_STAKE = 0.2  # the share of each case's factor that is bet on its failing now
_LARGEST_LOG = 690  # beyond it, a float overflows


class Drop(NamedTuple):
    change: float
    by_steady: float  # the part of the drop that comes from cases which never failed before
    evidence: float


def measure(passes: Array, failures: Array, passes_now: Array, failures_now: Array) -> Drop:
    """From each case's counts in the baseline and in this run. Each must be judged in both."""
    trials, failing = passes + failures, failures_now / (passes_now + failures_now)
    # Each of this run's trials is set against the baseline alone. If nothing changed, a factor's mean is 1.
    if_failed = 1 - _STAKE + _STAKE * (trials + 1) / (failures + 1)
    if_passed = np.where(failures == 0, 1, 1 - _STAKE)
    log_evidence = float(np.log(failing * if_failed + (1 - failing) * if_passed).sum())
    # Rounded, so that a drop of exactly the limit reaches it.
    return Drop(
        change=round(float((failures / trials - failing).mean()), 12) + 0.0,
        by_steady=round(float((failing * (failures == 0)).mean()), 12),
        evidence=math.exp(min(log_evidence, _LARGEST_LOG)),
    )
