"""Measuring the change between two runs on a set of cases: overall, by class, and at its worst."""

import math
from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Literal

import numpy as np

from evalsuite.model.run import Array
from evalsuite.model.settings import ReleaseSettings
from evalsuite.release.runs.population import Population
from evalsuite.release.runs.results import Change, ClassChange, ClassStatus
from evalsuite.stats.paired import Paired, fewest_cases, holm, paired

MOST_CASES_WORTH_NAMING = 10_000_000


class Pairs:
    def __init__(self, population: Population, settings: ReleaseSettings) -> None:
        self.population, self.settings = population, settings
        self.baseline, self.candidate = population.outcomes
        self.metric = self.candidate.run.metric
        self.other_input, self.differs = population.other_input, population.other_version
        self.comparable = (self.baseline.judged > 0) & ~self.differs
        self.paired = self.comparable & (self.candidate.judged > 0)

    def differences(self, cases: Array) -> Array:
        """From -1 for the worst change to 1 for the best. For a ratio, that is its logarithm, capped at tenfold."""
        before, after = self.baseline.means(cases), self.candidate.means(cases)
        if self.metric.kind == "ratio":
            with np.errstate(divide="ignore", invalid="ignore"):
                logs = np.nan_to_num(np.log10(after / before).clip(-1, 1))  # two zeros are a tie
            before, after = (logs, 0 * logs) if self.metric.lower_is_better else (0 * logs, logs)
        # Rounded, so that 1/3 and 2/6 never count as a flip.
        return np.round(after - before, 12)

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
        return paired(
            self.differences(cases), self.population.units_of(cases), single and self.metric.kind == "pass_fail"
        )

    def cases_needed(self, cases: Array, margin: float, also_by_showing: float = 0.0) -> int | None:
        """If cases go on moving like these: how many in all would likely rule out the margin, or show a drop."""
        statistic, alpha, chance = (
            self.statistic(cases),
            self.settings.alpha,
            self.population.scope.settings.power.target,
        )
        growth = min(
            statistic.growth_to_exclude(-margin, alpha, chance) if statistic.difference > -margin else math.inf,
            statistic.growth_to_exclude(also_by_showing, alpha, chance)
            if statistic.difference < also_by_showing
            else math.inf,
        )
        # A claim of change takes a few flips, whatever the interval says.
        needed = len(cases) * (max(growth, 1.1) if statistic.difference < 0 else growth)
        if needed > MOST_CASES_WORTH_NAMING:
            return None
        return max(math.ceil(needed - 1e-6), fewest_cases(margin, alpha), len(cases) + 1)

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
        planned = np.quantile(attempted, self.settings.planned_trials, method="lower") if len(attempted) else 1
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
        if self.metric.kind == "ratio":  # it has no best value, and its worst is the cap
            lacking[:] = False
            candidate = replace(
                candidate, passes=np.where(excess > 0, np.inf if self.metric.lower_is_better else 0, candidate.passes)
            )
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
            status: ClassStatus = "too_few" if high - low > self.settings.too_wide / 100 else "no_clear_change"
            if self.is_significant(change, p):
                status = "fell" if (change.difference or 0) < 0 else "rose"
            elif high < 0 or low > 0:  # by itself, though not once the other classes are allowed for
                status = "may_have_fallen" if high < 0 else "may_have_risen"
            critical = self.population.is_critical(name)
            rows.append(
                ClassChange(**dict(change), class_=name, origin=origin, critical=critical, p_adjusted=p, status=status)
            )
        return sorted(rows, key=lambda row: (row.status != "fell", row.difference or 0, row.class_))


def _best_p(change: Change) -> float:
    return next((p for p in (change.p_exact, change.p_value) if p is not None), 1.0)
