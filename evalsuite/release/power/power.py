"""What the real cases can resolve, and what it would cost to resolve more."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import islice, pairwise

import numpy as np

from evalsuite.catalog.labels import minutes_per_case
from evalsuite.model.base import Interval
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.metrics import Metric
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import Settings
from evalsuite.release.power.results import ClassReach, GuardCost, Need, Power, Reach
from evalsuite.release.runs.finding import Finder, Named
from evalsuite.release.runs.metrics import find, refuse_ratio
from evalsuite.release.runs.pairs import Pairs
from evalsuite.release.runs.population import REAL, Population, Scope
from evalsuite.release.runs.real_cases import RealCases
from evalsuite.release.runs.units import margin_of
from evalsuite.stats import power as formulas
from evalsuite.stats.rates import estimate, unit_sums

MOST_RUNS = 6
_UNSURE = 1.5  # a flip rate that could be this many times higher is worth a warning


@dataclass(frozen=True)
class Assumptions:
    difference: float | None = None  # in points; by default, the release margin
    flip_rate: float | None = None
    cases: int | None = None
    minutes: float | None = None

    def __post_init__(self) -> None:
        if self.difference is not None and not 0.1 <= self.difference < 100:
            raise EvalsuiteError("The difference is in points, as in 5, and must be from 0.1 to below 100.")
        if self.cases is not None and not 0 < self.cases <= formulas.MOST_CASES:
            raise EvalsuiteError(f"The number of cases must be from 1 to {formulas.MOST_CASES:,}.")
        if self.minutes is not None and not 0 < self.minutes < math.inf:
            raise EvalsuiteError("The minutes that a case takes must be above 0.")


@dataclass
class _Flips:
    rate: float
    interval: Interval | None = None
    by_class: dict[str, float] = field(default_factory=dict)
    design_effect: float = 1.0


def _latest_with_real_cases(finder: Finder) -> list[Run]:
    real = RealCases(finder)
    newest = (run for run in reversed(finder.of_one_series()) if real.are_in(run.header))
    return [run.load() for run in islice(newest, MOST_RUNS)][::-1]


def power(finder: Finder, named: Sequence[Named], question: Assumptions, scope: Scope) -> Power:
    """What the real cases can resolve, by the flips between the named runs, else between a series' latest."""
    runs, settings = finder.several(named), scope.settings
    if scope.catalog and not named and question.flip_rate is None:
        runs = _latest_with_real_cases(finder)
    is_set = question.minutes or "minutes_per_case" in settings.power.model_fields_set
    timed = minutes_per_case(scope.catalog) if scope.catalog and not is_set else None
    minutes = question.minutes or timed or settings.power.minutes_per_case
    for run in runs[:1]:
        refuse_ratio(run)
    population = Population(runs or [Run("", [], *np.zeros((3, 0), int))], scope)
    real, rules = population.roles == REAL, settings.release
    if not (scope.catalog or runs or question.cases):
        raise EvalsuiteError("There is no suite here. Give two result files, or --cases and --flip-rate.")
    if question.flip_rate is None:
        flips = _measured(runs, scope, settings)
    else:  # nothing shows how alike a cluster's cases flip, so they are taken to flip together
        sizes = unit_sums(np.zeros(real.sum()), population.units_of(np.flatnonzero(real)))[1]
        flips = _Flips(question.flip_rate, design_effect=float((sizes**2).sum() / sizes.sum()) if real.any() else 1)
    difference, target = (question.difference or rules.margin) / 100, settings.power.target

    def need(independent: int | None, held: int) -> Need:
        if independent is None:
            return Need(cases=None, more=None, hours=None)
        cases = math.ceil(independent * flips.design_effect)
        more = max(0, cases - held)
        return Need(cases=cases, more=more, hours=more * minutes / 60)

    cases_to_find = cache(formulas.cases_to_find)

    @cache  # many classes share their size and flip rate
    def reach(cases: int, flip_rate: float, alpha: float) -> Reach:
        effective = int(cases / flips.design_effect)
        return Reach(
            cases=cases,
            flip_rate=flip_rate,
            resolves=formulas.smallest_difference(effective, flip_rate, alpha, target),
            chance=formulas.chance_to_find(difference, effective, flip_rate, alpha),
            need=need(cases_to_find(difference, flip_rate, alpha, target), cases),
        )

    by_class = {} if question.cases else population.by_class(real)
    classes = [
        # A class's own flip rate rests on few cases, so it may only make the promise smaller.
        ClassReach(
            class_=name,
            **dict(reach(len(cases), max(flips.rate, flips.by_class.get(name, 0)), rules.alpha / len(by_class))),
        )
        for name, cases in by_class.items()
    ]
    held, notes = question.cases or int(real.sum()), []
    if flips.interval and (most := flips.interval[1]) > _UNSURE * flips.rate:
        harmless = need(formulas.cases_to_rule_out(rules.margin / 100, most, rules.alpha, target), held)
        notes.append(
            f"Few cases flipped, so the flip rate is uncertain. At {most:.1%}, the top of its interval, the difference "
            f"takes {reach(held, most, rules.alpha).need.cases or 0:,} cases and a harmless change {harmless.cases:,}."
        )
    guards = []
    for metric in (scope.metrics.guarded(name, runs) for name in scope.metrics.guards() if len(runs) > 1):
        own = _measured([run.judged_by(metric, find(run, metric.name) or "") for run in runs], scope, settings)
        percent = scope.metrics.margin(metric, rules)
        margin, effective = margin_of(metric, percent), int(held / own.design_effect)
        chance = formulas.chance_to_rule_out(margin, effective, own.rate, rules.alpha)
        needed = need(formulas.cases_to_rule_out(margin, own.rate, rules.alpha, target), held)
        guards.append(GuardCost(metric=metric.name, margin=percent / 100, chance=chance, need=needed))
    alone = formulas.chance_to_rule_out(rules.margin / 100, int(held / flips.design_effect), flips.rate, rules.alpha)
    return Power(
        metric=runs[0].metric if runs else Metric(),
        guards=guards,
        chance_to_pass=alone * math.prod(guard.chance for guard in guards),
        **dict(reach(held, flips.rate, rules.alpha)),
        flip_interval=flips.interval,
        flip_runs=[run.name for run in runs] if flips.interval else [],
        design_effect=flips.design_effect,
        difference=difference,
        power=target,
        confidence=1 - rules.alpha,
        margin=rules.margin / 100,
        no_worse=need(formulas.cases_to_rule_out(rules.margin / 100, flips.rate, rules.alpha, target), held),
        minutes_per_case=minutes,
        minutes_were_timed=timed is not None,
        classes=sorted(classes, key=lambda row: (-row.cases, row.class_)),
        notes=notes,
    )


def _measured(runs: Sequence[Run], scope: Scope, settings: Settings) -> _Flips:
    """Between each run and the next. With several trials, a case's squared change stands for its flip."""
    squares: list[Array] = []
    by_class: dict[str, list[Array]] = {}
    clustered = 0.0
    for pair in pairwise(runs):
        population = Population(pair, scope)
        pairs = Pairs(population, settings.release)
        if not (paired := (population.roles == REAL) & pairs.paired).any():
            continue
        changes = pairs.differences(np.flatnonzero(paired))
        squares.append(changes**2)
        clustered += float((unit_sums(changes, population.units_of(np.flatnonzero(paired)))[0] ** 2).sum())
        for name, cases in population.by_class(paired).items():
            by_class.setdefault(name, []).append(pairs.differences(cases) ** 2)
    if not squares:
        raise EvalsuiteError(
            "It takes two runs on the same real cases to see how many flip. "
            "Record or name two, or state a rate, as in --flip-rate 10%."
        )
    pooled = np.concatenate(squares)
    # The same cases flip in pair after pair, so only one pair's cases count as evidence.
    found = estimate(np.full(max(map(len, squares)), pooled.mean()), None, settings.release.alpha)
    return _Flips(
        float(pooled.mean()),
        found.interval,
        {name: float(np.concatenate(values).mean()) for name, values in by_class.items()},
        max(1.0, round(clustered / pooled.sum(), 9)) if pooled.any() else 1.0,
    )
