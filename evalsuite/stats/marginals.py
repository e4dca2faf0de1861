"""How far two samples of one column lie apart, and how far chance would put them."""

import warnings
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy import stats

from evalsuite.model.run import Array

DRAWS = 400
LEAST_EXPECTED = 5


class Tested(NamedTuple):
    value: float
    chance: float  # the value that no difference gives, one time in twenty
    p: float

    @classmethod
    def normal(cls, distance: float, error: float) -> "Tested":
        return cls(distance, 1.645 * error, float(stats.norm.sf(distance / error)))


def tvd(one: Array, other: Array) -> Array:
    """Total variation distance between counts or shares, along the last axis."""
    return np.asarray(np.abs(shares(one) - shares(other)).sum(-1) / 2)


def shares(counts: Array) -> Array:
    """Counts as shares of their sum."""
    return np.asarray(counts / np.maximum(counts.sum(-1, keepdims=True), 1e-12))


def goodness_of_fit(real: Array, counts: Array) -> Array:
    """Each category's part of chi-square, with the real shares taken as exact. Zero where the real share is."""
    expected = shares(real) * counts.sum()
    return np.asarray(np.divide((counts - expected) ** 2, expected, np.zeros(len(real)), where=expected > 0))


def chi_square(one: Array, other: Array) -> tuple[float, float]:
    """The statistic and p of the 2 x k table."""
    table = np.array([one, other])[:, one + other > 0]
    if table.shape[1] < 2:
        return 0.0, 1.0
    found = stats.chi2_contingency(table, correction=False)
    return float(found.statistic), float(found.pvalue)


def dealt_again(one: Array, other: Array, draws: int = DRAWS) -> tuple[Array, Array]:
    """Both sides' counts after the rows are shuffled between them, a row for each draw."""
    pooled = one + other
    drawn = np.random.default_rng(0).multivariate_hypergeometric(pooled, int(other.sum()), draws)
    return pooled - drawn, drawn


def against_draws(value: float, draws: Array, higher_is_better: bool = False) -> Tested:
    """Test a value against draws of it under chance."""
    as_bad = draws <= value + 1e-12 if higher_is_better else draws >= value - 1e-12
    chance = np.quantile(draws, 0.05 if higher_is_better else 0.95)
    return Tested(value, float(chance), float((as_bad.sum() + 1) / (len(draws) + 1)))


def tested_tvd(one: Array, other: Array) -> Tested:
    """The total variation distance between two sets of counts, tested against chance."""
    one, other = one[one + other > 0], other[one + other > 0]
    value, null = float(tvd(one, other)), tvd(*dealt_again(one, other, max(50, min(DRAWS, 2_000_000 // len(one)))))
    thin = (one + other) * min(one.sum(), other.sum()) / (one + other).sum() < LEAST_EXPECTED
    if thin.sum() > 50:  # chi-square would pool them all, and a sum of so many parts is near normal
        p = float(stats.norm.sf(value, null.mean(), max(null.std(), 1e-3)))
    else:
        p = chi_square(*(np.append(side[~thin], side[thin].sum()) for side in (one, other)))[1]
    return Tested(value, float(np.quantile(null, 0.95)), p)


def tested_ks(one: Array, other: Array) -> Tested:
    """The Kolmogorov-Smirnov distance between two samples, tested against chance."""
    with warnings.catch_warnings(action="ignore"):
        found = stats.ks_2samp(one, other, method="exact" if min(len(one), len(other)) < 100 else "asymp")
    # Through bins of the pooled values, since ties make chance smaller than the textbook's 1.36 / sqrt(n).
    edges = np.unique(np.quantile(np.concatenate([one, other]), np.linspace(0, 1, 201), method="lower"))
    real, made = (np.bincount(np.searchsorted(edges, side), minlength=len(edges)) for side in (one, other))
    first, second = dealt_again(real, made)
    null = np.abs(np.cumsum(shares(first) - shares(second), -1)).max(-1)
    return Tested(float(found.statistic), float(np.quantile(null, 0.95)), float(np.nan_to_num(found.pvalue, nan=1)))


def tested_auc(auc: float, one: int, other: int, spread: float = 1.0) -> Tested:
    """`spread` widens the error of Mann and Whitney's statistic."""
    error = spread * np.sqrt((one + other + 1) / (12 * one * other))
    return Tested(auc, float(stats.norm.ppf(0.95, 0.5, error)), float(stats.norm.sf(auc, 0.5, error)))


def more_often(count: Array | int, total: int, other: Array | int, other_total: int) -> Array:
    """Fisher's one-sided p that `count` of `total` is the higher rate."""
    return np.asarray(stats.hypergeom.sf(count - 1, total + other_total, count + other, total))


@lru_cache(maxsize=1000)  # a suite of many small classes asks for the same few
def wilson(count: int, total: int, level: float = 0.95) -> tuple[float, float]:
    """Wilson's interval for a rate."""
    low, high = stats.binomtest(count, total).proportion_ci(level, "wilson")
    return float(low), float(high)
