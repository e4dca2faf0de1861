"""Results of checking for expectations that were wrong from the start."""

import re
from typing import Any, ClassVar, Literal, get_args

from pydantic import Field

from evalsuite.model.base import ClassName, Model, Written
from evalsuite.model.doubts import GateResult
from evalsuite.model.ids import as_page, names_a_page, public_id
from evalsuite.model.sharing import WITHHELD, Shared, Shown, safe

FlawKind = Literal[
    "contradicts_decision",
    "contradicts_fact",
    "contradicts_real",
    "no_answer",
    "ungrounded",
    "dropped_condition",
    "leak",
    "duplicate",
    "unsupported",
]
FLAW_KINDS: tuple[FlawKind, ...] = get_args(FlawKind)


_SMALL_FIGURE = re.compile(r'"([$€£]?\d{1,3}(?:\.\d\d?)?%?(?: [a-zA-Z]{1,8})?)"')


def _evidence(flaw: Any, evidence: str) -> tuple[Shown, Any]:
    if flaw.kind in ("leak", "duplicate", "contradicts_decision", "no_answer"):
        return Shown.SENTENCE, evidence
    if flaw.private or flaw.kind not in ("contradicts_fact", "ungrounded", "dropped_condition"):
        return Shown.OWN, ""
    return Shown.SENTENCE, _SMALL_FIGURE.sub(r"\1", evidence)


def _against(flaw: Any, against: str) -> tuple[Shown, Any]:
    """A fact is the team's. A source may be a quote that was never found in the docs."""
    if flaw.kind == "contradicts_fact":
        return Shown.OWN, against
    if flaw.kind == "contradicts_decision":
        return Shown.OWN, "see `evalsuite log`"
    # Findings are grouped by this text, and those about different places must stay apart.
    place = flaw.place if names_a_page(flaw.place) else public_id(flaw.place or "")
    return Shown.OWN, f"see {place}" if place else WITHHELD


def _place(flaw: Any, place: str | None) -> tuple[Shown, Any]:
    return (Shown.NAME, place) if flaw.kind in ("contradicts_fact", "contradicts_decision") else as_page(flaw, place)


class Flaw(Model):
    id: str
    kind: FlawKind
    class_: ClassName
    origin: str
    input: Any
    expected: Any
    evidence: str = Field(description="What is wrong, in a sentence.")
    against: str = Field(description="The source, fact or other case's text that shows it.")
    place: str | None = Field(description="The page, the fact's name, or the id of the other case or the decision.")
    support: float | None = Field(None, description="For unsupported: how likely the model finds the answer supported.")
    private: bool = Field(exclude=True, description="Whether any of its text is a real user's.")
    state: str = Field(exclude=True, description="A hash of all that the finding rests on.")

    shared: ClassVar[Shared] = safe(id="id", own="origin") | {
        "evidence": _evidence,
        "against": _against,
        "place": _place,
    }


class Checked(GateResult):
    findings: list[Flaw]
    total: int
    without_sources: int = Field(description="Cases with an answer but no source text to set it against.")
    without_text: int = Field(description="Cases whose text the suite does not store.")
    not_english: int = Field(0, description="Answers whose sources could not be searched for conditions.")
    dismissed: int
    in_doubt: list[str] = Field(default_factory=list, description="The ids of the cases that the doubts are about.")
    unverified: list[Flaw] = Field(
        default_factory=list, exclude=True, description="Would be findings, unless a source that is unread holds them."
    )

    shared: ClassVar[Shared] = safe(id="in_doubt")

    @property
    def failed(self) -> bool:
        # Where few answers are wrong, most of a model's flags are false.
        return any(flaw.kind != "unsupported" for flaw in self.findings)


class Dismissed(Written):
    findings: list[Flaw]
