"""Results of the audit, retirement and resurrection."""

import datetime
from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.model.base import ClassName, Model, Written
from evalsuite.model.decisions import Resurrection, Retirement, Share, Slice
from evalsuite.model.doubts import GateResult
from evalsuite.model.sharing import Shared, safe
from evalsuite.stats.estimates import Rate

Action = Literal["resurrect", "retire", "keep", "retired", "real_only", "uncovered", "declared"]
ALARMING: tuple[Action, ...] = ("resurrect", "uncovered")


class ClassAudit(Model):
    class_: ClassName
    generated: int = Field(description="Retired ones too.")
    active: int
    real: int
    targeted: int
    unadjudicated: int
    stale: int | None = Field(description="Active cases that need review. Null when the docs were not checked.")
    trend: list[int] = Field(description="Real cases in each of the audit's quarters.")
    action: Action
    reason: str
    only_cover: bool
    sampleable: bool
    fidelity: str | None
    critical: bool

    shared: ClassVar[Shared] = safe(own="reason fidelity")


class Watched(Model):
    """How many of some active cases `stale` watches."""

    watched: int
    cases: int


class Audit(Written, GateResult):
    date: datetime.date
    window_days: int
    retire_at: int = Field(description="The real cases that it takes to retire a class.")
    classes: list[ClassAudit]
    quarters: list[str]
    owner: str | None
    last_saved: datetime.date | None
    due: datetime.date | None
    overdue: bool
    labelled_by_month: dict[str, int]
    labelling: Literal["steady", "slowed", "stopped", "none"]
    newest_real: datetime.date | None
    watched_real: Watched
    watched_generated: Watched
    pages: int | None = Field(None, description="With `docs`: how many pages the docs have.")
    pages_without_cases: list[str] | None = Field(None, description="With `docs`: those that no active case rests on.")
    checked: bool = Field(False, exclude=True)

    shared: ClassVar[Shared] = safe(own="quarters labelled_by_month", name="owner pages_without_cases")

    @property
    def failed(self) -> bool:
        return self.checked and any(row.action in ALARMING for row in self.classes)


class Retired(Written):
    retirements: list[Retirement]


class SliceHistory(Model):
    class_: ClassName
    slice: Slice
    retired_on: datetime.date
    size_then: int
    size_now: int
    share_then: Share
    share_now: Share = Field(description="Among recent real cases.")


class Resurrected(Written):
    resurrections: list[Resurrection]
    slices: list[SliceHistory]


class ShareRate(Rate):
    """`count` of the `cases` are in a slice."""

    count: int


class SliceShares(Model):
    """A retirement's slice, since the start of the audit's window."""

    class_: ClassName
    slice: str
    retired_on: datetime.date
    resurrected_on: datetime.date | None
    stored: ShareRate
    recent: ShareRate
    by_month: dict[str, ShareRate]
    trigger: float | None = Field(description="The share at which it fell. Null where only its size is watched.")
    size: int
    floor: int = Field(description="The size under which it no longer covers the class.")
    failure: str | None

    shared: ClassVar[Shared] = safe(own="by_month failure", name="slice")
