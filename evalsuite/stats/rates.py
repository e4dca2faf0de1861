"""A pass rate and its interval."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import special

from evalsuite.model.base import Interval
from evalsuite.model.run import Array


class Estimate(NamedTuple):
    rate: float
    interval: Interval
    design_effect: float


@cache
def critical_z(alpha: float) -> float:
    """The z that a two-sided test at this level needs."""
    return float(special.ndtri(1 - alpha / 2))


def wilson(rate: float, cases: float, alpha: float) -> Interval:
    """Wilson's score interval. Importing statsmodels for it would double the time of most comparisons."""
    pull = critical_z(alpha) ** 2 / cases
    centre, reach = rate + pull / 2, math.sqrt(pull * max(rate * (1 - rate), 0) + pull**2 / 4)
    return max(0.0, (centre - reach) / (1 + pull)), min(1.0, (centre + reach) / (1 + pull))


def unit_sums(values: Array, units: Array | None) -> tuple[Array, Array]:
    """The sum of the values in each unit (a cluster, else a case), and its size.

    Sorted, so that the order of rows does not reach even the last digit.
    """
    if units is None:
        return np.sort(values), np.ones(len(values))
    order = np.argsort(values)
    _, codes, sizes = np.unique(units[order], return_inverse=True, return_counts=True)
    sums = np.bincount(codes, values[order])
    order = np.lexsort((sizes, sums))
    return sums[order], sizes[order]


def design_effect(means: Array, units: Array | None) -> float:
    """How many times larger clustering makes the variance than that of independent cases which pass or fail."""
    sums, sizes = unit_sums(means, units)
    if len(sizes) == len(means):
        return 1.0
    rate, complete_dependence = sums.sum() / len(means), float((sizes**2).sum() / len(means))
    if len(sizes) == 1 or rate in (0, 1):  # nothing varies, so nothing shows that the cases are independent
        return complete_dependence
    clustered = ((sums - sizes * rate) ** 2).sum()
    return max(1.0, float(clustered / (len(means) * rate * (1 - rate))))


def estimate(means: Array, units: Array | None, alpha: float) -> Estimate:
    """The mean of each case's mean, with Wilson's interval on the effective number of cases."""
    rate, effect = float(np.sort(means).mean()), design_effect(means, units)
    return Estimate(rate, wilson(rate, len(means) / effect, alpha), effect)


def median_interval(values: Array, alpha: float) -> Interval:
    """The order statistics that hold the median, whatever the distribution."""
    from scipy.stats import binom

    ordered, rank = np.sort(values), max(int(binom.ppf(alpha / 2, len(values), 0.5)) - 1, 0)
    return float(ordered[rank]), float(ordered[-1 - rank])
