"""The release decision, from the cases that flipped between two runs."""

import math
from collections.abc import Iterator

import numpy as np

from evalsuite.model.results.release import Change, ClassChange, Comparison, Flip, Verdict
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.model.wording import counted, listed
from evalsuite.release.critical import critical_classes
from evalsuite.release.identity import paired_by_input
from evalsuite.release.pairs import Pairs
from evalsuite.release.population import REAL, Population, Scope
from evalsuite.release.score import rate_of
from evalsuite.stats.paired import fewest_cases

MOST_CASES_WORTH_NAMING = 10_000_000


def compare(baseline: Run, candidate: Run, scope: Scope, settings: ReleaseSettings) -> Comparison:
    if not scope.catalog:
        candidate = paired_by_input(baseline, candidate)
    population = Population([baseline, candidate], scope)
    pairs, eligible = Pairs(population, settings), population.eligible
    counts = eligible & pairs.paired
    cases = np.flatnonzero(counts)
    change, recount = pairs.change(cases), pairs.recount(eligible)
    critical = critical_classes(pairs)
    thin = [*population.thin_evidence(counts, settings.min_judged, "paired"), *critical.doubts]
    verdict, reasons = _verdict(pairs, change, recount, critical.rows, thin)
    left_out, needed = population.left_out(), eligible | critical.watched
    if only_candidate := int(
        ((population.roles == REAL) & pairs.candidate.attempted & ~pairs.baseline.attempted).sum()
    ):
        left_out["only in the candidate"] = only_candidate
    return Comparison(
        **dict(change),
        verdict=verdict,
        origin=population.basis,
        baseline_run=baseline.name,
        candidate_run=candidate.name,
        baseline=rate_of(population, pairs.baseline, cases, settings.alpha),
        candidate=rate_of(population, pairs.candidate, cases, settings.alpha),
        margin=settings.margin / 100,
        confidence=1 - settings.alpha,
        eligible=int(eligible.sum()),
        reasons=reasons,
        cases_needed=_cases_needed(pairs, cases) if verdict == "inconclusive" and not reasons else None,
        recount=recount,
        classes=pairs.by_class(population.by_class(counts), population.basis),
        critical=critical.rows,
        unseen_critical=critical.unseen,
        flipped=_flips(pairs, cases),
        retry=population.ids_of(needed & ~pairs.differs & (pairs.unjudged(eligible) > 0)),
        retry_baseline=population.ids_of(needed & (pairs.baseline.judged == 0)),
        changed_cases=population.ids_of(needed & pairs.differs),
        left_out=left_out,
        notes=[*dict.fromkeys(population.notes), *critical.notes, *_differences_in_setup(pairs, cases)],
    )


def _verdict(
    pairs: Pairs, change: Change, recount: Change | None, critical: list[ClassChange], thin: list[str]
) -> tuple[Verdict, list[str]]:
    def by_interval(counted_change: Change) -> Verdict:
        low, high = counted_change.interval or (-1, 1)
        if pairs.is_significant(counted_change) and (high < 0 or low > 0):
            return "regressed" if high < 0 else "improved"
        return "no_worse" if low > -pairs.settings.margin / 100 else "inconclusive"

    verdict = by_interval(change)
    fallen = [
        f'The critical class "{row.class_}" fell, in {row.lost:,} of its {row.paired:,} {row.origin} cases.'
        for row in critical
        if row.status == "fell"
    ]
    if verdict == "regressed" or fallen:
        return "regressed", fallen + thin
    if thin or verdict == "inconclusive":
        return "inconclusive", thin
    if recount and recount.interval:
        as_failures = "With the candidate's missing results counted as failures,"
        if recount.interval[0] <= -pairs.settings.margin / 100:
            return "inconclusive", [f"{as_failures} a drop of {-100 * recount.interval[0]:.1f} points is possible."]
        if verdict == "improved" and by_interval(recount) != "improved":
            return "no_worse", [f"{as_failures} the gain is no longer significant."]
    return verdict, []


def _cases_needed(pairs: Pairs, cases: Array) -> int | None:
    """If cases go on flipping at these rates: the fewest that rule out the margin, or show the drop."""
    statistic, alpha, margin = pairs.statistic(cases), pairs.settings.alpha, pairs.settings.margin / 100
    growth = min(
        statistic.growth_to_exclude(-margin, alpha) if statistic.difference > -margin else math.inf,
        statistic.growth_to_exclude(0, alpha) if statistic.difference < 0 else math.inf,
    )
    needed = growth * len(cases)
    if statistic.difference < 0:  # a claim of change takes a few flips, whatever the interval says
        needed = max(needed, len(cases) * 1.1)
    if needed > MOST_CASES_WORTH_NAMING:
        return None
    return max(math.ceil(needed), fewest_cases(margin, alpha), len(cases) + 1)


def _flips(pairs: Pairs, cases: Array) -> list[Flip]:
    """Broken ones first."""
    population, differences = pairs.population, pairs.differences(cases)
    flipped = cases[differences != 0]
    names = [*population.class_names, None]
    rows = zip(
        differences[differences != 0].tolist(),
        (population.ids[case] for case in flipped.tolist()),
        (names[code] for code in population.class_codes[flipped].tolist()),
        strict=True,
    )
    return [Flip(id=case_id, class_=name, change=change) for change, case_id, name in sorted(rows)]


def _differences_in_setup(pairs: Pairs, cases: Array) -> Iterator[str]:
    before, after = pairs.baseline.run, pairs.candidate.run
    if before.judge and after.judge and before.judge != after.judge:
        yield f"The judge differs ({before.judge}, then {after.judge}), so a flip may be the judge's doing."
    if len(cases) and (unequal := int((pairs.baseline.trials[cases] != pairs.candidate.trials[cases]).sum())):
        counts = [listed(np.unique(side.trials[cases]), 4) for side in (pairs.baseline, pairs.candidate)]
        yield (
            f"The runs differ in their number of trials in {counted(unequal, 'case')} "
            f"(baseline: {counts[0]}; candidate: {counts[1]})."
        )
    if pairs.other_input.any():
        yield (
            f"The runs give another input for {counted(int(pairs.other_input.sum()), 'id')}. If that is only a filled "
            "template, `--map input=` leaves inputs unread."
        )
    if before.at and after.at and before.at > after.at:
        yield f'The baseline "{before.name}" is newer than the candidate "{after.name}". The baseline goes first.'
