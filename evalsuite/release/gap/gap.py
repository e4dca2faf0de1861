"""Why generated cases pass at another rate than real ones."""

from collections import Counter
from dataclasses import replace
from typing import get_args

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.base import Interval
from evalsuite.model.case import UNSORTED
from evalsuite.model.decisions import SavedAudit
from evalsuite.model.metrics import Metric
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import Settings
from evalsuite.model.wording import counted, listed
from evalsuite.release.gap.results import ClassGap, Gap, Part, Term, TermName
from evalsuite.release.runs.metrics import refuse_ratio
from evalsuite.release.runs.population import GENERATED, REAL, RETIRED, Population, Scope, rate_of, shortfall
from evalsuite.stats.gap import ClassRates, parts, standard_errors
from evalsuite.stats.rates import critical_z, design_effect

_NO_CASES = np.array([], int)


def gap(run: Run, scope: Scope, settings: Settings) -> Gap:
    """Split the gap into its parts. A score goes by its share of the way from its worst to its best."""
    refuse_ratio(run)
    metric, run = run.metric, replace(run, metric=Metric())
    population, alpha = Population([run], scope), settings.release.alpha
    (outcomes,) = population.outcomes
    judged = outcomes.judged > 0
    due = population.due(GENERATED, run.at) | ((population.roles == RETIRED) & outcomes.attempted)
    masks = due & judged, (population.roles == REAL) & judged
    generated, real = by_class = [population.by_class(mask) | _classless(population, mask) for mask in masks]
    names = sorted({*generated, *real})
    whole = [rate_of(population, outcomes, np.flatnonzero(mask), alpha) for mask in masks]
    result = Gap(
        run=run.name,
        metric=metric,
        status="inconclusive",
        generated=whole[0],
        real=whole[1],
        classes=[
            ClassGap(
                class_=name,
                generated=rate_of(population, outcomes, generated.get(name, _NO_CASES), alpha),
                real=rate_of(population, outcomes, real.get(name, _NO_CASES), alpha),
            )
            for name in names
        ],
        confidence=1 - alpha,
        reasons=_reasons(population, due, masks[1], settings.release.min_judged),
        warnings=_warnings(generated, real, scope.catalog, settings),
        left_out={name: n for name, n in population.left_out().items() if name not in ("generated", "retired")},
        notes=population.notes,
    )
    if whole[0].rate is None or whole[1].rate is None:
        return result
    result.gap = whole[0].rate - whole[1].rate
    if generated.keys().isdisjoint(real):
        result.reasons.append("No class has both generated and real cases in this run, so the gap cannot be split.")
        return result
    _split(result, *(_class_rates(population, names, half, mask) for half, mask in zip(by_class, masks, strict=True)))
    result.status = "inconclusive" if result.reasons else "explained"
    return result


def _classless(population: Population, mask: Array) -> dict[str, Array]:
    """In bare files, a row may have no class."""
    unsorted = [code for code, name in enumerate(population.class_names) if name == UNSORTED]
    cases = np.flatnonzero(mask & np.isin(population.class_codes, [-1, *unsorted]))
    return {UNSORTED: cases} if len(cases) else {}


def _class_rates(population: Population, names: list[str], by_class: dict[str, Array], mask: Array) -> ClassRates:
    (outcomes,), cases = population.outcomes, np.flatnonzero(mask)
    return ClassRates(
        np.array([len(by_class.get(name, ())) for name in names]),
        np.array([np.sort(outcomes.means(by_class[name])).mean() if name in by_class else 0 for name in names]),
        design_effect(outcomes.means(cases), population.units_of(cases)),
    )


def _split(result: Gap, generated: ClassRates, real: ClassRates) -> None:
    *errors, whole = standard_errors(generated, real) * critical_z(1 - result.confidence)

    def around(value: float, reach: float) -> Interval:
        return max(-1, value - round(reach, 12)), min(1, value + round(reach, 12))

    for name, values, reach in zip(get_args(TermName), parts(generated, real), errors, strict=True):
        value = round(float(values.sum()), 14) + 0.0
        behind = [Part(class_=r.class_, value=v) for r, v in zip(result.classes, values, strict=True) if abs(v) > 1e-12]
        behind.sort(key=lambda part: -abs(part.value))
        result.terms.append(Term(term=name, value=value, interval=around(value, reach), classes=behind))
        setattr(result, name, value)
    result.interval = around(result.gap or 0, whole)


def _reasons(population: Population, generated: Array, real: Array, floor: float) -> list[str]:
    if population.basis == "unknown":
        return ["Nothing says which cases are generated and which are real. Add an origin column, or use a suite."]
    reasons = list(map(str, population.doubts(real, floor, "judged")))
    (outcomes,) = population.outcomes
    if not (generated & outcomes.attempted).any():
        return [*reasons, "The run has no generated cases."]
    reasons += filter(None, [shortfall(outcomes.judged[generated] > 0, floor, "generated cases", "judged")])
    if unseen := [name for name, cases in population.by_class(generated).items() if not outcomes.judged[cases].any()]:
        reasons.append(f"The run judged no generated case of {listed(unseen)}. If that was meant, pass --subset.")
    return reasons


def _warnings(
    generated: dict[str, Array], real: dict[str, Array], catalog: Catalog | None, settings: Settings
) -> list[str]:
    ran, asked = (Counter({name: len(cases) for name, cases in half.items()}) for half in (generated, real))
    if not (ran and asked):
        return []
    warnings = _lost_coverage(ran, asked, catalog) if catalog else []
    shared = sum(asked[name] for name in ran)
    retired = {e.class_ for e in catalog.entries if e.is_generated and catalog.is_retired(e)} if catalog else set()
    if missing := sorted(name for name in retired if asked[name] and not ran[name]):
        warnings.append(
            f"The retired classes {listed(missing)} did not run their generated cases, so they count as real only, "
            f"and the shared classes hold just {shared:,} of the {asked.total():,} real cases. "
            "A run over `evalsuite export --all` mends that."
        )
    elif 0 < shared < settings.audit.covered_at:
        warnings.append(f"The shared classes are thin: they hold only {counted(shared, 'real case')}.")
    if ran[UNSORTED] or asked[UNSORTED]:
        unsorted = counted(ran[UNSORTED] + asked[UNSORTED], "case")
        warnings.append(f'The split takes "{UNSORTED}" ({unsorted}) for one class. Sort those first.')
    return warnings


def _lost_coverage(ran: Counter[str], asked: Counter[str], catalog: Catalog) -> list[str]:
    """The generated mix has come to copy the real one, and classes that traffic does not cover paid for it."""
    ever, rules = _generated_ever(catalog), catalog.settings.audit
    lost = [name for name in sorted(ever) if ran[name] < ever[name] and asked[name] < rules.covered_at]
    before, now = _distance(ever, asked), _distance(ran, asked)
    if not lost or now > before * rules.fell_to:
        return []
    losses = listed(f"{name} ({ever[name]:,} to {ran[name]:,})" for name in lost)
    return [
        f"Coverage was lost. The generated class mix has come to copy the real one: {now:.0%} of it differs, down from "
        f"{before:.0%}. Meanwhile rare classes lost generated cases: {losses}. "
        "That narrows the gap without making the system any better."
    ]


def _generated_ever(catalog: Catalog) -> Counter[str]:
    """Removed cases too, and those that a saved audit counted before someone deleted their lines."""
    ever = Counter(entry.class_ for entry in catalog.entries if entry.is_generated)
    for case in {case["id"]: case for case in catalog.history.removed_records}.values():
        if case.get("origin") == "generated" and not case.get("parent"):
            ever[catalog.classes.name(str(case.get("class")))] += 1
    for audit in catalog.history.of(SavedAudit):
        ever |= Counter({catalog.classes.name(row.class_): row.generated for row in audit.classes})
    return ever


def _distance(one: Counter[str], other: Counter[str]) -> float:
    totals = one.total(), other.total()
    return sum(abs(one[name] / totals[0] - other[name] / totals[1]) for name in {*one, *other}) / 2
