"""Results of screening a run, listing flaky cases and pruning. A class's level appears in none."""

from datetime import datetime
from typing import Any, ClassVar, Literal

from pydantic import Field, computed_field

from evalsuite.model.base import ClassName, Model, Result, Written
from evalsuite.model.decisions import Acceptance
from evalsuite.model.doubts import GateResult
from evalsuite.model.metrics import Metric
from evalsuite.model.run import RunHeader
from evalsuite.model.sharing import Shared, safe

Status = Literal["alarm", "inconclusive", "watch", "new", "ok"]
Baseline = Literal["rolling", "anchor", "before_alarm"]
Ground = Literal["steady_cases", "evidence", "young_baseline", "critical"]


class Failing(Model):
    id: str
    steady: bool = Field(description="Whether it never failed in the baseline.")
    stale: bool = False
    input: Any = Field(None, exclude=True)

    shared: ClassVar[Shared] = safe(id="id")


class Onset(Model):
    run: str
    at: datetime
    after: str | None = Field(description="The last run before it that held these cases.")

    shared: ClassVar[Shared] = safe(name="run after")


class ClassScreen(Model):
    class_: ClassName
    status: Status
    critical: bool
    cases: int
    unjudged: int
    trials: int
    errors: int = Field(description="The trials that are errors.")
    compared: int = Field(0, description="The cases judged in both this run and the baseline.")
    change: float | None = None
    baseline: Baseline | None = Field(None, description="The one whose result is worse.")
    baseline_runs: int = 0
    evidence: float | None = None
    ground: Ground | None = Field(None, description="Why it is an alarm.")
    newly_failing: list[Failing] = Field(default_factory=list)
    began: Onset | None = None


class Screening(GateResult, Written):
    run: str
    series: str
    metric: Metric = Field(description="A change is a fraction of its scale, and below zero where it is worse.")
    at: datetime
    drop: float = Field(description="The drop that the screen looks for.")
    cases: int = Field(description="The active generated ones.")
    compared: int
    classes: list[ClassScreen]
    retry: list[str]
    accepted: list[Acceptance] = Field(default_factory=list)
    recorded: bool

    shared: ClassVar[Shared] = safe(name="run series", id="retry")

    @property
    def failed(self) -> bool:
        return any(row.status == "alarm" for row in self.classes)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Literal["alarm", "inconclusive", "clear"]:
        return "alarm" if self.failed else "clear" if self.outcome == "pass" else "inconclusive"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reasons(self) -> list[str]:
        """Why it is inconclusive."""
        return list(map(str, self.doubts))


class UnsteadyCase(Model):
    id: str
    class_: str | None = Field(alias="class")
    origin: str | None
    passes: int
    trials: int = Field(description="Judged ones.")
    flips: int = Field(description="How often it changed from one run to the next.")
    history: str = Field(description="A mark for each run, oldest first: + passed, - failed, ~ both, . no result.")
    input: Any = Field(None, exclude=True)

    shared: ClassVar[Shared] = safe(id="id", own="origin history")


class Flakiness(Result):
    runs: list[str]
    cases: int = Field(description="Those with two judged trials or more, in which a flip could show.")
    flaky: list[UnsteadyCase] = Field(description="Flipped back and forth, or between the trials of one run.")
    flipped_once: list[UnsteadyCase] = Field(description="As a fix or a breakage does too.")
    never_pass: list[UnsteadyCase]

    shared: ClassVar[Shared] = safe(name="runs")

    @property
    def exit_code(self) -> int:
        return 0 if self.cases else 3


class Pruned(Written):
    pruned: list[RunHeader]
    kept: dict[str, int] = Field(description="How many runs stay, by the reason.")

    shared: ClassVar[Shared] = safe(own="kept")
