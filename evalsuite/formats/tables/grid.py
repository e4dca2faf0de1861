"""From rows of text cells, as CSV and spreadsheets have them, to a table."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from evalsuite.formats.tables.table import Table, column_key
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

IsField = Callable[[str], bool]
Rows = Sequence[Sequence[str]]

HEADER_SEARCH_ROWS = 20

_SUMMARY = re.compile("((grand )?totals?|sum|average|mean|overall):?", re.IGNORECASE)


class Header(NamedTuple):
    """The greater of two is the likelier header."""

    known_names: int
    height: int  # minus its row's position
    width: int


def find_header(rows: Iterable[Sequence[str]], is_field: IsField) -> Header:
    """The row with the most known column names. Rows above it must be narrower, as titles are."""
    candidates = [Header(0, -HEADER_SEARCH_ROWS, 0)]
    for position, row in enumerate(islice(rows, HEADER_SEARCH_ROWS)):
        width = sum(bool(cell.strip()) for cell in row)
        if width > candidates[-1].width:
            candidates.append(Header(sum(map(is_field, row)), -position, width))
    return max(candidates)


def table_of(rows: Rows, name: str, is_field: IsField) -> Table:
    """The table under the header row, without titles and empty rows."""
    found = find_header(rows, is_field)
    if not found.width:
        raise BadInput([f"{name} has no header in its first {HEADER_SEARCH_ROWS} rows."])
    header_at = -found.height
    header = [cell.strip() for cell in rows[header_at]]
    while not header[-1] and not any(any(row[len(header) - 1 : len(header)]) for row in rows):
        header.pop()
    table = Table(name, {}, [], all_text=True)
    if titles := sum(any(row) for row in rows[:header_at]):
        table.notes.append(f"{name}: skipped {counted(titles, 'row')} above the header in row {header_at + 1}.")
    body = _data_rows(table, rows, header_at, len(header))
    if len(body) > 1 and _SUMMARY.fullmatch(body[-1][0].strip()):
        summary = f'{name}, row {table.numbers[-1]}: "{body[-1][0]}" looks like a summary of the rows above.'
        raise BadInput([f"{summary} Delete it or, if it is a case, move it up."])
    for position, title in enumerate(_distinct(header, name, is_field)):
        cells = list(map(str.strip, map(itemgetter(position), body)))
        if header[position] or any(cells):
            table.columns[title] = cells
    return table


def _data_rows(table: Table, rows: Rows, header_at: int, width: int) -> Rows:
    header, body = rows[header_at], rows[header_at + 1 :]
    table.numbers = range(header_at + 2, len(rows) + 1)
    if set(map(len, body)) == {width} and all(map(str.strip, map(itemgetter(0), body))) and header not in body:
        return body
    kept, numbers = [], []
    for number, row in zip(table.numbers, body, strict=True):
        if row == header or not "".join(row).strip():  # joined files repeat their header
            continue
        if len(row) < width or "".join(row[width:]).strip():
            advice = " Put quotation marks around a cell that holds the delimiter." if len(row) > width else ""
            table.problems.append(
                f"{table.name}, row {number}: it has {counted(len(row), 'cell')}, and the header has {width}.{advice}"
            )
        else:
            kept.append(row)
            numbers.append(number)
    table.numbers = numbers
    return kept


def _distinct(header: list[str], name: str, is_field: IsField) -> list[str]:
    titles: list[str] = []
    for position, title in enumerate(header, 1):
        if is_field(title) and column_key(title) in map(column_key, titles):
            raise BadInput([f'{name}: the header names the column "{title}" twice. Rename or delete one.'])
        titles.append(title if title and title not in titles else f"{title} (column {position})".strip())
    return titles
