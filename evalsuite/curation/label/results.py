"""What a draw and a merge return."""

from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.model.base import Model, Written
from evalsuite.model.sharing import Shared, safe
from evalsuite.sheets.results import Agreement

Unsettled = Literal["class", "verdict", "answer", "no_answer", "unfinished"]
WHY_UNSETTLED: dict[Unsettled, str] = {
    "class": "the classes differ",
    "verdict": "the verdicts differ",
    "answer": "more than one answer",
    "no_answer": "no right answer is given",
    "unfinished": "not labelled twice",
}


class Sampled(Written):
    draw: str = Field("", description="Names this draw in the log.")
    drawn: int
    pool: int = Field(description="The cases that it was drawn from.")
    seed: int
    targeted: bool = False
    aimed_at: list[str]
    ids: list[str] = Field(default_factory=list)
    classes: list[str] = Field(default_factory=list, description="Those that the labellers can choose from.")
    left_out: dict[str, int]

    shared: ClassVar[Shared] = safe(name="draw aimed_at classes", id="ids", own="left_out")


class DrawState(Model):
    draw: str
    drawn: int
    waiting: int
    targeted: bool

    shared: ClassVar[Shared] = safe(name="draw")


class Waiting(Model):
    id: str
    why: Unsettled

    shared: ClassVar[Shared] = safe(id="id")


class Merged(Written):
    adjudicated: int
    corrected: int = Field(description="Of those, the ones whose shown answer was replaced.")
    skipped: int
    already: int = Field(description="Rows that were settled before.")
    waiting: int = Field(description="Drawn rows that are still unsettled, whether in these sheets or not.")
    draws: list[DrawState]
    agreement: list[Agreement]
    min_kappa: float
    third_look: list[Waiting]
    third_look_sheet: str | None = None
    by_hand: bool = Field(False, description="The sheets were not drawn, so only their agreement was measured.")

    shared: ClassVar[Shared] = safe(name="third_look_sheet")
