"""The difference between two runs on the same cases, as a score test and the interval that inverts it."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import optimize, special

from evalsuite.model.base import Interval
from evalsuite.model.run import Array
from evalsuite.stats.rates import critical_z, unit_sums

_ALMOST = 1 - 1e-12


class Paired(ABC):
    """Differences that lie from -1 to 1."""

    @property
    @abstractmethod
    def difference(self) -> float: ...

    @property
    @abstractmethod
    def standard_error(self) -> float:
        """As observed. It is too small when few cases moved, so it only says where to look."""

    @abstractmethod
    def z(self, d: float) -> float:
        """The score statistic, if the true difference were `d`."""

    @property
    def p_exact(self) -> float | None:
        return None

    @property
    def p_value(self) -> float:
        return float(2 * special.ndtr(-abs(self.z(0.0)))) if self.difference else 1.0

    def interval(self, alpha: float) -> Interval:
        """The true differences that the test does not reject."""
        return self._limit(-1, critical_z(alpha)), self._limit(1, critical_z(alpha))

    def _limit(self, end: int, z: float) -> float:
        estimate, room = self.difference, abs(end - self.difference) * _ALMOST

        @cache
        def excess(distance: float) -> float:
            return abs(self.z(estimate + end * distance)) - z if distance else -z

        inside, outside = 0.0, min(max(1.1 * z * self.standard_error, 1e-4), room)
        while excess(outside) <= 0:
            if outside == room:
                return float(end)
            inside, outside = outside, min(4 * outside, room)
        return estimate + end * float(optimize.brentq(excess, inside, outside, xtol=1e-13))

    def growth_to_exclude(self, d: float, alpha: float, chance: float) -> float:
        """How many times this much data would, with this chance, put `d` outside the interval at one more look."""
        if not (z := abs(self.z(d))):
            return math.inf
        noise = float(special.ndtri(chance)) * self.standard_error * z / abs(self.difference - d)

        def shortfall(growth: float) -> float:
            return critical_z(alpha) - z * math.sqrt(growth) + noise * math.sqrt(1 - 1 / growth)

        most = ((critical_z(alpha) + noise) / z) ** 2 * 1.001
        return float(optimize.brentq(shortfall, 1, most)) if shortfall(1) > 0 else 1.0


@dataclass(frozen=True)
class Flips(Paired):
    """Single trials that pass or fail: McNemar's test and Tango's interval."""

    cases: float
    gains: float
    losses: float

    @property
    def difference(self) -> float:
        return round((self.gains - self.losses) / self.cases, 14)

    @property
    def standard_error(self) -> float:
        return math.sqrt(max(self.gains + self.losses - self.cases * self.difference**2, 0)) / self.cases

    def variance(self, d: float) -> float:
        """Of gains minus losses, if the true difference were `d`."""
        n, gains, losses = self.cases, self.gains, self.losses
        b = (2 * n - gains + losses) * d - (gains + losses)
        q = (math.sqrt(max(b**2 + 8 * n * losses * d * (1 - d), 0)) - b) / (4 * n)
        return max(n * (2 * q + d * (1 - d)), 1e-300)

    def z(self, d: float) -> float:
        return self.cases * (self.difference - d) / math.sqrt(self.variance(d))

    @property
    def p_exact(self) -> float:
        return min(1.0, 2 * one_sided_p(*sorted((round(self.gains), round(self.losses)))))


class Bounded(Paired):
    """Scores, trials or clusters. It allows for a collapse that no case has shown yet, and equals `Flips` on flips."""

    def __init__(self, differences: Array, units: Array | None) -> None:
        sums, sizes = unit_sums(differences, units)
        # They come sorted, so equal units are neighbours. Grouped, a million cases cost little.
        firsts = np.flatnonzero((np.diff(sums, prepend=np.nan) != 0) | (np.diff(sizes, prepend=0) != 0))
        self._counts = np.diff(firsts, append=len(sums)).astype(float)
        self._u, self._w, self._units = sums[firsts] / sizes.mean(), sizes[firsts] / sizes.mean(), len(sums)
        self._mean_square_weight = self._sum(self._w**2) / self._units
        self._difference = max(-1.0, min(1.0, round(self._sum(self._u) / self._units, 14)))

    def _sum(self, values: Array) -> float:
        return float((self._counts * values).sum())

    @property
    def difference(self) -> float:
        return self._difference

    @property
    def standard_error(self) -> float:
        return math.sqrt(self._sum((self._u - self._w * self.difference) ** 2)) / self._units

    def z(self, d: float) -> float:
        total = self._units * (self.difference - d)
        if not total:
            return 0.0
        sign = math.copysign(1, total)
        y = sign * (self._u - self._w * d)
        top = _ALMOST / max(self._mean_square_weight * (1 + sign * d), -y.min(), 1e-100)
        return sign * math.sqrt(self._stake(y, top) * abs(total))

    def _stake(self, y: Array, top: float) -> float:
        """The root of sum(y / (1 + x y)), which falls as x grows, or `top` if it has none below that."""
        if self._sum(y / (1 + top * y)) >= 0:
            return top
        low, high, x = 0.0, top, 0.0
        for _ in range(200):  # Newton's steps, which take a third of the passes over the data that bracketing does
            terms = y / (1 + x * y)
            value = self._sum(terms)
            step = value / self._sum(terms * terms)
            if abs(step) <= 1e-12 * x:
                break
            low, high = (x, high) if value > 0 else (low, x)
            x = x + step if low < x + step < high else (low + high) / 2
        return x


def paired(differences: Array, units: Array | None, single_flips: bool) -> Paired:
    """The statistic that fits these differences. `units` numbers their clusters."""
    if single_flips and (units is None or len(np.unique(units)) == len(units)):
        return Flips(len(differences), float(differences.clip(min=0).sum()), float(-differences.clip(max=0).sum()))
    return Bounded(differences, units)


def fewest_cases(margin: float, alpha: float) -> int:
    """The cases that rule out a drop of `margin` when none of them flips."""
    return math.ceil(critical_z(alpha) ** 2 * (1 - margin) / margin)


def one_sided_p(gained: int, lost: int) -> float:
    """The chance of this few gains among the flips, if gains and losses were equally likely."""
    return float(special.bdtr(gained, gained + lost, 0.5))


def holm(p_values: list[float]) -> list[float]:
    """Holm's step-down adjustment. statsmodels' own runs a full garbage collection, which can take seconds."""
    order = np.argsort(p_values, kind="stable")
    stepped = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return [float(p) for p in np.minimum(stepped, 1)[np.argsort(order)]]
