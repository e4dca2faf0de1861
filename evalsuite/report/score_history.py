"""The score from run to run. A suite grows, so each run is also scored on the cases that all of them share."""

from collections.abc import Sequence

import numpy as np

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.release.compare.score import score
from evalsuite.release.runs.population import REAL, Outcomes, Population, Scope, rate_of
from evalsuite.report.results import PastScore, ScoreHistory
from evalsuite.stats.estimates import Rate


def score_history(runs: Sequence[Run], scope: Scope, settings: ReleaseSettings) -> ScoreHistory:
    """Each run's score, and its score on the cases that all complete runs share."""
    scores = [score(run, scope, settings) for run in tracked(runs, "Scoring runs")]
    population = Population(runs, scope)
    # A run that was cut short must not shrink the shared cases to its own few.
    whole = [outcomes for outcomes, one in zip(population.outcomes, scores, strict=True) if one.status == "scored"]
    shared = _shared(population, whole)
    past = [
        PastScore(
            run=one.run,
            at=outcomes.run.at,
            judge=outcomes.run.judge,
            conclusive=one.status == "scored",
            own=Rate(cases=one.cases - one.errors, rate=one.rate, interval=one.interval),
            errors=one.errors,
            on_shared=rate_of(population, outcomes, shared, settings.alpha)
            if one.status == "scored" and len(shared)
            else None,
        )
        for outcomes, one in zip(population.outcomes, scores, strict=True)
    ]
    same = all(one.own.cases == len(shared) for one in past if one.conclusive)
    return ScoreHistory(scores=past, shared_cases=len(shared), same_cases=same)


def _shared(population: Population, runs: list[Outcomes]) -> Array:
    shared = (population.roles == REAL) & bool(runs)
    version = np.full(len(shared), "", object)
    for outcomes in runs:
        own = outcomes.label("fingerprint")
        version = np.where(version == "", own, version)
        shared &= (outcomes.judged > 0) & ((own == version) | (own == ""))
    return np.flatnonzero(shared)
