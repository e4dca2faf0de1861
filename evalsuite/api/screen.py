"""A suite's methods that screen and explain runs."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Unpack

from evalsuite.api import arguments, named_runs, placing, runs
from evalsuite.api.arguments import Files, Names, ReadOptions
from evalsuite.api.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.history import History
from evalsuite.model.errors import EvalsuiteError
from evalsuite.release.gap.results import Gap
from evalsuite.release.power.results import Power
from evalsuite.release.screen.results import Flakiness, Pruned, Screening

if TYPE_CHECKING:
    from evalsuite.model.run import Run


class ScreeningMethods(InWorkspace):
    def screen(
        self,
        run: Files,
        *,
        at: datetime | str | None = None,
        series: str | None = None,
        subset: bool = False,
        accept: Names = (),
        reason: str | None = None,
        dry_run: bool = False,
        **reading: Unpack[ReadOptions],
    ) -> Screening:
        """Look for large breakages among the generated cases. Files are not recorded, and enter no baseline."""
        from evalsuite.release.runs.population import Scope
        from evalsuite.release.runs.readings import names_to_accept
        from evalsuite.release.screen.accept import accept_drops
        from evalsuite.release.screen.screen import screen

        space, names = self._workspace, names_to_accept(arguments.as_list(accept), reason)

        def screened(catalog: Catalog) -> Screening:
            place = placing.place(space, catalog, run, series, arguments.as_time(at), reading)
            return self._with_cases(screen(*place, Scope(catalog, subset=subset)), catalog)

        def job(whole: Catalog) -> tuple[Screening, Changes]:
            catalog = whole.visible()
            accepted = accept_drops(catalog, screened(catalog), names, space.signature(catalog, reason))
            result = screened(replace(catalog, history=History([*catalog.history.decisions, *accepted])))
            result.accepted = accepted
            return result, Changes(decisions=[*accepted])

        return space.change(job, dry_run) if names else screened(space.read())

    def _with_cases(self, result: Screening, catalog: Catalog) -> Screening:
        failing = [case for row in result.classes if row.status in ("alarm", "watch") for case in row.newly_failing]
        entries = catalog.require(case.id for case in failing)
        stale = self._workspace.stale_among(catalog)(entries)
        for row, case in zip(failing, catalog.read(entries), strict=True):
            row.input, row.stale = case.input, row.id in stale.ids
        result.notes += stale.notes
        return result

    def prune(
        self,
        *,
        series: str | None = None,
        older_than: int = 30,
        real_too: bool = False,
        keep: Names = (),
        dry_run: bool = False,
    ) -> Pruned:
        """Delete the old runs that no baseline needs. Those with real cases stay, unless `real_too`."""
        from evalsuite.release.screen.prune import prune

        space = self._workspace
        if space.as_of or older_than < 0:
            raise EvalsuiteError("Pruning goes by today, and by an age of 0 days or more. Leave out --as-of.")

        def job(catalog: Catalog) -> tuple[Pruned, Changes]:
            recorded = named_runs.of_series(space, series)
            named = [named_runs.require_named(recorded, name) for name in arguments.as_list(keep)]
            kept = {(header.series, header.name) for headers in named for header in headers}
            result = prune(catalog, named_runs.unread(recorded), older_than, real_too, kept)
            gone = set(map(id, result.pruned))
            return result, Changes(pruned=[path for header, path in recorded if id(header) in gone])

        return space.change(job, dry_run)

    def flaky(self, *run: Files, series: str | None = None, **reading: Unpack[ReadOptions]) -> Flakiness:
        """The cases that flip, and those that never pass: in these runs, by default a series' latest."""
        from evalsuite.release.screen.flaky import flaky_in_runs, flaky_in_series

        catalog = self._workspace.read()
        if run:
            return flaky_in_runs(self._found(catalog, run, series, reading), catalog)
        return flaky_in_series(catalog, named_runs.unread(named_runs.one_series(self._workspace, series)))

    def gap(
        self, run: Files, *, subset: bool = False, series: str | None = None, **reading: Unpack[ReadOptions]
    ) -> Gap:
        """Why the generated cases pass at another rate than the real ones."""
        from evalsuite.release.gap.gap import gap
        from evalsuite.release.runs.population import Scope

        catalog = self._workspace.read()
        (found,) = self._found(catalog, [run], series, reading)
        return gap(found, Scope(catalog, subset=subset), catalog.settings)

    def power(
        self,
        *run: Files,
        difference: float | None = None,
        flip_rate: float | str | None = None,
        cases: int | None = None,
        minutes: float | None = None,
        series: str | None = None,
        **reading: Unpack[ReadOptions],
    ) -> Power:
        """What the real cases can resolve, by the flips between these runs, by default a series' latest."""
        from evalsuite.release.power.power import latest_with_real_cases, power
        from evalsuite.release.runs.population import Scope

        catalog, question = self._workspace.read(), runs.as_question(difference, flip_rate, cases)
        found = self._found(catalog, run, series, reading)
        if not run and flip_rate is None:
            found = latest_with_real_cases(catalog, named_runs.unread(named_runs.one_series(self._workspace, series)))
        return power(found, question, Scope(catalog), runs.with_minutes(catalog.settings, minutes))

    def _found(self, catalog: Catalog, named: Iterable[Files], series: str | None, how: ReadOptions) -> list["Run"]:
        from evalsuite.release.runs.identity import refuse_twice

        return refuse_twice([named_runs.find(self._workspace, catalog, run, series, how) for run in named])
