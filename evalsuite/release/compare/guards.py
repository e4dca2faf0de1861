"""The metrics beside the primary one. Each is shown, and a guard must not get worse by more than its margin."""

from contextlib import suppress

import numpy as np

from evalsuite.model.doubts import Doubt
from evalsuite.model.metrics import Metric
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.model.wording import counted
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


def _guard(row: MetricChange, pairs: Pairs, metric: Metric, percent: float) -> list[Doubt]:
    """Give the row its status. All guards must hold, so false passes cannot multiply, and alpha needs no adjusting."""
    row.margin = percent / 100
    if row.interval and row.interval[1] < -margin_of(metric, percent):
        row.status = "breached"
        return []
    unsettled = _why_open(row, pairs, metric, percent)
    row.status = "open" if unsettled else "holds"
    return [Doubt(kind="open_guard", cause=unsettled[0], remedy=unsettled[1])] if unsettled else []


def _why_open(row: MetricChange, pairs: Pairs, metric: Metric, percent: float) -> tuple[str, str] | None:
    """The cause and the remedy, if a guard that is not breached does not hold either."""
    eligible, margin = pairs.population.eligible, margin_of(metric, percent)
    cases, what = np.flatnonzero(eligible & pairs.paired), f'cases\' values of "{row.metric}"'
    worse = f'the guard "{row.metric}" got worse by more than {percent:g}%'
    if not eligible.any():
        return f"It is not ruled out that {worse}.", "It takes more paired cases."
    if thin := shortfall(pairs.paired[eligible], pairs.settings.min_judged, what, "paired"):
        return thin, "Run the rest again."
    if not row.interval or row.interval[0] <= -margin:
        needed = pairs.cases_needed(cases, margin, also_by_showing=-margin) if len(cases) else None
        remedy = f"About {needed:,} paired cases in all would settle it." if needed else "It takes more paired cases."
        return f"It is not ruled out that {worse}.", remedy
    if metric.kind != "ratio" and not pairs.candidate.passes[cases].any():
        return f"No case meets the guard on {metric}, so it cannot get worse.", "Check its limit, unit and direction."
    if (recount := pairs.recount(eligible)) and recount.interval and recount.interval[0] <= -margin:
        lacking = eligible & ((pairs.unjudged(eligible) > 0) | (pairs.baseline.judged == 0))
        return (
            f"With missing values counted against the candidate, it is possible that {worse}.",
            f"Retry the {counted(int(lacking.sum()), 'case')} where a run has no value of it.",
        )
    return None
