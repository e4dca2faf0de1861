"""Numbers and timestamps as people write them, a column at a time. What cannot be read becomes NaN."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Literal
from unicodedata import normalize

import numpy as np
import pandas as pd

from evalsuite.formats.tables.dates import SPREADSHEET_DAY_ZERO, DateOrder, read_date
from evalsuite.model.clock import in_utc
from evalsuite.model.run import Array

DecimalMark = Literal[".", ","]

DAY = 86_400
CLEAR_LEAD = 100  # numbers more for one decimal mark than for the other, after which no more are looked at

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|BRL|kr\.?|zł)"
_AMOUNT = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+−]?)\s*{_CURRENCY}?\s*(?P<inner>[-−]?)"
    rf"(?P<digits>[.,]?\d(?:[\d.,'’\s]*\d)?\.?)(?P<power>[eE][-+]?\d+)?\s*(?:%|{_CURRENCY})?(?(open)\))"
)
_GROUPED = {
    mark: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{other}'’\s]\d{{2,3}})*[{other}'’\s]\d{{3}})(?:[{mark}]\d*)?")
    for mark, other in (".,", ",.")
}
_LOOKS_LIKE_A_DATE = re.compile(r"\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d|(?=.*\d{2})(?=.*[A-Za-z]{3}).{6,40}$")
_TIME = re.compile(r"(?:^|[\sT,])(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*([ap]m)?", re.IGNORECASE)
_SERIAL = re.compile(r"[1-6]\d{4}([.,]\d+)?")  # as a spreadsheet counts days
_EPOCH = date(1970, 1, 1)


def decimal_mark(texts: Iterable[str]) -> DecimalMark | None:
    """The mark that most of these numbers need. 1,234 and 1.234 can be read with either."""
    lead = 0
    for text in texts:
        if ("," in text or "." in text) and (match := _AMOUNT.fullmatch(text)):
            lead += bool(_GROUPED["."].fullmatch(match["digits"])) - bool(_GROUPED[","].fullmatch(match["digits"]))
            if abs(lead) >= CLEAR_LEAD:
                break
    return "." if lead > 0 else "," if lead < 0 else None


def read_numbers(texts: Sequence[str], mark: DecimalMark) -> Array:
    """The numbers that the texts spell, with or without currency signs and grouping."""
    cells, numbers = np.array(texts, object), np.empty(len(texts))
    plain = pd.notna(pd.to_numeric(cells, errors="coerce")) & (mark == ".")
    numbers[plain] = cells[plain].astype(float)
    numbers[~plain] = [_amount(text, mark) for text in cells[~plain]]
    return np.where(np.abs(numbers) < 1e100, numbers, np.nan)  # larger ones cannot be squared


def _amount(text: str, mark: DecimalMark) -> float:
    match = _AMOUNT.fullmatch(normalize("NFKC", text))
    if not match or not _GROUPED[mark].fullmatch(match["digits"]):
        return np.nan
    number = float(re.sub(rf"[^\d{mark}]", "", match["digits"]).replace(",", ".") + (match["power"] or ""))
    return -number if match["open"] or match["inner"] or match["sign"] in ("-", "−") else number


def read_moments(texts: Sequence[str], order: DateOrder | None) -> Array:
    """Seconds since 1970, in UTC where a zone is given. A bare time is one of that first day."""
    return np.array([_moment(normalize("NFKC", text), order) for text in texts], float)


def _moment(text: str, order: DateOrder | None) -> float:
    if text[4:5] == "-":  # without dashes, any eight digits could pass
        with suppress(ValueError, OverflowError):
            return in_utc(datetime.fromisoformat(f"{text}-01" if len(text) == 7 else text)).timestamp()
    if _SERIAL.fullmatch(text):
        return round((float(text.replace(",", ".")) - (_EPOCH - SPREADSHEET_DAY_ZERO).days) * DAY)
    time, seconds = _TIME.search(text), 0
    if time:
        hour, minute, second = (int(part or 0) for part in time.groups()[:3])
        hour = hour % 12 + 12 * (time[4].lower() == "pm") if time[4] else hour
        seconds = 3600 * hour + 60 * minute + second
        if time[0] == text:
            return seconds
    if _LOOKS_LIKE_A_DATE.match(text):
        with suppress(ValueError):
            return (read_date(text, order) - _EPOCH).days * DAY + seconds
    return np.nan


def as_iso(seconds: Array, with_time: bool) -> list[str]:
    """Seconds since 1970 as ISO dates, with or without the time."""
    moments = np.nan_to_num(seconds).astype("int64").astype("datetime64[s]")
    return [text.replace("T", " ") for text in np.datetime_as_string(moments, "s" if with_time else "D").tolist()]
