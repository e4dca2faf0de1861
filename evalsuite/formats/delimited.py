"""CSV and TSV, in and out."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from operator import itemgetter

from evalsuite.formats.table import Table, column_key
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

DELIMITERS = ",;\t|"
HEADER_SEARCH_ROWS = 20

# A spreadsheet runs a cell that starts like this. One more apostrophe makes it text; reading takes one off.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
_SUMMARY = re.compile("((grand )?totals?|sum|average|mean|overall):?", re.IGNORECASE)
_NUMBER = re.compile(r"[-+]?\d+(\.\d+)?(e[-+]?\d+)?")


def read_delimited(text: str, name: str, is_field: Callable[[str], bool]) -> Table:
    csv.field_size_limit(2**31 - 1)
    delimiter, header_at = _find_header(text, is_field)
    rows: list[list[str]] = []
    try:
        rows.extend(_records(text, delimiter, strict=True))
    except csv.Error:
        cause = "a quotation mark opens a cell and does not close it at the cell's end"
        raise BadInput([f'{name}, row {len(rows) + 1}: {cause}. Inside a quoted cell, write " as "".']) from None
    header = [cell.strip() for cell in rows[header_at]]
    while len(header) > 1 and not header[-1] and not any(row[len(header) - 1 :][:1] > [""] for row in rows):
        header.pop()
    table = Table(name, {}, [], all_text=True)
    if titles := sum(any(row) for row in rows[:header_at]):
        table.notes.append(f"{name}: skipped {counted(titles, 'row')} above the header in row {header_at + 1}.")
    body = _data_rows(table, rows, header_at, len(header))
    if len(body) > 1 and _SUMMARY.fullmatch(body[-1][0].strip()):
        summary = f'{name}, row {table.numbers[-1]}: "{body[-1][0]}" looks like a summary of the rows above.'
        raise BadInput([f"{summary} Delete it or, if it is a case, move it up."])
    guarded = "'" in text
    for position, title in enumerate(_distinct(header, name, is_field)):
        cells = list(map(str.strip, map(itemgetter(position), body)))
        if header[position] or any(cells):
            table.columns[title] = list(map(_unguarded, cells)) if guarded else cells
    return table


def _records(text: str, delimiter: str, strict: bool) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _find_header(text: str, is_field: Callable[[str], bool]) -> tuple[str, int]:
    """The delimiter and row that give the most known column names. Rows above it must look like titles."""
    candidates = []
    for delimiter in DELIMITERS:
        widest_above = 0
        for position, row in enumerate(islice(_records(text[:100_000], delimiter, False), HEADER_SEARCH_ROWS)):
            width = sum(bool(cell.strip()) for cell in row)
            if width > widest_above:
                candidates.append((sum(map(is_field, row)), -position, width, delimiter))
                widest_above = width
    _, above, _, delimiter = max(candidates, key=itemgetter(0, 1, 2), default=(0, 0, 0, ","))
    return delimiter, -above


def _data_rows(table: Table, rows: list[list[str]], header_at: int, width: int) -> list[list[str]]:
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


def _distinct(header: list[str], name: str, is_field: Callable[[str], bool]) -> list[str]:
    titles: list[str] = []
    for position, title in enumerate(header, 1):
        if is_field(title) and column_key(title) in map(column_key, titles):
            raise BadInput([f'{name}: the header names the column "{title}" twice. Rename or delete one.'])
        titles.append(title if title and title not in titles else f"{title} (column {position})".strip())
    return titles


def _unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: str) -> str:
    return "'" + cell if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def write_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(map(_guarded, header))
    writer.writerows(map(_guarded, row) for row in rows)
    return out.getvalue()
