"""Where in a case the user's question stands: in its input, which may be JSON, and in its native test."""

from typing import Any

from evalsuite.formats.adapters import TOOLS, adapter
from evalsuite.formats.tools.adapter import BAD_LAYOUT
from evalsuite.model.case import Case
from evalsuite.text.chat import parsed, shown_input, turns, user_text


def text_of(case: Case) -> str:
    """What the user asked: every user turn of a chat, else the input's question, else whatever text it holds."""
    return (user_text(case.input) if turns(parsed(case.input)) else shown_input(case.input)).strip()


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
