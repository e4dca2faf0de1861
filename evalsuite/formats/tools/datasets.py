"""From a tool's tests to rows of cases, each of which keeps its test as `native`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import Table, column_key, is_blank
from evalsuite.formats.tools.labels import EXPORTED_KEYS
from evalsuite.formats.tools.values import is_empty
from evalsuite.model.case import Case


def as_native(tool: str, test: Mapping[str, Any], metadata_key: str, **more: Any) -> dict[str, Any]:
    """A test as it is stored. Our labels are left out, so that moving a case to another class changes no test."""
    metadata = cells.structured(test.get(metadata_key))
    if isinstance(metadata, dict):
        metadata = {key: value for key, value in metadata.items() if key not in EXPORTED_KEYS}
    kept = {key: value for key, value in {**test, metadata_key: metadata}.items() if not is_empty(value)}
    return {"tool": tool, "test": kept} | {key: value for key, value in more.items() if value}


def stored_native(case: Case, tool: str) -> dict[str, Any]:
    """The case's test for this tool, or an empty one if it came from elsewhere."""
    is_ours = isinstance(case.native, dict) and case.native.get("tool") == tool
    return dict(case.native) if is_ours and isinstance(case.native.get("test"), dict) else {"tool": tool, "test": {}}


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
    """A list of objects as a table, numbered from 1."""
    return Table.of_records(name, records, range(1, len(records) + 1), "item")


def quotes(chunks: Any, paths: Sequence[Any] = ()) -> list[dict[str, Any]] | None:
    """Context chunks as sources. There is one path for each, one for all, or none."""
    chunks = cells.structured(chunks)
    chunks = [chunk for chunk in (chunks if isinstance(chunks, list) else [chunks]) if isinstance(chunk, str)]
    paths = paths if len(paths) == len(chunks) else [paths[0] if len(paths) == 1 else None] * len(chunks)
    return [{"quote": chunk, "path": path} for chunk, path in zip(chunks, paths, strict=True) if chunk.strip()] or None
