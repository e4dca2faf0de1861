"""CSV and TSV, in and out."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from evalsuite.formats.tables.grid import IsField, find_header, table_of
from evalsuite.formats.tables.table import Table
from evalsuite.model.errors import BadInput

DELIMITERS = ",;\t|"
SAMPLE = 100_000  # characters in which to look for the header

# A spreadsheet runs a cell that starts like this. One more apostrophe makes it text; reading takes one off.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?(e[-+]?\d+)?")


def read_delimited(text: str, name: str, is_field: IsField) -> Table:
    """The table in CSV or TSV text."""
    table = table_of(read_rows(text, name, is_field), name, is_field)
    if "'" in text:
        table.columns = {title: list(map(_unguarded, cells)) for title, cells in table.columns.items()}
    return table


def read_rows(text: str, name: str, is_field: IsField) -> list[tuple[str, ...]]:
    """The text's rows of cells, split at the delimiter that gives the best header."""
    delimiter = max(DELIMITERS, key=lambda one: find_header(_records(text[:SAMPLE], one), is_field))
    rows: list[tuple[str, ...]] = []
    try:
        rows.extend(_records(text, delimiter, strict=True))
        closed = True
    except csv.Error:
        closed = False
    if delimiter == "\t" and '"' in text:
        # Many programs write TSV with no quoting. If every line is a whole row, a stray mark must not join rows.
        lines = list(_records(text, delimiter, quoting=csv.QUOTE_NONE))
        if len(set(map(len, filter(None, lines)))) == 1 and (not closed or len(rows) < len(lines)):
            return lines
    if not closed:
        cause = "a quotation mark opens a cell and does not close it at the cell's end"
        raise BadInput([f'{name}, row {len(rows) + 1}: {cause}. Inside a quoted cell, write " as "".'])
    return rows


def _records(text: str, delimiter: str, **options: Any) -> Iterator[tuple[str, ...]]:
    csv.field_size_limit(2**31 - 1)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, **options)
    return map(tuple, reader)  # the garbage collector would go through a million lists again and again


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """CSV in which no cell can run as a formula."""
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_guarded, header))
    writer.writerows(map(_guarded, row) for row in rows)
    return out.getvalue()
