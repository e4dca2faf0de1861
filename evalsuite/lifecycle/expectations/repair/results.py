"""The results of a review."""

from typing import ClassVar

from pydantic import Field

from evalsuite.model.base import Written
from evalsuite.model.sharing import Shared, safe


class RepairSheet(Written):
    rows: int


class Repaired(Written):
    confirmed: list[str] = Field(default_factory=list, description="Cases whose answer is right as it stands.")
    edited: list[str] = Field(default_factory=list)
    removed: list[str] = Field(default_factory=list)
    outdated: list[str] = Field(default_factory=list, description="Not decided: the case or the docs changed since.")
    disputed: list[str] = Field(default_factory=list, description="Not decided: the sheets disagree.")
    unanswered: list[str] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(id="confirmed edited removed outdated disputed unanswered")
