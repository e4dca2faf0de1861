"""Which run a user means by a name or by files, in a suite or without one."""

import math
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path

from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.tables.memory import Input
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.names import as_list
from evalsuite.model.run import DEFAULT_SERIES, Listed, Run, RunHeader
from evalsuite.model.settings import Settings
from evalsuite.model.wording import listed
from evalsuite.release.runs.identity import in_suite, paired_by_input, refuse_twice
from evalsuite.release.runs.options import FindOptions
from evalsuite.store.runs import is_recorded_run, load_run

Named = str | Sequence[Input]  # a recorded run's name or a path; or a run's files
Filed = tuple[RunHeader, Path]


class Finder:
    def __init__(self, catalog: Catalog | None, filed: Callable[[], list[Filed]], options: FindOptions) -> None:
        """`filed` lists the suite's recorded runs, oldest first."""
        self.catalog, self._filed, self._options = catalog, filed, options
        self.series = options.get("series")

    @cached_property
    def _every(self) -> list[Filed]:
        return self._filed()

    def recorded(self, series: str | None = None) -> list[Filed]:
        """The runs that --as-of leaves, of one series or of all."""
        shows = self.catalog.clock.shows if self.catalog else lambda day: True
        return [run for run in self._every if shows(run[0].at.date()) and series in (None, run[0].series)]

    def of_known_series(self) -> list[Filed]:
        """Those of the series that was asked for, if any. One that has no run is taken for a typo."""
        if self.series and self.series not in (known := {header.series for header, _ in self.recorded()}):
            raise EvalsuiteError(f'The series "{self.series}" has no recorded run.{suggestion(self.series, known)}')
        return self.recorded(self.series)

    def of_one_series(self) -> list[Listed]:
        """Those of the series that was asked for, else of the only one, else of the default one."""
        recorded = self.of_known_series()
        known = sorted({header.series for header, _ in recorded})
        if len(known) > 1 and DEFAULT_SERIES not in known:
            raise EvalsuiteError(f"Say which series, with --series: {listed(known)}.")
        return self.unread(recorded if len(known) < 2 else self.recorded(DEFAULT_SERIES))

    def unread(self, recorded: Iterable[Filed]) -> list[Listed]:
        return [Listed(header, partial(self.load, path)) for header, path in recorded]

    def load(self, path: Path) -> Run:
        return load_run(path)

    def namesake(self, name: str, series: str) -> Run | None:
        """The recorded run of this name, whatever --as-of hides."""
        paths = (path for header, path in self._every if (header.name, header.series) == (name, series))
        return next(map(load_run, paths), None)

    def named(self, name: str) -> list[Filed]:
        """The recorded runs that go by NAME or SERIES/NAME."""
        return [run for run in self.recorded(self.series) if name in (run[0].name, f"{run[0].series}/{run[0].name}")]

    def one(self, run: Named, at: datetime | None = None) -> Run:
        """`at` is when a file's run was made."""
        systems = as_list(self._options.get("variant"))
        if len(systems) > 1:
            raise EvalsuiteError("A run is one variant. Give --variant once.")
        return self._find(run, systems[0] if systems else None, at)

    def several(self, runs: Iterable[Named]) -> list[Run]:
        """Different runs, all under the same ids."""
        found = refuse_twice(list(map(self.one, runs)))
        return found if self.catalog else [*found[:1], *(paired_by_input(found[0], run) for run in found[1:])]

    def pair(self, baseline: Named, candidate: Named | None) -> tuple[Run, Run]:
        """With no candidate, two systems in the baseline's file."""
        systems = as_list(self._options.get("variant"))
        if len(systems) > 2 or (candidate is None and len(systems) < 2):
            raise EvalsuiteError(
                "Give two runs, or one file and --variant twice: the baseline's, then the candidate's."
            )
        first, last = (systems[0], systems[-1]) if systems else (None, None)
        runs = self._find(baseline, first), self._find(baseline if candidate is None else candidate, last)
        # A file that has neither would be compared with itself.
        if len(systems) == 2 and (lacking := [s for s, run in zip(systems, runs, strict=True) if not run.is_a_variant]):
            raise EvalsuiteError(
                f'There are no results of the variant "{lacking[0]}". A recorded run has no variants. '
                "In a table, name their column with --map variant=COLUMN."
            )
        return runs

    def _find(self, run: Named, system: str | None, at: datetime | None = None) -> Run:
        if isinstance(run, str) and self.catalog and (path := self._recorded_as(run)):
            return self.load(path)
        first, *retries = paths = [Path(run)] if isinstance(run, str) else run
        if retries and self.named(str(first)):
            raise EvalsuiteError(
                f'"{first}" is a recorded run, which never changes. Record its files and the retry anew.'
            )
        found = self._read(paths, system)
        return in_suite(replace(found, at=at or found.at), self.catalog) if self.catalog and not found.header else found

    def _recorded_as(self, name: str) -> Path | None:
        """None where the name is a path."""
        named = [path for _, path in self.named(name)]
        is_path = os.path.exists(name)  # noqa: PTH110 - unlike Path.exists, it never raises on a long name
        if named and is_path and not Path(name).is_dir():
            raise EvalsuiteError(f'"{name}" is both a recorded run and a file. Write SERIES/{name} or ./{name}.')
        if len(named) > 1:
            raise EvalsuiteError(
                f'Several runs are named "{name}". Write SERIES/{name}, or name a file: {listed(named, 3)}.'
            )
        if not (named or is_path):
            where = f' of the series "{self.series}"' if self.series else ""
            when = " as of that date" if self.catalog and self.catalog.clock.as_of else ""
            advice = suggestion(name, (header.name for header, _ in self.recorded(self.series)))
            raise EvalsuiteError(f'"{name}" is neither a recorded run{where}{when} nor a file.{advice}')
        return named[0] if named else None

    def _read(self, paths: Sequence[Input], system: str | None) -> Run:
        from evalsuite.formats.results.result_rows import Reading
        from evalsuite.formats.results.run_files import read_run

        options = self._options
        if not math.isfinite(options.get("threshold") or 0):
            raise EvalsuiteError("The threshold must be a number.")
        if not (recorded := [path for path in paths if isinstance(path, Path) and is_recorded_run(path)]):
            how = options.get("format"), options.get("mapping", {}), options.get("metric"), options.get("threshold")
            settings = self.catalog.settings if self.catalog else Settings()
            pass_words = as_list(options.get("pass_words"))
            return read_run(paths, Reading(*how, system, settings.release.repeat_share, pass_words))
        if len(paths) > 1:
            raise EvalsuiteError("A recorded run cannot be joined with other files. Record the result files together.")
        run = self.load(recorded[0])
        # Its origins are in the suite, so alone it would average the halves.
        return replace(run, labels={"origin": [None] * len(run.ids)} | run.labels)
