"""Dates in their usual spellings. A column settles whether the day or the month comes first."""

import re
from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from typing import Any, Literal

from evalsuite.model.wording import quoted

DateOrder = Literal["day-first", "month-first"]

# With dashes, a two-digit year could stand at either end.
_NUMERIC = re.compile(r"(\d\d?)(?:[/.] ?(\d\d?)[/.] ?(\d{4}|\d\d)|[- ](\d\d?)[- ](\d{4}))(?:[ T,].*)?")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)[日.]?(?:[ T,_].*)?|(\d{4})(\d\d)(\d\d)(?:T.*)?")
_YEARS = range(1900, 2200)
_RECENT_YEARS = 8  # a two-digit year older than this is likelier a day, as in 26/03/15
SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_TWO_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 3))


def _parts(match: re.Match[str]) -> list[int]:
    return [int(group) for group in match.groups() if group]


def settled_order(cells: Iterable[Any]) -> DateOrder | None:
    """Whether the day or the month comes first, if the column's dates show it."""
    orders: set[DateOrder] = set()
    for text in {cell.strip() for cell in cells if isinstance(cell, str)}:
        if match := _NUMERIC.fullmatch(text):
            first, second, _ = _parts(match)
            if first > 12 >= second:
                orders.add("day-first")
            elif second > 12 >= first:
                orders.add("month-first")
    return orders.pop() if len(orders) == 1 else None


def read_date(cell: Any, order: DateOrder | None = None) -> date:
    """The date that a cell spells. Raises ValueError if it could be read two ways."""
    text = str(cell).strip()
    if match := _NUMERIC.fullmatch(text):
        first, second, year = _parts(match)
        if order is None and first != second and max(first, second) <= 12:
            raise ValueError(
                f"{quoted(text)} could have the day or the month first. "
                "Write it as YYYY-MM-DD, or import with --dates day-first or --dates month-first"
            )
        if year < 100 and not 0 <= date.today().year % 100 + 1 - year <= _RECENT_YEARS:
            raise ValueError(f"{quoted(text)} could have the year first or last. Write it as YYYY-MM-DD")
        day_first = order == "day-first" if order else first > 12
        day, month = (first, second) if day_first else (second, first)
        text = f"{year + 2000 * (year < 100)}-{month}-{day}"
    try:
        day_read = _unambiguous(text)
        if day_read.year not in _YEARS:
            raise ValueError(text)
        return day_read
    except (ValueError, OverflowError):
        raise ValueError(f"{quoted(cell)} is not a date. Write it as YYYY-MM-DD") from None


def _unambiguous(text: str) -> date:
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day = _parts(match)
        return date(year, month, day)
    if re.fullmatch(r"[3-6]\d{4}([.,]\d+)?", text):
        return SPREADSHEET_DAY_ZERO + timedelta(int(text[:5]))
    if re.fullmatch(r"\d{10}(\d{3}|\.\d+)?", text):  # Unix seconds or milliseconds
        return datetime.fromtimestamp(int(text[:10]), UTC).date()
    if not re.search("[A-Za-z]{3}", text):
        raise ValueError(text)
    from dateutil.parser import parse

    # dateutil fills in whatever the text leaves out, which two different defaults expose.
    one, other = (parse(text, default=default, ignoretz=True).date() for default in _TWO_DEFAULTS)
    if one != other:
        raise ValueError(text)
    return one
