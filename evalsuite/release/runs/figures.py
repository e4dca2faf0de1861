"""A metric's figures in words: points for a share, its own units for a rubric, and a factor for a ratio."""

from evalsuite.model.base import Interval
from evalsuite.model.metrics import Metric
from evalsuite.release.runs.results import Change
from evalsuite.render.document import percent, points, points_between


def is_a_share(metric: Metric | None) -> bool:
    """Whether it is shown in percent, and its changes in points."""
    return metric is not None and metric.kind != "ratio" and metric.range == (0, 1)


def number(value: float | None) -> str:
    """With about three digits that matter."""
    if value is None:
        return "-"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.2f}" if abs(value) >= 1 else f"{value:.3g}"


def level(metric: Metric | None, value: float | None, interval: Interval | None = None) -> str:
    """A mean or a median, with its interval if there is one."""
    if is_a_share(metric) and value is not None:
        return percent(value, interval) if interval else f"{value:.1%}"
    return f"{number(value)} [{number(interval[0])}, {number(interval[1])}]" if interval else number(value)


def size(metric: Metric | None, value: float | None) -> str:
    """A difference or a ratio."""
    if is_a_share(metric) or value is None:
        return points(value)
    if metric and metric.kind == "ratio":
        # Each case's ratio is capped at tenfold, so the truth may lie anywhere beyond.
        return "10x or more" if value >= 9.995 else "0.1x or less" if value <= 0.10005 else f"{value:.2f}x"
    return f"+{number(value)}" if value > 0 else number(value)


def change(metric: Metric | None, found: Change, with_unit: bool = False) -> str:
    """Candidate against baseline, with its interval."""
    figure = size(metric, found.difference if found.ratio is None else found.ratio)
    if is_a_share(metric):
        return f"{figure}{' points' if with_unit else ''} {points_between(found.interval)}"
    return (
        f"{figure} [{size(metric, found.interval[0])}, {size(metric, found.interval[1])}]" if found.interval else figure
    )


def in_metric(metric: Metric) -> str:
    """What follows a headline's figure: nothing for a plain verdict."""
    return "" if metric.is_plain else f" in {metric}"
