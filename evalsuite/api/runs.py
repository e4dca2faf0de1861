"""Judging result files, with a suite or without one. The statistics load only when they are needed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from evalsuite.api.arguments import Files, ReadOptions, as_list, as_origin, as_paths, as_rate, check_finite
from evalsuite.api.calls import public
from evalsuite.formats.tables.memory import Input
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Run
from evalsuite.model.settings import ReleaseSettings, Settings
from evalsuite.release.compare.results import Comparison, Score
from evalsuite.release.gap.results import Gap
from evalsuite.release.power.results import Power
from evalsuite.release.screen.results import Flakiness
from evalsuite.store.runs import is_recorded_run, load_run

if TYPE_CHECKING:
    from evalsuite.release.power.power import Question
    from evalsuite.release.runs.population import Scope


@public
def score(run: Files, *, origin: str | None = None, **reading: Unpack[ReadOptions]) -> Score:
    """The pass rate in result files, with no suite."""
    from evalsuite.release.compare.score import score

    return score(read_files(as_paths(run), reading), _bare(origin), ReleaseSettings())


@public
def compare(
    baseline: Files,
    candidate: Files | None = None,
    *,
    margin: float | None = None,
    origin: str | None = None,
    subset: bool = False,
    **reading: Unpack[ReadOptions],
) -> Comparison:
    """Whether `candidate` may ship, from result files, with no suite."""
    from evalsuite.release.compare.decision import compare

    before, after = read_both(lambda files, how: read_files(as_paths(files), how), baseline, candidate, reading)
    return compare(before, after, replace(_bare(origin), subset=subset), with_margin(ReleaseSettings(), margin))


@public
def gap(run: Files, **reading: Unpack[ReadOptions]) -> Gap:
    """Why the halves differ, from result files that give each case's origin and class, with no suite."""
    from evalsuite.release.gap.gap import gap

    return gap(read_files(as_paths(run), reading), _bare(None), Settings())


@public
def flaky(*run: Files, **reading: Unpack[ReadOptions]) -> Flakiness:
    """The cases that flip in these runs' result files, with no suite."""
    from evalsuite.release.runs.identity import under_first_ids
    from evalsuite.release.screen.flaky import flaky_in_runs

    if not run:
        raise EvalsuiteError("There is no suite here. Give the result files of two runs, or of one with trials.")
    return flaky_in_runs(under_first_ids([read_files(as_paths(files), reading) for files in run]), None)


@public
def power(
    *run: Files,
    difference: float | None = None,
    flip_rate: float | str | None = None,
    cases: int | None = None,
    minutes: float | None = None,
    **reading: Unpack[ReadOptions],
) -> Power:
    """What the cases in these runs can resolve, or a stated number of `cases`, with no suite."""
    from evalsuite.release.power.power import power
    from evalsuite.release.runs.identity import under_first_ids

    found = under_first_ids([read_files(as_paths(files), reading) for files in run])
    return power(found, as_question(difference, flip_rate, cases), _bare(None), with_minutes(Settings(), minutes))


def as_question(difference: float | None, flip_rate: float | str | None, cases: int | None) -> "Question":
    from evalsuite.release.power.power import Question
    from evalsuite.stats.power import MOST_CASES

    if difference is not None and not 0.1 <= difference < 100:
        raise EvalsuiteError("The difference is in points, as in 5, and must be from 0.1 to below 100.")
    if cases is not None and not 0 < cases <= MOST_CASES:
        raise EvalsuiteError(f"The number of cases must be from 1 to {MOST_CASES:,}.")
    return Question(difference and difference / 100, None if flip_rate is None else as_rate(flip_rate), cases)


def with_minutes(settings: Settings, minutes: float | None) -> Settings:
    if minutes is None:
        return settings
    if not 0 < minutes < math.inf:
        raise EvalsuiteError("The minutes that a case takes must be above 0.")
    return settings.model_copy(update={"power": settings.power.model_copy(update={"minutes_per_case": minutes})})


def _bare(origin: str | None) -> "Scope":
    from evalsuite.release.runs.population import Scope

    return Scope(origin=as_origin(origin))


def read_both(
    read: Callable[[Files, ReadOptions], Run], baseline: Files, candidate: Files | None, reading: ReadOptions
) -> tuple[Run, Run]:
    """With no candidate, two variants of the baseline's file are compared."""
    variants = as_list(reading.get("variant") or ())
    if len(variants) > 2 or (candidate is None and len(variants) < 2):
        raise EvalsuiteError("Give two runs, or one file and --variant twice: the baseline's, then the candidate's.")
    first, last = (variants[0], variants[-1]) if variants else (None, None)
    runs = (
        read(baseline, reading | {"variant": first}),
        read(baseline if candidate is None else candidate, reading | {"variant": last}),
    )
    # A file that has neither would be compared with itself, and pass.
    if len(variants) == 2 and (lacking := [v for v, run in zip(variants, runs, strict=True) if not run.is_a_variant]):
        raise EvalsuiteError(
            f'There are no results of the variant "{lacking[0]}". A recorded run has no variants. '
            "In a table, name their column with --map variant=COLUMN."
        )
    return runs


def read_files(paths: Sequence[Input], options: ReadOptions) -> Run:
    from evalsuite.formats.results.result_rows import Reading
    from evalsuite.formats.results.run_files import read_run

    check_finite("threshold", options.get("threshold"))
    if not (recorded := [path for path in paths if isinstance(path, Path) and is_recorded_run(path)]):
        variant, *more = as_list(options.get("variant") or ()) or [""]
        if more:
            raise EvalsuiteError("A run is one variant. Give --variant once.")
        how: dict[str, Any] = {**options, "variant": variant or None}
        return read_run(paths, Reading(**how))
    if len(paths) > 1:
        raise EvalsuiteError("A recorded run cannot be joined with other files. Record the result files together.")
    run = load_run(recorded[0])
    # Its origins are in the suite, so alone it would average the halves.
    return replace(run, labels={"origin": [None] * len(run.ids)} | run.labels)


def with_margin(settings: ReleaseSettings, margin: float | None) -> ReleaseSettings:
    if margin is not None and not 0 < margin < 100:
        raise EvalsuiteError("The margin is in points, and must be above 0 and below 100.")
    return settings.model_copy(update={"margin": margin or settings.margin})
