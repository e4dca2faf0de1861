"""What a suite's real cases can resolve."""

from typing import ClassVar

from pydantic import Field

from evalsuite.model.base import ClassName, Interval, Model, Result
from evalsuite.model.metrics import Metric
from evalsuite.model.sharing import Shared, safe


class Need(Model):
    cases: int | None = Field(description="In all. Null when no practical number would do.")
    more: int | None
    hours: float | None = Field(description="To label those that are missing.")


class Reach(Model):
    cases: int
    flip_rate: float
    resolves: float | None = Field(description="The smallest difference that is found with the chance `power`.")
    chance: float = Field(description="That `difference` is found.")
    need: Need = Field(description="To find `difference` with the chance `power`.")


class ClassReach(Reach):
    class_: ClassName


class GuardCost(Model):
    metric: str
    margin: float = Field(description="A fraction of its scale or, for a ratio, of the baseline.")
    chance: float = Field(description="That it holds when a change does no harm.")
    need: Need

    shared: ClassVar[Shared] = safe(name="metric")


class Power(Reach, Result):
    flip_interval: Interval | None = Field(description="Null when the flip rate was stated.")
    flip_runs: list[str]
    design_effect: float
    difference: float
    power: float
    confidence: float
    margin: float
    no_worse: Need = Field(description="For a harmless change to pass with the chance `power`.")
    metric: Metric
    guards: list[GuardCost]
    chance_to_pass: float = Field(description="That a harmless change passes, if the metrics move independently.")
    minutes_per_case: float
    minutes_were_timed: bool = Field(description="Whether that is what the suite's own labellers took.")
    classes: list[ClassReach]

    shared: ClassVar[Shared] = safe(name="flip_runs")
