"""Measuring the change between two runs on a set of cases: overall, by class, and with missing results as failures."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from evalsuite.model.results.release import Change, ClassChange
from evalsuite.model.run import Array
from evalsuite.model.settings import ReleaseSettings
from evalsuite.release.population import Population
from evalsuite.stats.paired import Paired, holm

# The trial count that a run meant each case to have. A quantile, so that a few doubled rows do not raise it.
_PLANNED_QUANTILE = 0.95


class Pairs:
    def __init__(self, population: Population, settings: ReleaseSettings) -> None:
        self.population, self.settings = population, settings
        self.baseline, self.candidate = population.outcomes
        self.other_input = self._differ_in("input_hash")
        self.differs = self.other_input | self._differ_in("fingerprint")  # the case is not the same in the two runs
        self.comparable = (self.baseline.judged > 0) & ~self.differs
        self.paired = self.comparable & (self.candidate.judged > 0)

    def _differ_in(self, label: str) -> Array:
        if label not in self.baseline.run.labels or label not in self.candidate.run.labels:
            return np.zeros(len(self.population.ids), bool)
        before, after = self.baseline.label(label), self.candidate.label(label)
        return np.asarray((before != after) & (before != "") & (after != ""))

    def differences(self, cases: Array, judged: Array | None = None) -> Array:
        judged = self.candidate.judged if judged is None else judged
        # Rounded, so that 1/3 and 2/6 never count as a flip.
        return np.round(self.candidate.passes[cases] / judged[cases] - self.baseline.means(cases), 12)

    def statistic(self, cases: Array, judged: Array | None = None) -> Paired:
        judged = self.candidate.judged if judged is None else judged
        single = bool((self.baseline.judged[cases] == 1).all() and (judged[cases] <= 1).all())
        return Paired.of(self.differences(cases, judged), self.population.units_of(cases), single)

    def change(self, cases: Array, judged: Array | None = None) -> Change:
        if not len(cases):
            return Change()
        differences, statistic = self.differences(cases, judged), self.statistic(cases, judged)
        return Change(
            paired=len(cases),
            gained=int((differences > 0).sum()),
            lost=int((differences < 0).sum()),
            difference=statistic.difference,
            interval=statistic.interval(self.settings.alpha),
            p_value=statistic.p_value,
            p_exact=statistic.p_exact,
        )

    def unjudged(self, among: Array) -> Array:
        """The candidate's errors, and the trials that it left out."""
        trials = self.candidate.trials
        attempted = trials[among & self.candidate.attempted]
        planned = np.quantile(attempted, _PLANNED_QUANTILE, method="lower") if len(attempted) else 1
        expected = np.maximum(trials, np.clip(self.baseline.trials, 1, planned))
        return expected - self.candidate.judged  # type: ignore[no-any-return]

    def judged_with_missing(self, among: Array) -> Array | None:
        """The candidate's judged trials, plus its unjudged ones as far as they exceed the baseline's, if any do."""
        unjudged = self.unjudged(among)
        # As a share, for runs that differ in their number of trials.
        excused = self.baseline.errors * (unjudged + self.candidate.judged) / np.maximum(self.baseline.trials, 1)
        excess = np.maximum(unjudged - excused, 0) * (among & self.comparable)
        return self.candidate.judged + excess if excess.any() else None

    def recount(self, among: Array) -> Change | None:
        if (judged := self.judged_with_missing(among)) is None:
            return None
        return self.change(np.flatnonzero(among & self.comparable & (judged > 0)), judged)

    def is_significant(self, change: Change, p: float | None = None) -> bool:
        """Four flips prove nothing: a claim needs the exact test or, where there is none, enough changed cases."""
        if p is None:
            p = _best_p(change)
        enough = change.p_exact is not None or change.gained + change.lost >= self.settings.min_changed
        return enough and p < self.settings.alpha

    def by_class(
        self, groups: Mapping[str, Array], origin: Literal["real", "generated", "unknown"], judged: Array | None = None
    ) -> list[ClassChange]:
        """With p adjusted among these classes."""
        changes = {name: self.change(cases, judged) for name, cases in groups.items()}
        rows = []
        for (name, change), p in zip(changes.items(), holm([_best_p(c) for c in changes.values()]), strict=True):
            low, high = change.interval or (-1, 1)
            status: Literal["fell", "rose", "no_clear_change", "too_few"] = "no_clear_change"
            if self.is_significant(change, p):
                status = "fell" if (change.difference or 0) < 0 else "rose"
            elif low <= 0 <= high and high - low > self.settings.too_wide / 100:
                status = "too_few"
            critical = self.population.classes.info(name).critical
            rows.append(
                ClassChange(**dict(change), class_=name, origin=origin, critical=critical, p_adjusted=p, status=status)
            )
        return sorted(rows, key=lambda row: (row.status != "fell", row.difference or 0, row.class_))


def _best_p(change: Change) -> float:
    return next((p for p in (change.p_exact, change.p_value) if p is not None), 1.0)
