"""The screen: large breakages among the generated cases, class by class."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import datetime
from typing import Literal

import numpy as np

from evalsuite.model.catalog import Catalog
from evalsuite.model.decisions import Acceptance
from evalsuite.model.results.screen import ClassScreen, Failing, Ground, Onset, Screening
from evalsuite.model.run import Array, Listed, Run
from evalsuite.model.wording import counted, listed
from evalsuite.release.population import GENERATED, Population, Scope, shortfall
from evalsuite.release.series import Cases, Series, Totals, baseline_starts
from evalsuite.stats import drops

_ORDER = ("alarm", "inconclusive", "watch", "new", "ok")
_RELIABLE = 0.8  # a case that passed this often dates a drop better than a flaky one does


def screen(run: Run, at: datetime, series: str, earlier: Sequence[Listed], scope: Scope) -> Screening:
    """`earlier` are the series' runs before this one, oldest first."""
    return _Screen(run, at, series, earlier, scope).result()


class _Screen:
    def __init__(self, run: Run, at: datetime, series: str, earlier: Sequence[Listed], scope: Scope) -> None:
        assert scope.catalog is not None
        self.catalog: Catalog = scope.catalog
        self.run, self.at, self.series_name, self.settings = run, at, series, self.catalog.settings.screen
        population = Population([run], scope)
        self.notes = list(population.notes)
        due = np.flatnonzero(population.due(GENERATED, at))
        self.active = int(population.due(GENERATED, at, subset=False).sum())
        self.names, groups = population.class_names, population.class_codes[due]
        fingerprints = population.outcomes[0].label("fingerprint")[due].tolist()
        self.cases = Cases([population.ids[case] for case in due], fingerprints, groups)
        self.now = self.cases.counts_in(run)
        self.judged = self.now.passes + self.now.failures > 0
        self.has_history = bool(earlier)
        # An accepted run is the start of its own baseline.
        runs = [*earlier, Listed(run.header, lambda: run)] if run.header else earlier
        starts = baseline_starts(self.catalog, series, runs, self.names, at)[groups]
        self.series = Series(earlier, self.cases, self.settings)
        self.starts = np.maximum(starts, 0)
        self.baselines: dict[Literal["rolling", "anchor"], Totals] = {
            "rolling": self.series.rolling(self.judged, self.starts, at),
            "anchor": self.series.anchor(self.judged, self.starts),
        }
        accepted = run.header is not None and any(one.run == run.name for one in self.catalog.history.of(Acceptance))
        self.accepted_here = (starts == len(earlier)) & accepted
        self.errors, self.trials = population.outcomes[0].errors[due], population.outcomes[0].trials[due]
        self._set_aside_unknown_versions(fingerprints)

    def _set_aside_unknown_versions(self, fingerprints: list[str]) -> None:
        """Else a harness that garbles fingerprints would make its cases new on every run."""
        history, unknown = self.catalog.whole_history, []
        for case in np.flatnonzero(self.judged & (self.baselines["rolling"].runs == 0)).tolist():
            entry = self.catalog.by_id[self.cases.ids[case]]
            known = {"", entry.fingerprint, *(one.fingerprint_before for _, one in history.changes.get(entry.id, ()))}
            unknown += [case] * (fingerprints[case] not in known)
        if unknown:
            self.judged[unknown] = False
            self.notes.append(
                f"The results for {counted(len(unknown), 'case')} have a fingerprint that neither the suite nor an "
                "earlier run knows, so they count as not judged. Export the cases again."
            )

    def result(self) -> Screening:
        groups = self.cases.groups
        rows = [self._class(self.names[code], np.flatnonzero(groups == code)) for code in np.unique(groups)]
        rows.sort(key=lambda row: (_ORDER.index(row.status), row.change or 0, row.class_))
        reasons = self._reasons(rows)
        alarm = any(row.status == "alarm" for row in rows)
        if self.has_history and (fresh := sum(row.cases - row.unjudged - row.compared for row in rows)):
            self.notes.append(f"Not compared, since they have no baseline yet: {counted(fresh, 'case')}.")
        if partly := int((self.judged & (self.errors > 0)).sum()):
            self.notes.append(f"In {counted(partly, 'case')}, some trials are errors. Only the judged trials count.")
        return Screening(
            run=self.run.name,
            series=self.series_name,
            at=self.at,
            verdict="alarm" if alarm else "inconclusive" if reasons else "clear",
            drop=self.settings.drop / 100,
            cases=self.active,
            compared=sum(row.compared for row in rows),
            classes=rows,
            reasons=reasons,
            retry=sorted(self.cases.ids[case] for case in np.flatnonzero(~self.judged).tolist()),
            recorded=self.run.header is not None,
            notes=[*self.notes, *self._other_setup()],
        )

    def _reasons(self, rows: list[ClassScreen]) -> list[str]:
        if not rows:
            return ["There are no active generated cases to screen."]
        if not self.has_history:
            return [f'The series "{self.series_name}" has no earlier run. `evalsuite record` starts its baseline.']
        if thin := [row.class_ for row in rows if row.status == "inconclusive"]:
            return [f"Too many results are missing or errors in {listed(thin)}."]
        if not any(row.compared for row in rows):
            return [f'No earlier run of the series "{self.series_name}" judged any of these cases.']
        return []

    def _class(self, name: str, cases: Array) -> ClassScreen:
        row = ClassScreen(
            class_=name,
            status="new",
            critical=self.catalog.classes.info(name).critical,
            cases=len(cases),
            unjudged=int((~self.judged[cases]).sum()),
            trials=int(self.trials[cases].sum()),
            errors=int(self.errors[cases].sum()),
        )
        if self.accepted_here[cases[0]]:
            row.status, row.change, row.compared = "ok", 0.0, row.cases - row.unjudged
        elif found := [one for baseline in self.baselines if (one := self._against(baseline, cases, row))]:
            row, compared = min(found, key=lambda one: (_ORDER.index(one[0].status), one[0].change))
            self._explain(row, compared)
        thin = not self.has_history or shortfall(self.judged[cases], self.settings.min_judged, "", "")
        # A case counts as judged on one trial, so a system could otherwise hide behind crashes on all the others.
        if (thin or row.errors > row.trials / 2) and row.status != "alarm":
            row.status = "inconclusive"
        return row

    def _against(
        self, baseline: Literal["rolling", "anchor"], cases: Array, row: ClassScreen
    ) -> tuple[ClassScreen, Array] | None:
        before, limit = self.baselines[baseline], round(self.settings.drop / 100, 12)
        cases = cases[before.passes[cases] + before.failures[cases] > 0]
        if not len(cases):
            return None
        drop = drops.measure(
            before.passes[cases], before.failures[cases], self.now.passes[cases], self.now.failures[cases]
        )
        # The median, so that a few old cases do not vouch for a class of new ones.
        runs, fell = int(np.median(before.runs[cases])), drop.change <= -limit
        grounds: dict[Ground, bool] = {
            "steady_cases": fell and drop.by_steady >= limit,
            "evidence": fell and drop.evidence >= self.settings.evidence,
            "young_baseline": fell and runs < self.settings.baseline_runs,
            "critical": row.critical and drop.by_steady > 0,
        }
        ground = next((name for name, holds in grounds.items() if holds), None)
        found = {
            "status": "alarm" if ground else "watch" if fell else "ok",
            "compared": len(cases),
            "change": drop.change,
            "baseline": baseline,
            "baseline_runs": runs,
            "evidence": drop.evidence,
            "ground": ground,
        }
        return row.model_copy(update=found), cases

    def _explain(self, row: ClassScreen, cases: Array) -> None:
        assert row.baseline is not None
        before, now = self.baselines[row.baseline], self.now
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

        places = [p for p in range(self.starts[cases[0]], len(series.runs)) if series.holds(p)[cases].any()]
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

    def _other_setup(self) -> list[str]:
        headers = [self.series.runs[place].header for totals in self.baselines.values() for place in totals.used]
        notes = []
        for part, now in (("judge", self.run.judge), ("model", self.run.model)):
            if now and (others := sorted({getattr(header, part) for header in headers} - {None, now})):
                notes.append(f"The {part} is {now}, and the baseline also holds runs of {listed(others)}.")
        return notes
