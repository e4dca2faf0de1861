"""From a table of results to one outcome a row."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from evalsuite.formats import cells
from evalsuite.formats.columns import Columns, require_column
from evalsuite.formats.reader import read_table
from evalsuite.formats.table import ABSENT, Table, column_key, is_blank
from evalsuite.model.case import digest, hashed_id, read_origin
from evalsuite.model.errors import BadInput
from evalsuite.model.run import LABELS, Array
from evalsuite.model.wording import listed, quoted

FAILED, PASSED, ERROR = 0, 1, 2

FIELDS = (
    *("id", "passed", "score", "trial", "error", "input", "class", "origin", "cluster", "fingerprint"),
    *("variant", "provider", "model", "metric", "scorer", "judge"),
)
_NOTHING = frozenset({"nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-"})
_NO_VERDICT = _NOTHING | {"error", "errored", "skip", "skipped", "timeout", "cancelled"}


@dataclass(frozen=True)
class Reading:
    """How to read a file of results."""

    format: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    metric: str | None = None
    threshold: float | None = None
    variant: str | None = None


@dataclass
class Rows:
    """One file's results."""

    table: Table
    ids: list[str]
    ids_are_hashes: bool
    outcomes: Array
    trials: list[Any] | None
    labels: dict[str, list[Any]]
    judge: str | None
    model: str | None


def read_results(path: Path, reading: Reading) -> Rows:
    finder = Columns(FIELDS, reading.mapping)
    metric_key = column_key(reading.metric or "") or None
    table = read_table(path, lambda name: finder.is_field(name) or column_key(name) == metric_key, reading.format)
    if not len(table):
        raise BadInput(table.problems or [f"{path} holds no results."])
    columns = finder.find(table)
    if not {"id", "input"} & columns.keys():
        raise BadInput(
            [
                f"{path} has neither ids nor inputs, and results are never paired by position. "
                f"It has {listed(table.columns, 20)}. Name a column with --map id=COLUMN."
            ]
        )
    identity = columns.get("id") or columns["input"]
    variants = [columns[name] for name in ("variant", "provider", "model") if name in columns]
    metrics = [columns[name] for name in ("metric", "scorer") if name in columns]
    if reading.variant and not variants:
        raise BadInput([f"{path} has no variant, provider or model column for --variant to choose from."])
    _choose(table, identity, variants, reading.variant, "--variant")
    _choose(table, identity, metrics, reading.metric, "--metric")

    def column(name: str, parse: Callable[[Any], Any] = cells.label) -> list[Any] | None:
        if name not in columns:
            return None
        values = table.parsed(columns[name], parse)
        return values if table.all_text else [None if value is ABSENT else value for value in values]

    found = {name: column(name) for name in ("class", "cluster", "fingerprint")}
    found |= {"origin": column("origin", read_origin), "input_hash": column("input", digest)}
    ids = column("id") or [hashed and hashed_id(hashed) for hashed in found["input_hash"] or ()]
    if None in ids:
        blanks = (row for row, cell in enumerate(table.columns[identity]) if is_blank(cell))
        table.problems += [f"{table.place(row, identity)}: it is empty." for row in blanks]
    outcomes = _outcomes(table, columns, reading, metric_is_column=not metrics)
    trials, judges, models = column("trial"), column("judge"), column("model")
    if table.problems:
        raise BadInput(table.problems)
    labels = {name: values for name in LABELS if (values := found[name]) and any(values)}
    return Rows(table, ids, "id" not in columns, outcomes, trials, labels, _named(judges), _named(models))


def _named(values: list[Any] | None) -> str | None:
    return ", ".join(sorted(set(filter(None, values or ())))) or None


def _choose(table: Table, identity: str, columns: list[str], choice: str | None, option: str) -> None:
    """Keep one system's or one scorer's rows. Pooled, they would pass for trials."""
    if not columns:
        return
    parts = zip(*(table.columns[column] for column in columns), strict=True)
    names = ["/".join(str(part) for part in row if not is_blank(part)) for row in parts]
    choices = listed(sorted(set(names) - {""}), 20)
    if choice is not None:
        rows = [row for row, name in enumerate(names) if name == choice]
        if not rows:
            raise BadInput([f'{table.name} has no rows of "{choice}". {option} can be {choices}.'])
        table.numbers = [table.numbers[row] for row in rows]
        table.columns = {title: [values[row] for row in rows] for title, values in table.columns.items()}
    elif len(set(names) - {""}) > 1:
        named = {(str(key), name) for key, name in zip(table.columns[identity], names, strict=True) if name}
        if len(named) > len({key for key, _ in named}):
            raise BadInput([f"{table.name} holds the same cases for each of {choices}. Choose one with {option}."])


def _outcomes(table: Table, columns: dict[str, str], reading: Reading, metric_is_column: bool) -> Array:
    order = ("passed", "score") if reading.threshold is None else ("score", "passed")
    if reading.metric and metric_is_column:
        column: str | None = require_column(table, reading.metric)
    else:
        column = next((columns[name] for name in order if name in columns), None)
    if column is None:
        raise BadInput(
            [
                f'{table.name} has no "passed" or "score" column. It has {listed(table.columns, 20)}. '
                "Choose one with --metric COLUMN."
            ]
        )
    verdicts = table.parsed(column, partial(_verdict, threshold=reading.threshold))
    as_outcome = {False: FAILED, True: PASSED, None: ERROR, ABSENT: ERROR}
    outcomes = np.fromiter(map(as_outcome.__getitem__, verdicts), np.int8, len(table))
    if "error" in columns:
        outcomes[[flag is True for flag in table.parsed(columns["error"], _is_error)]] = ERROR
    return outcomes


def _verdict(cell: Any, threshold: float | None) -> bool | None:
    if threshold is None and isinstance(cell, bool):
        return cell
    if str(cell).strip().lower() in _NO_VERDICT:
        return None
    if threshold is not None:
        return cells.number(cell) >= threshold
    try:
        return cells.boolean(cell)
    except ValueError:
        raise ValueError(f"{quoted(cell)} is neither a pass nor a fail. A score needs --threshold") from None


def _is_error(cell: Any) -> bool:
    return bool(cell) and str(cell).strip().lower() not in _NOTHING | {"0", "0.0", "false", "no"}
