"""How a metric is read: as the settings state it, and as that works out for some runs."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from evalsuite.model.base import Interval, Model
from evalsuite.model.sharing import Shared, safe

PASSED = "passed"  # the metric of a run that has only verdicts


def _range(given: Any) -> Any:
    return given.split(":") if isinstance(given, str) and ":" in given else given


def _percent(given: Any) -> Any:
    return given.strip().removesuffix("%") if isinstance(given, str) else given


class MetricSettings(Model):
    primary: bool = Field(False, description="Decide releases by this metric.")
    guard: Annotated[
        Annotated[bool, Field(strict=True)] | Annotated[float, Field(gt=0, le=1000)], BeforeValidator(_percent)
    ] = Field(False, description="It must not get worse: true, or the margin, as in 2%.")
    threshold: FiniteFloat | None = Field(
        None, validation_alias="within", description="Makes it pass or fail case by case. Also spelt `within`."
    )
    range: Annotated[tuple[FiniteFloat, FiniteFloat] | Literal["ratio"] | None, BeforeValidator(_range)] = Field(
        None, description='Its scale, as in "1:5", or "ratio" for one like latency.'
    )
    lower_is_better: bool | None = None

    shared: ClassVar[Shared] = safe(own="range")

    @model_validator(mode="after")
    def _range_rises(self) -> Self:
        if isinstance(self.range, tuple) and self.range[0] >= self.range[1]:
            raise ValueError("a range goes from its lowest value to its highest, as in 1:5")
        return self


class Metric(Model):
    name: str = PASSED
    kind: Literal["pass_fail", "score", "ratio"] = "pass_fail"
    lower_is_better: bool = False
    range: Interval = Field((0, 1), description="A score's scale.")
    threshold: float | None = Field(None, description="The value from which a trial passes.")

    shared: ClassVar[Shared] = safe(name="name")

    @property
    def is_plain(self) -> bool:
        """Whether it is a verdict that needs no name."""
        return self.kind == "pass_fail" and self.threshold is None and not self.lower_is_better

    @property
    def falls_when_better(self) -> bool:
        """With a threshold, what counts is the share that passes, whichever way the metric itself goes."""
        return self.lower_is_better and self.threshold is None

    def __str__(self) -> str:
        if self.threshold is not None:
            return f"{self.name} of at {'most' if self.lower_is_better else 'least'} {self.threshold:,g}"
        return f"{self.name} ({'lower' if self.lower_is_better else 'higher'} is better)"
