"""A column of scores or verdicts as numbers, read a whole column at a time."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import inf, nan
from typing import Any

import numpy as np

from evalsuite.formats.results.column_kinds import is_bookkeeping
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import ABSENT, Table
from evalsuite.model.run import Array

ERROR_WORDS = frozenset({"error", "errored", "skip", "skipped", "timeout", "timed out", "cancelled", "canceled"})

_COMMON: dict[Any, Any] = {"": nan, None: nan, ABSENT: nan, "0": 0.0, "1": 1.0}  # looking up is quicker than parsing
_WORDS = (
    dict.fromkeys(cells.YES, 1.0)
    | dict.fromkeys(cells.NO, 0.0)
    | dict.fromkeys({"", *cells.NOTHING, *ERROR_WORDS}, nan)
)
_DECIMAL_COMMAS = re.compile(r"-?\d+(,\d+)?|")
_THOUSANDS_POINTS = re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d+)?")
_NO_THOUSANDS = re.compile(r"^-?0,|,(\d\d?|\d{4,})$")
_GLANCE = 1000  # rows in which to look for the file's decimal mark


def drop_thousands_points(table: Table) -> None:
    """In a file that writes 0,75, a latency or a count of 1.200 is 1200."""
    if not table.all_text or not any(_has_decimal_commas(column[:_GLANCE]) for column in table.columns.values()):
        return
    for name, column in table.columns.items():
        if is_bookkeeping(name) and all(_THOUSANDS_POINTS.fullmatch(cell) for cell in column if "." in cell):
            table.columns[name] = [cell.replace(".", "") for cell in column]


def _has_decimal_commas(texts: Sequence[str]) -> bool:
    are_numbers = (_DECIMAL_COMMAS.fullmatch(one) or _THOUSANDS_POINTS.fullmatch(one) for one in texts)
    return all(are_numbers) and any(map(_NO_THOUSANDS.search, texts))


def scores_in(column: Sequence[Any], name: str) -> Array:
    """1 for a pass, 0 for a fail, NaN where nothing was judged, and infinity for a cell that is none of these."""
    filled: Iterator[Any] = map(_COMMON.get, column, column)
    with suppress(ValueError, TypeError, OverflowError):
        return np.fromiter(map(float, filled), float, len(column))
    texts = words_in(column)
    by_text = {text: _plain(text) for text in set(texts)}
    unread = [text for text, value in by_text.items() if value == inf]
    formatted = list(filter(_may_be_a_number, unread))
    if formatted and len(unread) - len(formatted) <= len(by_text) / 2:  # a column of text is not worth the import
        by_text.update(zip(formatted, _formatted(formatted, name), strict=True))
    return np.fromiter(map(by_text.__getitem__, texts), float, len(texts))


def words_in(column: Sequence[Any]) -> Sequence[str]:
    """Each cell as text, and a missing one as empty text."""
    if set(map(type, column)) == {str}:
        return column
    return ["" if cell is None or cell is ABSENT else str(cell) for cell in column]


def is_unjudged(text: str) -> bool:
    """Whether it spells a blank or an error."""
    return bool(np.isnan(_WORDS.get(text.strip().lower(), 0)))


def _plain(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return _WORDS.get(text.strip().lower(), inf)


def _may_be_a_number(text: str) -> bool:
    return any(map(str.isdigit, text)) and sum(map(str.isalpha, text)) <= len("USD")


def _formatted(texts: list[str], name: str) -> list[float]:
    """Such as 0,75 or 1,200 or $0.02 or 85%."""
    from evalsuite.formats.tables.measures import decimal_mark, read_numbers

    # Where no other number settles it, 1,200 is a score with three decimals, but a latency or a count in thousands.
    has_decimal_commas = any("," in text for text in texts) and not is_bookkeeping(name)
    numbers = read_numbers(texts, decimal_mark(texts) or ("," if has_decimal_commas else "."))
    # Rounded, since 70.1 / 100 is not the number that 0.701 is.
    scaled = np.where([text.endswith("%") for text in texts], (numbers / 100).round(12), numbers)
    return list(np.where(np.isnan(scaled), inf, scaled))
