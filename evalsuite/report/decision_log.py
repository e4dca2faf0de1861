"""What an opened decision shows, in words rather than as its file holds it."""

from collections.abc import Iterator
from typing import Any

from evalsuite.model.decisions import Changing, Decision, Retirement, SavedAudit, SavedQuality
from evalsuite.model.sharing import WITHHELD
from evalsuite.render.document import as_text
from evalsuite.report.words import label
from evalsuite.text.word_diff import Piece, word_diff

_SHOWN_ELSEWHERE = {"action", "at", "written", "by", "reason", "cause", "changes", "removed", "result", "classes"}
_HEADINGS = {
    "slice_size": "Real cases",
    "slice_share": "Share of all real cases",
    "stale_in_slice": "Stale real cases",
    "slice_then": "Real cases at retirement",
    "slice_now": "Real cases now",
}


def particulars(decision: Decision) -> dict[str, str]:
    """What a decision's file holds beyond its row in the log and its changes."""
    fields = decision.model_dump(mode="json", exclude=_SHOWN_ELSEWHERE, exclude_defaults=True, warnings=False)
    if isinstance(decision, Retirement):
        fields |= {"replaced_by": str(decision.replaced_by), "slice_share": str(decision.slice_share)}
    if isinstance(decision, SavedAudit):
        advised = (row for row in decision.classes if row.action != WITHHELD)
        fields["advice"] = [f"{row.class_}: {row.action.replace('_', ' ')}" for row in advised]
    if isinstance(decision, SavedQuality):
        gates = (decision.result.model_extra or {}).get("gates", ())
        fields["gates"] = [f"{gate.get('gate')}: {gate.get('status')}" for gate in gates]
    return {_HEADINGS.get(name, label(name)): _in_words(value) for name, value in fields.items() if value or value == 0}


def _in_words(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name.replace('_', ' ')}: {_in_words(held)}" for name, held in value.items())
    if isinstance(value, list):
        return ("\n" if any(isinstance(one, dict) for one in value) else ", ").join(map(_in_words, value))
    return as_text(value)


def changes(decision: Decision) -> Iterator[tuple[str, str, list[Piece]]]:
    """For each field that it changed: the case's id, the field, and the difference."""
    for change in decision.changes if isinstance(decision, Changing) else ():
        for field in change.before | change.after:
            before, after = (_field_text(field, side.get(field)) for side in (change.before, change.after))
            yield change.id, field, word_diff(before, after)


def _field_text(field: str, value: Any) -> str:
    """A stored source also holds hashes and an excerpt of its page, which would bury the change."""
    if field == "sources" and isinstance(value, list) and all(isinstance(source, dict) for source in value):
        return "; ".join(": ".join(str(one[key]) for key in ("path", "quote") if one.get(key)) for one in value)
    return as_text(value)
