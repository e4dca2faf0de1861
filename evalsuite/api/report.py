"""A suite's methods that write its report."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack, cast

from evalsuite.api.base.arguments import File, Files, as_paths, as_run
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.api.runs import RunMethods
from evalsuite.catalog.catalog import Catalog
from evalsuite.model.clock import Clock
from evalsuite.model.errors import EvalsuiteError
from evalsuite.release.runs.options import ScopeOptions
from evalsuite.report.options import ReportOptions
from evalsuite.report.results import Reported
from evalsuite.store import layout


class ReportMethods(RunMethods):
    def report(
        self,
        output: File,
        *,
        text: bool = True,
        baseline: Files | None = None,
        candidate: Files | None = None,
        quality: File | None = None,
        **options: Unpack[ReportOptions],
    ) -> Reported:
        """Write the suite's state as one HTML file that opens offline. With `text=False`, it holds no user's words."""
        from evalsuite.release.compare.decision import with_margin
        from evalsuite.render.sharing import Sharing
        from evalsuite.report.choice import RunChooser
        from evalsuite.report.contents import gather, read_quality
        from evalsuite.report.page import as_html
        from evalsuite.report.writing import check_place, reported

        space, path = self._workspace, Path(output)
        check_place(path, [baseline, candidate, quality])
        space.store.write_outside(path, b"", dry_run=True)  # a refusal should come before the work
        catalog = space.read()
        finder, scope = self._judging(catalog, cast(ScopeOptions, options))
        given_quality = None if quality is None else read_quality(as_paths(quality)[0])
        before, after = (None if run is None else as_run(run) for run in (baseline, candidate))
        chosen = RunChooser(finder, scope).choose(before, after, options.get("history"))
        settings = with_margin(catalog.settings.release, options.get("margin"), chosen.candidate)
        docs = partial(space.tracker, catalog)
        contents = gather(
            docs,
            layout.read_facts(self.path),
            scope,
            settings,
            chosen,
            given_quality,
            options.get("title") or self.path.name,
        )
        if not text:
            contents = Sharing(replace(contents, with_text=False), lambda: whole_catalog(self)).shared()
        page = as_html(contents).encode()
        space.store.write_outside(path, page, options.get("dry_run", False))
        return reported(str(output), len(page), contents, chosen, options.get("dry_run", False))


def whole_catalog(suite: InWorkspace) -> Catalog | None:
    """With the cases that --as-of hides: what is shared must not name those either."""
    space = suite._workspace
    try:
        return space.store.read(Clock(None))
    except EvalsuiteError:  # `reconcile` has a result even while the suite does not open
        return None
