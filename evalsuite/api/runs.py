"""Recording and listing runs, and what the other methods on runs share."""

from datetime import datetime
from typing import TYPE_CHECKING, Unpack

from evalsuite.api.base import arguments
from evalsuite.api.base.arguments import Files
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.model.names import as_list
from evalsuite.model.run import DEFAULT_SERIES
from evalsuite.release.runs.options import FindOptions, ReadOptions, ScopeOptions
from evalsuite.release.runs.results import Recorded, RunList

if TYPE_CHECKING:
    from evalsuite.release.runs.finding import Finder
    from evalsuite.release.runs.population import Scope


class RunMethods(InWorkspace):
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

        space, paths = self._workspace, arguments.as_paths(files)

        def job(catalog: Catalog) -> tuple[Recorded, Changes]:
            docs_commit = full_commit(commit, space.corpus(catalog)) if commit else None
            facts = RunFacts(name, series, arguments.as_time(at), model, judge, docs_commit)
            finder = self._finder(catalog, {**reading, "series": None})
            return record(catalog, finder.to_record(paths), facts, finder.namesake(name, series))

        return space.change(job, dry_run)

    def runs(self, *, series: str | None = None) -> RunList:
        """The recorded runs, oldest first."""
        shows = self._workspace.clock().shows
        headers = (header for header, _ in self._workspace.store.runs())
        return RunList(runs=[one for one in headers if shows(one.at.date()) and series in (None, one.series)])

    def _finder(self, catalog: Catalog | None, options: FindOptions) -> "Finder":
        from evalsuite.release.runs.finding import Finder

        return Finder(catalog, self._workspace.store.runs if catalog else list, options)

    def _judging(self, catalog: Catalog | None, options: ScopeOptions) -> tuple["Finder", "Scope"]:
        from evalsuite.release.runs.population import Scope

        finder, origin = self._finder(catalog, options), arguments.as_origin(options.get("origin"))
        return finder, Scope(
            catalog,
            origin,
            options.get("subset", False),
            lambda: finder.unread(finder.recorded()),
            finder.metrics,
            tuple(as_list(options.get("classes"))),
            tuple(as_list(options.get("tags"))),
        )
