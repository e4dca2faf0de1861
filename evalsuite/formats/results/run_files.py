"""From one or more result files, or a folder of them, to a run with each case's trials counted."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from evalsuite.formats.results.measured import answers_of, trials_of
from evalsuite.formats.results.result_rows import Reading, ResultRows, read_results
from evalsuite.formats.results.retries import retries_only_errors, standing_rows, without_retried_logs
from evalsuite.formats.results.scores import words_in
from evalsuite.formats.results.trials import refuse_false_trials
from evalsuite.formats.results.verdicts import ERROR, FAILED, PASSED, SCORED
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.pages import page_doubts
from evalsuite.formats.tools.lm_eval import totals_beside
from evalsuite.formats.tools.values import joined
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.progress import tracked
from evalsuite.model.run import LABELS, UNSURE, Array, Run
from evalsuite.model.wording import listed, quoted

_RESULT_FILE = re.compile(r"[^.].*\.(eval|jsonl?|ndjson|[ct]sv|xml|xlsx|parquet)(\.gz)?", re.IGNORECASE)
# What lm-evaluation-harness and Inspect keep beside their results.
_SIDE_FILE = re.compile(r"results_\d{4}-\d\d-\d\dT.*\.json|logs\.json|listing\.json|eval-set\.json")


def read_run(paths: Sequence[Input], reading: Reading) -> Run:
    """Shards add cases, repeats add trials, and a later result replaces an error with the same id and trial."""
    found = [file for path in paths for file in _files_in(path)]
    on_disk = [path for path in found if isinstance(path, Path)]
    if len({path.resolve() for path in on_disk}) < len(on_disk):
        raise EvalsuiteError("The same file is given twice, which would count each result twice.")
    files = [read_results(path, reading) for path in tracked(found, "Reading results")]
    doubts = page_doubts(rows.table for rows in files)
    files = _of_one_system(files, reading.variant)
    if reading.pass_words and not any(1 in rows.metrics[rows.primary] for rows in files):
        _refuse_pass_words(files[0], reading.pass_words)
    if any(SCORED in rows.outcomes for rows in files):  # then 0 and 1 are scores too
        for rows in files:
            rows.outcomes[rows.outcomes != ERROR] = SCORED
    if len(files) > 1:
        files = without_retried_logs(files)
        _keep_tasks_apart(files)
        _refuse_several_runs(files, from_folder=any(isinstance(path, Path) and path.is_dir() for path in paths))
    row_ids = list(chain.from_iterable(rows.ids for rows in files))
    # Distinct hashes show that no id repeats, in a quarter of a dictionary's time.
    hashes = np.sort(np.fromiter(map(hash, row_ids), np.int64, len(row_ids)))
    ids = row_ids if np.diff(hashes).all() else list(dict.fromkeys(row_ids))
    outcomes = np.concatenate([rows.outcomes for rows in files])
    outcomes[outcomes == SCORED] = FAILED  # until a direction and a range make verdicts of them
    unsure = np.concatenate([rows.unsure for rows in files])
    doubts += [doubt for rows in files for doubt in rows.log.doubts]
    notes = [note for rows in files for note in rows.table.notes]
    if len(ids) == len(row_ids):
        case_of_row, standing = np.arange(len(ids)), np.ones(len(ids), bool)
    else:
        position = dict(zip(ids, range(len(ids)), strict=True))
        case_of_row = np.fromiter(map(position.__getitem__, row_ids), np.intp, len(row_ids))
        refuse_false_trials(files)
        standing = standing_rows(files, reading.repeat_share, unsure, notes, doubts)

    def count(outcome: int, among: Array = standing) -> Array:
        return np.bincount(case_of_row[among & (outcomes == outcome)], minlength=len(ids))

    kinds = zip(UNSURE, (PASSED, FAILED), strict=True) if unsure.any() else ()
    unsure_counts = {name: count(outcome, standing & unsure) for name, outcome in kinds}
    labels = [name for name in LABELS if any(name in rows.labels for rows in files)]
    return Run(
        name=f"{paths[0]} ({reading.variant})" if reading.variant else str(paths[0]),
        ids=ids,
        passes=count(PASSED),
        failures=count(FAILED),
        errors=count(ERROR),
        labels={name: _label_by_case(files, name, ids) for name in labels},
        judge=joined(rows.log.judge for rows in files),
        model=joined(rows.log.model for rows in files),
        at=min(filter(None, (rows.log.at for rows in files)), default=None),
        files=frozenset((status.st_dev, status.st_ino, reading.variant) for status in map(Path.stat, on_disk)),
        is_a_variant=bool(reading.variant) and any(_is_of(rows, reading.variant) for rows in files),
        positional=any(rows.log.positional for rows in files),
        notes=tuple(notes),
        doubts=tuple({doubt.cause: doubt for doubt in doubts}.values()),
        unsure={name: counts for name, counts in unsure_counts.items() if counts.any()},
        measured=trials_of(files, case_of_row, standing),
        answers=answers_of(files, standing),
    )


def _refuse_pass_words(rows: ResultRows, words: Sequence[str]) -> None:
    """A word that no row has is more likely a typo than a run in which nothing passed."""
    found = listed(map(quoted, filter(None, dict.fromkeys(words_in(rows.table.columns[rows.verdict])))))
    raise BadInput([f"{rows.table.name} has no verdict {' or '.join(map(quoted, words))}. --pass can be {found}."])


def _files_in(path: Input) -> Sequence[Input]:
    if not (isinstance(path, Path) and path.is_dir()):
        return [path]
    visible = (file for file in path.rglob("*") if not any(part[0] == "." for part in file.relative_to(path).parts))
    files = [f for f in visible if f.is_file() and _RESULT_FILE.fullmatch(f.name) and not _SIDE_FILE.fullmatch(f.name)]
    totals = set(map(totals_beside, files))
    files = [file for file in files if file not in totals]
    if not files:
        raise BadInput([f"The folder {path} holds no result files."])
    return sorted(files)


def _is_of(rows: ResultRows, variant: str | None) -> bool:
    return rows.system_was_found or variant in (rows.log.model, rows.log.task)


def _of_one_system(files: list[ResultRows], variant: str | None) -> list[ResultRows]:
    if variant is None:
        return files
    if named := [rows for rows in files if _is_of(rows, variant) and not rows.system_was_found]:
        return named + [rows for rows in files if rows.system_was_found]
    if not any(rows.system_was_found for rows in files):
        if offered := sorted({name for rows in files for name in (*rows.systems, rows.log.model) if name}):
            raise BadInput(
                [f'{files[0].table.name} has no results of "{variant}". --variant can be {listed(offered)}.']
            )
        files[0].table.notes.append(f"{files[0].table.name} names no variants, so all of it is read.")
    # A task with a single filter has nothing to choose. Another system's file is left out.
    return [rows for rows in files if rows.system_was_found or rows.log.task or not rows.systems]


def _keep_tasks_apart(files: list[ResultRows]) -> None:
    """An id that several tasks use gets its task in front. Tasks also serve as classes where there are none."""
    tasks_of = defaultdict(set)
    for rows in files:
        for case_id in rows.ids:
            tasks_of[case_id].add(rows.log.task)
    for rows in files if len({rows.log.task for rows in files}) > 1 else ():
        if task := rows.log.task:
            rows.ids = [f"{task}/{one}" if len(tasks_of[one] - {None}) > 1 else one for one in rows.ids]
            rows.labels.setdefault("class", [task] * len(rows.ids))


def _refuse_several_runs(files: list[ResultRows], from_folder: bool) -> None:
    holder: dict[str, ResultRows] = {}
    for rows in files:
        for earlier in {id(holder[one]): holder[one] for one in rows.ids if one in holder}.values():
            both = f"{earlier.table.name} and {rows.table.name} hold the same cases"
            if earlier.log.model and rows.log.model and earlier.log.model != rows.log.model:
                raise BadInput([f'{both} for "{earlier.log.model}" and "{rows.log.model}". Choose one with --variant.'])
            if from_folder and not retries_only_errors(earlier, rows):
                raise BadInput(
                    [f"{both}, so the folder holds more than one run. Name the files of the one that you mean."]
                )
        holder |= dict.fromkeys(rows.ids, rows)


def _label_by_case(files: list[ResultRows], name: str, ids: list[str]) -> list[Any]:
    if len(files) == 1 and len(files[0].ids) == len(ids):
        return files[0].labels[name]
    by_id: dict[str, Any] = {}
    problems = []
    for rows in files:
        for row, (case_id, value) in enumerate(zip(rows.ids, rows.labels.get(name, ()), strict=False)):
            if value is not None and by_id.setdefault(case_id, value).casefold() != value.casefold():
                what = name.removesuffix("_hash")
                problems.append(f'{rows.table.place(row)}: "{case_id}" has another {what} in an earlier row.')
    if problems:
        raise BadInput(problems, "Rows that share an id are trials of one case. `--map id=` goes by the inputs.")
    return list(map(by_id.get, ids))
