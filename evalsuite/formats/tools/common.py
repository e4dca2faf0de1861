"""What the tools' modules share: the shape of a log, and where our labels ride in a tool's metadata."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import to_json

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import ApiPage, Table, column_key, is_blank
from evalsuite.model.case import Case
from evalsuite.model.clock import in_utc
from evalsuite.model.doubts import Doubt

OWN = ""  # the name of a tool's own verdict among a result's metrics

# Each label's keys in a tool's metadata, the first of which export writes.
_LABEL_KEYS = {
    "id": ("evalsuite_id", "case_id", "id", "test_id"),
    "fingerprint": ("evalsuite_fingerprint",),
    "class": ("class", "category"),
    "origin": ("origin",),
    "cluster": ("cluster",),
    "adjudicated": ("adjudicated",),
}
LABELS = tuple(_LABEL_KEYS)
_EXPORTED = frozenset(keys[0] for keys in _LABEL_KEYS.values())


class Judgement(NamedTuple):
    """Neither a verdict nor a score means that it was not judged."""

    passed: Any = None
    score: Any = None
    unsure: bool = False  # a pass that may not have been earned, or a failure that may be an error


@dataclass(slots=True)
class Attempt:
    """One trial of one case, as a tool logged it."""

    name: str | None  # None where the tool has none, or only a position
    input: Any
    metrics: dict[str, Judgement]
    metadata: Any = None
    detail: Any = None  # tells apart cases that share a name or an input
    variant: tuple[str, ...] = ()
    trial: Any = None
    called_a_failure: bool = False  # an error that the tool's own summary counts as a failure
    raw: Mapping[str, Any] = field(default_factory=dict)  # for --map
    setting: Any = None  # an object, in which trials of one case do not differ

    def __post_init__(self) -> None:
        if isinstance(self.name, list | dict) or not all(isinstance(n, str) for n in (*self.metrics, *self.variant)):
            raise TypeError("a name in it is not text")


@dataclass
class ToolLog:
    tool: str
    attempts: list[Attempt]
    task: str | None = None
    at: datetime | None = None
    model: str | None = None
    judge: str | None = None
    job: str | None = None  # the same in a log and in its retry, which holds all its results again
    positional: bool = False  # some ids are positions, and there is no input to go by
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    page: ApiPage | None = None


class ExportedText(NamedTuple):
    content: str | bytes
    notes: Sequence[str] = ()


@lru_cache(maxsize=1000)
def _label_sources(keys: tuple[Any, ...]) -> list[tuple[str, Any]]:
    spelt = {column_key(str(key)): key for key in keys}
    wanted = ((label, column_key(name)) for label, names in _LABEL_KEYS.items() for name in reversed(names))
    return [(label, spelt[name]) for label, name in wanted if name in spelt]


def labels_in(metadata: Any) -> dict[str, Any]:
    metadata = cells.structured(metadata)
    if not isinstance(metadata, dict):
        return {}
    found = ((label, metadata[key]) for label, key in _label_sources(tuple(metadata)))
    return {label: value for label, value in found if not isinstance(value, list | dict) and not is_blank(value)}


def shared_origin(attempts: Sequence[Attempt]) -> dict[str, Any]:
    """Metadata for cases that never ran. Without the origin that all the others have, no score would miss them."""
    origins = {labels_in(attempt.metadata).get("origin") for attempt in attempts}
    return {"origin": origins.pop()} if len(origins) == 1 else {}


def labelled(case: Case, metadata: Any) -> dict[str, Any]:
    """A tool's metadata with the labels that its results should hand back."""
    ours = {
        "evalsuite_id": case.id,
        "evalsuite_fingerprint": case.fingerprint,
        "class": case.class_,
        "origin": case.origin,
        "adjudicated": case.adjudicated,
        "cluster": case.cluster,
    }
    theirs = metadata if isinstance(metadata, dict) else {}
    return theirs | {key: value for key, value in ours.items() if value is not None}


def native(tool: str, test: Mapping[str, Any], metadata_key: str, **more: Any) -> dict[str, Any]:
    """A test as it is stored. Our labels are left out, so that moving a case to another class changes no test."""
    metadata = cells.structured(test.get(metadata_key))
    if isinstance(metadata, dict):
        metadata = {key: value for key, value in metadata.items() if key not in _EXPORTED}
    kept = {key: value for key, value in {**test, metadata_key: metadata}.items() if not is_empty(value)}
    return {"tool": tool, "test": kept} | {key: value for key, value in more.items() if value}


def stored_native(case: Case, tool: str) -> dict[str, Any]:
    is_ours = isinstance(case.native, dict) and case.native.get("tool") == tool
    return dict(case.native) if is_ours and isinstance(case.native.get("test"), dict) else {"tool": tool, "test": {}}


def is_empty(value: Any) -> bool:
    return is_blank(value) or value in ([], {})


def lacks_an_answer(expected: Any) -> bool:
    """Whether any text would contain or match it. In a list of accepted answers, one blank is enough."""
    return is_empty(expected) or (isinstance(expected, list) and any(map(is_blank, expected)))


def respelt(table: Table, names: Iterable[str]) -> Table:
    """With a tool's columns under the tool's own names, however a spreadsheet's header spells them."""
    own = {column_key(name): name for name in names if name not in table.columns}
    return replace(
        table, columns={own.pop(column_key(title), title): column for title, column in table.columns.items()}
    )


def case_table(name: str, rows: Sequence[Mapping[str, Any]], original: Table) -> Table:
    """Rows of our own fields. `original` holds the tool's, for --map and --keep."""
    stated = [{key: value for key, value in row.items() if key != "fingerprint" and value is not None} for row in rows]
    table = Table.of_records(name, stated, original.numbers, original.unit)
    table.original, table.problems, table.notes = original, original.problems, original.notes
    table.page = original.page
    return table


def listed_table(name: str, records: Sequence[Any]) -> Table:
    return Table.of_records(name, records, range(1, len(records) + 1), "item")


def joined(names: Iterable[str | None]) -> str | None:
    """The models or judges of a run, as one name."""
    return ", ".join(sorted(set(map(str, filter(None, names))))) or None


def time_of(text: Any) -> datetime | None:
    try:
        return in_utc(datetime.fromisoformat(text))
    except (TypeError, ValueError, OverflowError):
        return None


def conversation(messages: Any) -> Any:
    """Chat messages without the ids that tools make up anew for each run. A lone question is just its text."""
    if not isinstance(messages, list) or not all(isinstance(m, dict) and "role" in m for m in messages):
        return messages
    turns = [{"role": message["role"], "content": _text_of(message.get("content"))} for message in messages]
    return turns[0]["content"] if [turn["role"] for turn in turns] == ["user"] else turns


def _text_of(content: Any) -> Any:
    is_text = isinstance(content, list) and all(isinstance(p, dict) and p.get("type") == "text" for p in content)
    return "\n".join(part["text"] for part in content) if is_text else content


def quotes(chunks: Any, paths: Sequence[Any] = ()) -> list[dict[str, Any]] | None:
    """Context chunks as sources. There is one path for each, one for all, or none."""
    chunks = cells.structured(chunks)
    chunks = [chunk for chunk in (chunks if isinstance(chunks, list) else [chunks]) if isinstance(chunk, str)]
    paths = paths if len(paths) == len(chunks) else [paths[0] if len(paths) == 1 else None] * len(chunks)
    return [{"quote": chunk, "path": path} for chunk, path in zip(chunks, paths, strict=True) if chunk.strip()] or None


def as_text(value: Any) -> Any:
    return value if value is None or isinstance(value, str) else to_json(value).decode()
