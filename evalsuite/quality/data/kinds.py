"""What kind of thing a column holds, going by its name and its real values."""

import re
from collections.abc import Sequence
from typing import get_args

import numpy as np

from evalsuite.formats.tables.dataset import is_unnamed
from evalsuite.formats.tables.dates import DateOrder
from evalsuite.formats.tables.measures import decimal_mark, read_moments, read_numbers
from evalsuite.model.run import Array
from evalsuite.quality.data.messages import chat_in
from evalsuite.quality.results import Kind
from evalsuite.text.terms import tokens

SAMPLE = 400  # cells that are looked at
MOSTLY = 0.9
FEW = 20  # distinct values that are a category, whatever they are called
LABELS = ("class", "label", "category", "intent", "target")

_ID = re.compile(r"(^| )(id|uuid|guid|key|pk|index|idx|ref|reference|token|hash|sku|url)$|^id ")
_NUMBERED = re.compile(
    r"(order|invoice|account|customer|ticket|case|policy|serial|row|record|tracking) ?(number|no|nr)$"
)
_CODE = re.compile(r"(^| )(zip|zipcode|postcode|code)$")
_PERSONAL = re.compile(
    r"(^| )(e ?mail|(tele)?phone|mobile|ssn|iban|passport|card|ip|address|street|surname|username)( (number|no|\d))?$"
    r"|^name$|(first|last|full|given|family|middle|user|customer|client|patient|employee|contact|person) ?name$"
)
_TEXT = re.compile(r"(^| )(text|input|question|query|prompt|utterance|sentence|message|comment|review|title)s?$")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.\w+")
_NOT_A_QUANTITY = re.compile(r"0\d+|\d{16,}")


def _words(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))).lower()


def _sample(cells: Sequence[str]) -> list[str]:
    """Sorted first, so that the order of rows changes nothing."""
    return sorted(cells)[:: max(1, len(cells) // SAMPLE)]


def is_personal(name: str, cells: Sequence[str]) -> bool:
    """Whether its values name a person, and so are never printed."""
    if "@" in "".join(cells) and any(_EMAIL.fullmatch(cell) for cell in _sample(cells)):
        return True
    return bool(_PERSONAL.search(_words(name))) and len(set(cells)) > min(FEW // 2, len(cells) // 2)


def infer_kind(name: str, cells: Sequence[str]) -> Kind:
    """`cells` are the real values that are not missing."""
    if not cells:
        return "category"
    title, sample, distinct = _words(name), _sample(cells), set(cells)
    unique = len(distinct) >= MOSTLY * len(cells)
    if is_unnamed(name) and unique:
        return "id"
    if any(map(chat_in, sample)):
        return "text"
    length = np.mean([len(tokens(cell)) if " " in cell or not cell.isascii() else 1 for cell in sample])
    mark = decimal_mark(sample) or "."
    numbers = read_numbers(sample, mark)
    is_number = np.mean(~np.isnan(numbers)) >= MOSTLY
    is_fraction = is_number and bool(np.any(np.nan_to_num(numbers) % 1))
    is_small = is_number and bool(np.nanmedian(numbers) < 1e5)  # as minutes are, in a column called "mobile"
    if not (is_fraction or is_small) and length < 12 and is_personal(name, cells):
        return "id"
    is_date = not is_number and length < 10 and _are_dates(sample)
    if (_ID.search(title) or _NUMBERED.search(title)) and length < 3 and not (is_fraction or is_date):
        if unique or len(distinct) > max(FEW, len(cells) / 50):
            return "number" if title.endswith(" index") and is_number else "id"
        return "category"
    is_class = title in LABELS and len(distinct) <= (FEW if title == "target" else len(cells) / 5)
    if is_number and is_class and not is_fraction:
        return "category"
    if is_number:
        coded = _CODE.search(title) or np.mean([bool(_NOT_A_QUANTITY.fullmatch(cell)) for cell in sample]) > 0.02
        if is_fraction or not coded:
            return (
                "id"
                if len(distinct) == len(cells) and not is_fraction and _count_up(read_numbers(cells, mark))
                else "number"
            )
    elif is_date:
        return "date"
    varied = len(distinct) > min(5 * FEW, len(cells) / 2)
    if varied and length >= (1.5 if _TEXT.search(title) else 4):
        return "text"
    if len(distinct) > FEW and length >= 8:
        return "text"
    return "id" if unique and len(distinct) > FEW else "category"


def _are_dates(cells: Sequence[str]) -> bool:
    return bool(max(np.mean(~np.isnan(read_moments(cells, order))) for order in get_args(DateOrder)) >= MOSTLY)


def _count_up(numbers: Array) -> bool:
    """Whether whole numbers lie too close together to be all different by chance."""
    return bool(len(numbers) ** 2 > 30 * (np.nanmax(numbers) - np.nanmin(numbers) + 1))


def is_counter(values: Sequence[str]) -> bool:
    """Ids such as 17 or ORD-0017, which a generator hands out too, without having copied them."""
    if len({re.sub(r"\d+", "0", value) for value in values}) > FEW // 4:
        return False
    numbers = [int(digits[-1][-18:]) for value in values if (digits := re.findall(r"\d+", value))]
    return bool(numbers) and max(numbers) - min(numbers) < 1000 * len(numbers)
