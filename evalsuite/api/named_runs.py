"""Which run a user means by a name or a path."""

import os
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from evalsuite.api.arguments import Files, ReadOptions, as_paths
from evalsuite.api.runs import read_files
from evalsuite.api.workspace import Workspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.run import DEFAULT_SERIES, Listed, Run, RunHeader
from evalsuite.model.wording import listed
from evalsuite.store.runs import load_run

if TYPE_CHECKING:
    from evalsuite.release.runs.population import Scope

Recorded = list[tuple[RunHeader, Path]]


def visible(space: Workspace, series: str | None) -> Recorded:
    clock = space.clock()
    return [run for run in space.store.runs() if clock.shows(run[0].at.date()) and series in (None, run[0].series)]


def namesake(space: Workspace, name: str, series: str) -> Run | None:
    paths = (path for header, path in space.store.runs() if (header.name, header.series) == (name, series))
    return next(map(load_run, paths), None)


def of_series(space: Workspace, series: str | None) -> Recorded:
    """Like `visible`, but a series that has no run is taken for a typo."""
    recorded = visible(space, None)
    if series and series not in (known := {header.series for header, _ in recorded}):
        raise EvalsuiteError(f'The series "{series}" has no recorded run.{suggestion(series, known)}')
    return [run for run in recorded if series in (None, run[0].series)]


def one_series(space: Workspace, series: str | None) -> Recorded:
    """The one that is named, else the only one, else the default one."""
    recorded = of_series(space, series)
    known = sorted({header.series for header, _ in recorded})
    if len(known) > 1 and DEFAULT_SERIES not in known:
        raise EvalsuiteError(f"Say which series, with --series: {listed(known)}.")
    return recorded if len(known) < 2 else [run for run in recorded if run[0].series == DEFAULT_SERIES]


def unread(recorded: Recorded) -> list[Listed]:
    return [Listed(header, partial(load_run, path)) for header, path in recorded]


def scope(space: Workspace, catalog: Catalog, subset: bool) -> "Scope":
    from evalsuite.release.runs.population import Scope

    return Scope(catalog, subset=subset, recorded=lambda: unread(visible(space, None)))


def _is_named(header: RunHeader, name: str) -> bool:
    return name in (header.name, f"{header.series}/{header.name}")


def require_named(recorded: Recorded, name: str) -> list[RunHeader]:
    if named := [header for header, _ in recorded if _is_named(header, name)]:
        return named
    raise EvalsuiteError(f'No recorded run is named "{name}".{suggestion(name, (h.name for h, _ in recorded))}')


def find(
    space: Workspace,
    catalog: Catalog,
    run: Files,
    series: str | None,
    reading: ReadOptions,
    at: datetime | None = None,
    recorded: Recorded | None = None,
) -> Run:
    """`at` is when a file's run was made. `recorded` spares listing the runs again."""
    from evalsuite.release.runs.identity import in_suite

    if isinstance(run, str):
        recorded = visible(space, None) if recorded is None else recorded
        recorded = [one for one in recorded if series in (None, one[0].series)]
        named = [path for header, path in recorded if _is_named(header, run)]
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
            later = f' of the series "{series}"' * bool(series) + " as of that date" * bool(space.as_of)
            advice = suggestion(run, (header.name for header, _ in recorded))
            raise EvalsuiteError(f'"{run}" is neither a recorded run{later} nor a file.{advice}')
    first, *retries = paths = as_paths(run)
    if retries and str(first) in (header.name for header, _ in visible(space, series)):
        raise EvalsuiteError(f'"{first}" is a recorded run, which never changes. Record its files and the retry anew.')
    found = read_files(paths, reading)
    return found if found.header else in_suite(replace(found, at=at or found.at), catalog)
