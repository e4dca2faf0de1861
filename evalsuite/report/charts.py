"""Where things go in a chart. Places are percentages, so that a chart fits any width while its type keeps its size."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeVar

from evalsuite.model.base import Interval
from evalsuite.model.metrics import Metric
from evalsuite.quality.results import Distribution
from evalsuite.release.gap.results import Gap, Term
from evalsuite.release.runs.results import Change
from evalsuite.release.runs.units import in_own_units, margin_of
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
        return [round(self.low + n * self.step, 10) + 0.0 for n in range(round((self.high - self.low) / self.step) + 1)]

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
    """An axis that holds these rates' intervals and any further values."""
    ends = [end for rate in rates if rate and rate.interval for end in rate.interval]
    return scale([*ends, *(value for value in also if value is not None)], steps, least=0.001)


@dataclass(frozen=True)
class ChangeAxis:
    """Changes in a metric's own units. A ratio has no change at 1, and the margin lies on the worse side."""

    scale: ChartScale
    zero: float
    limit: float

    @property
    def beyond(self) -> tuple[float, float]:
        """The ends of the part that is worse than the margin."""
        return (self.scale.low, self.limit) if self.limit < self.zero else (self.limit, self.scale.high)


def figure_of(change: Change) -> float | None:
    """The difference or the ratio, whichever it has."""
    return change.difference if change.ratio is None else change.ratio


def change_axis(metric: Metric, changes: Iterable[Change], margin: float, cut: bool = True) -> ChangeAxis:
    """Around these changes and the margin. With `cut`, very wide intervals run off it."""
    zero, limit = in_own_units(metric, 0), in_own_units(metric, -margin_of(metric, 100 * margin))
    widest = WIDEST_CHANGE * (metric.range[1] - metric.range[0]) if cut else math.inf
    values = [zero + 1.2 * (limit - zero), zero - (1.2 if cut else 0.4) * (limit - zero)]
    for change in changes:
        if change.interval and (figure := figure_of(change)) is not None:
            reach = max(widest, abs(figure - zero) + widest / 2)
            values += [figure, *(min(max(end, zero - reach), zero + reach) for end in change.interval)]
    return ChangeAxis(scale(values, 6 if cut else 7), zero, limit)


def scale_of_levels(metric: Metric, levels: Iterable[Rate]) -> ChartScale:
    """The metric's whole range or, where it has none, from 0."""
    if metric.kind == "ratio":
        return scale_of_rates(levels, 0, steps=2)
    low, high = metric.range
    return ChartScale(low, high, 1 if (high - low) / 2 % 1 and 1 < high - low <= 5 else (high - low) / 2)


def tick_label(tick: float, metric: Metric | None, of_a_change: bool) -> str:
    """Percents and points for a share, else the metric's own units."""
    if metric and metric.kind == "ratio":
        return f"{tick:g}x" if of_a_change else f"{tick:,g}"
    is_a_share = metric is None or metric.range == (0, 1)
    value = round(100 * tick, 8) if is_a_share else tick
    return (f"{value:+g}" if value else "0") if of_a_change else f"{value:g}%" if is_a_share else f"{value:g}"


def slot(number: float, of: int) -> str:
    """The middle of one of some equal columns."""
    return f"{100 * (number + 0.5) / of:.2f}%"


def labelled(number: int, of: int, most: int) -> bool:
    """Whether this column has room for a label. The last one always does."""
    return (of - 1 - number) % math.ceil(of / most) == 0


def both_ends_and_between(of: int, most: int = 4) -> set[int]:
    """The columns that get a wide label: the first, the last, and others that have room beside those."""
    step = math.ceil(of / most)
    return {0, *range(of - 1, step - 1, -step)}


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
    """The distributions that can be drawn, the least faithful first."""
    return sorted((one for one in distributions if one.labels), key=lambda one: -(one.distance or 0))


def heat(difference: float) -> int:
    """The step of the heat map's colours that a difference reaches."""
    return sum(abs(difference) >= step for step in HEAT_STEPS)
