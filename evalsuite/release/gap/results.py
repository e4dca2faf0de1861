"""The gap between generated and real cases: the one result that holds the generated pass rate."""

from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.model.base import ClassName, Interval, Model, Result
from evalsuite.model.doubts import EXIT_CODES
from evalsuite.model.metrics import Metric
from evalsuite.model.sharing import Shared, safe
from evalsuite.stats.estimates import Rate

TermName = Literal["generated_only", "real_only", "mix", "difficulty"]


class Part(Model):
    class_: ClassName
    value: float


class Term(Model):
    term: TermName
    value: float
    interval: Interval
    classes: list[Part] = Field(description="What each class adds to it, largest first.")


class ClassGap(Model):
    class_: ClassName
    generated: Rate
    real: Rate


class Gap(Result):
    run: str
    metric: Metric
    status: Literal["explained", "inconclusive"]
    generated: Rate
    real: Rate
    gap: float | None = Field(None, description="Generated minus real. The four terms add up to it.")
    interval: Interval | None = None
    generated_only: float | None = None
    real_only: float | None = None
    mix: float | None = None
    difficulty: float | None = None
    terms: list[Term] = Field(default_factory=list)
    classes: list[ClassGap]
    confidence: float
    reasons: list[str] = Field(description="Why it is inconclusive.")
    warnings: list[str] = Field(description="What makes the gap mean less than it seems to.")
    left_out: dict[str, int]

    shared: ClassVar[Shared] = safe(name="run", sentence="reasons warnings", own="left_out")

    @property
    def exit_code(self) -> int:
        return EXIT_CODES["inconclusive"] if self.status == "inconclusive" else 0
