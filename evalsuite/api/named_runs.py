"""Which run a user means by a name or a path."""

import os
from pathlib import Path

from evalsuite.api.arguments import Files, ReadOptions, as_paths
from evalsuite.api.runs import read_files
from evalsuite.api.workspace import Workspace
from evalsuite.model.catalog import Catalog
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.run import Run, RunHeader
from evalsuite.model.wording import listed
from evalsuite.store.runs import load_run


def visible(space: Workspace, series: str | None) -> list[tuple[RunHeader, Path]]:
    clock = space.clock()
    return [run for run in space.store.runs() if clock.shows(run[0].at.date()) and series in (None, run[0].series)]


def namesake(space: Workspace, name: str, series: str) -> Run | None:
    paths = (path for header, path in space.store.runs() if (header.name, header.series) == (name, series))
    return next(map(load_run, paths), None)


def find(space: Workspace, catalog: Catalog, run: Files, series: str | None, reading: ReadOptions) -> Run:
    from evalsuite.release.identity import in_suite

    if isinstance(run, str):
        recorded = visible(space, series)
        named = [path for header, path in recorded if run in (header.name, f"{header.series}/{header.name}")]
        is_file = os.path.exists(run)  # noqa: PTH110 - unlike Path.exists, it never raises on a long name
        if named and is_file and not Path(run).is_dir():
            raise EvalsuiteError(f'"{run}" is both a recorded run and a file. Write SERIES/{run} or ./{run}.')
        if len(named) > 1:
            raise EvalsuiteError(
                f'Several runs are named "{run}". Write SERIES/{run}, or name a file: {listed(named, 3)}.'
            )
        if named:
            return load_run(named[0])
        if not is_file:
            later = " as of that date" if space.as_of else ""
            advice = suggestion(run, (header.name for header, _ in recorded))
            raise EvalsuiteError(f'"{run}" is neither a recorded run{later} nor a file.{advice}')
    first, *retries = paths = as_paths(run)
    if retries and str(first) in (header.name for header, _ in visible(space, series)):
        raise EvalsuiteError(f'"{first}" is a recorded run, which never changes. Record its files and the retry anew.')
    found = read_files(paths, reading)
    return found if found.header else in_suite(found, catalog)
