"""The difference between two runs on the same cases: Tango's score interval, widened for trials and clusters."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from scipy import optimize, special
from statsmodels.stats.contingency_tables import mcnemar

from evalsuite.model.base import Interval
from evalsuite.model.run import Array
from evalsuite.stats.rates import unit_sums

_GRID = np.linspace(0, 1, 513)


@cache
def _critical_z(alpha: float) -> float:
    return float(special.ndtri(1 - alpha / 2))


@dataclass(frozen=True)
class Paired:
    """Sums over the units. With one trial a case and no clusters, `gains` and `losses` count cases."""

    units: int
    gains: float
    losses: float
    squares: float
    mean_square_weight: float
    residual_squares: float
    binary: bool

    @classmethod
    def of(cls, differences: Array, units: Array | None, single_trials: bool) -> "Paired":
        sums, sizes = unit_sums(differences, units)
        weights, scaled = sizes / sizes.mean(), sums / sizes.mean()
        gains, losses = float(scaled[scaled > 0].sum()), float(abs(scaled[scaled < 0].sum()))
        residuals = scaled - weights * (gains - losses) / len(sums)
        return cls(
            units=len(sums),
            gains=gains,
            losses=losses,
            squares=float((scaled**2).sum()),
            mean_square_weight=float((weights**2).mean()),
            residual_squares=float((residuals**2).sum()),
            binary=single_trials and len(sums) == len(differences),
        )

    @property
    def difference(self) -> float:
        return max(-1.0, min(1.0, round((self.gains - self.losses) / self.units, 14)))

    def variance(self, d: Any) -> Any:
        """Of gains minus losses, if the true difference were `d`."""
        n, gains, losses = self.units, self.gains, self.losses
        b = (2 * n - gains + losses) * d - (gains + losses)
        q = (np.sqrt(np.maximum(b**2 + 8 * n * losses * d * (1 - d), 0)) - b) / (4 * n)
        tango = np.maximum(n * (2 * q + d * (1 - d)), 0)
        if self.binary:
            return tango
        return np.maximum(self.squares + self.mean_square_weight * (tango - gains - losses), self.residual_squares)

    def interval(self, alpha: float) -> Interval:
        return self._outermost_root(-1, alpha), self._outermost_root(1, alpha)

    def _outermost_root(self, end: int, alpha: float) -> float:
        def excess(d: Any) -> Any:
            return self.units * abs(d - self.difference) - _critical_z(alpha) * np.sqrt(self.variance(d))

        # The first step is tiny because, with no flips, the estimate itself is a root.
        steps = self.difference + (end - self.difference) * np.maximum(_GRID, 1e-12)
        inside = np.flatnonzero(excess(steps) <= 0)
        last = inside[-1] if len(inside) else None
        if last is None or last == len(steps) - 1:
            return self.difference if last is None else float(end)
        return float(optimize.brentq(excess, steps[last], steps[last + 1], xtol=1e-14))

    @property
    def p_value(self) -> float:
        """McNemar's score test, which the interval inverts."""
        if not self.difference:
            return 1.0
        return float(2 * special.ndtr(-self.units * abs(self.difference) / math.sqrt(self.variance(0.0))))

    @property
    def p_exact(self) -> float | None:
        if not self.binary:
            return None
        return float(mcnemar([[0, round(self.gains)], [round(self.losses), 0]], exact=True).pvalue)

    def growth_to_exclude(self, d: float, alpha: float) -> float:
        """How many times more data like this would put `d` outside the interval."""
        distance = self.units * (self.difference - d)
        return float(_critical_z(alpha) ** 2 * self.variance(d) / distance**2) if distance else math.inf


def fewest_cases(margin: float, alpha: float) -> int:
    """The cases that rule out a drop of `margin` when none of them flips."""
    return math.ceil(_critical_z(alpha) ** 2 * (1 - margin) / margin)


def one_sided_p(gained: int, lost: int) -> float:
    """The chance of this few gains among the flips, if gains and losses were equally likely."""
    return float(special.bdtr(gained, gained + lost, 0.5))


def holm(p_values: list[float]) -> list[float]:
    """Holm's step-down adjustment. statsmodels' own runs a full garbage collection, which can take seconds."""
    order = np.argsort(p_values, kind="stable")
    stepped = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return [float(p) for p in np.minimum(stepped, 1)[np.argsort(order)]]
