"""The release decision, from the cases that flipped between two runs."""

from collections.abc import Iterator

import numpy as np

from evalsuite.model.doubts import Doubt
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed
from evalsuite.release.compare.critical import critical_classes
from evalsuite.release.compare.results import Comparison, Flip
from evalsuite.release.runs.pairs import Pairs
from evalsuite.release.runs.population import REAL, rate_of
from evalsuite.release.runs.results import Change
from evalsuite.release.runs.units import loss_of, margin_of

MOST_FLIPS = 1000  # each way


def compare_pairs(pairs: Pairs) -> Comparison:
    """Judge one reading of two runs by their primary metric, on the statistics' own scale."""
    population, settings = pairs.population, pairs.settings
    eligible, scope = population.eligible, population.scope
    counts = eligible & pairs.paired
    cases = np.flatnonzero(counts)
    only_candidate = (population.roles == REAL) & pairs.candidate.attempted & ~pairs.baseline.attempted
    # Only a suite knows which cases are new. Without one, the baseline may have been cut short.
    expected = eligible if scope.catalog or scope.subset else eligible | only_candidate
    change, recount, critical = pairs.change(cases), pairs.recount(expected), critical_classes(pairs)

    doubts = [*population.doubts(counts, settings.min_judged, "paired"), *critical.doubts, *_on_the_judge(pairs, cases)]
    fell = _direction(pairs, change) < 0
    cases_needed = None
    if not fell and len(cases) and all(doubt.kind != "too_few_results" or doubt.class_ for doubt in doubts):
        if not _rules_out_margin(pairs, change):
            cases_needed = pairs.cases_needed(cases, margin_of(pairs.metric, settings.margin))
            doubts.append(_on_the_margin(pairs, cases_needed))
        elif recount and not _rules_out_margin(pairs, recount):
            doubts.append(_on_missing_results(pairs, int((expected & only_candidate).sum())))

    rose = _direction(pairs, change) > 0
    lasting = rose and (not recount or _direction(pairs, recount) > 0)
    classes = pairs.by_class(population.by_class(counts), population.basis)
    doubted = {row.class_ for row in critical.rows if row.status == "may_have_fallen" and row.origin == "real"}
    for row in classes:
        if row.class_ in doubted and row.status != "fell":
            row.status = "may_have_fallen"
    left_out, needed = population.left_out(), eligible | critical.watched
    if only_candidate.any():
        left_out["only in the candidate"] = int(only_candidate.sum())
    return Comparison(
        **dict(change),
        fell=fell,
        rose=lasting,
        doubts=doubts,
        caveats=["With missing results counted against it, the gain is no longer significant."]
        if rose and not lasting
        else [],
        metric=pairs.metric,
        part=scope.part,
        origin=population.basis,
        baseline_run=pairs.baseline.run.name,
        candidate_run=pairs.candidate.run.name,
        baseline=rate_of(population, pairs.baseline, cases, settings.alpha),
        candidate=rate_of(population, pairs.candidate, cases, settings.alpha),
        margin=settings.margin / 100,
        confidence=1 - settings.alpha,
        eligible=int(eligible.sum()),
        cases_needed=cases_needed if len(doubts) == 1 else None,
        recount=recount,
        classes=classes,
        critical=critical.rows,
        unseen_critical=critical.unseen,
        broken_critical=_flips(pairs, np.flatnonzero(pairs.lost(critical.watched))),
        flipped=_flips(pairs, cases),
        retry=population.ids_of(needed & ~pairs.differs & (pairs.unjudged(eligible) > 0)),
        retry_baseline=population.ids_of(needed & (pairs.baseline.judged == 0)),
        changed_cases=population.ids_of(needed & pairs.differs),
        left_out=left_out,
        notes=[*dict.fromkeys(population.notes), *_differences_in_setup(pairs, cases)],
    )


def _direction(pairs: Pairs, change: Change) -> int:
    """1 for a significant rise, -1 for a significant fall, else 0."""
    low, high = change.interval or (-1, 1)
    return (low > 0) - (high < 0) if pairs.is_significant(change) else 0


def _rules_out_margin(pairs: Pairs, change: Change) -> bool:
    return change.interval is not None and change.interval[0] > -margin_of(pairs.metric, pairs.settings.margin)


def _on_the_margin(pairs: Pairs, needed: int | None) -> Doubt:
    return Doubt(
        kind="margin_not_ruled_out",
        cause=f"{loss_of(pairs.metric, pairs.settings.margin).capitalize()} is not ruled out.",
        remedy=f"About {needed:,} paired cases in all would settle it."
        if needed
        else "The drop is so near the margin that no practical number of cases would settle it.",
    )


def _on_missing_results(pairs: Pairs, only_candidate: int) -> Doubt:
    remedy = "Retry them."
    if only_candidate:
        remedy = (
            f"The baseline lacks {counted(only_candidate, 'case')} that the candidate ran. "
            "Run what is missing or, if the baseline was meant to cover only some, pass --subset."
        )
    return Doubt(
        kind="missing_results",
        cause=f"With missing results counted against the candidate, "
        f"{loss_of(pairs.metric, pairs.settings.margin)} is possible.",
        remedy=remedy,
    )


def _on_the_judge(pairs: Pairs, cases: Array) -> Iterator[Doubt]:
    before, after = pairs.baseline.run.judge, pairs.candidate.run.judge
    if before and after and before != after:
        yield Doubt(
            kind="other_judge",
            cause=f"The judge differs ({before}, then {after}), and a milder one would hide a drop.",
            remedy="Have one judge grade both runs.",
        )
    if len(cases) and pairs.metric.kind != "ratio" and not pairs.candidate.passes[cases].any():
        yield Doubt(
            kind="nothing_passed",
            cause="The candidate passed no case, so the runs cannot show that it is no worse.",
            remedy="Check the judge, and that --metric and --threshold pick the right verdict.",
        )


def _flips(pairs: Pairs, cases: Array) -> list[Flip]:
    """Broken ones first."""
    population, differences = pairs.population, pairs.differences(cases)
    moved = np.flatnonzero(differences)
    if pairs.metric.kind != "pass_fail" and len(moved) > 2 * MOST_FLIPS:  # nearly every score moves a little
        by_size = moved[np.argsort(differences[moved], kind="stable")]
        moved = np.concatenate([by_size[:MOST_FLIPS], by_size[-MOST_FLIPS:]])
    flipped, names = cases[moved], [*population.class_names, None]
    rows = zip(
        differences[moved].tolist(),
        (population.ids[case] for case in flipped.tolist()),
        (names[code] for code in population.class_codes[flipped].tolist()),
        strict=True,
    )
    return [Flip(id=case_id, class_=name, change=change) for change, case_id, name in sorted(rows)]


def _differences_in_setup(pairs: Pairs, cases: Array) -> Iterator[str]:
    before, after = pairs.baseline.run, pairs.candidate.run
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
