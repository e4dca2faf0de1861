"""Measuring the change between two runs on a set of cases: overall, by class, and at its worst."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Literal

import numpy as np

from evalsuite.model.run import Array
from evalsuite.model.settings import ReleaseSettings
from evalsuite.release.runs.population import Population
from evalsuite.release.runs.results import Change, ClassChange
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

    def differences(self, cases: Array) -> Array:
        # Rounded, so that 1/3 and 2/6 never count as a flip.
        return np.round(self.candidate.means(cases) - self.baseline.means(cases), 12)

    def lost(self, among: Array) -> Array:
        """Which of these cases are paired, and did worse in the candidate."""
        return self._moved(among, -1)

    def gained(self, among: Array) -> Array:
        return self._moved(among, 1)

    def _moved(self, among: Array, sign: int) -> Array:
        moved = among & self.paired
        moved[moved] = sign * self.differences(np.flatnonzero(moved)) > 0
        return np.asarray(moved)

    def statistic(self, cases: Array) -> Paired:
        single = bool((self.baseline.judged[cases] == 1).all() and (self.candidate.judged[cases] <= 1).all())
        return Paired.of(self.differences(cases), self.population.units_of(cases), single)

    def change(self, cases: Array) -> Change:
        if not len(cases):
            return Change()
        differences, statistic = self.differences(cases), self.statistic(cases)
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

    def at_worst(self, among: Array) -> "Pairs | None":
        """These pairs with missing results counted against the candidate, or None if that changes nothing.

        Its unjudged trials fail, as far as they exceed the baseline's. A case that the baseline lacks passed there.
        """
        baseline, candidate, unjudged = self.baseline, self.candidate, self.unjudged(among)
        # As a share, for runs that differ in their number of trials.
        excused = baseline.errors * (unjudged + candidate.judged) / np.maximum(baseline.trials, 1)
        excess = np.maximum(unjudged - excused, 0) * (among & self.comparable)
        lacking = among & (baseline.judged == 0) & (candidate.judged > 0) & ~self.differs
        if not (excess.any() or (lacking & (candidate.passes < candidate.judged)).any()):
            return None
        worst = copy(self)
        worst.baseline = replace(baseline, passes=baseline.passes + lacking, judged=baseline.judged + lacking)
        worst.candidate = replace(candidate, judged=candidate.judged + excess)
        worst.paired = (self.comparable | lacking) & (worst.candidate.judged > 0)
        return worst

    def recount(self, among: Array) -> Change | None:
        worst = self.at_worst(among)
        return worst.change(np.flatnonzero(among & worst.paired)) if worst else None

    def is_significant(self, change: Change, p: float | None = None) -> bool:
        """Four flips prove nothing: a claim needs the exact test or, where there is none, enough changed cases."""
        if p is None:
            p = _best_p(change)
        enough = change.p_exact is not None or change.gained + change.lost >= self.settings.min_changed
        return enough and p < self.settings.alpha

    def by_class(
        self, groups: Mapping[str, Array], origin: Literal["real", "generated", "unknown"]
    ) -> list[ClassChange]:
        """With p adjusted among these classes."""
        changes = {name: self.change(cases) for name, cases in groups.items()}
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
