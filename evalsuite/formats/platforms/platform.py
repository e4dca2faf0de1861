"""The one reader and writer behind every platform's declarations."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic_core import to_json

from evalsuite.formats.platforms.records import (
    Record,
    amount,
    asked_in,
    getter,
    judgements,
    records_of,
    reply_in,
)
from evalsuite.formats.platforms.shapes import Items, Results, Shape, Traces
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.columns import BOT_ANSWER, Columns
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table, column_key, is_blank
from evalsuite.formats.tools.adapter import BAD_LAYOUT, Adapter, ExportedText
from evalsuite.formats.tools.datasets import case_table, listed_table
from evalsuite.formats.tools.labels import labelled, labels_in
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog
from evalsuite.formats.tools.values import is_empty, time_of
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

Read = TypeVar("Read")
Getters = Mapping[str, Callable[[Record], Any]]

_ADDED = ("class", "origin", "adjudicated")  # fields for which a team may add columns to an export
_AS_IS = "evalsuite_as_is"  # names the fields that only look as if export had wrapped them


@dataclass(frozen=True)
class Platform:
    """A platform's exports, and the dataset item that it takes."""

    name: str
    shapes: Sequence[Shape]  # the first that fits is read
    item: Callable[[Case, Any, Any, dict[str, Any]], Record] | None = None  # from its input, answer and labels
    answer_key: str | None = None  # where inputs and answers must be objects, the key for an answer that is none
    unwrap: Callable[[Record], list[Record] | None] | None = None  # the records in an object that is no plain list

    def adapter(self) -> Adapter:
        """What the platform can do, for the table of tools."""
        has_results = any(isinstance(shape, Results) for shape in self.shapes)
        return Adapter(self._results if has_results else None, self._cases, self._write if self.item else None)

    def _table(self, file: File) -> Table | None:
        if self.unwrap and file.records and self.unwrap(file.records[0]) is not None:
            return listed_table(file.name, [inner for outer in file.records for inner in self.unwrap(outer) or ()])
        if any(shape.fits(file.document) for shape in self.shapes):  # one record, whose own lists are no rows
            return listed_table(file.name, [file.document])
        try:
            return file.table
        except BadInput:  # another tool may know it
            return None

    def _read(self, file: File, *kinds: type[Shape]) -> tuple[Any, Table, list[Record]] | None:
        """The shape, the rows that count, and those rows as records."""
        if (table := self._table(file)) is None:
            return None
        shape = next((one for one in self.shapes if isinstance(one, kinds) and one.fits(table.columns)), None)
        if shape is None:
            return None
        if table.problems:
            raise BadInput(table.problems)
        records = records_of(table)
        if shape.prepare:
            shape.prepare(records)
        rules = {why: getter(place) for why, place in shape.left_out.items()}
        whys = [next((why for why, holds in rules.items() if holds(record)), None) for record in records]
        counts = Counter(filter(None, whys))
        notes = [f"{file.name}: left out {counted(n, f'{self.name} record')} {why}." for why, n in counts.items()]
        if records and all(whys):
            raise BadInput([*notes, "That leaves nothing to read."])
        table = replace(table, notes=[*table.notes, *notes])
        table.keep([row for row, why in enumerate(whys) if not why] if counts else None)
        return shape, table, [record for record, why in zip(records, whys, strict=True) if not why]

    def _each(self, table: Table, records: list[Record], read: Callable[[Record], Read]) -> list[Read]:
        found: list[Read] = []
        try:
            found.extend(map(read, records))
        except BAD_LAYOUT as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            raise BadInput(
                [f"{table.place(len(found))}: this is not laid out as {self.name} writes it: {cause}."]
            ) from None
        return found

    def _cases(self, file: File) -> Table | None:
        if not (found := self._read(file, Traces, Items)):
            return None
        shape, table, records = found
        get = _getters(shape)
        row_of = _trace_row if isinstance(shape, Traces) else self._item_row
        rows = self._each(table, records, lambda record: row_of(record, get))
        _add_own_columns(rows, table, _ADDED if isinstance(shape, Items) else (*_ADDED, "expected"))
        # A trace that recorded no input, such as a health check, can be no case.
        kept = [n for n, row in enumerate(rows) if row["input"] is not None]
        if len(kept) < len(rows):
            table.notes.append(f"{file.name}: left out {counted(len(rows) - len(kept), 'record')} with no input.")
            if not kept:
                raise BadInput(
                    [f"{file.name}: no record has an input. Export them from {self.name} with their inputs."]
                )
            table.keep(kept)
        return case_table(file.name, [rows[n] for n in kept], table)

    def _item_row(self, record: Record, get: Getters) -> Record:
        labels = labels_in(get["labels"](record))
        # A case that came from the suite keeps its own date, and not that of the upload.
        date = None if "fingerprint" in labels else get["date"](record)
        return {"id": get["id"](record), "date": date, **self._content(record, get), **labels}

    def _content(self, record: Record, get: Getters) -> Record:
        """The input and the expected answer, out of the objects that export put them in."""
        labels = cells.structured(get["labels"](record))
        as_is = labels.get(_AS_IS, "") if isinstance(labels, dict) else ""
        content = {}
        for name in ("input", "expected"):
            value = get[name](record)
            if name not in as_is:
                value = self._unwrapped(name, value)
            elif self.answer_key:  # an object, which a CSV cell spells as JSON
                value = cells.structured(value)
            content[name] = None if is_empty(value) else value
        return content

    def _wrapped(self, name: str, value: Any) -> Any:
        if self.answer_key is None or isinstance(value, dict):
            return value
        key = self.answer_key if name == "expected" else "messages" if isinstance(value, list) else "question"
        return {} if value is None else {key: value}

    def _unwrapped(self, name: str, value: Any) -> Any:
        value = cells.structured(value)
        inner = next(iter(value.values())) if isinstance(value, dict) and len(value) == 1 else value
        return inner if self._wrapped(name, inner) == value else value

    def _results(self, file: File) -> ToolLog | None:
        if not (found := self._read(file, Results)):
            return None
        shape, table, records = found
        get = _getters(shape)
        attempts = self._each(table, records, lambda record: self._attempt(record, get))
        experiments = [(str(get["experiment"](record) or ""),) for record in records]
        if len(set(experiments)) > 1:
            for attempt, experiment in zip(attempts, experiments, strict=True):
                attempt.system = experiment
        times = filter(None, (time_of(get["date"](record)) for record in records))
        return ToolLog(self.name, attempts, at=min(times, default=None), notes=table.notes, page=table.page)

    def _attempt(self, record: Record, get: Getters) -> Attempt:
        metrics, content = judgements(get["scores"](record)), self._content(record, get)
        if get["error"](record):  # scorers may have judged the missing answer
            metrics = dict.fromkeys(metrics, Judgement())
        if "passed" in record:  # a verdict that the team added
            metrics[OWN] = Judgement(record["passed"])
        name = get["id"](record)
        return Attempt(
            None if name is None else cells.label(name),
            content["input"],
            metrics,
            metadata=get["labels"](record),
            trial=get["trial"](record),
            raw=record,
            latency_ms=amount(get["latency_ms"](record)),
            tokens=amount(get["tokens"](record)),
            cost=amount(get["cost"](record)),
            output=reply_in(get["output"](record)),
            expected=content["expected"],
            trace=record.get("trace_url") or get["link"](record),
        )

    def _write(self, cases: Sequence[Case], assertion: str | None) -> ExportedText:
        assert self.item
        lines, unsettled = [], 0
        for case in cases:
            if case.input is None:
                raise ValueError(f'"{case.id}" has no input of its own')
            # Scorers would take the bot's own unreviewed words for the right answer.
            is_settled = case.origin == "generated" or case.adjudicated
            unsettled += not is_settled and case.expected is not None
            content = {"input": case.input, "expected": case.expected if is_settled else None}
            wrapped = {name: self._wrapped(name, value) for name, value in content.items()}
            as_is = [name for name, one in content.items() if one and self._unwrapped(name, wrapped[name]) != one]
            labels = labelled(case, {_AS_IS: " ".join(as_is)} if as_is else {})
            lines.append(to_json(self.item(case, wrapped["input"], wrapped["expected"], labels)).decode() + "\n")
        note = f"Left out the answers of {counted(unsettled, 'case')} that nobody has adjudicated."
        return ExportedText("".join(lines), [note] if unsettled else [])


def _getters(shape: Shape) -> Getters:
    return {name: getter(place) for name, place in vars(shape).items() if name not in ("marks", "left_out", "prepare")}


def _add_own_columns(rows: list[Record], table: Table, fields: tuple[str, ...]) -> None:
    finder = Columns(fields, {})
    for name in fields:
        column = finder.usual(table.columns, name)
        if column and column_key(column) != "answer":  # which may be the bot's
            for row, cell in zip(rows, table.columns[column], strict=True):
                # Braintrust has an `origin` of its own, which is an object.
                if not is_blank(cell) and not (name == "origin" and isinstance(cells.structured(cell), dict)):
                    row[name] = cell


def _trace_row(record: Record, get: Getters) -> Record:
    link = record.get("trace_url") or get["link"](record)
    return {
        "id": get["id"](record),
        "input": asked_in(get["input"](record)),
        BOT_ANSWER: reply_in(get["output"](record)),
        "date": get["date"](record),
        "cluster": get["session"](record),
        "tags": get["tags"](record) or None,
        "trace_url": link,  # for labellers' sheets
        "metadata": {"trace": link} if link else None,
    }
