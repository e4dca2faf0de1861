"""What a review says of the judge."""

from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.model.base import Interval, Model
from evalsuite.model.sharing import Shared, safe
from evalsuite.sheets.results import Agreement


class Mistakes(Model):
    """The judge's, in one run. The rates are weighted up to all the cases that could be drawn."""

    run: str
    false_passes: int
    false_failures: int
    false_pass_rate: float | None = Field(description="Of the answers that people call wrong.")
    false_failure_rate: float | None = Field(description="Of the answers that people call right.")

    shared: ClassVar[Shared] = safe(name="run")


class Disagreement(Model):
    id: str
    run: str
    judge_passed: bool
    comments: list[str] = Field(description="The reviewers'.")

    shared: ClassVar[Shared] = safe(id="id", name="run")


class Judge(Model):
    """What the judge alone would have said, and how it did against people."""

    verdict: Literal["regressed", "improved", "no_worse", "inconclusive", "scored"]
    difference: float | None = None
    rate: float | None = None
    interval: Interval | None
    agreement: float | None = Field(description="The share of answers on which it agrees with people.")
    runs: list[Mistakes]
    disagreements: list[Disagreement]
    reviewers: list[Agreement] = Field(description="How far people agree with each other.")
