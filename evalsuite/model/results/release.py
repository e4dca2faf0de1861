"""Results of scoring a run and comparing two. No pass rate of generated cases appears here."""

from typing import Any, Literal

from pydantic import Field

from evalsuite.model.base import ClassName, Interval, Model, Result

Verdict = Literal["regressed", "improved", "no_worse", "inconclusive"]
Basis = Literal["real", "unknown"]
EXIT_CODES: dict[Verdict, int] = {"improved": 0, "no_worse": 0, "regressed": 1, "inconclusive": 3}


class Rate(Model):
    cases: int
    rate: float | None
    interval: Interval | None


class ClassScore(Rate):
    class_: ClassName
    errors: int


class Score(Result):
    run: str
    status: Literal["scored", "inconclusive"]
    origin: Basis
    cases: int = Field(description="The cases that the run attempted.")
    errors: int = Field(description="Those with no judged trial.")
    eligible: int
    rate: float | None
    interval: Interval | None
    confidence: float
    design_effect: float
    classes: list[ClassScore]
    reasons: list[str] = Field(description="Why it is inconclusive.")
    retry: list[str]
    left_out: dict[str, int]

    @property
    def exit_code(self) -> int:
        return EXIT_CODES["inconclusive"] if self.status == "inconclusive" else 0


class Change(Model):
    """Candidate minus baseline, on paired cases."""

    paired: int = 0
    gained: int = 0
    lost: int = 0
    difference: float | None = None
    interval: Interval | None = None
    p_value: float | None = None
    p_exact: float | None = None


class ClassChange(Change):
    class_: ClassName
    origin: Literal["real", "generated", "unknown"]
    critical: bool
    p_adjusted: float | None
    status: Literal["fell", "rose", "no_clear_change", "too_few"]


class Flip(Model):
    id: str
    class_: str | None = Field(alias="class")
    change: float
    stale: bool = False
    input: Any = Field(None, exclude=True)


class WithoutStale(Change):
    """The same comparison with every stale case set aside."""

    verdict: Verdict
    stale: int


class Comparison(Change, Result):
    verdict: Verdict
    origin: Basis
    baseline_run: str
    candidate_run: str
    baseline: Rate
    candidate: Rate
    margin: float
    confidence: float
    eligible: int
    reasons: list[str] = Field(description="What decided the verdict, where the interval alone did not.")
    cases_needed: int | None = Field(description="About how many paired cases would settle it.")
    recount: Change | None = Field(description="With the candidate's extra unjudged trials as failures.")
    without_stale: WithoutStale | None = None
    classes: list[ClassChange]
    critical: list[ClassChange] = Field(description="Adjusted among the critical classes only.")
    unseen_critical: list[str]
    flipped: list[Flip]
    retry: list[str] = Field(description="Cases that the candidate left unjudged.")
    retry_baseline: list[str]
    changed_cases: list[str] = Field(description="Not paired, because the case differs between the runs.")
    left_out: dict[str, int]

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.verdict]
