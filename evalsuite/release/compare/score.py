"""The score: the pass rate on adjudicated real cases."""

import numpy as np

from evalsuite.model.decisions import Labelling
from evalsuite.model.doubts import Doubt
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.model.wording import counted
from evalsuite.release.compare.flips import questions_behind
from evalsuite.release.compare.guards import other_levels
from evalsuite.release.compare.results import ClassScore, Score
from evalsuite.release.runs.population import REAL, Outcomes, Population, Scope, rate_of
from evalsuite.release.runs.readings import on_unsure_verdicts, weigh
from evalsuite.stats.rates import design_effect


def score(run: Run, scope: Scope, settings: ReleaseSettings) -> Score:
    """The pass rate of a run, with the doubts that make it no score."""
    result = _score(run, scope, settings)
    if doubt := on_unsure_verdicts([run]):
        weigh(result, _score(run.with_unsure_as_errors(), scope, settings), doubt)
    if not scope.catalog:
        result.names = questions_behind(result.retry, [run])
    return result


def _score(run: Run, scope: Scope, settings: ReleaseSettings) -> Score:
    population = Population([run], scope)
    (outcomes,) = population.outcomes
    attempted = (population.roles == REAL) & outcomes.attempted
    judged = attempted & (outcomes.judged > 0)
    cases = np.flatnonzero(judged)
    overall = rate_of(population, outcomes, cases, settings.alpha)
    classes = []
    for name, members in population.by_class(attempted).items():
        rate = rate_of(population, outcomes, members[judged[members]], settings.alpha)
        errors = len(members) - rate.cases
        classes.append(
            ClassScore(class_=name, cases=len(members), errors=errors, rate=rate.rate, interval=rate.interval)
        )
    doubts = population.doubts(judged, settings.min_judged, "judged")
    # A case counts as judged on one trial, so a system could otherwise hide behind crashes on all the others.
    if (errors := outcomes.errors[cases].sum()) > (1 - settings.min_judged) * outcomes.trials[cases].sum() + 1e-9:
        cause = f"In the judged cases, {errors:,} of {outcomes.trials[cases].sum():,} trials are errors."
        doubts.append(Doubt(kind="too_few_results", cause=cause, remedy="Retry the errors."))
    unknown = population.unaccounted() & (outcomes.judged > 0)
    is_many = len(cases) < settings.min_judged * (len(cases) + unknown.sum())
    if is_many and (outcomes.passes[unknown] < outcomes.judged[unknown]).any():
        cause = f"The suite has no case for {counted(int(unknown.sum()), 'id')} of the run, some of which failed."
        doubts.append(Doubt(kind="unknown_cases", cause=cause, remedy="Import them, or take them out of the results."))
    notes = population.notes
    if len(cases) and (most := int(outcomes.trials[cases].max())) > 1:
        notes.append(f"Cases have up to {most:,} trials. Each case counts once, by its mean.")
    if partly := int((judged & (outcomes.errors > 0)).sum()):
        notes.append(f"In {counted(partly, 'case')}, some trials are errors. Only the judged trials count.")
    if outdated := _outdated(population, outcomes, cases, scope):
        notes.append(f"{counted(outdated, 'case')} changed after this run was judged.")
    if waiting := _waiting(scope):
        unfinished = f"Labelling is not finished for {counted(waiting, 'row')}, and disputed rows tend to be hard."
        if len(cases) < settings.min_judged * (len(cases) + waiting):
            remedy = "Settle them with `evalsuite label merge`, since the score may be too high without them."
            doubts.append(Doubt(kind="unfinished_labelling", cause=unfinished, remedy=remedy))
        else:
            notes.append(unfinished)
    return Score(
        run=run.name,
        metric=run.metric,
        part=scope.part,
        metrics=other_levels(population, attempted, scope.metrics, settings),
        origin=population.basis,
        cases=int(attempted.sum()),
        errors=int(attempted.sum()) - len(cases),
        eligible=int(population.eligible.sum()),
        rate=overall.rate,
        interval=overall.interval,
        confidence=1 - settings.alpha,
        design_effect=design_effect(outcomes.means(cases), population.units_of(cases))
        if len(cases) and run.metric.kind != "ratio"
        else 1.0,
        classes=classes,
        doubts=doubts,
        retry=population.ids_of(population.eligible & ((outcomes.judged == 0) | (outcomes.errors > 0))),
        left_out=population.left_out(),
        notes=notes,
    )


def _waiting(scope: Scope) -> int:
    merges = scope.catalog.history.of(Labelling) if scope.catalog else []
    return sum({merge.draw: merge.waiting for merge in merges}.values())


def _outdated(population: Population, outcomes: Outcomes, cases: Array, scope: Scope) -> int:
    if not scope.catalog:
        return 0
    fingerprints, entries = outcomes.label("fingerprint"), scope.catalog.entries
    return sum(fingerprints[case] not in ("", entries[case].fingerprint) for case in cases.tolist())
