"""A platform's records, whichever way they were saved, and the values inside them."""

import re
from collections.abc import Callable, Iterable
from typing import Any

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import ABSENT, Table, is_blank
from evalsuite.formats.tools.log import Judgement
from evalsuite.formats.tools.values import is_empty
from evalsuite.text.chat import CHAT_KEYS, last_reply, parsed, plain_messages, split_reply, turns

Record = dict[str, Any]
# A function of the record, or paths such as "meta/session.id", joined by spaces. The first that has a value counts.
Place = str | Callable[[Record], Any]

_REPLY_KEYS = ("answer", "output", "response", "result", "content", "text", "message", "choices", "generations")


def key_of(column: str) -> str:
    """The key that a column gives a record. APIs write `traceId` and SDKs `trace_id`, and frames flatten with dots."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[ -]", "_", column.partition(".")[0].strip()).lower()


def records_of(table: Table) -> list[Record]:
    """The rows without their blanks, with the columns `a.x` and `a.y` as one object under `a`."""
    records: list[Record] = [{} for _ in range(len(table))]
    for column, values in table.columns.items():
        key, inner = key_of(column), column.partition(".")[2]
        for record, value in zip(records, values, strict=True):
            if inner:
                record.setdefault(key, {}).update({} if is_blank(value) else {inner: value})
            elif value is not ABSENT and not is_blank(value):
                record[key] = value
    return records


def getter(place: Place) -> Callable[[Record], Any]:
    """A function that gives the value at this place in a record, or None."""
    if not isinstance(place, str):
        return place
    paths = [path.split("/") for path in place.split()]

    def get(record: Record) -> Any:
        for path in paths:
            value: Any = record
            for step in path:
                value = cells.structured(value) if isinstance(value, str) else value
                value = value.get(step) if isinstance(value, dict) else None
            if value is not None and value != "":
                return value
        return None

    return get


def at(record: Record, place: str) -> Any:
    """The list or object at this place, even where a CSV cell spells it. Else the value as it is."""
    return cells.structured(getter(place)(record))


def scaled(place: str, factor: float) -> Place:
    """The number at this place in another unit."""
    get = getter(place)
    return lambda record: None if (value := amount(get(record))) is None else value * factor


def amount(value: Any) -> float | None:
    """A latency, a cost or a count of tokens, which may be missing."""
    found: float | None = None if value is None else cells.or_nothing(cells.number)(value)
    return found


def asked_in(value: Any) -> Any:
    """A traced call's input, without the wrapping that tracing put around it."""
    value = cells.structured(value)
    if isinstance(value, dict) and value.keys() == {"args", "kwargs"} and not (value["args"] and value["kwargs"]):
        value = value["kwargs"] or value["args"]
    if isinstance(value, dict) and len(value) == 1:
        ((key, inner),) = value.items()
        value = inner if isinstance(inner, str) or key in CHAT_KEYS else value
    value = plain_messages(value)
    if isinstance(value, list) and len(value) == 1 and not turns(value):
        return asked_in(value[0])
    value = split_reply(value)[0]
    if (chat := turns(value)) and len(chat) == 1 and chat[0].role == "user":
        return chat[0].text or value
    return None if is_empty(value) else value


def reply_in(value: Any) -> Any:
    """The bot's words in a traced call's output, or the output itself where they cannot be told."""
    value = parsed(value)
    if isinstance(value, str):
        return None if is_empty(value) else value
    for chat in map(plain_messages, (value, [value])):
        if turns(chat):
            return last_reply(chat) or value
    if isinstance(value, list) and len(value) == 1:
        return reply_in(value[0])
    if isinstance(value, dict) and (keys := [key for key in _REPLY_KEYS if value.get(key)]):
        return reply_in(value[keys[0]])
    return None if is_empty(value) else value


def judgements(scores: Iterable[tuple[str, Any, Any]]) -> dict[str, Judgement]:
    """From each score's name, value and reason. Two values under one name that differ leave it unjudged."""
    found: dict[str, Judgement] = {}
    for name, value, reason in scores:
        one = _judgement(value, reason)
        found[name] = one if found.get(name, one)[:2] == one[:2] else Judgement()
    return found


def _judgement(value: Any, reason: Any) -> Judgement:
    if isinstance(value, Judgement):
        return value
    if is_blank(value):
        return Judgement(reason=reason)
    if isinstance(value, bool) or str(value).strip().lower() in (cells.YES | cells.NO) - {"0", "1"}:
        return Judgement(cells.boolean(value), float(cells.boolean(value)), reason=reason)
    return Judgement(score=value, reason=reason)
