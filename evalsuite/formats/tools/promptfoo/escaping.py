"""Text that promptfoo must take literally. It runs templates, and loads files and packages, in a test's values."""

import re
from typing import Any

_LIVE = re.compile(r"\{(?=[{%#])|#(?=\})|^(?=file://|package:)")
# Inside an object it runs no template, so it would undo no escape. It may still load a file or fill in `env`.
_LIVE_IN_AN_OBJECT = re.compile(r"^file://|\{\{.*\benv\b", re.DOTALL)
_ESCAPED = re.compile(r"\{\{ '([{#]?)' \}\}")


def escaped(value: Any, in_an_object: bool = False) -> Any:
    """With whatever promptfoo would run or load written so that it does not."""
    if isinstance(value, list):
        return [escaped(item, in_an_object) for item in value]
    if isinstance(value, dict):
        return {key: escaped(item, in_an_object=True) for key, item in value.items()}
    if not isinstance(value, str) or (in_an_object and not _LIVE_IN_AN_OBJECT.search(value)):
        return value
    return _LIVE.sub(r"{{ '\g<0>' }}", value)


def unescaped(value: Any) -> Any:
    """The text that `escaped` was given."""
    if isinstance(value, list):
        return list(map(unescaped, value))
    if isinstance(value, dict):
        return {key: unescaped(item) for key, item in value.items()}
    return _ESCAPED.sub(r"\1", value) if isinstance(value, str) else value
