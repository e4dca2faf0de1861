"""From the statistics' scale, where 1 is the best and -1 the worst, to a metric's own units."""

import math

from evalsuite.model.metrics import Metric
from evalsuite.release.runs.results import Change


def margin_of(metric: Metric, percent: float) -> float:
    """The drop that is this percentage of a scale, or of the baseline for a ratio."""
    if metric.kind != "ratio":
        return percent / 100
    factor = 1 + percent / 100 if metric.lower_is_better else 1 / max(1 - percent / 100, 0.1)
    return math.log10(factor)


def in_own_units(metric: Metric, difference: float) -> float:
    """Candidate minus baseline or, for a ratio, candidate over baseline."""
    signed = -difference if metric.falls_when_better else difference
    return 10**signed if metric.kind == "ratio" else signed * (metric.range[1] - metric.range[0]) + 0.0


def convert_change(metric: Metric, change: Change) -> None:
    """Put a change's figures in the metric's own units."""
    if change.difference is not None and change.interval and not metric.is_plain:
        low, high = sorted(in_own_units(metric, end) for end in change.interval)
        change.interval, value = (low, high), in_own_units(metric, change.difference)
        change.difference, change.ratio = (None, value) if metric.kind == "ratio" else (value, None)


def level_of(metric: Metric, share: float) -> float:
    """The metric's value at this share of the way from its worst to its best."""
    low, high = metric.range
    return low + (1 - share if metric.falls_when_better else share) * (high - low)


def loss_of(metric: Metric, percent: float) -> str:
    """A margin in words, such as "a drop of 5 points"."""
    low, high = metric.range
    size = f"{percent:g} points" if high - low == 1 else f"{percent / 100 * (high - low):.3g}"
    return (
        f"a {'rise' if metric.falls_when_better else 'drop'} of {f'{percent:g}%' if metric.kind == 'ratio' else size}"
    )
