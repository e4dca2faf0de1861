"""What people would say of all cases, from a stratified sample of them. A full review gives the usual intervals."""

from typing import NamedTuple

import numpy as np

from evalsuite.model.base import Interval
from evalsuite.model.run import Array
from evalsuite.stats.paired import Flips
from evalsuite.stats.rates import critical_z, wilson


class ReviewedChange(NamedTuple):
    difference: float
    interval: Interval
    p_exact: float  # as if all cases had been reviewed


def change(sizes: Array, reviewed: Array, gained: Array, lost: Array, cases: int, alpha: float) -> ReviewedChange:
    """From each stratum's counts. `cases` also counts the ties that needed no review."""
    flips = Flips(cases, float((sizes * gained / reviewed).sum()), float((sizes * lost / reviewed).sum()))
    variances = (gained + lost + 1) / (reviewed + 1) - ((gained - lost) / (reviewed + 1)) ** 2
    low, high = _widened(flips.difference, flips.interval(alpha), sizes / cases, sizes, reviewed, variances, alpha)
    return ReviewedChange(flips.difference, (max(-1.0, low), min(1.0, high)), flips.p_exact)


def rate(sizes: Array, reviewed: Array, passes: Array, alpha: float) -> tuple[float, Interval]:
    """The share that people would pass, from each stratum's counts."""
    cases, smoothed = int(sizes.sum()), (passes + 0.5) / (reviewed + 1)
    estimate = min(1.0, float((sizes * passes / reviewed).sum() / cases))
    whole = wilson(estimate, cases, alpha)
    low, high = _widened(estimate, whole, sizes / cases, sizes, reviewed, smoothed * (1 - smoothed), alpha)
    return estimate, (max(0.0, low), min(1.0, high))


def _widened(
    estimate: float, whole: Interval, shares: Array, sizes: Array, reviewed: Array, variances: Array, alpha: float
) -> Interval:
    """The interval of a full review, widened for having reviewed only a sample."""
    sampling = critical_z(alpha) * np.sqrt((shares**2 * (1 - reviewed / sizes) * variances / reviewed).sum())
    below, above = (float(np.hypot(end - estimate, sampling)) for end in whole)
    return estimate - below, estimate + above
