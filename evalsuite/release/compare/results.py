"""Results of scoring a run and comparing two. No pass rate of generated cases appears here."""

from typing import Any, ClassVar, Literal

from pydantic import Field, computed_field

from evalsuite.model.base import ClassName, Interval, Model, Written
from evalsuite.model.decisions import ReleaseAcceptance
from evalsuite.model.doubts import Doubt, GateResult
from evalsuite.model.metrics import Metric
from evalsuite.model.sharing import Shared, safe
from evalsuite.release.answers.results import Reply
from evalsuite.release.compare.review.results import Judge
from evalsuite.release.runs.results import Basis, Change, ClassChange
from evalsuite.stats.estimates import Rate

Verdict = Literal["regressed", "improved", "no_worse", "inconclusive"]


class ClassScore(Rate):
    class_: ClassName
    errors: int


class Level(Model):
    """A metric in one run. A ratio has no interval, and has a median and a 95th percentile instead."""

    mean: float | None = None
    interval: Interval | None = None
    median: float | None = None
    p95: float | None = None


class MetricLevel(Level):
    metric: str
    reading: Metric | None = Field(description="Null where its range or direction is not known.")
    cases: int

    shared: ClassVar[Shared] = safe(name="metric")


class MetricChange(Change):
    metric: str
    reading: Metric | None = Field(description="Null where its range or direction is not known.")
    status: Literal["holds", "breached", "open", "shown"] = "shown"
    margin: float | None = Field(None, description="A guard's, as a fraction of the scale or of the baseline.")
    baseline: Level
    candidate: Level
    ratio_of_totals: float | None = None

    shared: ClassVar[Shared] = safe(name="metric")


class Reviewable(GateResult, Written):
    """A result that people can decide in the judge's place."""

    reviewed: int = Field(0, description="The cases that people reviewed. If any, the main figures are theirs.")
    judge: Judge | None = None
    review_sheets: list[str] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(name="review_sheets")


class Score(Reviewable):
    run: str
    metric: Metric
    part: str | None = Field(description="The classes and tags that were chosen.")
    metrics: list[MetricLevel] = Field(default_factory=list, description="The other metrics.")
    origin: Basis
    cases: int = Field(description="The cases that the run attempted.")
    errors: int = Field(description="Those with no judged trial.")
    eligible: int
    rate: float | None
    interval: Interval | None
    confidence: float
    design_effect: float
    classes: list[ClassScore]
    retry: list[str]
    names: dict[str, str] = Field(default_factory=dict, exclude=True, description="Questions, for ids made from them.")
    left_out: dict[str, int]

    shared: ClassVar[Shared] = safe(name="run", id="retry", own="left_out part")

    @computed_field  # type: ignore[prop-decorator]
    @property
    def status(self) -> Literal["scored", "inconclusive"]:
        return "scored" if self.outcome == "pass" else "inconclusive"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reasons(self) -> list[str]:
        """Why it is inconclusive."""
        return list(map(str, self.doubts))


class Flip(Model):
    id: str
    class_: str | None = Field(alias="class")
    change: float = Field(description="From -1 for the worst change to 1 for the best, whatever the metric.")
    stale: bool = False
    input: Any = Field(None, exclude=True)
    expected: Any = Field(None, exclude=True)
    before: Reply | None = Field(None, exclude=True, description="The baseline's answer.")
    after: Reply | None = Field(None, exclude=True, description="The candidate's.")

    shared: ClassVar[Shared] = safe(id="id")


class WithoutStale(Change):
    """The same comparison with every stale case set aside."""

    verdict: Verdict
    stale: int


class Comparison(Change, Reviewable):
    fell: bool = Field(exclude=True, description="Whether the primary metric fell significantly.")
    rose: bool = Field(exclude=True, description="Whether the gain is significant, however the runs are read.")
    caveats: list[str] = Field(exclude=True, description="Why a gain does not count.")
    hidden_doubts: list[Doubt] = Field(
        default_factory=list, exclude=True, description="Of other readings that fail only as the first one does."
    )
    metric: Metric = Field(description="The primary one. Figures are in its own units.")
    part: str | None = Field(description="The classes and tags that were chosen.")
    metrics: list[MetricChange] = Field(default_factory=list, description="The other metrics that both runs have.")
    origin: Basis
    baseline_run: str
    candidate_run: str
    baseline: Rate
    candidate: Rate
    margin: float
    confidence: float
    eligible: int
    cases_needed: int | None = Field(description="About how many paired cases would settle it.")
    recount: Change | None = Field(description="With missing results counted against the candidate.")
    without_stale: WithoutStale | None = None
    classes: list[ClassChange]
    critical: list[ClassChange] = Field(description="Adjusted among the critical classes only.")
    unseen_critical: list[str]
    broken_critical: list[Flip] = Field(description="The cases of critical classes that did worse.")
    saved: bool = False
    accepted: list[ReleaseAcceptance] = Field(default_factory=list)
    flipped: list[Flip]
    retry: list[str] = Field(description="Cases that the candidate left unjudged.")
    retry_baseline: list[str]
    changed_cases: list[str] = Field(description="Not paired, because the case differs between the runs.")
    names: dict[str, str] = Field(default_factory=dict, exclude=True, description="Questions, for ids made from them.")
    left_out: dict[str, int]

    shared: ClassVar[Shared] = safe(
        name="baseline_run candidate_run unseen_critical",
        sentence="caveats",
        id="retry retry_baseline changed_cases",
        own="left_out part",
    )

    @property
    def failed(self) -> bool:
        statuses = {row.status for row in self.critical} | {row.status for row in self.metrics}
        return self.fell or not statuses.isdisjoint({"fell", "breached"})

    @computed_field  # type: ignore[prop-decorator]
    @property
    def verdict(self) -> Verdict:
        if self.outcome == "pass":
            return "improved" if self.rose else "no_worse"
        return "regressed" if self.failed else "inconclusive"

    @property
    def grounds(self) -> list[str]:
        """What decided the verdict, beside the interval and the doubts."""
        fallen = [
            f'The critical class "{row.class_}" fell, in {row.lost:,} of its {row.paired:,} {row.origin} cases.'
            for row in self.critical
            if row.status == "fell"
        ]
        breached = [
            f'The guard "{row.metric}" got worse by more than its margin of {100 * (row.margin or 0):g}%.'
            for row in self.metrics
            if row.status == "breached"
        ]
        return self.caveats if self.outcome == "pass" else [*fallen, *breached]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reasons(self) -> list[str]:
        """What decided the verdict, where the interval alone did not."""
        return [*self.grounds, *map(str, self.doubts)]


class Comparisons(GateResult):
    """Several candidates against one baseline. It passes only if every one does."""

    baseline_run: str
    confidence: float = Field(description="That all the intervals hold at once. Each one's own is higher.")
    candidates: list[Comparison] = Field(description="The best first.")

    shared: ClassVar[Shared] = safe(name="baseline_run")

    @property
    def failed(self) -> bool:
        return any(candidate.failed for candidate in self.candidates)
