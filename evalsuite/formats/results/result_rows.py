"""From one file of results to one outcome a row."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from evalsuite.formats.adapters import read_log
from evalsuite.formats.results.column_kinds import leaves
from evalsuite.formats.results.logs import SETTING, UNSURE, table_of_log
from evalsuite.formats.results.systems import System, chosen_rows
from evalsuite.formats.results.verdicts import FAILED, MAYBE_VERDICTS, outcomes_of, verdict_column
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.columns import Columns, require_column
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.table import ABSENT, Table, column_key, is_blank
from evalsuite.formats.tools.log import ToolLog
from evalsuite.formats.tools.values import joined
from evalsuite.model.case import digest, hashed_id, input_digest, read_origin
from evalsuite.model.errors import BadInput
from evalsuite.model.run import LABELS, Array
from evalsuite.model.settings import ReleaseSettings
from evalsuite.model.wording import counted, listed

_SYSTEMS, _METRICS = ("variant", "system", "provider", "model"), ("metric", "scorer")
FIELDS = (
    *("id", "passed", "score", "trial", "error", "input", "class", "origin", "cluster", "fingerprint", "judge"),
    *(*_SYSTEMS, *_METRICS, *MAYBE_VERDICTS),
)
# Rows that share an id are not compared by these fields: they are the outcome, or are checked as labels.
_ACCOUNTED_FOR = ("id", "passed", "score", "trial", "error", "input", *LABELS, *MAYBE_VERDICTS)


@dataclass(frozen=True)
class Reading:
    """How to read a file of results."""

    format: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    metric: str | None = None
    threshold: float | None = None
    variant: str | None = None
    repeat_share: float = ReleaseSettings().repeat_share


@dataclass
class ResultRows:
    """One file's results."""

    table: Table
    log: ToolLog  # what the file says of the run as a whole
    ids: list[str]
    outcomes: Array
    unsure: Array  # which verdicts may be none
    trials: list[Any] | None
    labels: dict[str, list[Any]]
    verdict: str = ""  # the column that it was judged by
    others: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # columns that may show rows to be no trials
    systems: Sequence[str] = ()  # those that the file offered
    system_was_found: bool = False


def read_results(path: Input, reading: Reading) -> ResultRows:
    finder, metric_key = Columns(FIELDS, reading.mapping), column_key(reading.metric or "") or None
    file, log = read_log(path, lambda n: finder.is_field(n) or column_key(n) == metric_key, reading.format)
    by_score = reading.threshold is not None
    table = table_of_log(log, file.name, reading.metric, by_score, bool(reading.mapping)) if log else file.table
    if not len(table):
        raise BadInput(table.problems or [f"{path} holds no results."])
    columns = _columns(finder, table, reading)
    identity = table.columns[columns.get("id") or columns["input"]]
    systems = [attempt.system for attempt in log.attempts] if log else []
    choice = chosen_rows(
        table.name, identity, _names(table, columns, _SYSTEMS) or systems, reading.variant, "--variant"
    )
    if log and (miscounted := sum(log.attempts[row].called_a_failure for row in choice.rows or range(len(table)))):
        table.notes.append(
            f"{file.name}: {log.tool} counts {counted(miscounted, 'error')} as failed. Here, errors count apart."
        )
    table.keep(choice.rows)
    if scorers := _names(table, columns, _METRICS):
        identity = table.columns[columns.get("id") or columns["input"]]
        metric = chosen_rows(table.name, identity, scorers, reading.metric, "--metric")
        if reading.metric and not metric.found:
            raise BadInput([f'{table.name} has no rows of "{reading.metric}". --metric can be {listed(metric.names)}.'])
        table.keep(metric.rows)
    verdict = _verdict_column(table, columns, reading, metric_is_column=not scorers)
    outcomes, unsure = outcomes_of(table, verdict, columns, reading.threshold)
    if log and verdict == table.verdicts:
        unsure |= np.array(table.columns[UNSURE], bool)
        if reading.mapping.get("error") == "":
            unsure &= outcomes != FAILED
    rows = _rows(table, columns, log or ToolLog("", []), outcomes, unsure)
    rows.verdict = verdict
    if reading.mapping.get("trial") != "":  # which says that they are trials, though nothing numbers them
        rows.others = {SETTING: table.columns[SETTING]} if log else _other_columns(table, columns, verdict)
    rows.systems, rows.system_was_found = choice.names, choice.found
    rows.log.model = rows.log.model or choice.only
    rows.log.positional &= "id" not in reading.mapping
    return rows


def _columns(finder: Columns, table: Table, reading: Reading) -> dict[str, str]:
    columns = finder.find(table)
    if not {"id", "input"} & columns.keys():
        cause = f"{table.name} has neither ids nor inputs, and results are never paired by position."
        raise BadInput([f"{cause} It has {listed(table.columns, 20)}. Name a column with --map id=COLUMN."])
    # Beside an id, "text" may be the answer and "prompt" the filled template. Both change while the case does not.
    if (
        "id" in columns
        and "input" not in reading.mapping
        and column_key(columns.get("input", "")) in ("text", "prompt")
    ):
        del columns["input"]
    return columns


def _other_columns(table: Table, columns: dict[str, str], verdict: str) -> dict[str, Sequence[Any]]:
    known = {verdict, *(columns[name] for name in _ACCOUNTED_FOR if name in columns)}
    others = {name: column for name, column in table.columns.items() if name not in known}
    # The object that holds the verdict may also name its metric, as in {"score": {"name": ..., "value": ...}}.
    holder = verdict.partition(".")[0]
    if holder != verdict and holder in table.columns:
        others |= dict(leaves(holder, table.columns[holder]))
    return others


def _names(table: Table, columns: dict[str, str], fields: Sequence[str]) -> list[System]:
    parts = zip(*(table.columns[columns[name]] for name in fields if name in columns), strict=True)
    return [tuple("" if is_blank(part) else str(part) for part in row) for row in parts]


def _rows(table: Table, columns: dict[str, str], log: ToolLog, outcomes: Array, unsure: Array) -> ResultRows:
    def column(name: str, parse: Callable[[Any], Any] = cells.optional_label) -> list[Any] | None:
        if name not in columns:
            return None
        values = table.parsed(columns[name], parse)
        return values if table.all_text else [None if value is ABSENT else value for value in values]

    found = {
        "class": column("class", cells.label),
        "fingerprint": column("fingerprint"),
        "origin": column("origin", _origin_in_metadata if log.tool else read_origin),
        "input_hash": column("input", str if log.tool and columns.get("input") == "input" else input_digest),
        # Hashed, since a cluster is often a user or a conversation, and runs are recorded.
        "cluster": column("cluster", lambda cell: digest(cells.optional_label(cell)) or None),
    }
    ids = _plain_ids(table, columns.get("id")) or column("id", cells.label)
    ids = ids or [hashed and hashed_id(hashed) for hashed in found["input_hash"] or ()]
    if not all(ids):
        identity = columns.get("id") or columns["input"]
        table.problems += [f"{table.place(row, identity)}: it is empty." for row, one in enumerate(ids) if not one]
    trials = column("trial")
    for name in ("judge", "model"):
        setattr(log, name, getattr(log, name) or joined(column(name) or ()))
    if table.problems:
        raise BadInput(table.problems)
    labels = {name: values for name in LABELS if (values := found[name]) and any(values)}
    return ResultRows(table, log, ids, outcomes, unsure, trials, labels)


def _plain_ids(table: Table, column: str | None) -> list[Any] | None:
    """The ids as they are, if none needs a closer look. Parsing a million one by one takes seconds."""
    if column is None or not table.all_text:
        return None
    joined = "".join(table.columns[column])
    return list(table.columns[column]) if joined.isascii() and joined.isprintable() else None


def _origin_in_metadata(cell: Any) -> str | None:
    """A tool's metadata may use the word for something else."""
    try:
        return read_origin(cell)
    except ValueError:
        return None


def _verdict_column(table: Table, columns: dict[str, str], reading: Reading, metric_is_column: bool) -> str:
    if table.verdicts and not {"passed", "score"} & reading.mapping.keys():
        return table.verdicts
    if reading.metric and metric_is_column:
        return require_column(table, reading.metric)
    return verdict_column(table, columns, reading.mapping, by_score=reading.threshold is not None)
