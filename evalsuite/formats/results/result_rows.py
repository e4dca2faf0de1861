"""From one file of results to one outcome a row."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from evalsuite.formats.adapters import read_log
from evalsuite.formats.results.answers import PARTS, answer_columns
from evalsuite.formats.results.column_kinds import leaves
from evalsuite.formats.results.logs import ATTEMPT, SETTING, VALUE, LogTable, table_of_log
from evalsuite.formats.results.metrics import metric_columns, metric_rows, metrics_among
from evalsuite.formats.results.scores import drop_thousands_points
from evalsuite.formats.results.systems import System, chosen_rows
from evalsuite.formats.results.verdicts import (
    ERROR,
    MAYBE_VERDICTS,
    PASSED,
    marked_errors,
    outcomes_of,
    values_of,
    verdict_column,
)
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

AnswerParts = Callable[[Iterable[bool]], Mapping[str, Sequence[Any]]]  # is told which rows are wanted


@dataclass(frozen=True)
class Reading:
    """How to read a file of results."""

    format: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    metric: str | None = None
    threshold: float | None = None
    variant: str | None = None
    repeat_share: float = ReleaseSettings().repeat_share
    pass_words: Sequence[str] = ()  # where verdicts are words, those that pass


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
    primary: str = ""  # that metric's name
    metrics: dict[str, Array] = field(default_factory=dict)  # the primary one among them
    answer_parts: AnswerParts | None = None
    others: Mapping[str, Sequence[Any]] = field(default_factory=dict)  # columns that may show rows to be no trials
    systems: Sequence[str] = ()  # those that the file offered
    system_was_found: bool = False


def read_results(path: Input, reading: Reading) -> ResultRows:
    """The rows of one system in a file, each with its outcome by the primary metric."""
    # The parts of an answer are found by looser rules than the fields, so only a mapped one counts as a field.
    finder = Columns((*FIELDS, *(part for part in PARTS if part in reading.mapping)), reading.mapping)
    metric_key = column_key(reading.metric or "") or None
    file, log = read_log(path, lambda n: finder.is_field(n) or column_key(n) == metric_key, reading.format)
    by_score = reading.threshold is not None
    logged = table_of_log(log, file.name, reading.metric, by_score, bool(reading.mapping)) if log else None
    table = logged.table if logged else file.table
    if not len(table):
        raise BadInput(table.problems or [f"{path} holds no results."])
    drop_thousands_points(table)
    columns = _columns(finder, table, reading)
    systems = _names(table, columns, _SYSTEMS) or [attempt.system for attempt in (log.attempts if log else ())]
    choice = chosen_rows(table.name, _identity(table, columns), systems, reading.variant, "--variant")
    table.keep(choice.rows)
    if log and (miscounted := sum(attempt.called_a_failure for attempt in table.columns[ATTEMPT])):
        table.notes.append(
            f"{file.name}: {log.tool} counts {counted(miscounted, 'error')} as failed. Here, errors count apart."
        )
    if logged and not {"passed", "score"} & reading.mapping.keys():
        verdict, primary, metrics = VALUE, logged.primary, logged.metrics()
    else:
        verdict, primary, metrics = _of_table(table, columns, reading, logged)
    is_verdicts = verdict == columns.get("passed") and not (by_score or reading.metric)
    known_as = primary if verdict == VALUE else verdict
    metrics[primary] = values_of(table, verdict, known_as, reading.pass_words, may_be_scores=not is_verdicts)
    outcomes = outcomes_of(metrics[primary], reading.threshold)
    errors, unsure = marked_errors(table, columns, reading.mapping, verdict, outcomes)
    outcomes[errors] = ERROR
    for values in metrics.values():
        values[errors] = np.nan
    if logged and verdict == VALUE:
        unsure |= np.array([judgement.unsure for judgement in logged.judgements()]) & (outcomes != ERROR)
        if reading.mapping.get("error") == "":
            unsure &= outcomes == PASSED
    rows = _rows(table, columns, log or ToolLog("", []), outcomes, unsure)
    rows.verdict, rows.primary, rows.metrics = verdict, primary, metrics
    rows.answer_parts = _answer_parts(table, columns, reading, logged)
    if reading.mapping.get("trial") != "":  # which says that they are trials, though nothing numbers them
        rows.others = {SETTING: table.columns[SETTING]} if log else _other_columns(table, columns, verdict)
    rows.systems, rows.system_was_found = choice.names, choice.found
    rows.log.model = rows.log.model or choice.only
    rows.log.positional &= "id" not in reading.mapping
    return rows


def _of_table(
    table: Table, columns: dict[str, str], reading: Reading, logged: LogTable | None
) -> tuple[str, str, dict[str, Array]]:
    """The primary metric's column and name, and the other metrics. Only the primary metric's rows stay."""
    whole, scorers = replace(table), _names(table, columns, _METRICS)
    chosen = chosen_rows(table.name, _identity(table, columns), scorers, reading.metric, "--metric")
    if scorers and reading.metric and not chosen.found:
        raise BadInput([f'{table.name} has no rows of "{reading.metric}". --metric can be {listed(chosen.names)}.'])
    table.keep(chosen.rows)
    answers = answer_columns(table, columns, reading.mapping)
    if reading.metric and not scorers:
        verdict = require_column(table, reading.metric)
    else:
        verdict = verdict_column(table, columns, reading.mapping, by_score=reading.threshold is not None)
    fields = [title for name, title in columns.items() if name not in ("passed", "score", *MAYBE_VERDICTS)]
    taken = {verdict, *fields, *answers.values()}
    metrics = logged.metrics() if logged else metrics_among(metric_columns(table, taken), table.place, table.notes)
    if chosen.rows:
        metrics |= metric_rows(whole, columns, verdict, [chosen.name_of.get(one, "") for one in scorers], chosen.rows)
    only_scorer = chosen.names[0] if len(chosen.names) == 1 else None
    return verdict, chosen.only or only_scorer or verdict.removesuffix(" (as given)"), metrics


def _answer_parts(
    table: Table, columns: dict[str, str], reading: Reading, logged: LogTable | None
) -> AnswerParts | None:
    titles = answer_columns(table, columns, reading.mapping)
    parts = {part: table.columns[title] for part, title in titles.items() if not logged or part in reading.mapping}
    if logged:
        return lambda wanted: logged.answer_parts(wanted) | parts
    return (lambda _: parts) if parts else None


def _identity(table: Table, columns: dict[str, str]) -> Sequence[Any]:
    return table.columns[columns.get("id") or columns["input"]]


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
        identity = None if log.tool else columns.get("id") or columns["input"]  # a log's columns are not the file's
        cause = "it is empty" if identity else "it has neither an id nor an input"
        table.problems += [f"{table.place(row, identity)}: {cause}." for row, one in enumerate(ids) if not one]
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
