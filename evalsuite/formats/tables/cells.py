"""From a cell, as people type it, to a value. Each function raises ValueError with the cause."""

import ast
import math
import re
from collections.abc import Callable
from typing import Any
from unicodedata import normalize

from pydantic_core import from_json, to_json

from evalsuite.model.wording import quoted

YES = frozenset({"1", "true", "t", "yes", "y", "pass", "passed", "correct", "ok", "success", "✓", "✔", "✅"})
NO = frozenset({"0", "false", "f", "no", "n", "fail", "failed", "failure", "incorrect", "wrong", "✗", "✘", "❌"})
NOTHING = frozenset({"nan", "na", "n/a", "#n/a", "<na>", "null", "none", "-"})  # how exports spell a blank

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_PYTHON_ITEM = re.compile(r"""(?P<item>'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[}\]])(?P<gap>\s+(?=['"{\[]))?""")
_DECIMAL = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


def label(cell: Any) -> str:
    """An id, a class or another short name."""
    if isinstance(cell, str):
        text = normalize("NFC", cell.strip())
        if not text.isprintable() and _CONTROL.search(text):
            raise ValueError("it holds a line break or another control character")
        return text
    if isinstance(cell, bool) or not isinstance(cell, int | float):
        raise ValueError("it must be one piece of text or a number")
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def or_nothing(parse: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """The same parser, which also reads N/A and its like as a blank."""
    return lambda cell: None if isinstance(cell, str) and cell.strip().lower() in NOTHING else parse(cell)


optional_label = or_nothing(label)


def content(cell: Any) -> Any:
    """An input or an answer. JSON has no NaN, so inside one it becomes what would be stored."""
    return cell if isinstance(cell, str) else from_json(to_json(cell, inf_nan_mode="null"))


def number(cell: Any) -> float:
    """A finite number, with a point or a comma as its decimal mark."""
    if isinstance(cell, int | float) or _DECIMAL.fullmatch(str(cell).strip()):
        value = float(str(cell).replace(",", ".")) if not isinstance(cell, bool) else float(cell)
        if math.isfinite(value):
            return value
    raise ValueError(f"{quoted(cell)} is not a number")


def whole_number(cell: Any) -> int:
    """A number with no fraction."""
    value = number(cell)
    if not value.is_integer():
        raise ValueError(f"{quoted(cell)} is not a whole number")
    return int(value)


def boolean(cell: Any) -> bool:
    """Yes or no, in any usual spelling."""
    word = str(cell).strip().lower()
    if word in YES or word in NO:
        return word in YES
    if _DECIMAL.fullmatch(word) and number(word) in (0, 1):
        return number(word) == 1
    raise ValueError(f"{quoted(cell)} is neither yes nor no")


def json_value(cell: Any) -> Any:
    """The value that a cell spells in JSON."""
    if not isinstance(cell, str):
        return cell
    try:
        return from_json(cell)
    except ValueError as error:
        raise ValueError(f"it is not valid JSON: {error}") from None


def structured(cell: Any) -> Any:
    """The list or object that a cell spells in JSON or, as pandas writes them, in Python. Else the cell."""
    if not isinstance(cell, str) or cell.strip()[:1] + cell.strip()[-1:] not in ("[]", "{}"):
        return cell
    try:
        return from_json(cell)
    except ValueError:
        pass
    try:
        # NumPy leaves out the commas, and Python would silently join those items into one.
        value = ast.literal_eval(_PYTHON_ITEM.sub(_with_comma, cell.strip()))
        return content(value)  # with its sets and tuples as lists
    except (ValueError, SyntaxError, TypeError, RuntimeError, MemoryError):
        return cell


def _with_comma(match: re.Match[str]) -> str:
    return f"{match['item']}," if match["gap"] else match["item"]


def mapping(cell: Any) -> dict[str, Any] | None:
    """An object, or None if it is empty."""
    value = structured(cell)
    if not isinstance(value, dict):
        raise ValueError('it must be an object, such as {"plan": "team"}')
    return content(value) or None


def tags(cell: Any) -> list[str]:
    """Distinct tags, from a list or from text joined by commas or semicolons."""
    value = structured(cell)
    items = re.split("[,;]", value) if isinstance(value, str) else value if isinstance(value, list) else [value]
    return list(dict.fromkeys(filter(None, map(label, items))))
