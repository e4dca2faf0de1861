"""A suite's methods that record runs and decide releases."""

from dataclasses import replace
from datetime import datetime
from typing import Unpack

from evalsuite.api import arguments, named_runs, runs
from evalsuite.api.arguments import Files, Names, ReadOptions
from evalsuite.api.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.history import History
from evalsuite.model.run import DEFAULT_SERIES
from evalsuite.release.compare.results import Comparison, Score
from evalsuite.release.runs.results import Recorded, RunList


class ReleaseMethods(InWorkspace):
    def record(
        self,
        files: Files,
        *,
        name: str,
        at: datetime | str | None = None,
        series: str = DEFAULT_SERIES,
        model: str | None = None,
        judge: str | None = None,
        commit: str | None = None,
        dry_run: bool = False,
        **reading: Unpack[ReadOptions],
    ) -> Recorded:
        """Keep the results in these files as one run."""
        from evalsuite.lifecycle.cases.anchoring import full_commit
        from evalsuite.release.runs.record import RunFacts, record

        space, run = self._workspace, runs.read_files(arguments.as_paths(files), reading)

        def job(catalog: Catalog) -> tuple[Recorded, Changes]:
            docs_commit = full_commit(commit, space.corpus(catalog)) if commit else None
            facts = RunFacts(name, series, arguments.as_time(at), model, judge, docs_commit)
            return record(catalog, run, facts, named_runs.namesake(space, name, series))

        return space.change(job, dry_run)

    def runs(self, *, series: str | None = None) -> RunList:
        """The recorded runs, oldest first."""
        return RunList(runs=[header for header, _ in named_runs.visible(self._workspace, series)])

    def score(
        self, run: Files, *, subset: bool = False, series: str | None = None, **reading: Unpack[ReadOptions]
    ) -> Score:
        """The pass rate on adjudicated real cases. A run is a recorded run's name, or result files."""
        from evalsuite.release.compare.score import score
        from evalsuite.release.runs.population import Scope

        catalog = self._workspace.read()
        found = named_runs.find(self._workspace, catalog, run, series, reading)
        return score(found, Scope(catalog, subset=subset), catalog.settings.release)

    def compare(
        self,
        baseline: Files,
        candidate: Files | None = None,
        *,
        margin: float | None = None,
        subset: bool = False,
        series: str | None = None,
        accept: Names = (),
        reason: str | None = None,
        dry_run: bool = False,
        **reading: Unpack[ReadOptions],
    ) -> Comparison:
        """Whether `candidate` may ship. `accept` settles the doubts about critical classes, for these two runs."""
        from evalsuite.release.compare.accept import accept_doubts
        from evalsuite.release.compare.decision import compare
        from evalsuite.release.runs.readings import names_to_accept

        space, names = self._workspace, names_to_accept(arguments.as_list(accept), reason)

        def job(catalog: Catalog) -> tuple[Comparison, Changes]:
            both = runs.read_both(
                lambda run, how: named_runs.find(space, catalog, run, series, how), baseline, candidate, reading
            )
            settings, stale_among = runs.with_margin(catalog.settings.release, margin), space.stale_among(catalog)
            result = compare(*both, named_runs.scope(space, catalog, subset), settings, stale_among)
            if not names:
                return result, Changes()
            accepted = accept_doubts(catalog, result, both, names, space.signature(catalog, reason))
            after = replace(catalog, history=History([*catalog.history.decisions, *accepted]))
            result = compare(*both, named_runs.scope(space, after, subset), settings, stale_among)
            return result, Changes(decisions=[*accepted])

        return space.change(lambda catalog: job(catalog.visible()), dry_run) if names else job(space.read())[0]
