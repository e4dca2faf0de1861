"""Values as tools log them: names, times, chats and blanks."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic_core import to_json

from evalsuite.formats.tables.table import is_blank
from evalsuite.model.clock import in_utc


def is_empty(value: Any) -> bool:
    """Whether it is blank, or a list or object with nothing in it."""
    return is_blank(value) or value in ([], {})


def joined(names: Iterable[str | None]) -> str | None:
    """The models or judges of a run, as one name."""
    return ", ".join(sorted(set(map(str, filter(None, names))))) or None


def time_of(text: Any) -> datetime | None:
    """An ISO timestamp in UTC, or None for anything else."""
    try:
        return in_utc(datetime.fromisoformat(text))
    except (TypeError, ValueError, OverflowError):
        return None


def conversation(messages: Any) -> Any:
    """Chat messages without the ids that tools make up anew for each run. A lone question is just its text."""
    if not isinstance(messages, list) or not all(isinstance(m, dict) and "role" in m for m in messages):
        return messages
    turns = [{"role": message["role"], "content": _text_of(message.get("content"))} for message in messages]
    return turns[0]["content"] if [turn["role"] for turn in turns] == ["user"] else turns


def _text_of(content: Any) -> Any:
    is_text = isinstance(content, list) and all(isinstance(p, dict) and p.get("type") == "text" for p in content)
    return "\n".join(part["text"] for part in content) if is_text else content


def as_text(value: Any) -> Any:
    """Text as it is, and any other value as JSON."""
    return value if value is None or isinstance(value, str) else to_json(value).decode()
