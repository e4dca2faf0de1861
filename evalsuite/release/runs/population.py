"""The cases that runs are judged on: which half each belongs to, and each run's results lined up with them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache
from itertools import count, repeat
from operator import attrgetter
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.history import History
from evalsuite.model.case import Entry, Origin, digest
from evalsuite.model.classes import Classes
from evalsuite.model.decisions import Decision, Labelling
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.metrics import Metric
from evalsuite.model.run import Array, Listed, Run
from evalsuite.model.settings import Settings
from evalsuite.model.wording import counted, listed
from evalsuite.release.runs.metrics import Metrics, find
from evalsuite.release.runs.results import Basis
from evalsuite.release.runs.units import level_of
from evalsuite.stats.estimates import Rate
from evalsuite.stats.rates import estimate, median_interval

# A case's role. Only REAL counts in a score; the others are left out, under these names.
REAL, GENERATED, TARGETED, RETIRED, VARIANT, UNADJUDICATED, UNKNOWN, NO_ORIGIN, STALE, UNSELECTED = range(10)
_LEFT_OUT = {
    GENERATED: "generated",
    TARGETED: "targeted",
    RETIRED: "retired",
    VARIANT: "variants",
    UNADJUDICATED: "not adjudicated",
    UNKNOWN: "not in the suite",
    NO_ORIGIN: "without an origin",
    STALE: "stale",
    UNSELECTED: "not selected",
}
_ROLE_OF_ORIGIN = {"sampled": REAL, "generated": GENERATED, None: NO_ORIGIN}


@dataclass(frozen=True)
class Scope:
    """Where the facts about cases come from: a suite, else `origin`, else the files."""

    catalog: Catalog | None = None
    origin: Origin | None = None
    subset: bool = False
    recorded: Callable[[], Sequence[Listed]] = tuple  # the suite's runs, oldest first
    metrics: Metrics = field(default_factory=lambda: Metrics({}, {}))
    classes: tuple[str, ...] = ()  # judge only the cases that are in one of these, and have one of the tags
    tags: tuple[str, ...] = ()
    former_classes: Mapping[str, str] = field(default_factory=dict)  # by id, to judge cases as they were grouped
    without: frozenset[str] = frozenset()  # cases to set aside
    also_real: frozenset[str] = frozenset()  # ids that the suite lacks, to count as real cases

    def __post_init__(self) -> None:
        if self.catalog and self.origin:
            raise EvalsuiteError("The suite knows each case's origin. Leave out --origin, or add --no-suite.")
        if self.tags and not self.catalog:
            raise EvalsuiteError("Tags are a suite's. With files alone, choose cases by --class.")

    @property
    def part(self) -> str | None:
        """Which cases are judged, in words. None for all."""
        parts = [
            f"{what} {' or '.join(names)}" for what, names in (("class", self.classes), ("tag", self.tags)) if names
        ]
        return " and ".join(parts) or None

    @property
    def settings(self) -> Settings:
        return self.catalog.settings if self.catalog else Settings()

    def deciding(self, decisions: Iterable[Decision]) -> "Scope":
        """The same, as if these decisions were on record."""
        assert self.catalog is not None
        history = History([*self.catalog.history.decisions, *decisions])
        return replace(self, catalog=replace(self.catalog, history=history))


@dataclass(frozen=True)
class Outcomes:
    """One run's counts for each case of a population."""

    run: Run
    rows: Array  # each case's place in the run, or -1
    passes: Array
    judged: Array
    errors: Array

    @property
    def attempted(self) -> Array:
        return self.rows >= 0

    @property
    def trials(self) -> Array:
        return self.judged + self.errors

    def means(self, among: Array) -> Array:
        return self.passes[among] / self.judged[among]

    def label(self, name: str) -> Array:
        """Empty text where the run does not say."""
        values = np.array([*self.run.labels.get(name, repeat(None, len(self.run.ids))), None], object)[self.rows]
        return np.where(np.equal(values, None), "", values)  # type: ignore[call-overload]


class Population:
    """The suite's cases, then any others that the runs hold. The first run decides who is eligible."""

    def __init__(self, runs: Sequence[Run], scope: Scope) -> None:
        self.scope = scope
        self.catalog = catalog = scope.catalog
        self.notes = [note for run in runs for note in run.notes]
        self.classes = catalog.classes if catalog else Classes({})
        self._suite = suite = _columns_of(catalog)
        self.ids, places = _places(runs, suite.position)
        self.outcomes = [self._lined_up(run, found) for run, found in zip(runs, places, strict=True)]
        self.basis: Basis = "real"
        if catalog:
            others = self.ids[len(suite.position) :]
            roles = np.array([REAL if case_id in scope.also_real else UNKNOWN for case_id in others], np.int8)
            self.roles = np.concatenate([suite.roles, roles])
            self.roles[[suite.position[case_id] for case_id in scope.without]] = STALE
            names, clusters = suite.classes + [None] * len(others), suite.clusters + [None] * len(others)
            if stated := self._label("cluster"):
                clusters = [own or other for own, other in zip(clusters, stated, strict=True)]
        else:
            self.roles, names, clusters = (
                self._roles_from_files(scope.origin),
                self._label("class"),
                self._label("cluster"),
            )
        self.class_names, self.class_codes = self._coded_classes(names)
        if scope.part:
            self.roles[~self._selected()] = UNSELECTED
        self.units = _units(clusters)
        self.other_input = self._differ_in("input_hash")
        self.other_version = self.other_input | self._differ_in("fingerprint")  # not the same case in the two runs
        self.eligible = self.due(REAL, runs[0].at)

    def _selected(self) -> Array:
        scope, selected = self.scope, np.zeros(len(self.ids), bool)
        if not self.catalog:
            names = {self.classes.require(name) for name in scope.classes}
            return np.isin(self.class_codes, [code for code, name in enumerate(self.class_names) if name in names])
        wanted = Filter(classes=list(scope.classes), tags=list(scope.tags), retired_too=True)
        ids = {entry.id for entry in self.catalog.select(wanted)}
        selected[: len(self.catalog.entries)] = [entry.id in ids for entry in self.catalog.entries]
        return selected

    def _differ_in(self, label: str) -> Array:
        if len(self.outcomes) != 2 or any(label not in outcomes.run.labels for outcomes in self.outcomes):
            return np.zeros(len(self.ids), bool)
        before, after = (outcomes.label(label) for outcomes in self.outcomes)
        return np.asarray((before != after) & (before != "") & (after != ""))

    def judged_by(self, metric: Metric, name: str) -> "Population":
        """The same cases, with the runs' results for another of their metrics."""
        other = copy(self)
        runs = (outcomes.run.judged_by(metric, find(outcomes.run, name) or name) for outcomes in self.outcomes)
        other.outcomes = [_outcomes(run, outcomes.rows) for run, outcomes in zip(runs, self.outcomes, strict=True)]
        return other

    def is_critical(self, name: str) -> bool:
        """A class that was merged into another goes by that one's settings."""
        return self.classes.info(self.classes.name(name)).critical

    def due(self, role: int, at: datetime | None, subset: bool | None = None) -> Array:
        """The cases of this role that the first run attempted or, if it was made at `at`, should have."""
        catalog, attempted = self.catalog, (self.roles == role) & self.outcomes[0].attempted
        if not catalog or (self.scope.subset if subset is None else subset):
            return np.asarray(attempted)
        days, position = self._suite.days, self._suite.position
        # A run is no older than the cases that it ran, whatever their dates say.
        run_day = days[attempted[: len(days)]].max(initial=np.datetime64(at.date() if at else catalog.clock.today))
        # A labelled case has the date on which it was asked, which may be long before it joined the suite.
        later = {one for merge in catalog.history.of(Labelling) if at and merge.at > at for one in merge.cases}
        existed = days <= run_day
        existed[[position[case_id] for case_id in later if case_id in position]] = False
        attempted[: len(days)] |= existed & (self.roles[: len(days)] == role)
        return np.asarray(attempted)

    def _lined_up(self, run: Run, places: Array) -> Outcomes:
        rows = np.full(len(self.ids), -1)
        rows[places] = np.arange(len(run.ids))
        return _outcomes(run, rows)

    def _label(self, name: str) -> list[Any]:
        """From the first run that says. Empty if none does."""
        labelled = [outcomes.label(name) for outcomes in self.outcomes if name in outcomes.run.labels]
        for other in labelled[1:]:
            labelled[0] = np.where(labelled[0] == "", other, labelled[0])
        return [value or None for value in labelled[0]] if labelled else []

    def _roles_from_files(self, origin: Origin | None) -> Array:
        stated = self._label("origin")
        if origin:
            if overridden := sum(value not in (None, origin) for value in stated):
                self.notes.append(
                    f"--origin {origin} overrode the files' own origin for {counted(overridden, 'case')}."
                )
            return np.full(len(self.ids), _ROLE_OF_ORIGIN[origin], np.int8)
        if not stated:
            self.basis = "unknown"
            return np.full(len(self.ids), REAL, np.int8)
        roles = np.array([_ROLE_OF_ORIGIN.get(value, NO_ORIGIN) for value in stated], np.int8)
        # A case that never ran has no metadata. It may be real, so it must not drop out of the count.
        first = self.outcomes[0]
        roles[(roles == NO_ORIGIN) & first.attempted & (first.judged == 0)] = REAL
        last = self.outcomes[-1].label("origin")
        if disputed := self.ids_of((last != "") & (last != np.array(stated, object))):
            raise EvalsuiteError(f"The two runs give different origins for {listed(disputed)}. Mend the files.")
        return roles

    def _coded_classes(self, spellings: list[Any]) -> tuple[list[str], Array]:
        names = {spelling: self.classes.name(spelling) for spelling in sorted(set(spellings) - {None})}
        if former := self.scope.former_classes:  # in tuples, since their names may be aliases by now
            spellings = [(former[one],) if one in former else own for one, own in zip(self.ids, spellings, strict=True)]
            names |= {(name,): name for name in former.values()}
        ordered = sorted(set(names.values()))
        code_of_name = {name: code for code, name in enumerate(ordered)}
        codes = {None: -1} | {spelling: code_of_name[name] for spelling, name in names.items()}
        if not ordered:
            return [], np.full(len(self.ids), -1)
        return ordered, np.fromiter(map(codes.__getitem__, spellings), np.intp, len(spellings))

    def by_class(self, mask: Array) -> dict[str, Array]:
        """The positions of these cases, for each class that has any."""
        cases = np.flatnonzero(mask & (self.class_codes >= 0))
        cases = cases[np.argsort(self.class_codes[cases], kind="stable")]
        codes, starts = np.unique(self.class_codes[cases], return_index=True)
        return {self.class_names[code]: part for code, part in zip(codes, np.split(cases, starts[1:]), strict=False)}

    def units_of(self, cases: Array) -> Array | None:
        return None if self.units is None else self.units[cases]

    def ids_of(self, mask: Array) -> list[str]:
        return sorted(self.ids[case] for case in np.flatnonzero(mask))

    def unaccounted(self) -> Array:
        """The ids that the suite lacks, with no removal on record. They may be cases that it lost, or never got."""
        unknown = np.asarray(self.roles == UNKNOWN)
        if self.catalog and unknown.any():
            removed, hides_cases = (
                self.catalog.whole_history.removed,
                self.catalog.clock.today < self.catalog.clock.wall.date(),
            )
            unknown[unknown] = [not (hides_cases or self.ids[case] in removed) for case in np.flatnonzero(unknown)]
        return unknown

    def left_out(self) -> dict[str, int]:
        attempted = np.logical_or.reduce([outcomes.attempted for outcomes in self.outcomes])
        counts = Counter(self.roles[attempted & (self.roles != REAL)].tolist())
        return {name: counts[role] for role, name in _LEFT_OUT.items() if counts[role]}

    def doubts(self, counted_cases: Array, floor: float, verb: str) -> list[Doubt]:
        """What the runs' files leave open, and where too few eligible cases count: overall, or in a critical class."""
        doubts = [doubt for outcomes in self.outcomes for doubt in outcomes.run.doubts]
        if not self.eligible.any():
            left_out = ", ".join(f"{number:,} {name}" for name, number in self.left_out().items())
            cause = f"There are no adjudicated real cases to judge by{f' (left out: {left_out})' if left_out else ''}."
            return [*doubts, Doubt(kind="too_few_results", cause=cause, remedy="Run the system on real cases.")]
        if unstated := int((self.roles == NO_ORIGIN).sum()):
            cause = f"The files give no origin for {counted(unstated, 'case')}, which may be real."
            doubts.append(Doubt(kind="no_origin", cause=cause, remedy="Fill it in, or pass --origin for all rows."))
        groups: dict[str | None, Array] = {None: np.flatnonzero(self.eligible)}
        if self.classes.critical:
            groups |= {
                name: part for name, part in self.by_class(self.eligible).items() if name in self.classes.critical
            }
        for name, cases in groups.items():
            what = f'eligible cases of the critical class "{name}"' if name else "eligible cases"
            if short := shortfall(counted_cases[cases], floor, what, verb):
                doubts.append(Doubt(kind="too_few_results", class_=name, cause=short, remedy=self._remedy(cases)))
        return doubts

    def _remedy(self, cases: Array) -> str:
        first = self.outcomes[0]
        if missing := int((~first.attempted[cases]).sum()):
            return (
                f"{first.run.name} did not attempt {counted(missing, 'real case')}. "
                "Run it on those too or, if it was meant to cover only some, pass --subset."
            )
        if self.other_version[cases].any():
            return "Some of them were edited between the runs, so run the baseline again on today's cases."
        return "Run the rest again."


def _outcomes(run: Run, rows: Array) -> Outcomes:
    passes, judged, errors = (np.append(counts, 0)[rows] for counts in (run.passes, run.judged, run.errors))
    return Outcomes(run, rows, passes, judged, errors)


def shortfall(counts: Array, floor: float, what: str, verb: str) -> str | None:
    """A sentence on how few cases count, if their share is under the floor."""
    if counts.sum() / len(counts) >= floor:
        return None
    return f"Only {counts.sum():,} of the {len(counts):,} {what} were {verb}, and it takes {floor:.0%}."


class _Columns(NamedTuple):
    """What every population of one suite starts from."""

    position: dict[str, int]
    roles: Array
    classes: list[Any]
    clusters: list[Any]  # hashed, as those of runs are
    days: Array


_COLUMNS: WeakKeyDictionary[Catalog, _Columns] = WeakKeyDictionary()


def _columns_of(catalog: Catalog | None) -> _Columns:
    if catalog is None:
        return _Columns({}, np.zeros(0), [], [], np.zeros(0))
    if catalog not in _COLUMNS:
        entries, hashed = catalog.entries, cache(digest)
        _COLUMNS[catalog] = _Columns(
            position=dict(zip(map(attrgetter("id"), entries), count(), strict=False)),
            roles=np.array([_role(entry, catalog) for entry in entries], np.int8),
            classes=[entry.class_ for entry in entries],
            clusters=[hashed(entry.cluster) if entry.cluster is not None else None for entry in entries],
            days=np.array([entry.date for entry in entries], "datetime64[D]"),
        )
    return _COLUMNS[catalog]


def _places(runs: Sequence[Run], position: dict[str, int]) -> tuple[list[str], list[Array]]:
    """All the ids, those in `position` first, and where each run's stand among them."""
    known: dict[str, int] = defaultdict(count(len(position)).__next__, position)
    places = [np.fromiter(map(known.__getitem__, run.ids), np.intp, len(run.ids)) for run in runs]
    return list(known), places


def _role(entry: Entry, catalog: Catalog) -> int:
    if entry.parent:
        return VARIANT
    if entry.origin == "generated":
        return RETIRED if catalog.is_retired(entry) else GENERATED
    return UNADJUDICATED if not entry.adjudicated else TARGETED if entry.targeted else REAL


def _units(clusters: list[Any]) -> Array | None:
    """A number for each cluster, and one of its own for each case outside any."""
    if not any(clusters):
        return None
    codes = {name: code for code, name in enumerate(sorted(set(clusters) - {None}))}
    return np.array([-1 - case if name is None else codes[name] for case, name in enumerate(clusters)])


def rate_of(population: Population, outcomes: Outcomes, cases: Array, alpha: float) -> Rate:
    """A run's level on these cases, in its metric's own units: the mean or, for a ratio, the median."""
    if not len(cases):
        return Rate(cases=0, rate=None, interval=None)
    metric, values = outcomes.run.metric, outcomes.means(cases)
    if metric.kind == "ratio":
        return Rate(cases=len(cases), rate=np.median(values), interval=median_interval(values, alpha))
    found = estimate(values, population.units_of(cases), alpha)
    if metric.is_plain:
        return Rate(cases=len(cases), rate=found.rate, interval=found.interval)
    low, high = sorted(level_of(metric, end) for end in found.interval)
    return Rate(cases=len(cases), rate=level_of(metric, found.rate), interval=(low, high))
