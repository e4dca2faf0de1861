"""Which run a user means by a name or by files, in a suite or without one."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from itertools import cycle, islice
from pathlib import Path

from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.tables.memory import Input
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.metrics import Metric, MetricSettings
from evalsuite.model.names import as_list
from evalsuite.model.run import DEFAULT_SERIES, Listed, Run, RunHeader
from evalsuite.model.settings import Settings
from evalsuite.model.wording import listed
from evalsuite.release.runs.identity import in_suite, paired_by_input, refuse_twice
from evalsuite.release.runs.metrics import Metrics, find
from evalsuite.release.runs.options import FindOptions
from evalsuite.store.runs import is_recorded_run, load_run

Named = str | Sequence[Input]  # a recorded run's name or a path; or a run's files
Filed = tuple[RunHeader, Path]


class Finder:
    def __init__(self, catalog: Catalog | None, filed: Callable[[], list[Filed]], options: FindOptions) -> None:
        """`filed` lists the suite's recorded runs, oldest first."""
        self.catalog, self._filed, self._options = catalog, filed, options
        self.series, self._settings = options.get("series"), catalog.settings if catalog else Settings()
        self.metrics = Metrics(options, self._settings.metrics)
        self._metric: Metric | None = None  # of the runs that were found, by which earlier runs are then judged too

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
        recorded = recorded if len(known) < 2 else self.recorded(DEFAULT_SERIES)
        if recorded:
            self._metric = self.load(recorded[-1][1]).metric
        return self.unread(recorded)

    def unread(self, recorded: Iterable[Filed]) -> list[Listed]:
        return [Listed(header, partial(self.load, path)) for header, path in recorded]

    def load(self, path: Path) -> Run:
        """A recorded run. One that lacks the metric of the runs that were found has no judged result."""
        run, metric = load_run(path), self._metric
        if metric is None:
            return self.metrics.judged([run])[0]
        if run.metric == metric:
            return run
        # A verdict is a verdict, whatever a tool calls it.
        stands_in = run.has_unnamed_metric or (metric.is_plain and run.metric.is_plain and not self.metrics.asked)
        if name := run.metric_names[0] if stands_in and metric.kind == "pass_fail" else find(run, metric.name):
            return run.judged_by(metric, name)
        return replace(run, passes=0 * run.errors, failures=0 * run.errors, errors=run.trials, unsure={})

    def namesake(self, name: str, series: str) -> Run | None:
        """The recorded run of this name, whatever --as-of hides."""
        paths = (path for header, path in self._every if (header.name, header.series) == (name, series))
        return next(map(load_run, paths), None)

    def named(self, name: str) -> list[Filed]:
        """The recorded runs that go by NAME or SERIES/NAME."""
        return [run for run in self.recorded(self.series) if name in (run[0].name, f"{run[0].series}/{run[0].name}")]

    def one(self, run: Named, at: datetime | None = None) -> Run:
        """`at` is when a file's run was made."""
        return self._found([(run, self._one_system())], at)[0]

    def to_record(self, paths: Sequence[Input]) -> Run:
        """The run in these files, under their own ids, with what is known of its metrics."""
        (run,) = self._judged([self._read(paths, self._one_system(), [])])
        known = {name: self.metrics.stated(name, [run]) for name in run.metric_names}
        stated = {
            name: MetricSettings(range=one.range, lower_is_better=one.lower_is_better) for name, one in known.items()
        }
        stated = {name: one for name, one in stated.items() if one != MetricSettings(range=None, lower_is_better=None)}
        return replace(run, metric_asked=self.metrics.asked, stated=stated)

    def several(self, runs: Iterable[Named]) -> list[Run]:
        """Different runs, all under the same ids."""
        found = refuse_twice(self._found([(run, self._one_system()) for run in runs]))
        return found if self.catalog else [*found[:1], *(paired_by_input(found[0], run) for run in found[1:])]

    def compared(self, runs: Sequence[Named]) -> list[Run]:
        """A baseline and its candidates. One file with several --variant gives a run for each."""
        systems: list[str | None] = [*as_list(self._options.get("variant"))]
        count = max(len(runs), len(systems))
        if count < 2 or len(runs) not in (1, count) or len(systems) not in (0, 1, count):
            raise EvalsuiteError(
                "Give two runs, or one file and --variant twice: the baseline's, then the candidate's."
            )
        wanted = list(islice(zip(cycle(runs), cycle(systems or [None])), count))
        found = self._found(wanted)
        # A file that has none of them would be compared with itself.
        lacking = [system for (_, system), run in zip(wanted, found, strict=True) if not run.is_a_variant]
        if len(systems) > 1 and lacking:
            raise EvalsuiteError(
                f'There are no results of the variant "{lacking[0]}". A recorded run has no variants. '
                "In a table, name their column with --map variant=COLUMN."
            )
        return found

    def _one_system(self) -> str | None:
        systems = as_list(self._options.get("variant"))
        if len(systems) > 1:
            raise EvalsuiteError("A run is one variant. Give --variant once.")
        return systems[0] if systems else None

    def _found(self, wanted: Sequence[tuple[Named, str | None]], at: datetime | None = None) -> list[Run]:
        """Recorded runs are opened first, since files are read by the metric that those were recorded with."""
        places = [self._located(run) for run, _ in wanted]
        recorded = [self._in_a_recording(paths) for paths in places]
        runs = [
            run or self._read(paths, system, list(filter(None, recorded)))
            for run, paths, (_, system) in zip(recorded, places, wanted, strict=True)
        ]
        catalog = self.catalog
        return [
            in_suite(replace(run, at=at or run.at), catalog) if catalog and not run.header else run
            for run in self._judged(runs)
        ]

    def _judged(self, runs: list[Run]) -> list[Run]:
        if runs:
            self.metrics.refuse_unknown_names(runs)
            runs = self.metrics.judged(runs)
            self._metric = runs[0].metric
        return runs

    def _located(self, run: Named) -> Sequence[Input]:
        if isinstance(run, str):
            return [(self._recorded_as(run) if self.catalog else None) or Path(run)]
        if len(run) > 1 and self.named(str(run[0])):
            raise EvalsuiteError(
                f'"{run[0]}" is a recorded run, which never changes. Record its files and the retry anew.'
            )
        return run

    def _in_a_recording(self, paths: Sequence[Input]) -> Run | None:
        if not (recorded := [path for path in paths if isinstance(path, Path) and is_recorded_run(path)]):
            return None
        if len(paths) > 1:
            raise EvalsuiteError("A recorded run cannot be joined with other files. Record the result files together.")
        run = load_run(recorded[0])
        # Its origins are in the suite, so without one it would average the halves.
        return run if self.catalog else replace(run, labels={"origin": [None] * len(run.ids)} | run.labels)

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

    def _read(self, paths: Sequence[Input], system: str | None, beside: list[Run]) -> Run:
        from evalsuite.formats.results.result_rows import Reading
        from evalsuite.formats.results.run_files import read_run

        metric = self.metrics.asked or next((run.metric_asked for run in beside if run.metric_asked), None)
        threshold = self.metrics.threshold_for([metric] if metric else [run.metric.name for run in beside], beside)
        how = self._options.get("format"), self._options.get("mapping", {}), metric, threshold
        words = tuple(as_list(self._options.get("pass_words")))
        return read_run(paths, Reading(*how, system, self._settings.release.repeat_share, words))
