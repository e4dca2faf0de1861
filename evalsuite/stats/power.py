"""What a paired comparison of some cases can show, by the same tests that decide a release."""

import math
from bisect import bisect_left
from collections.abc import Callable
from statistics import NormalDist

import numpy as np
from scipy.stats import binom

from evalsuite.stats.paired import Flips, fewest_cases
from evalsuite.stats.rates import critical_z

MOST_CASES = 100_000_000
_STEPS = 1000  # differences are given to a tenth of a point


def chance_to_find(difference: float, cases: int, flip_rate: float, alpha: float) -> float:
    """That the exact McNemar test shows a true difference. It takes at least as many flips as it is large."""
    flip_rate = max(flip_rate, difference)
    flips = np.arange(binom.ppf(1e-9, cases, flip_rate), binom.isf(1e-9, cases, flip_rate) + 1)
    most_against = binom.ppf(alpha / 2, flips, 0.5) - 1
    found = binom.cdf(most_against, flips, (1 - difference / flip_rate) / 2)
    return float(binom.pmf(flips, cases, flip_rate) @ found)


def smallest_difference(cases: int, flip_rate: float, alpha: float, target: float) -> float | None:
    """The smallest difference that these cases show with the target chance, if any."""
    step = _first(lambda step: chance_to_find(step / _STEPS, cases, flip_rate, alpha) >= target, _STEPS)
    return step and step / _STEPS


def cases_to_find(difference: float, flip_rate: float, alpha: float, target: float) -> int | None:
    """The fewest cases that show this difference with the target chance, if any number would."""
    return _first(lambda cases: chance_to_find(difference, cases, flip_rate, alpha) >= target, MOST_CASES)


def cases_to_rule_out(margin: float, flip_rate: float, alpha: float, target: float) -> int:
    """The cases at which a change that does no harm is shown to be no worse."""
    one_case = Flips(1, flip_rate / 2, flip_rate / 2)
    spread = critical_z(alpha) * math.sqrt(one_case.variance(-margin))
    spread += NormalDist().inv_cdf(target) * math.sqrt(flip_rate)
    return max(math.ceil((spread / margin) ** 2), fewest_cases(margin, alpha))


def chance_to_rule_out(margin: float, cases: int, flip_rate: float, alpha: float) -> float:
    """That a change which does no harm is shown to be no worse."""
    limit = critical_z(alpha) * math.sqrt(Flips(1, flip_rate / 2, flip_rate / 2).variance(-margin))
    return NormalDist().cdf((margin * math.sqrt(cases) - limit) / max(math.sqrt(flip_rate), 1e-9))


def _first(holds: Callable[[int], bool], most: int) -> int | None:
    """The first number from 1 on for which it holds. Doubling first, since large numbers are slow to try."""
    high = 1
    while not holds(high):
        if high == most:
            return None
        high = min(2 * high, most)
    return bisect_left(range(high), True, lo=high // 2 + 1, key=holds)
