"""Where in a case the user's question stands: in its input, which may be JSON, and in its native test."""

from typing import Any

from evalsuite.formats.adapters import TOOLS, adapter
from evalsuite.formats.tables.table import column_key
from evalsuite.formats.tools.adapter import BAD_LAYOUT
from evalsuite.model.case import Case
from evalsuite.text.terms import flattened

_KEYS = ("input", "question", "query", "userinput", "message", "prompt", "text", "content", "messages")


def question_in(value: Any) -> str | None:
    """The text itself, a conversation's last user turn, or an object's question or only text."""
    if isinstance(value, str):
        return value if value.strip() else None
    place = _place(value)
    return None if place is None else question_in(value[place])


def text_of(case: Case) -> str:
    """Its question, else whatever text its input holds."""
    return (question_in(case.input) or flattened(case.input)).strip()


def with_question(value: Any, question: str) -> Any:
    if isinstance(value, str):
        return question
    copy, place = value.copy(), _place(value)
    copy[place] = with_question(value[place], question)
    return copy


def _place(value: Any) -> Any:
    if isinstance(value, list):
        asked = [n for n, turn in enumerate(value) if isinstance(turn, dict) and turn.get("role") in ("user", "human")]
        return asked[-1] if asked else None
    if not isinstance(value, dict):
        return None
    spelt, texts = {column_key(key): key for key in value}, [key for key in value if isinstance(value[key], str)]
    return next((spelt[key] for key in _KEYS if key in spelt), texts[0] if len(texts) == 1 else None)


def native_asking(variant: Case, before: str, after: str) -> Any:
    """Its parent's test with the new question in it. None where the harness would still ask the old one."""
    if before == variant.expected or before.startswith("file://"):
        return None
    native = _replaced(variant.native, before, after)
    name = native.get("tool") if isinstance(native, dict) else None
    if not isinstance(name, str) or name not in TOOLS:
        return native if native != variant.native else None
    try:  # an export puts the case's input into a known tool's test
        own = adapter(name).native_of
        return own(variant.model_copy(update={"native": native})) if own else native
    except BAD_LAYOUT:
        return None


def _replaced(value: Any, before: str, after: str) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(item, before, after) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, before, after) for item in value]
    return after if value == before else value
