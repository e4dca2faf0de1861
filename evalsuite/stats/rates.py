"""A pass rate and its interval."""

from typing import NamedTuple

import numpy as np
from scipy.stats import binom
from statsmodels.stats.proportion import proportion_confint

from evalsuite.model.base import Interval
from evalsuite.model.run import Array


class Estimate(NamedTuple):
    rate: float
    interval: Interval
    design_effect: float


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
    effective = len(means) / effect
    low, high = proportion_confint(rate * effective, effective, alpha, method="wilson")
    return Estimate(rate, (max(0.0, float(low)), min(1.0, float(high))), effect)


def median_interval(values: Array, alpha: float) -> Interval:
    """The order statistics that hold the median, whatever the distribution."""
    ordered, rank = np.sort(values), max(int(binom.ppf(alpha / 2, len(values), 0.5)) - 1, 0)
    return float(ordered[rank]), float(ordered[-1 - rank])
