"""From a table to the case fields that each row states."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from evalsuite.formats.adapters import read_dataset
from evalsuite.formats.cases.chats import with_conversations
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.columns import BOT_ANSWER, Columns, require_column
from evalsuite.formats.tables.dates import DateOrder, read_date, settled_order
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.pages import refuse_missing_pages
from evalsuite.formats.tables.table import ABSENT, Table, column_key, is_blank
from evalsuite.model.case import FIELDS, TEXT_FIELDS, read_origin
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import listed

SOURCE_PARTS = ("path", "quote", "start_line", "end_line")
# CSV cannot tell text from JSON, so export puts whatever is not plain text in a column such as input_json.
JSON_COLUMNS = {f"{name}_json": name for name in TEXT_FIELDS}
DERIVED = ("fingerprint", "retired")  # export writes these beside the fields

# What an object that has neither "quote" nor "path" may call them.
_USUAL_KEYS = {
    "quote": ("text", "content", "pagecontent", "passage", "chunk", "snippet", "excerpt"),
    "path": ("source", "sourcedoc", "sourcefile", "sourcepath", "file", "filename", "filepath", "docuri"),
}
_PATH = re.compile(r"(?P<path>[^\s#:]+\.[A-Za-z][A-Za-z0-9]{1,7})(#[^\n]*|:\d+(-\d+)?)?")
_LINES = re.compile(r"(?P<path>.+?)(?::|#L)(?P<start>\d+)(?:-L?(?P<end>\d+))?")


def read_sources(cell: Any) -> list[dict[str, Any]]:
    """The sources that a cell lists."""
    value = cells.structured(cell)
    return [_source(item) for item in (value if isinstance(value, list) else [value]) if not is_blank(item)]


def _source(item: Any) -> dict[str, Any]:
    if isinstance(item, str):
        item = {"path": item} if _PATH.fullmatch(item.strip()) else {"quote": item}
    if not isinstance(item, dict):
        raise ValueError('a source is a quote, a path, or an object with "quote" or "path"')
    source = {key: value for key, value in item.items() if not is_blank(value)}
    if source.keys().isdisjoint(_USUAL_KEYS):
        spelt = {column_key(key): value for key, value in source.items() if isinstance(value, str)}
        source = {
            part: spelt[key] for part, keys in _USUAL_KEYS.items() for key in keys[::-1] if key in spelt
        } or source
    if isinstance(source.get("path"), str):
        source["path"] = source["path"].strip()
        if lines := _LINES.fullmatch(source["path"]):
            source |= {"path": lines["path"], "start_line": lines["start"], "end_line": lines["end"] or lines["start"]}
    return source


def _one_or_each(parse: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """For a part of a source, which --map may read from every item of a list."""
    return lambda cell: (
        [None if is_blank(one) else parse(one) for one in cell] if isinstance(cell, list) else parse(cell)
    )


PARSERS: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("id", "class"), cells.label),
    **dict.fromkeys(("cluster", "generator", "parent", "corpus_commit", "masked_from"), cells.optional_label),
    **dict.fromkeys(("input", "expected", "quote"), cells.content),
    **dict.fromkeys(("adjudicated", "targeted", "unlinked"), cells.boolean),
    **dict.fromkeys(("start_line", "end_line"), _one_or_each(cells.or_nothing(cells.whole_number))),
    **dict.fromkeys(("metadata", "hashes"), cells.mapping),
    **dict.fromkeys(JSON_COLUMNS, cells.json_value),
    "path": _one_or_each(cells.optional_label),
    "generation": cells.or_nothing(cells.whole_number),
    "origin": read_origin,
    "expected_from": cells.optional_label,
    "date": read_date,
    "native": cells.structured,
    "sources": read_sources,
    "tags": cells.tags,
}


@dataclass(frozen=True)
class Layout:
    """How to read a file of cases."""

    format: str | None = None
    mapping: Mapping[str, str] = field(default_factory=dict)
    keep: Sequence[str] = ()
    dates: DateOrder | None = None
    traffic: bool = False  # read the bot's own answer in place of the right one
    unadjudicated: bool = False  # the rows await a label, so a trace's or a chat's last reply is the answer to judge


@dataclass
class Sheet:
    """One file's rows. A field that a row leaves blank is None; one that it does not have is not there."""

    batch: str
    table: Table
    columns: dict[str, str]
    rows: list[dict[str, Any]]
    kept: list[dict[str, Any]]  # each row's --keep columns, if there are any
    unreadable: set[int]
    left_out: list[str]
    is_file: bool  # with a name that someone gave it
    is_export: bool


def read_sheets(paths: Sequence[Input], layout: Layout) -> list[Sheet]:
    """Read every file, and report all their problems together."""
    sheets, problems = [], []
    for path in paths:
        try:
            sheets.append(_read_sheet(path, layout))
        except BadInput as error:
            problems += error.problems
    if problems:
        raise BadInput(problems, "Nothing was imported.")
    refuse_missing_pages(sheet.table for sheet in sheets)
    return sheets


def _read_sheet(path: Input, layout: Layout) -> Sheet:
    finder = Columns((*FIELDS, *SOURCE_PARTS, *JSON_COLUMNS), layout.mapping, layout.traffic)
    file, of_a_tool = read_dataset(path, finder.is_field, layout.format)
    table: Table = file.table if of_a_tool is None else of_a_tool
    if not len(table):
        raise BadInput(table.problems or [f"{path} holds no cases."])
    table = with_conversations(table, finder, layout.mapping, layout.traffic or layout.unadjudicated)
    in_file = list(table.columns)
    columns = finder.find(table)
    if layout.unadjudicated and table.original and BOT_ANSWER in in_file and "expected" not in layout.mapping:
        columns.setdefault("expected", BOT_ANSWER)
    if not {"id", "input", "input_json"} & columns.keys():
        raise BadInput(
            [f"{path} has neither ids nor inputs. It has {listed(in_file, 20)}. Name one with --map input=COLUMN."]
        )
    values, unreadable = {}, set()
    for name, column in columns.items():
        parse = PARSERS[name]
        if name == "date":
            parse = partial(read_date, order=layout.dates or settled_order(table.columns[column]))
        known_problems = len(table.problems)
        values[name] = table.parsed(column, parse)
        if len(table.problems) > known_problems:
            pairs = enumerate(zip(table.columns[column], values[name], strict=True))
            unreadable |= {row for row, (cell, value) in pairs if value is ABSENT and cell is not ABSENT}
    rows = [
        {name: value for name, value in zip(values, row, strict=True) if value is not ABSENT}
        for row in zip(*values.values(), strict=True)
    ]
    if columns.keys() - set(FIELDS):
        rows = list(map(_folded, rows))
    keep = [require_column(table, name) for name in layout.keep]
    kept = [
        {name: cell for name, cell in zip(layout.keep, row, strict=True) if not is_blank(cell)}
        for row in zip(*(table.columns[name] for name in keep), strict=True)
    ]
    used = {*columns.values(), *keep, *layout.keep}
    used |= {name for name in in_file if table.columns[name] == table.columns.get("cluster")}  # a conversation's id
    if table.original:
        used.add("trace_url")  # a platform's link is in the metadata too
    left_out = [name for name in in_file if name not in used and column_key(name) not in DERIVED]
    is_file, is_export = isinstance(path, Path) and path.is_file(), "fingerprint" in in_file
    return Sheet(file.stem, table, columns, rows, kept, unreadable, left_out, is_file, is_export)


def _folded(row: dict[str, Any]) -> dict[str, Any]:
    """Fold the columns that are only part of a field into it."""
    for column, name in JSON_COLUMNS.items():
        if column in row:
            value = row.pop(column)
            row[name] = row.get(name) if value is None else value
    parts = {part: row.pop(part) for part in SOURCE_PARTS if part in row}
    if lists := {part: value for part, value in parts.items() if isinstance(value, list)}:
        each = (_source(parts | dict(zip(lists, item, strict=True))) for item in zip_longest(*lists.values()))
        row["sources"] = [*(row.get("sources") or []), *filter(None, each)]
    elif parts:
        source, sources = _source(parts), row.get("sources") or []
        if sources and not any(other.keys() & source.keys() for other in sources):
            row["sources"] = [other | source for other in sources]  # a path in one column, quotes in another
        else:
            row["sources"] = [*sources, source] if source else sources
    return row
