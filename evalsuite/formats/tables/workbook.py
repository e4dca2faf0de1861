"""XLSX, in and out."""

import io
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from evalsuite.formats.tables.files import Archive
from evalsuite.formats.tables.grid import IsField, find_header, table_of
from evalsuite.formats.tables.table import Table
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.wording import listed, quoted

LONGEST_CELL = 32_767
MOST_CELLS = 50_000_000
WIDEST_COLUMN = 60

_FORMULA_WITHOUT_VALUE = re.compile(rb"<(?:/(?:\w+:)?f|(?:\w+:)?f\b[^<>]*/)>(?!\s*<(?:\w+:)?v>[^<])")
# How a program that cannot calculate asks the next one to. Excel drops the request when it saves.
_AWAITS_CALCULATION = re.compile(rb"""fullCalcOnLoad=["'](1|true)|calcCompleted=["'](0|false)""")
_EMPTY_RESULT = " "  # of a formula that was calculated. Cells are stripped later
_ROW, _COLUMN = re.compile(rb'<row r="(\d{1,18})"'), re.compile(rb'<c r="([A-Z]{1,3})\d')


def read_workbook(content: bytes, name: str, is_field: IsField, sheet: str | None) -> Table:
    """The table on the named sheet, or on the one that has known column names."""
    archive = Archive(content, name)
    lacks_values = awaits_calculation = has_formulas = False
    for member in archive.members:  # reading each also holds the file to the expansion limit
        xml = archive.read(member)
        _check_span(xml, name)
        if b"</f>" in xml or b":f>" in xml:
            has_formulas = True
            lacks_values |= bool(_FORMULA_WITHOUT_VALUE.search(xml))
        awaits_calculation |= member == "xl/workbook.xml" and bool(_AWAITS_CALCULATION.search(xml))
    sheets = _sheets(content, name)
    known = {title: find_header(rows, is_field).known_names for title, rows in sheets.items() if any(map(any, rows))}
    if sheet is not None and sheet not in sheets:
        raise BadInput([f'{name} has no sheet "{sheet}". It has {listed(sheets)}.'])
    choices = [sheet] if sheet else [title for title in known if known[title]] or list(known)[:1]
    if len(choices) != 1:
        advice = f"has rows on the sheets {listed(choices)}. Choose one with --from xlsx:SHEET" if known else "is empty"
        raise BadInput([f"{name} {advice}."])
    rows = sheets[choices[0]]
    if lacks_values or (has_formulas and awaits_calculation):
        _refuse_uncalculated(_sheets(content, name, formulas_of=choices[0])[choices[0]], rows, name, awaits_calculation)
    width = max(map(len, rows), default=0)
    _refuse_span(width, len(rows), name)
    return table_of([row + [""] * (width - len(row)) for row in rows], name, is_field)


def _refuse_uncalculated(formulas: list[list[str]], rows: list[list[str]], name: str, awaits_calculation: bool) -> None:
    """openpyxl saves a formula with no value. XlsxWriter saves 0, unless it is told the result."""
    from openpyxl.utils import get_column_letter

    columns: dict[int, dict[int, str]] = defaultdict(dict)
    for number, (marks, row) in enumerate(zip(formulas, rows, strict=True), 1):
        for position in (position for position, mark in enumerate(marks) if mark):
            columns[position][number] = row[position]
    for position, values in columns.items():
        are_placeholders = awaits_calculation and not any(value.strip(" 0") for value in values.values())
        if first := next((number for number, value in values.items() if are_placeholders or not value), None):
            raise BadInput(
                [
                    f"{name}, cell {get_column_letter(position + 1)}{first}: its formula has no value, since it was "
                    "never calculated. Open the file, recalculate it and save it, or write values in place of formulas."
                ]
            )


def _check_span(xml: bytes, name: str) -> None:
    from openpyxl.utils import column_index_from_string

    # openpyxl fills in every cell up to the farthest one, so that is measured first.
    width = max((column_index_from_string(letters.decode()) for letters in set(_COLUMN.findall(xml))), default=1)
    _refuse_span(width, max(map(int, _ROW.findall(xml)), default=0), name)


def _refuse_span(width: int, height: int, name: str) -> None:
    if width * height > MOST_CELLS:
        raise BadInput([f"{name} spans more than the limit of {MOST_CELLS:,} cells."])


def _sheets(content: bytes, name: str, formulas_of: str | None = None) -> dict[str, list[list[str]]]:
    """The text of each visible sheet or, with `formulas_of`, a mark for each cell of that one that has a formula."""
    from openpyxl import load_workbook

    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=formulas_of is None)
            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in visible:
                sheet.reset_dimensions()  # some writers state them wrongly, which would cut rows off
            if formulas_of is not None:
                marks = [
                    ["=" if cell.data_type == "f" else "" for cell in row] for row in book[formulas_of].iter_rows()
                ]
                return {formulas_of: marks}
            return {sheet.title: [list(map(_text, row)) for row in sheet.iter_rows()] for sheet in visible}
    except Exception as error:  # openpyxl has no error type of its own for a damaged file
        raise BadInput([f"{name} cannot be read as a workbook: {error.__cause__ or error}."]) from None


def _text(cell: Any) -> str:
    value = cell.value
    if value is None and cell.data_type == "str":
        return _EMPTY_RESULT
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and set(cell.number_format) == {"0"}:  # 7, shown as 007
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value).replace("_x000D_", "").replace("\r\n", "\n")


def write_workbook(
    header: Sequence[str], rows: Iterable[Sequence[str]], choices: Mapping[str, Sequence[str]] | None = None
) -> bytes:
    """With `choices`, even none, it is laid out to be filled in, and those columns offer them in a list."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment

    rows = [header, *rows]
    if long := next((row for row in rows if any(len(text) > LONGEST_CELL for text in row)), None):
        raise EvalsuiteError(f"{quoted(long[0])} has more than {LONGEST_CELL:,} characters in a cell. Use CSV.")
    book, out, is_form = Workbook(write_only=True), io.BytesIO(), choices is not None
    sheet, wrapped = book.create_sheet("cases"), Alignment(wrap_text=True, vertical="top")
    if choices is not None:
        _lay_out(book, rows, choices)

    def text_cell(text: str) -> Any:
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", text) or None)
        cell.data_type, cell.number_format = "s", "@"  # never a formula, not even after an edit
        if is_form and " " in text:
            cell.alignment = wrapped
        return cell

    for row in rows:
        sheet.append([text_cell(text) if text or is_form else None for text in row])
    book.save(out)
    return out.getvalue()


def _lay_out(book: Any, rows: Sequence[Sequence[str]], choices: Mapping[str, Sequence[str]]) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    sheet, lists = book.worksheets[0], book.create_sheet("choices")
    lists.sheet_state, sheet.freeze_panes = "hidden", "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(rows[0]))}{len(rows)}"
    written = 0
    for position, cells in enumerate(zip(*rows, strict=True), 1):
        letter, offered = get_column_letter(position), choices.get(cells[0], ())
        longest = max(len(text) for text in (cells[0], *offered, *(cell for cell in cells if " " in cell)))
        sheet.column_dimensions[letter].width = min(WIDEST_COLUMN, longest + 6)
        for choice in offered:
            cell = WriteOnlyCell(lists, choice)
            cell.data_type = "s"
            lists.append([cell])
        if offered:
            place = f"choices!$A${written + 1}:$A${written + len(offered)}"
            sheet.data_validations.append(DataValidation("list", place, sqref=f"{letter}2:{letter}{max(2, len(rows))}"))
            written += len(offered)
