"""From the rows of one or more result files to a run, with each case's trials counted."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from evalsuite.formats.results_in import ERROR, FAILED, PASSED, Reading, Rows, read_results
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.run import LABELS, Array, Run
from evalsuite.model.wording import counted

_LABEL_NAMES = {"input_hash": "input"}


def read_run(paths: Sequence[Path], reading: Reading) -> Run:
    """Shards add cases, repeats add trials, and a later result replaces an error with the same id and trial."""
    if len({path.resolve() for path in paths}) < len(paths):
        raise EvalsuiteError("The same file is given twice, which would count each result twice.")
    files = [read_results(path, reading) for path in paths]
    if len({rows.ids_are_hashes for rows in files}) > 1:
        raise EvalsuiteError("Some of these files have ids and some have none, so they cannot be one run.")
    row_ids = list(chain.from_iterable(rows.ids for rows in files))
    ids = list(dict.fromkeys(row_ids))
    outcomes = np.concatenate([rows.outcomes for rows in files])
    notes = [note for rows in files for note in rows.table.notes]
    if len(ids) == len(row_ids):
        case_of_row = np.arange(len(ids))
        standing = np.ones(len(ids), bool)
    else:
        position = dict(zip(ids, range(len(ids)), strict=True))
        case_of_row = np.fromiter(map(position.__getitem__, row_ids), np.intp, len(row_ids))
        standing = _standing_rows(files, notes)

    def count(outcome: int) -> Array:
        return np.bincount(case_of_row[standing & (outcomes == outcome)], minlength=len(ids))

    labels = [name for name in LABELS if any(name in rows.labels for rows in files)]
    return Run(
        name=str(paths[0]),
        ids=ids,
        passes=count(PASSED),
        failures=count(FAILED),
        errors=count(ERROR),
        labels={name: _label_by_case(files, name, ids) for name in labels},
        judge=files[0].judge,
        model=files[0].model,
        modified=datetime.fromtimestamp(min(path.stat().st_mtime for path in paths), UTC),
        ids_are_hashes=files[0].ids_are_hashes,
        notes=tuple(notes),
    )


def _standing_rows(files: list[Rows], notes: list[str]) -> Array:
    """Which rows count, once retries have replaced errors."""
    standing = np.ones(sum(len(rows.ids) for rows in files), bool)
    if len(files) == 1 and _trials_are_distinct(files[0]):
        return standing
    open_errors: dict[tuple[str, Any], list[int]] = defaultdict(list)
    judged_in: dict[tuple[str, Any], Rows] = {}
    problems, ignored, offset = [], 0, 0
    for rows in files:
        keys = zip(rows.ids, rows.trials or [None] * len(rows.ids), strict=True)
        for row, (key, outcome) in enumerate(zip(keys, rows.outcomes.tolist(), strict=True)):
            numbered = key[1] is not None
            if numbered and key in judged_in:
                if judged_in[key] is rows:
                    problems.append(f'{rows.table.place(row)}: trial {key[1]} of "{key[0]}" already has a result.')
                standing[offset + row] = False
                ignored += 1
                continue
            # Without trial numbers, a row of the same file is another trial, and no retry.
            if open_errors.get(key) and (numbered or open_errors[key][0] < offset):
                standing[open_errors[key].pop(0)] = False
            if outcome == ERROR:
                open_errors[key].append(offset + row)
            elif numbered:
                judged_in[key] = rows
        offset += len(rows.ids)
    if problems:
        raise BadInput(problems, "If the file holds several systems, name their column with --map variant=COLUMN.")
    if ignored:
        notes.append(f"Ignored {counted(ignored, 'later result')} for trials that were already judged.")
    return standing


def _trials_are_distinct(rows: Rows) -> bool:
    return rows.trials is None or len(set(zip(rows.ids, rows.trials, strict=True))) == len(rows.ids)


def _label_by_case(files: list[Rows], name: str, ids: list[str]) -> list[Any]:
    if len(files) == 1 and len(files[0].ids) == len(ids):
        return files[0].labels[name]
    by_id: dict[str, Any] = {}
    problems = []
    for rows in files:
        for row, (case_id, value) in enumerate(zip(rows.ids, rows.labels.get(name, ()), strict=False)):
            if value is not None and by_id.setdefault(case_id, value).casefold() != value.casefold():
                what = _LABEL_NAMES.get(name, name)
                problems.append(f'{rows.table.place(row)}: "{case_id}" has another {what} in an earlier row.')
    if problems:
        raise BadInput(problems, "Rows that share an id are trials of one case.")
    return list(map(by_id.get, ids))
