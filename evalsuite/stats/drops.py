"""Whether a class's drop is more than its cases' known flakiness."""

from typing import NamedTuple

import numpy as np
from scipy import special

from evalsuite.model.run import Array

_LARGEST_LOG = 690  # beyond it, a float overflows


class Drop(NamedTuple):
    change: Array
    by_steady: Array  # the part of the drop that comes from cases which never failed before
    evidence: Array


def measure(
    passes: Array, failures: Array, passes_now: Array, failures_now: Array, stake: float, is_score: bool
) -> Drop:
    """From each case's counts in the baseline and in a run, over the cases that are judged in both.

    `stake` is the share of each case's factor that is bet on its failing now.
    The cases are the last axis, so that many baselines or many runs can be measured at once.
    """
    trials, trials_now = passes + failures, passes_now + failures_now
    both = (trials > 0) & (trials_now > 0)
    failing = failures_now / np.maximum(trials_now, 1)
    # Each of this run's trials is set against the baseline alone. If nothing changed, a factor's mean is 1.
    if_failed = 1 - stake + stake * (trials + 1) / (failures + 1)
    if_passed = np.where(failures == 0, 1, 1 - stake)
    log_evidence = (np.log(failing * if_failed + (1 - failing) * if_passed) * both).sum(axis=-1)

    def mean(values: Array) -> Array:
        # Rounded, so that a drop of exactly the limit reaches it.
        return np.asarray(np.round((values * both).sum(axis=-1) / np.maximum(both.sum(axis=-1), 1), 12) + 0.0)

    changes = failures / np.maximum(trials, 1) - failing
    change, evidence = mean(changes), np.exp(np.minimum(log_evidence, _LARGEST_LOG))
    if is_score:  # a steady 0.5 is no coin toss, so the cases' falling together is evidence too
        freedom = np.maximum(both.sum(axis=-1) - 1, 0)
        error = np.sqrt(np.maximum(mean(changes**2) - change**2, 1e-12) / np.maximum(freedom, 1))
        p = np.where(freedom > 0, special.stdtr(np.maximum(freedom, 1), change / error), 1)
        evidence = np.maximum(evidence, 0.5 / np.sqrt(np.maximum(p, 1e-300)))  # its mean is 1 where p is uniform
    return Drop(change=change, by_steady=mean(failing * (failures == 0)), evidence=evidence)
