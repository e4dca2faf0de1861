"""Where things go in a chart. Places are percentages, so that a chart fits any width while its type keeps its size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from evalsuite.model.base import Interval
from evalsuite.quality.results import Distribution
from evalsuite.release.gap.results import Gap, Term
from evalsuite.release.runs.results import Change
from evalsuite.stats.estimates import Rate

T = TypeVar("T")

WIDEST_CHANGE = 0.4  # a forest plot cuts longer intervals, which would squeeze the informative ones
HEAT_STEPS = (0.025, 0.05, 0.10, 0.15, 0.30)


@dataclass(frozen=True)
class ChartScale:
    low: float
    high: float
    step: float

    @property
    def ticks(self) -> list[float]:
        return [round(n * self.step, 10) for n in range(round(self.low / self.step), round(self.high / self.step) + 1)]

    def at(self, value: float) -> float:
        return round(100 * min(max((value - self.low) / (self.high - self.low), 0), 1), 2)

    def x(self, value: float) -> str:
        return f"{self.at(value):g}%"

    def y(self, value: float) -> str:
        return f"{100 - self.at(value):g}%"

    def length(self, start: float, end: float) -> str:
        return f"{abs(self.at(end) - self.at(start)):.2f}%"


def scale(values: Iterable[float], steps: int = 5, least: float = 0.02) -> ChartScale:
    """From one round number to another, around the values."""
    ordered = sorted(values) or [0]
    low, high = ordered[0], max(ordered[-1], ordered[0] + least)
    power = 10 ** math.floor(math.log10((high - low) / steps))
    step = next(power * size for size in (1, 2, 5, 10) if power * size * steps >= high - low - 1e-12)
    return ChartScale(math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step, step)


def scale_of_rates(rates: Iterable[Rate | None], *also: float | None, steps: int = 5) -> ChartScale:
    ends = [end for rate in rates if rate and rate.interval for end in rate.interval]
    return scale([*ends, *(value for value in also if value is not None)], steps, least=0.001)


def scale_of_changes(changes: Iterable[Change], margin: float) -> ChartScale:
    values = [-margin * 1.2, margin * 1.2]
    for change in changes:
        if change.interval and change.difference is not None:
            reach = max(WIDEST_CHANGE, abs(change.difference) + WIDEST_CHANGE / 2)
            values += [change.difference, *(min(max(end, -reach), reach) for end in change.interval)]
    return scale(values, 6)


def slot(number: float, of: int) -> str:
    """The middle of one of some equal columns."""
    return f"{100 * (number + 0.5) / of:.2f}%"


def labelled(number: int, of: int, most: int) -> bool:
    """Whether this column has room for a label. The last one always does."""
    return (of - 1 - number) % math.ceil(of / most) == 0


def neighbours(items: Sequence[T | None]) -> list[tuple[int, T, int, T]]:
    """Each item that is there, with the next one, and their places."""
    there = [(number, item) for number, item in enumerate(items) if item is not None]
    return [(*one, *other) for one, other in pairwise(there)]


def month_slot(months: Sequence[str], day: str) -> float:
    """A day's place among columns of months, of which some may be missing."""
    before = sum(month < day[:7] for month in months)
    return before - 0.5 + (int(day[8:]) / 31 if day[:7] in months else 0)


class Step(NamedTuple):
    term: Term
    start: float
    end: float
    interval: Interval  # of the end, given the start


def waterfall(gap: Gap) -> list[Step]:
    """From the generated pass rate down to the real one."""
    levels = accumulate((-term.value for term in gap.terms), initial=gap.generated.rate or 0)
    return [
        Step(term, start, start - term.value, (start - term.interval[1], start - term.interval[0]))
        for term, start in zip(gap.terms, levels, strict=False)
    ]


def outline(shares: Sequence[float], top: float) -> str:
    """The points of a histogram's outline, in a box of 100 by 100."""
    width = 100 / len(shares)
    corners = (
        f"{n * width:.1f},{100 - 100 * share / top:.1f} {(n + 1) * width:.1f},{100 - 100 * share / top:.1f}"
        for n, share in enumerate(shares)
    )
    return f"0,100 {' '.join(corners)} 100,100"


def furthest_first(distributions: Iterable[Distribution]) -> list[Distribution]:
    return sorted((one for one in distributions if one.labels), key=lambda one: -(one.distance or 0))


def heat(difference: float) -> int:
    return sum(abs(difference) >= step for step in HEAT_STEPS)
