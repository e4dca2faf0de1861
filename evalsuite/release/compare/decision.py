"""Whether a candidate may ship: the comparison under each plausible reading of the two runs."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from evalsuite.catalog.changes import Changes
from evalsuite.corpus.findings import StaleAmong
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature
from evalsuite.model.run import Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.model.wording import counted
from evalsuite.release.compare.accept import accept_doubts, drop_accepted, overruled
from evalsuite.release.compare.comparison import compare_pairs
from evalsuite.release.compare.flips import add_details
from evalsuite.release.compare.guards import other_metrics
from evalsuite.release.compare.results import Comparison, Comparisons, WithoutStale
from evalsuite.release.runs.identity import paired_by_input, refuse_twice
from evalsuite.release.runs.pairs import Pairs
from evalsuite.release.runs.population import Population, Scope
from evalsuite.release.runs.readings import on_unsure_verdicts, weigh
from evalsuite.release.runs.regrouping import moves
from evalsuite.release.runs.results import Change
from evalsuite.release.runs.units import convert_change

Judged = Callable[[Scope], Comparison]
Reading = tuple[Comparison, Doubt]  # and the doubt that stands if it does not pass


def compare(
    baseline: Run, candidate: Run, scope: Scope, settings: ReleaseSettings, stale_among: StaleAmong | None = None
) -> Comparison:
    """Decide a release. It passes only if every reading passes, and has improved only if every one has."""
    refuse_twice([baseline, candidate])
    if baseline.metric != candidate.metric:
        baseline, candidate = scope.metrics.judged([baseline, candidate])
    catalog = scope.catalog
    if not catalog:
        candidate = paired_by_input(baseline, candidate)

    def judged(scope: Scope, runs: tuple[Run, Run] = (baseline, candidate)) -> Comparison:
        return _with_guards(Pairs(Population(runs, scope), settings))

    pairs = Pairs(Population([baseline, candidate], scope), settings)
    result = _with_guards(pairs)
    readings: list[Reading] = []
    if doubt := on_unsure_verdicts([baseline, candidate]):
        readings.append((judged(scope, (baseline.with_unsure_as_errors(), candidate.with_unsure_as_errors())), doubt))
    add_details(result, baseline, candidate, catalog)
    if catalog:
        readings += [*_without_edited(pairs, judged), *_with_unknown(pairs, judged), *_in_former_classes(pairs, judged)]
        readings += _without_stale(result, pairs, stale_among, judged) if stale_among else ()
    for other, doubt in readings:
        weigh(result, other, doubt)
        if other.outcome != "pass" and doubt not in result.doubts:
            result.hidden_doubts.append(doubt)
        if result.rose and not other.rose:
            result.rose = False
            result.caveats.append(f"The gain is not significant in the other reading ({doubt.kind.replace('_', ' ')}).")
    if catalog:
        drop_accepted(result, catalog, (baseline, candidate))
        result.doubts += overruled(catalog, (baseline, candidate), scope.recorded)
    for change in filter(None, [result, result.recount, result.without_stale, *result.classes, *result.critical]):
        convert_change(result.metric, change)
    return result


def _with_guards(pairs: Pairs) -> Comparison:
    result = compare_pairs(pairs)
    result.metrics, doubts = other_metrics(pairs, pairs.population.scope.metrics)
    result.doubts += doubts
    return result


def compare_several(
    baseline: Run, candidates: Sequence[Run], scope: Scope, settings: ReleaseSettings, stale_among: StaleAmong | None
) -> Comparisons:
    """Each candidate against the baseline, at Bonferroni's level, so that the best of many is no fluke."""
    refuse_twice([baseline, *candidates])
    adjusted = settings.model_copy(update={"alpha": settings.alpha / len(candidates)})
    results = [compare(baseline, candidate, scope, adjusted, stale_among) for candidate in candidates]
    sign = 1 if baseline.metric.falls_when_better else -1
    results.sort(key=lambda one: (one.outcome != "pass", sign * (one.difference or one.ratio or 0)))
    return Comparisons(
        baseline_run=baseline.name,
        confidence=1 - settings.alpha,
        candidates=results,
        doubts=[
            doubt.model_copy(update={"cause": f"{one.candidate_run}: {doubt.cause}"})
            for one in results
            if not one.failed
            for doubt in one.doubts
        ],
        notes=list(dict.fromkeys(note for one in results for note in one.notes)),
    )


def compare_accepting(
    runs: tuple[Run, Run],
    scope: Scope,
    settings: ReleaseSettings,
    stale_among: StaleAmong | None,
    classes: list[str],
    signature: Signature,
) -> tuple[Comparison, Changes]:
    """The comparison once the doubts about these critical classes are accepted, and the records of that."""
    assert scope.catalog is not None
    accepted = accept_doubts(scope.catalog, compare(*runs, scope, settings, stale_among), runs, classes, signature)
    return compare(*runs, scope.deciding(accepted), settings, stale_among), Changes(decisions=[*accepted])


def with_margin(settings: ReleaseSettings, margin: float | None, run: Run | None = None) -> ReleaseSettings:
    """The settings with the margin that was asked for, else with the one that fits the run's metric."""
    if margin is not None and not 0 < margin < 100:
        raise EvalsuiteError("The margin is in points, and must be above 0 and below 100.")
    default = settings.ratio_margin if run and run.metric.kind == "ratio" else settings.margin
    return settings.model_copy(update={"margin": margin or default})


def _without_edited(pairs: Pairs, judged: Judged) -> Iterator[Reading]:
    """An undated baseline may have failed cases only because their answers were wrong then."""
    population, baseline = pairs.population, pairs.baseline.run
    catalog = population.catalog
    edited = frozenset(baseline.assumed & catalog.by_id.keys()) if catalog else frozenset()
    # Recording a run says that it is of that moment, so it is believed unless that flatters the candidate.
    if not edited or (baseline.header and edited.isdisjoint(population.ids_of(pairs.gained(pairs.paired)))):
        return
    doubt = Doubt(
        kind="undated_baseline",
        cause=f"Nothing says whether the baseline ran before or after the edits of {counted(len(edited), 'case')}, "
        "and without those cases the candidate does not pass.",
        remedy="Record the baseline with --at TIME, or have the harness copy each case's fingerprint into its results.",
    )
    yield judged(replace(population.scope, without=edited)), doubt


def _in_former_classes(pairs: Pairs, judged: Judged) -> Iterator[Reading]:
    """Cases that left a critical class after the baseline ran are still that class's for this release."""
    population, since = pairs.population, pairs.baseline.run.at
    assert population.catalog is not None
    left: dict[str, dict[str, str]] = defaultdict(dict)
    for case_id, move in moves(population.catalog).items():
        if move.former_class in population.classes.critical and (since is None or move.at > since):
            left[move.former_class][case_id] = move.former_class
    lost = set(population.ids_of(pairs.lost(pairs.paired))) if left else set()
    for name, former in left.items():
        doubt = Doubt(
            kind="left_a_critical_class",
            class_=name,
            cause=f'With the {counted(len(former), "case")} that left it, the critical class "{name}" does not pass.',
            remedy="Mend them, or accept this on record.",
        )
        if not lost.isdisjoint(former):
            yield judged(replace(population.scope, former_classes=former)), doubt


def _with_unknown(pairs: Pairs, judged: Judged) -> Iterator[Reading]:
    population = pairs.population
    unknown = population.unaccounted() & pairs.paired
    if lost := int(pairs.lost(unknown).sum()):
        doubt = Doubt(
            kind="unknown_cases",
            cause=f"The candidate did worse on {counted(lost, 'id')} for which the suite has no case. "
            "If those are real cases, it does not pass.",
            remedy="Import them, or take them out of the results.",
        )
        yield judged(replace(population.scope, also_real=frozenset(population.ids_of(unknown)))), doubt


def _without_stale(result: Comparison, pairs: Pairs, stale_among: StaleAmong, judged: Judged) -> Iterator[Reading]:
    """After a docs change, a correct new answer reads as a loss, and an outdated one as a gain."""
    population = pairs.population
    scope, catalog = population.scope, population.catalog
    assert catalog is not None
    moved = {row.class_ for row in result.critical if row.gained or row.lost}
    watched = [entry for entry in catalog.entries if entry.class_ in moved and not catalog.is_retired(entry)]
    gained, lost = (population.ids_of(way(population.eligible)) for way in (pairs.gained, pairs.lost))
    among_flips = stale_among([*catalog.require([*gained, *lost]), *watched])
    result.notes += among_flips.notes
    if not among_flips.checked and catalog.settings.corpus:
        gains = frozenset(case_id for case_id in gained if catalog.by_id[case_id].has_sources)
        doubt = Doubt(
            kind="docs_not_read",
            cause="The docs could not be read, and the candidate passes only thanks to gains that may be stale.",
            remedy="Run this where `evalsuite stale` can read the docs.",
        )
        if gains:
            yield judged(replace(scope, without=gains)), doubt
    if not among_flips.ids:
        return
    for flip in (*result.flipped, *result.broken_critical):
        flip.stale = flip.id in among_flips.ids
    # All stale cases go, not only those that flipped, which would pull the difference toward zero.
    stale = among_flips.ids | stale_among([entry for entry in catalog.entries if entry.is_real]).ids
    rest = judged(replace(scope, without=stale))
    figures = {field: getattr(rest, field) for field in Change.model_fields}
    result.without_stale = WithoutStale(**figures, verdict=rest.verdict, stale=rest.left_out.get("stale", 0))
    doubt = Doubt(
        kind="stale_cases",
        cause="The candidate does not pass without the stale cases, whose docs have changed.",
        remedy="Mend them with `evalsuite stale --review`.",
    )
    yield rest, doubt
