"""The tables of the metrics beside the primary one."""

from collections.abc import Iterator

from evalsuite.model.metrics import Metric
from evalsuite.release.compare.results import Comparison, Level, MetricChange, MetricLevel, Score
from evalsuite.release.runs import figures
from evalsuite.render.document import Check, Grid

_UNKNOWN = "Its range or direction is not known, so it has no interval."


def levels_of(result: Score) -> Grid:
    """A run's other metrics."""
    rows = [[_name(row), f"{row.cases:,}", _level(row.reading, row)] for row in result.metrics]
    details = [_tail(row) if row.reading else _UNKNOWN for row in result.metrics]
    return Grid(("metric", "cases", "level"), rows, "lrr", details, "Other metrics:")


def changes_of(result: Comparison) -> Grid:
    """The other metrics of two runs, guards first."""
    rows = [
        [
            _name(row),
            *(
                figures.level(row.reading, side.mean if side.median is None else side.median)
                for side in (row.baseline, row.candidate)
            ),
            figures.change(row.reading, row),
            "" if row.margin is None else f"{row.status} ({100 * row.margin:g}%)",
        ]
        for row in result.metrics
    ]
    header = ("metric", "baseline", "candidate", "change", "guard")
    return Grid(header, rows, "lrrrl", list(map(_detail, result.metrics)), "Other metrics:")


def guard_checks(result: Comparison) -> Iterator[Check]:
    """A test case for each guard."""
    for row in result.metrics:
        if row.status != "shown":
            message = f"{figures.change(row.reading, row, with_unit=True)}: {row.status}."
            yield Check(
                f"guard {row.metric}",
                "pass" if row.status == "holds" else "fail" if row.status == "breached" else "inconclusive",
                message,
            )


def _name(row: MetricLevel | MetricChange) -> str:
    return str(row.reading) if row.reading and row.reading.threshold is not None else row.metric


def _level(metric: Metric | None, level: Level) -> str:
    return figures.level(metric, level.mean if level.median is None else level.median, level.interval)


def _tail(level: Level) -> str:
    if level.median is None:
        return ""
    mean, p95 = figures.number(level.mean), figures.number(level.p95)
    return f"That is the median. The mean is {mean}, and the 95th percentile {p95}."


def _detail(row: MetricChange) -> str:
    if not row.reading:
        return _UNKNOWN
    if row.reading.kind != "ratio":
        return "Lower is better." if row.reading.falls_when_better else ""
    tails = " to ".join(figures.number(side.p95) for side in (row.baseline, row.candidate))
    totals = f", and the total is {row.ratio_of_totals:.2f}x" if row.ratio_of_totals is not None else ""
    return f"Medians, and the typical ratio. The 95th percentile went from {tails}{totals}."
