"""Whether rows that share an id are trials of one case. Other cases, metrics or systems would be averaged away."""

from collections.abc import Iterator, Sequence
from typing import Any

from evalsuite.formats.results.column_kinds import as_score, is_no_verdict, is_outcome, is_stated, leaves, names_a_run
from evalsuite.formats.results.result_rows import ResultRows
from evalsuite.model.errors import BadInput

_MOST_SETTINGS = 10  # a column of scores with more distinct values than this was measured, not set

Key = tuple[str, Any]  # an id and a trial


def refuse_false_trials(files: Sequence[ResultRows]) -> None:
    """Rows are trials where a trial column says so, or where they differ in nothing but their outcome."""
    tables = [rows for rows in files if not rows.log.tool]
    for together in (*([rows] for rows in files), *([tables] if len(tables) > 1 else [])):
        names = dict.fromkeys(name for rows in together for name in rows.others if not is_outcome(name))
        if not names:
            continue
        keys = [key for rows in together for key in zip(rows.ids, rows.trials or [None] * len(rows.ids), strict=True)]
        distinct = len(set(keys))
        if distinct == len(keys):
            continue
        for name, column in _settings(together, list(names)):
            varies = len(set(zip(keys, map(str, column), strict=True))) > distinct  # far quicker than finding where
            if varies and (pair := _differing_rows(keys, name, column)):
                raise _refusal(together, name, pair)


def _settings(files: Sequence[ResultRows], names: list[str]) -> Iterator[tuple[str, Sequence[Any]]]:
    judged_by = {rows.verdict for rows in files}
    for title in names:
        whole = [cell for rows in files for cell in rows.others.get(title) or [None] * len(rows.ids)]
        for name, column in leaves(title, whole):
            # A retry is another run of the harness, and its file may say so.
            is_of_the_file = len(files) > 1 and names_a_run(name)
            if not (is_of_the_file or name in judged_by or any(map(is_outcome, name.removeprefix(title).split(".")))):
                yield name, column


def _differing_rows(keys: list[Key], name: str, column: Sequence[Any]) -> tuple[int, int] | None:
    first: dict[Key, int] = {}
    repeated, differing = set(), {}
    for row, (key, cell) in enumerate(zip(keys, column, strict=True)):
        # A row that ended in an error leaves many cells blank.
        if is_stated(cell) and (earlier := first.setdefault(key, row)) != row:
            repeated.add(key)
            if key not in differing and str(cell) != str(column[earlier]):
                differing[key] = (earlier, row)
    if not differing or _is_another_metric(name, column, len(differing) / len(repeated)):
        return None
    return next(iter(differing.values()))


def _is_another_metric(name: str, column: Sequence[Any], share_differing: float) -> bool:
    """A setting, such as a temperature, has few values and differs in most cases. Scores and verdicts do not."""
    values = {str(cell) for cell in column if is_stated(cell)}
    are_scores = not is_no_verdict(name) and all(as_score(value) is not None for value in values)
    return are_scores and (len(values) > _MOST_SETTINGS or share_differing <= 0.5)


def _refusal(files: Sequence[ResultRows], name: str, pair: tuple[int, int]) -> BadInput:
    places = [(rows, row) for rows in files for row in range(len(rows.ids))]
    earlier, later = (rows.table.place(row) for rows, row in map(places.__getitem__, pair))
    advice = [
        "If they are different cases, give each its own id (--map id=COLUMN).",
        *([] if files[0].log.tool else [f"If it names a metric, choose one with --map metric={name} --metric NAME."]),
        f"If it names a system, choose one with --map variant={name} --variant NAME.",
        "If it only says what happened in a trial, number the trials in a column, or pass `--map trial=`.",
    ]
    cause = f'{later} has the id or input of {earlier}, but another "{name}", so they may not be trials of one case.'
    return BadInput([cause], " ".join(advice))
