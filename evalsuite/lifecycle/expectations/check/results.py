"""Results of checking for expectations that were wrong from the start."""

from typing import Any, Literal, get_args

from pydantic import Field

from evalsuite.model.base import ClassName, Model, Written
from evalsuite.model.doubts import GateResult

FlawKind = Literal[
    "contradicts_decision",
    "contradicts_fact",
    "contradicts_real",
    "ungrounded",
    "dropped_condition",
    "leak",
    "duplicate",
]
FLAW_KINDS: tuple[FlawKind, ...] = get_args(FlawKind)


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
    private: bool = Field(exclude=True, description="Whether any of its text is a real user's.")
    state: str = Field(exclude=True, description="A hash of all that the finding rests on.")


class Checked(GateResult):
    findings: list[Flaw]
    total: int
    without_sources: int = Field(description="Cases with an answer but no source text to set it against.")
    without_text: int = Field(description="Cases whose text the suite does not store.")
    dismissed: int
    in_doubt: list[str] = Field(default_factory=list, description="The ids of the cases that the doubts are about.")
    unverified: list[Flaw] = Field(
        default_factory=list, exclude=True, description="Would be findings, unless a source that is unread holds them."
    )

    @property
    def failed(self) -> bool:
        return bool(self.findings)


class Dismissed(Written):
    findings: list[Flaw]
