"""A suite's methods that write its report."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from evalsuite.api.arguments import File, Files, as_paths, as_run
from evalsuite.api.runs import RunMethods
from evalsuite.api.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.model.clock import Clock
from evalsuite.model.errors import EvalsuiteError
from evalsuite.release.runs.options import ReadOptions
from evalsuite.report.results import Reported
from evalsuite.store import layout

HISTORY = 20


class ReportMethods(RunMethods):
    def report(
        self,
        output: File,
        *,
        text: bool = True,
        baseline: Files | None = None,
        candidate: Files | None = None,
        series: str | None = None,
        margin: float | None = None,
        subset: bool = False,
        history: int = HISTORY,
        quality: File | None = None,
        title: str | None = None,
        dry_run: bool = False,
        **reading: Unpack[ReadOptions],
    ) -> Reported:
        """Write the suite's state as one HTML file that opens offline. With `text=False`, it holds no user's words."""
        from evalsuite.release.compare.decision import with_margin
        from evalsuite.render.sharing import Sharing
        from evalsuite.report.choice import RunChooser
        from evalsuite.report.contents import gather, read_quality
        from evalsuite.report.overview import statuses
        from evalsuite.report.page import as_html

        space, path = self._workspace, Path(output)
        if history < 2:
            raise EvalsuiteError("The history needs room for 2 runs: the baseline and the candidate.")
        _check_place(path, [baseline, candidate, quality])
        space.store.write_outside(path, b"", dry_run=True)  # a refusal should come before the work
        catalog = space.read()
        finder, scope = self._judging(catalog, {**reading, "series": series, "subset": subset, "origin": None})
        settings = with_margin(catalog.settings.release, margin)
        given_quality = None if quality is None else read_quality(as_paths(quality)[0])
        before, after = (None if run is None else as_run(run) for run in (baseline, candidate))
        chosen = RunChooser(finder, scope).choose(before, after, history)
        docs = partial(space.tracker, catalog)
        contents = gather(
            docs, layout.read_facts(self.path), scope, settings, chosen, given_quality, title or self.path.name
        )
        if not text:
            contents = Sharing(replace(contents, with_text=False), lambda: whole_catalog(self)).shared()
        page = as_html(contents).encode()
        space.store.write_outside(path, page, dry_run)
        comparison = contents.release.comparison
        return Reported(
            path=str(output),
            size=len(page),
            with_text=text,
            series=chosen.series,
            baseline=chosen.baseline.name if chosen.baseline else None,
            candidate=chosen.candidate.name if chosen.candidate else None,
            choice=chosen.why,
            verdict=comparison.verdict if comparison else None,
            parts=statuses(contents),
            dry_run=dry_run,
            files=[str(output)],
        )


def whole_catalog(suite: InWorkspace) -> Catalog | None:
    """With the cases that --as-of hides: what is shared must not name those either."""
    space = suite._workspace
    try:
        return space.store.read(Clock(None))
    except EvalsuiteError:  # `reconcile` has a result even while the suite does not open
        return None


def _check_place(path: Path, inputs: list[object]) -> None:
    if path.is_dir():
        raise EvalsuiteError(f"{path} is a folder. Name a file, such as {path / 'report.html'}.")
    if not path.parent.is_dir():
        raise EvalsuiteError(f"{path} cannot be written: there is no folder {path.parent}.")
    if any(isinstance(given, str | Path) and Path(given).resolve() == path.resolve() for given in inputs):
        raise EvalsuiteError(f"{path} is also an input of the report. Choose another place.")
