"""Results of recording and listing runs, and the change between two."""

from typing import Literal

from pydantic import Field

from evalsuite.model.base import ClassName, Interval, Model, Result, Written
from evalsuite.model.run import RunHeader


class Recorded(Written):
    run: RunHeader
    already_recorded: bool = False


class RunList(Result):
    runs: list[RunHeader]


ClassStatus = Literal["fell", "may_have_fallen", "may_have_risen", "rose", "no_clear_change", "too_few"]
Basis = Literal["real", "unknown"]


class Change(Model):
    """Candidate minus baseline, on paired cases."""

    paired: int = 0
    gained: int = 0
    lost: int = 0
    difference: float | None = None
    ratio: float | None = Field(None, description="In place of a difference, for a metric such as latency.")
    interval: Interval | None = None
    p_value: float | None = None
    p_exact: float | None = None


class ClassChange(Change):
    class_: ClassName
    origin: Literal["real", "generated", "unknown"]
    critical: bool
    p_adjusted: float | None
    status: ClassStatus
