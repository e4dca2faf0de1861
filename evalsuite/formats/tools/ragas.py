"""Ragas's results and test sets. Neither has ids, so cases go by their question."""

from contextlib import suppress
from typing import Any

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table, column_key, is_blank
from evalsuite.formats.tools.adapter import Adapter
from evalsuite.formats.tools.datasets import case_table, quotes, respelt
from evalsuite.formats.tools.labels import LABELS, labels_in
from evalsuite.formats.tools.log import Attempt, Judgement, ToolLog

_NOT_METRICS = {"user_input", "question", "response", "answer", "reference", "ground_truth", "cluster"}
# Ragas writes none of these, and a plain table's reader knows what they mean.
_OF_A_PLAIN_TABLE = {
    *("passed", "pass", "correct", "iscorrect", "score", "status", "success", "error"),
    *("trial", "epoch", "repeat", "variant", "system", "provider", "model"),
}
_CLASSES = ("synthesizer_name", "evolution_type")
_CONSUMED = ("user_input", "question", "reference", "ground_truth", "reference_contexts", "contexts", "metadata")


def _table(file: File) -> Table:
    if file.syntax in ("zip", "xml"):
        return Table(file.name, {}, [])
    return respelt(file.table, {*_NOT_METRICS, *_CONSUMED, *_CLASSES, *LABELS, "retrieved_contexts"})


def results(file: File) -> ToolLog | None:
    """The rows of a table of results."""
    table = _table(file)
    columns = table.columns.keys()
    is_ragas = {"user_input", "response"} <= columns or {"user_input", "retrieved_contexts"} <= columns
    is_ragas |= bool(_messages(next(iter(table.columns.get("user_input", ())), None)))
    if not (is_ragas or {"question", "answer", "contexts"} <= columns) or _OF_A_PLAIN_TABLE.intersection(
        map(column_key, columns)
    ):
        return None
    # pandas writes its row numbers as a first column with no name.
    names = [name for name in table.columns if name not in _NOT_METRICS and not name.startswith(("(column", "Unnamed"))]
    names = [name for name in names if not labels_in({name: "x"}) and all(map(_is_score, table.columns[name]))]
    if not names:
        return None
    return ToolLog("Ragas", [_attempt(row, names) for row in table.records()], notes=table.notes, page=table.page)


def _attempt(row: dict[str, Any], metrics: list[str]) -> Attempt:
    question, output = row.get("user_input") or row.get("question"), row.get("response") or row.get("answer")
    if messages := _messages(question):  # the bot's turns are among them, and differ from run to run
        question = [message["content"] for message in messages if message["type"] == "human"]
        output = next((message["content"] for message in reversed(messages) if message["type"] == "ai"), None)
    expected = row.get("reference") or row.get("ground_truth")
    return Attempt(
        None,
        question,
        {name: Judgement(score=row.get(name)) for name in metrics},
        metadata=row,
        detail=expected,
        raw=row,
        setting={key: value for key, value in row.items() if key not in (*metrics, "user_input")},
        output=output,
        expected=expected,
        context=row.get("retrieved_contexts") or row.get("contexts"),
    )


def _messages(cell: Any) -> list[dict[str, Any]]:
    """The turns of a multi-turn sample, or none if it is a single question."""
    turns = cells.structured(cell)
    is_chat = isinstance(turns, list) and all(
        isinstance(one, dict) and {"type", "content"} <= one.keys() for one in turns
    )
    return turns if is_chat and any(turn["type"] == "human" for turn in turns) else []


def _is_score(cell: Any) -> bool:
    with suppress(ValueError):
        return is_blank(cell) or str(cell).lower() == "nan" or cells.number(cell) is not None
    return False


def cases(file: File) -> Table | None:
    """The rows of a test set."""
    table = _table(file)
    columns = table.columns.keys()
    if not ({"user_input", "reference_contexts"} <= columns or {"question", "contexts", "ground_truth"} <= columns):
        return None
    rows = []
    for row in table.records():
        about = cells.structured(row.get("metadata"))
        paths = [one.get("source") or one.get("filename") for one in about] if isinstance(about, list) else []
        ours = {
            "input": row.get("user_input") or row.get("question"),
            "expected": row.get("reference") or row.get("ground_truth"),
            "sources": quotes(row.get("reference_contexts") or row.get("contexts"), paths),
            "class": labels_in(row).get("class") or next(filter(None, map(row.get, _CLASSES)), None),
        }
        rows.append({key: value for key, value in row.items() if key not in (*_CONSUMED, *_CLASSES)} | ours)
    return case_table(file.name, rows, table)


ADAPTER = Adapter(results, cases)
