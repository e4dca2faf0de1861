"""The metrics beside the primary one. Each is shown, and a guard must not get worse by more than its margin."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from evalsuite.model.doubts import Doubt
from evalsuite.model.metrics import Metric
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.release.compare.results import Level, MetricChange, MetricLevel
from evalsuite.release.runs.metrics import Metrics, Unreadable, find
from evalsuite.release.runs.pairs import Pairs
from evalsuite.release.runs.population import Outcomes, Population, rate_of, shortfall
from evalsuite.release.runs.units import convert_change, margin_of

_AS_IT_IS = Metric(kind="ratio")  # keeps the values of a metric that cannot be put on a scale


def other_metrics(pairs: Pairs, metrics: Metrics) -> tuple[list[MetricChange], list[Doubt]]:
    """Every other metric that both runs have, guards first, and the doubts about those."""
    runs = [pairs.baseline.run, pairs.candidate.run]
    guards = {metric.name: metric for metric in (metrics.guarded(name, runs) for name in metrics.guards())}
    primary = find(runs[1], runs[1].metric.name)
    shown = [name for name in runs[1].metric_names if name not in (primary, *guards) and find(runs[0], name)]
    rows, doubts = list[MetricChange](), list[Doubt]()
    for name in (*guards, *shown):
        metric = guards.get(name) or _readable(metrics, name, runs)
        own = Pairs(pairs.population.judged_by(metric or _AS_IT_IS, name), pairs.settings)
        cases = np.flatnonzero(own.population.eligible & own.paired)
        row = MetricChange(
            **dict(own.change(cases)) if metric else {"paired": len(cases)},
            metric=name,
            reading=metric,
            baseline=_level(own.population, own.baseline, cases, metric, pairs.settings),
            candidate=_level(own.population, own.candidate, cases, metric, pairs.settings),
        )
        if metric and metric.kind == "ratio" and row.baseline.mean:
            row.ratio_of_totals = (row.candidate.mean or 0) / row.baseline.mean
        if metric and name in guards:
            doubts += _guard(row, own, metric, metrics.margin(metric, pairs.settings))
        if metric:
            convert_change(metric, row)
        elif len(cases):
            row.difference = (row.candidate.mean or 0) - (row.baseline.mean or 0)
        rows.append(row)
    return rows, doubts


def other_levels(
    population: Population, among: Array, metrics: Metrics, settings: ReleaseSettings
) -> list[MetricLevel]:
    """One run's other metrics."""
    (outcomes,) = population.outcomes
    run, levels = outcomes.run, []
    for name in (name for name in run.metric_names if name != find(run, run.metric.name)):
        metric = _readable(metrics, name, [run])
        own = population.judged_by(metric or _AS_IT_IS, name)
        cases = np.flatnonzero(among & (own.outcomes[0].judged > 0))
        level = _level(own, own.outcomes[0], cases, metric, settings)
        levels.append(MetricLevel(**dict(level), metric=name, reading=metric, cases=len(cases)))
    return levels


def _readable(metrics: Metrics, name: str, runs: list[Run]) -> Metric | None:
    with suppress(Unreadable):
        return metrics.metric(name, runs, metrics.stated(name).threshold)
    return None


def _level(
    population: Population, outcomes: Outcomes, cases: Array, metric: Metric | None, settings: ReleaseSettings
) -> Level:
    if not len(cases):
        return Level()
    if metric and metric.kind != "ratio":
        rate = rate_of(population, outcomes, cases, settings.alpha)
        return Level(mean=rate.rate, interval=rate.interval)
    values = np.sort(outcomes.means(cases))
    # The typical ratio hides rare stalls, and is not the bill.
    median, p95 = np.quantile(values, [0.5, 0.95]) if metric else (None, None)
    return Level(mean=values.mean(), median=median, p95=p95)


def _guard(row: MetricChange, pairs: Pairs, metric: Metric, percent: float) -> Iterator[Doubt]:
    """Give the row its status. All guards must hold, so false passes cannot multiply, and alpha needs no adjusting."""
    settings, eligible = pairs.settings, pairs.population.eligible
    (low, high), margin = row.interval or (-1, 1), margin_of(metric, percent)
    what = f'cases\' values of "{row.metric}"'
    thin = shortfall(pairs.paired[eligible], settings.min_judged, what, "paired") if eligible.any() else None
    row.margin, row.status = (
        percent / 100,
        "breached" if high < -margin else "open" if thin or low <= -margin else "holds",
    )
    if row.status != "open":
        return
    if thin:
        yield Doubt(kind="open_guard", cause=thin, remedy="Run the rest again.")
        return
    needed = pairs.cases_needed(np.flatnonzero(eligible & pairs.paired), margin, also_by_showing=-margin)
    yield Doubt(
        kind="open_guard",
        cause=f'It is not ruled out that the guard "{row.metric}" got worse by more than {percent:g}%.',
        remedy=f"About {needed:,} paired cases in all would settle it." if needed else "It takes more paired cases.",
    )
