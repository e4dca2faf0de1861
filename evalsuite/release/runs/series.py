"""Earlier runs, lined up with one version of some cases. A run is read only if it can matter."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import repeat
from typing import NamedTuple

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import Entry
from evalsuite.model.classes import class_key
from evalsuite.model.decisions import Acceptance, Renaming
from evalsuite.model.run import Array, Listed, Run
from evalsuite.model.settings import ScreenSettings

_BETWEEN_BASELINES = 100  # reading every run of a long series would take seconds


class Counts(NamedTuple):
    held: Array  # whether the run attempted this version of the case
    passes: Array
    failures: Array

    def of_this_version(self) -> "Counts":
        return Counts(self.held, self.passes * self.held, self.failures * self.held)


@dataclass
class Totals:
    """Each case's counts over the runs chosen for it."""

    runs: Array
    passes: Array
    failures: Array
    used: list[int]  # the runs' places in the series


class Timeline(NamedTuple):
    """Results in any version of the cases, with a row for each run and a column for each case."""

    places: Array
    passes: Array
    failures: Array

    def of_class(self, cases: Array, starts: Array) -> "Timeline":
        """The runs that judged any of these cases, from the place where each one's baselines start."""
        counted = self.places[:, None] >= starts[cases]
        passes, failures = self.passes[:, cases] * counted, self.failures[:, cases] * counted
        rows = (passes + failures).any(axis=1)
        return Timeline(self.places[rows], passes[rows], failures[rows])


class Cases:
    def __init__(self, ids: Sequence[str], fingerprints: Sequence[str | None], groups: Array) -> None:
        """`groups` numbers the cases' classes from 0."""
        self.ids, self.groups = ids, groups
        self._position = {case_id: number for number, case_id in enumerate(ids)}
        self._fingerprints = np.array([*fingerprints, None], object)

    @classmethod
    def of(cls, entries: Sequence[Entry]) -> "Cases":
        """As the suite has them today. Classes are numbered in the order of their names."""
        _, groups = np.unique([entry.class_ for entry in entries], return_inverse=True)
        return cls([entry.id for entry in entries], [entry.fingerprint for entry in entries], groups)

    @classmethod
    def of_any_version(cls, ids: Sequence[str]) -> "Cases":
        return cls(ids, [None] * len(ids), np.zeros(len(ids), int))

    def counts_in(self, run: Run) -> Counts:
        return self.in_any_version(run).of_this_version()

    def in_any_version(self, run: Run) -> Counts:
        places = np.fromiter(map(self._position.get, run.ids, repeat(-1)), np.intp, len(run.ids))
        rows = same = places >= 0
        if "fingerprint" in run.labels:
            theirs, ours = np.array(run.labels["fingerprint"], object), self._fingerprints[places]
            same = (theirs == ours) | ~theirs.astype(bool) | ~ours.astype(bool)
        counts = Counts(np.zeros(len(self.ids), bool), *np.zeros((2, len(self.ids))))
        for column, values in zip(counts, (same, run.passes, run.failures), strict=True):
            column[places[rows]] = values[rows]
        return counts


class Series:
    def __init__(self, runs: Sequence[Listed], cases: Cases, settings: ScreenSettings) -> None:
        """`runs` are oldest first."""
        self.runs, self.cases, self.settings = runs, cases, settings
        self._counts: dict[int, Counts] = {}
        self._rosters: dict[str | int, Array] = {}

    def counts(self, place: int) -> Counts:
        return self._in_any_version(place).of_this_version()

    def _in_any_version(self, place: int) -> Counts:
        if place not in self._counts:
            self._counts[place] = self.cases.in_any_version(self.runs[place].load())
        return self._counts[place]

    def timeline(self, baselines: Iterable[int]) -> Timeline:
        """The runs of these baselines and, evenly spaced, enough others to show what lay between them."""
        places = set(baselines)
        others = [place for place in range(len(self.runs)) if place not in places]
        ordered = sorted([*places, *others[:: -(-len(others) // _BETWEEN_BASELINES) or 1]])
        counts, shape = list(map(self._in_any_version, ordered)), (len(ordered), len(self.cases.ids))
        return Timeline(
            np.array(ordered, int),
            np.reshape([one.passes for one in counts], shape),
            np.reshape([one.failures for one in counts], shape),
        )

    def holds(self, place: int) -> Array:
        """Runs with one roster hold the same cases, so one of them is read for all."""
        roster = self.runs[place].header.roster or place
        if roster not in self._rosters:
            self._rosters[roster] = self.counts(place).held
        return self._rosters[roster]

    def anchor(self, wanted: Array, starts: Array) -> Totals:
        """Each wanted case's first runs, from the place where its baselines start."""
        return self._totals(range(len(self.runs)), wanted, starts, self.settings.baseline_runs)

    def rolling(self, wanted: Array, starts: Array, until: datetime, extra: int = 0) -> Totals:
        """Each wanted case's runs of the last days, or its last runs if those are more."""
        places = range(len(self.runs))[::-1]
        recent = sum(self.is_recent(place, until) for place in places)
        return self._totals(places, wanted, starts, self.settings.baseline_runs + extra, recent)

    def is_recent(self, place: int, until: datetime) -> bool:
        return until - self.runs[place].header.at <= timedelta(self.settings.baseline_days)

    def _totals(self, places: Iterable[int], wanted: Array, starts: Array, enough: int, always: int = 0) -> Totals:
        runs, (passes, failures) = np.zeros(len(wanted), int), np.zeros((2, len(wanted)))
        totals, groups = Totals(runs, passes, failures, []), self.cases.groups
        for step, place in enumerate(places):
            lacking = wanted if step < always else wanted & (runs < enough)
            if not lacking.any():
                break
            taken = lacking & (starts <= place)
            if not (taken.any() and (taken := taken & self.holds(place)).any()):
                continue
            counts = self.counts(place)
            # A run that judged nothing of a class, as in an outage, must not use up a place in its baseline.
            taken &= np.bincount(groups, counts.passes + counts.failures)[groups] > 0
            runs += taken
            passes += counts.passes * taken
            failures += counts.failures * taken
            if taken.any():
                totals.used.append(place)
        return totals


def baseline_starts(
    catalog: Catalog, series: str, runs: Sequence[Listed], ids: Sequence[str], until: datetime
) -> Array:
    """For each case, the place of the run at which an acceptance restarted its baselines, else -1."""
    starts = np.full(len(ids), -1)
    for accepted in catalog.history.of(Acceptance):
        if accepted.series != series or accepted.run_at > until:
            continue
        since = [place for place, run in enumerate(runs) if run.header.at >= accepted.run_at]
        # Runs can share a time, as when --at gives only the day.
        named = [place for place in since if runs[place].header.name == accepted.run]
        later = [place for place in since if runs[place].header.at > accepted.run_at]
        if named or accepted.run_at < until:
            members = np.fromiter(map(_accepted_cases(catalog, accepted).__contains__, ids), bool, len(ids))
            starts[members] = np.maximum(starts[members], min(named or later, default=len(runs)))
    return starts


def _accepted_cases(catalog: Catalog, accepted: Acceptance) -> set[str]:
    """The cases of the class as it was then: merging two classes must not accept the other one's drop."""
    renamings = [one for one in catalog.history.of(Renaming) if (one.at, one.written) > (accepted.at, accepted.written)]
    if own := next((one for one in renamings if class_key(accepted.class_) in map(class_key, one.was)), None):
        joined = {case_id for one in renamings[: renamings.index(own)] for case_id in one.cases}
        return set(own.cases) - joined
    name = catalog.classes.name(accepted.class_)
    if all(entry.class_ != name for entry in catalog.entries):  # `edit` has moved them all since
        moved = Counter(catalog.by_id[one].class_ for one in accepted.cases if one in catalog.by_id)
        name = moved.most_common(1)[0][0] if moved else name
    joined = {case_id for one in renamings for case_id in one.cases}
    return {entry.id for entry in catalog.entries if entry.class_ == name} - joined
