"""Stand-ins for personal data: of the same form, the same everywhere, and nobody's. Stored suites depend on them."""

import re
from collections.abc import Callable, Container
from hashlib import pbkdf2_hmac
from typing import Any

from evalsuite.model.ids import public_id
from evalsuite.text.personal_data import MASKED_DOMAIN, MASKED_KEY, MASKED_NUMBER, Kind, digits_of, find

Chosen = Callable[[Kind, str], bool]  # whether to mask this one

_ROUNDS = 200  # each makes guessing dearer, and an import slower
_FEWEST_DIGITS, _FEWEST_IN_A_NAME = 7, 12  # that tell one number from another


def _all(kind: Kind, value: str) -> bool:
    return True


def _hashed(value: str) -> bytes:
    return pbkdf2_hmac("sha256", value.encode(errors="replace"), b"evalsuite stand-in", _ROUNDS)


def _stand_in(kind: Kind, value: str, is_name: bool) -> str:
    if kind == "email address":
        return f"user-{_hashed(value).hex()[:12]}@{MASKED_DOMAIN}"
    if kind == "secret key":
        return MASKED_KEY + _hashed(value).hex()[: max(12, len(value) - len(MASKED_KEY))]
    own = digits_of(value)
    hashed = str(int.from_bytes(_hashed(own)))[::-1]
    length = max(len(own), len(MASKED_NUMBER) + (_FEWEST_IN_A_NAME if is_name else _FEWEST_DIGITS))
    digits = iter((MASKED_NUMBER + hashed)[:length])
    return re.sub(r"\d", lambda _: next(digits), value) + "".join(digits)


def masked(value: Any, chosen: Chosen = _all, *, is_name: bool = False, key: str = "") -> Any:
    """Text or JSON with stand-ins. In a name, such as an id or a cluster, they are long enough never to coincide."""
    if isinstance(value, str):
        for kind, start, end in reversed(find(value, key)):
            if chosen(kind, value[start:end]):
                value = value[:start] + _stand_in(kind, value[start:end], is_name) + value[end:]
        return value
    if isinstance(value, dict):
        return {
            masked(name, chosen, is_name=True): masked(item, chosen, is_name=is_name, key=str(name))
            for name, item in value.items()
        }
    if isinstance(value, list | tuple):
        items = [masked(item, chosen, is_name=is_name, key=key) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    # A workbook or a data frame holds a card or phone number as a number.
    if isinstance(value, int) or (isinstance(value, float) and value.is_integer()):
        text = masked(str(int(value)), chosen, key=key)
        return value if text == str(int(value)) else text
    return value


def known_id(case_id: str, known: Container[str]) -> str:
    """The id as it is stored, if it was masked or hashed on its way in."""
    if case_id in known:
        return case_id
    if (hashed := public_id(case_id)) in known:
        return hashed
    stand_in: str = masked(case_id, is_name=True)
    return stand_in if stand_in in known else case_id
