"""XLSX, in and out."""

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from evalsuite.formats.files import Archive
from evalsuite.formats.grid import IsField, find_header, table_of
from evalsuite.formats.table import Table
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.wording import listed

LONGEST_CELL = 32_767
MOST_CELLS = 50_000_000

_NEVER_CALCULATED = re.compile(rb'<c r="(\w+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v\s*/>|<v></v>|</c>)')
_ROW, _COLUMN = re.compile(rb'<row r="(\d{1,18})"'), re.compile(rb'<c r="([A-Z]{1,3})\d')


def read_workbook(content: bytes, name: str, is_field: IsField, sheet: str | None) -> Table:
    archive = Archive(content, name)
    for member in archive.members:  # reading each also holds the file to the expansion limit
        _check_part(archive.read(member), name)
    sheets = _sheets(content, name)
    known = {title: find_header(rows, is_field).known_names for title, rows in sheets.items() if any(map(any, rows))}
    if sheet is not None and sheet not in sheets:
        raise BadInput([f'{name} has no sheet "{sheet}". It has {listed(sheets)}.'])
    choices = [sheet] if sheet else [title for title in known if known[title]] or list(known)[:1]
    if len(choices) != 1:
        advice = f"has rows on the sheets {listed(choices)}. Choose one with --from xlsx:SHEET" if known else "is empty"
        raise BadInput([f"{name} {advice}."])
    rows = sheets[choices[0]]
    width = max(map(len, rows), default=0)
    _refuse_span(width, len(rows), name)
    return table_of([row + [""] * (width - len(row)) for row in rows], name, is_field)


def _check_part(xml: bytes, name: str) -> None:
    from openpyxl.utils import column_index_from_string

    if formula := _NEVER_CALCULATED.search(xml):
        cell = formula[1].decode()
        raise BadInput([f"{name}, cell {cell}: its formula has no value. Open the file and save it again."])
    # openpyxl fills in every cell up to the farthest one, so that is measured first.
    width = max((column_index_from_string(letters.decode()) for letters in set(_COLUMN.findall(xml))), default=1)
    _refuse_span(width, max(map(int, _ROW.findall(xml)), default=0), name)


def _refuse_span(width: int, height: int, name: str) -> None:
    if width * height > MOST_CELLS:
        raise BadInput([f"{name} spans more than the limit of {MOST_CELLS:,} cells."])


def _sheets(content: bytes, name: str) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in visible:
                sheet.reset_dimensions()  # some writers state them wrongly, which would cut rows off
            return {sheet.title: [list(map(_text, row)) for row in sheet.iter_rows()] for sheet in visible}
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise BadInput([f"{name} cannot be read as a workbook: {error.__cause__ or error}."]) from None


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and set(cell.number_format) == {"0"}:  # 7, shown as 007
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r\n", "\n")


def write_workbook(header: Sequence[str], rows: Iterable[Sequence[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    rows = [header, *rows]
    if long := next((row for row in rows if any(len(text) > LONGEST_CELL for text in row)), None):
        raise EvalsuiteError(f'"{long[0]}" has more than {LONGEST_CELL:,} characters in a cell. Export it as CSV.')
    book, out = Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet("cases")

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, text)
        cell.data_type, cell.number_format = "s", "@"  # never a formula, not even after an edit
        return cell

    for row in rows:
        sheet.append([text_cell(text) if text else None for text in row])
    book.save(out)
    return out.getvalue()
