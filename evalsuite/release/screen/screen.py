"""The screen: large breakages among the generated cases, class by class."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from itertools import compress

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.findings import StaleAmong
from evalsuite.model.decisions import Acceptance
from evalsuite.model.doubts import Doubt
from evalsuite.model.run import Array, Listed, Run
from evalsuite.model.wording import counted, listed
from evalsuite.release.runs.metrics import refuse_ratio
from evalsuite.release.runs.population import GENERATED, Population, Scope, shortfall
from evalsuite.release.runs.readings import on_unsure_verdicts, weigh
from evalsuite.release.runs.regrouping import moves
from evalsuite.release.runs.series import Cases, Counts, Series, Timeline, Totals, baseline_starts
from evalsuite.release.screen.alarms import grounds, standing_alarm
from evalsuite.release.screen.results import Baseline, ClassScreen, Failing, Onset, Screening
from evalsuite.stats import drops

_ORDER = ("alarm", "inconclusive", "watch", "new", "ok")
_RELIABLE = 0.8  # a case that passed this often dates a drop better than a flaky one does


def screen(
    run: Run, at: datetime, series: str, earlier: Sequence[Listed], scope: Scope, stale_among: StaleAmong | None = None
) -> Screening:
    """Look for a class that broke. `earlier` are the series' runs before this one, oldest first."""
    refuse_ratio(run)
    result = _Screen(run, at, series, earlier, scope).result()
    if not result.failed and (doubt := on_unsure_verdicts([run])):
        as_errors = [Listed(one.header, partial(_with_unsure_as_errors, one)) for one in earlier]
        weigh(result, _Screen(run.with_unsure_as_errors(), at, series, as_errors, scope).result(), doubt)
    if not result.failed and scope.catalog:
        result.classes[:0] = _diluted_alarms(run, at, series, earlier, scope)
    if scope.catalog and stale_among:
        failing = [case for row in result.classes if row.status in ("alarm", "watch") for case in row.newly_failing]
        entries = scope.catalog.require(case.id for case in failing)
        stale = stale_among(entries)
        for row, case in zip(failing, scope.catalog.read(entries), strict=True):
            row.input, row.stale = case.input, row.id in stale.ids
        result.notes += stale.notes
    return result


def _diluted_alarms(run: Run, at: datetime, series: str, earlier: Sequence[Listed], scope: Scope) -> list[ClassScreen]:
    """The alarms of classes as they were before cases were moved, where the drop came before the move."""
    assert scope.catalog is not None
    moved = moves(scope.catalog)
    if not any(case_id in moved for case_id in compress(run.ids, run.failures)):
        return []
    former = replace(scope, former_classes={case_id: move.former_class for case_id, move in moved.items()})

    def came_first(row: ClassScreen) -> bool:
        last_good = next((one.header.at for one in earlier if row.began and one.header.name == row.began.after), None)
        return any(case.id in moved and (not last_good or last_good < moved[case.id].at) for case in row.newly_failing)

    rows = _Screen(run, at, series, earlier, former).result().classes
    return [row for row in rows if row.status == "alarm" and came_first(row)]


def _with_unsure_as_errors(run: Listed) -> Run:
    return run.load().with_unsure_as_errors()


class _Screen:
    def __init__(self, run: Run, at: datetime, series: str, earlier: Sequence[Listed], scope: Scope) -> None:
        assert scope.catalog is not None
        self.catalog: Catalog = scope.catalog
        self.run, self.at, self.series_name, self.settings = run, at, series, self.catalog.settings.screen
        population = Population([run], scope)
        self.notes, (outcomes,) = list(population.notes), population.outcomes
        self.unknown_failures = population.ids_of(population.unaccounted() & (outcomes.passes < outcomes.judged))
        due = np.flatnonzero(population.due(GENERATED, at))
        active = population.by_class(population.due(GENERATED, at, subset=False))
        self.active = sum(map(len, active.values()))
        self.critical_left_out = [
            n for n, cases in active.items() if population.is_critical(n) and not np.isin(cases, due).any()
        ]
        self.names, groups = population.class_names, population.class_codes[due]
        fingerprints = outcomes.label("fingerprint")[due].tolist()
        self.cases = Cases([population.ids[case] for case in due], fingerprints, groups)
        self.now = self.cases.counts_in(run)
        self.judged = self.now.passes + self.now.failures > 0
        self.has_history, self.is_score = bool(earlier), run.metric.kind == "score"
        # An accepted run is the start of its own baseline.
        runs = [*earlier, Listed(run.header, lambda: run)] if run.header else earlier
        starts = baseline_starts(self.catalog, series, runs, self.cases.ids, at)
        self.series = Series(earlier, self.cases, self.settings)
        self.starts, self.was_accepted, every = np.maximum(starts, 0), starts >= 0, np.ones(len(due), bool)
        self.baselines: dict[Baseline, Totals] = {
            "rolling": self.series.rolling(every, self.starts, at),
            "anchor": self.series.anchor(every, self.starts),
        }
        accepted = run.header is not None and any(one.run == run.name for one in self.catalog.history.of(Acceptance))
        self.accepted_here = (starts == len(earlier)) & accepted
        self.errors, self.trials = outcomes.errors[due], outcomes.trials[due]
        self._set_aside_unknown_versions(fingerprints)

    def _set_aside_unknown_versions(self, fingerprints: list[str]) -> None:
        """Else a harness that garbles fingerprints would make its cases new on every run."""
        history, unknown = self.catalog.whole_history, []
        for case in np.flatnonzero(self.judged & (self.baselines["rolling"].runs == 0)).tolist():
            entry = self.catalog.by_id[self.cases.ids[case]]
            known = {"", entry.fingerprint, *(one.fingerprint_before for _, one in history.changes.get(entry.id, ()))}
            if fingerprints[case] not in known:
                unknown.append(case)
        if unknown:
            self.judged[unknown] = False
            self.now.passes[unknown] = self.now.failures[unknown] = 0
            self.notes.append(
                f"The results for {counted(len(unknown), 'case')} have a fingerprint that neither the suite nor an "
                "earlier run knows, so they count as not judged. Export the cases again."
            )

    def result(self) -> Screening:
        groups = self.cases.groups
        found = [self._class(self.names[code], np.flatnonzero(groups == code)) for code in np.unique(groups)]
        found.sort(key=lambda one: (_ORDER.index(one[0].status), one[0].change or 0, one[0].class_))
        rows = [row for row, _ in found]
        if self.has_history and (fresh := sum(row.cases - row.unjudged - row.compared for row in rows)):
            self.notes.append(f"Not compared, since they have no baseline yet: {counted(fresh, 'case')}.")
        if partly := int((self.judged & (self.errors > 0)).sum()):
            self.notes.append(f"In {counted(partly, 'case')}, some trials are errors. Only the judged trials count.")
        return Screening(
            run=self.run.name,
            series=self.series_name,
            metric=self.run.metric,
            at=self.at,
            drop=self.settings.drop / 100,
            cases=self.active,
            compared=sum(row.compared for row in rows),
            classes=rows,
            doubts=[*self._doubts(rows), *(doubt for _, doubt in found if doubt)],
            retry=sorted(self.cases.ids[case] for case in np.flatnonzero(~self.judged).tolist()),
            recorded=self.run.header is not None,
            notes=[*self.notes, *self._other_setup()],
        )

    def _doubts(self, rows: list[ClassScreen]) -> Iterator[Doubt]:
        """Those about the run as a whole."""
        yield from (*self.run.doubts, *self.catalog.empty_critical_classes())
        record = "`evalsuite record` starts the baseline."
        if not rows:
            yield Doubt(kind="no_cases", cause="There are no active generated cases to screen.", remedy="Import some.")
        elif not self.has_history:
            yield Doubt(kind="no_baseline", cause=f'The series "{self.series_name}" has no earlier run.', remedy=record)
        elif self.judged.any() and not any(row.compared for row in rows):
            cause = f'No earlier run of the series "{self.series_name}" judged any of these cases.'
            yield Doubt(kind="no_baseline", cause=cause, remedy=record)
        if self.run.judge and (judges := self._in_baselines("judge")) and self.run.judge not in judges:
            yield Doubt(
                kind="other_judge",
                cause=f"The judge is {self.run.judge}, where the baseline's was {listed(sorted(judges))}.",
                remedy="Record a run of the live system with the new judge.",
            )
        for name in self.critical_left_out:
            cause = f'The run has no case of the critical class "{name}".'
            yield Doubt(kind="critical_class_not_run", class_=name, cause=cause, remedy="Run them too.")
        if lost := self._newly_failing_unknown_ids():
            cause = f"The suite has no case for {counted(lost, 'id')} that passed in the baseline and fail now."
            yield Doubt(kind="unknown_cases", cause=cause, remedy="Import them, or take them out of the results.")

    def _newly_failing_unknown_ids(self) -> int:
        every = np.ones(len(self.unknown_failures), bool)
        series = Series(self.series.runs, Cases.of_any_version(self.unknown_failures), self.settings)
        before = series.rolling(every, np.zeros(len(every)), self.at)
        return int((before.passes > before.failures).sum())

    def _class(self, name: str, cases: Array) -> tuple[ClassScreen, Doubt | None]:
        row = ClassScreen(
            class_=name,
            status="new",
            critical=self.catalog.classes.info(self.catalog.classes.name(name)).critical,
            cases=len(cases),
            unjudged=int((~self.judged[cases]).sum()),
            trials=int(self.trials[cases].sum()),
            errors=int(self.errors[cases].sum()),
        )
        if self.accepted_here[cases].all():
            row.status, row.change, row.compared = "ok", 0.0, row.cases - row.unjudged
        elif found := self._worst(cases, row, self.now):
            row = found[0]
            self._explain(*found)
        doubt = self._doubt(row, cases) if self.has_history and row.status != "alarm" else None
        if doubt or not self.has_history:
            row.status = "inconclusive"
        return row, doubt

    def _doubt(self, row: ClassScreen, cases: Array) -> Doubt | None:
        name = row.class_
        about = partial(Doubt, class_=name)
        thin = shortfall(self.judged[cases], self.settings.min_judged, f'cases of "{name}"', "judged")
        # A case counts as judged on one trial, so a system could otherwise hide behind crashes on all the others.
        if not thin and row.errors > row.trials / 2:
            thin = f'In "{name}", {row.errors:,} of the {row.trials:,} trials are errors.'
        if thin:
            return about(kind="too_few_results", cause=thin, remedy="Run them again.")
        if (row.unjudged or row.errors) and not self.accepted_here[cases].all():
            missing = np.maximum(self.errors, ~self.judged)
            worst = self._worst(cases, row, self.now._replace(failures=self.now.failures + missing))
            if worst and worst[0].status == "alarm":
                cause = f'Missing results in "{name}" would be an alarm if they were failures.'
                return about(kind="missing_results", cause=cause, remedy="Retry them.")
        ever_passed = self.now.passes[cases].any() or any(one.passes[cases].any() for one in self.baselines.values())
        is_telling = row.critical or row.cases >= self.catalog.settings.release.min_changed
        if is_telling and not (ever_passed or self.was_accepted[cases].all()):
            return about(
                kind="nothing_passed",
                cause=f'No case of "{name}" passes, now or in a baseline, so no breakage could show.',
                remedy="Mend it, or record the run and accept it with `evalsuite screen RUN --accept CLASS`.",
            )
        new = cases[self.baselines["rolling"].runs[cases] == 0]
        if (
            is_telling
            and not self.accepted_here[cases].all()
            and (self.now.passes[new] < self.now.failures[new]).sum() > len(cases) / 2
        ):
            cause = f'Most cases of "{name}" are new and fail, and no baseline says whether they used to pass.'
            return about(kind="no_baseline", cause=cause, remedy="Mend them, or record a run to be their baseline.")
        return None

    def _worst(self, cases: Array, row: ClassScreen, now: Counts) -> tuple[ClassScreen, Array, Totals] | None:
        """The result against the baseline that shows most, with the cases compared and that baseline."""
        found = [self._against(name, before, cases, row, now) for name, before in self.baselines.items()]
        if not any(one and one[0].status == "alarm" for one in found) and (
            before := self._before_alarm(cases, row, now)
        ):
            found.append(self._against("before_alarm", before, cases, row, now))
        return min(filter(None, found), key=lambda one: (_ORDER.index(one[0].status), one[0].change), default=None)

    def _against(
        self, name: Baseline, before: Totals, cases: Array, row: ClassScreen, now: Counts
    ) -> tuple[ClassScreen, Array, Totals] | None:
        cases = cases[
            (before.passes[cases] + before.failures[cases] > 0) & (now.passes[cases] + now.failures[cases] > 0)
        ]
        if not len(cases):
            return None
        drop = drops.measure(
            before.passes[cases],
            before.failures[cases],
            now.passes[cases],
            now.failures[cases],
            self.settings.stake,
            self.is_score,
        )
        # The median, so that a few old cases do not vouch for a class of new ones.
        runs = int(np.median(before.runs[cases]))
        ground = next((one for one, holds in grounds(drop, runs, row.critical, self.settings).items() if holds), None)
        found = {
            "status": "alarm" if ground else "watch" if drop.change <= -round(self.settings.drop / 100, 12) else "ok",
            "compared": len(cases),
            "change": float(drop.change),
            "baseline": name,
            "baseline_runs": runs,
            "evidence": float(drop.evidence),
            "ground": ground,
        }
        return row.model_copy(update=found), cases, before

    @cached_property
    def _timeline(self) -> Timeline:
        return self.series.timeline(place for totals in self.baselines.values() for place in totals.used)

    def _before_alarm(self, cases: Array, row: ClassScreen, now: Counts) -> Totals | None:
        """The baseline of an alarm that still stands. It reaches across edits, which must not wipe out a drop."""
        if not now.failures[cases].any():
            return None
        places, passes, failures = self._timeline.of_class(cases, self.starts)
        times = [*(self.series.runs[place].header.at for place in places), self.at]
        # This run has been set against its own baselines, unless an edit left some of its cases without any.
        latest = len(places) - int(self.baselines["rolling"].runs[cases].all())
        with_now = np.vstack([passes, now.passes[cases]]), np.vstack([failures, now.failures[cases]])
        if not (standing := standing_alarm(*with_now, times, row.critical, self.settings, latest, self.is_score)):
            return None
        runs, *totals = np.zeros((3, len(self.cases.ids)))
        runs[cases] = len(standing.baseline)
        for total, counts in zip(totals, (passes, failures), strict=True):
            total[cases] = counts[standing.baseline].sum(axis=0)
        return Totals(runs, totals[0], totals[1], places[standing.baseline].tolist())

    def _explain(self, row: ClassScreen, cases: Array, before: Totals) -> None:
        now = self.now
        usual = before.passes[cases] / (before.passes[cases] + before.failures[cases])
        fall = usual - now.passes[cases] / (now.passes[cases] + now.failures[cases])
        fell = fall > 1e-9
        # A case that mostly fails is no news, unless there is no other to blame.
        news = fell & (usual >= 0.5) if (fell & (usual >= 0.5)).any() or row.status == "ok" else fell
        ranked = sorted(
            zip((-usual[news]).tolist(), (self.cases.ids[case] for case in cases[news].tolist()), strict=True)
        )
        row.newly_failing = [Failing(id=case_id, steady=rate == -1) for rate, case_id in ranked]
        if row.status == "alarm":
            telling = next(mask for mask in (fell & (usual == 1), fell & (usual >= _RELIABLE), fell) if mask.any())
            row.began = self._onset(cases[telling], usual[telling], fall[telling])

    def _onset(self, cases: Array, usual: Array, fall: Array) -> Onset:
        """The first of the latest runs in which these cases had already fallen half as far as now."""
        series = self.series

        def had_fallen(place: int) -> bool | None:
            _, passes, failures = (column[cases] for column in series.counts(place))
            if not (judged := passes + failures > 0).any():
                return None
            return bool((usual[judged] - passes[judged] / (passes + failures)[judged]).sum() >= fall[judged].sum() / 2)

        places = [p for p in range(self.starts[cases].min(), len(series.runs)) if series.holds(p)[cases].any()]
        recent = bisect_left(places, min(self.baselines["rolling"].used, default=0))
        good = next((n for n in range(recent, len(places))[::-1] if had_fallen(places[n]) is False), None)
        if good is None:  # older than the rolling baseline, where reading every run would take long
            good = bisect_left(places, True, hi=recent, key=lambda place: had_fallen(place) is not False) - 1
        first = next((series.runs[place].header for place in places[good + 1 :] if had_fallen(place)), None)
        return Onset(
            run=first.name if first else self.run.name,
            at=first.at if first else self.at,
            after=series.runs[places[good]].header.name if good >= 0 else None,
        )

    def _in_baselines(self, part: str) -> set[str]:
        headers = (self.series.runs[place].header for totals in self.baselines.values() for place in totals.used)
        return {getattr(header, part) for header in headers} - {None}

    def _other_setup(self) -> Iterator[str]:
        for part, now in (("judge", self.run.judge), ("model", self.run.model)):
            if now and (others := sorted(self._in_baselines(part) - {now})):
                yield f"The {part} is {now}, and the baseline also holds runs of {listed(others)}."
