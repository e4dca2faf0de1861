"""What a report holds, and the result of writing one."""

import datetime
from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.lifecycle.audit.results import Audit, SliceShares
from evalsuite.lifecycle.expectations.check.results import Checked
from evalsuite.lifecycle.expectations.stale.results import Staleness
from evalsuite.model.base import Model, Written
from evalsuite.model.classes import Classes
from evalsuite.model.decisions import Decision, Release
from evalsuite.model.doubts import Doubt
from evalsuite.model.settings import Settings
from evalsuite.model.sharing import Shared, safe
from evalsuite.quality.results import Quality
from evalsuite.release.compare.results import Comparison, Score, Verdict
from evalsuite.release.gap.results import Gap
from evalsuite.release.runs.results import ClassChange
from evalsuite.stats.estimates import Rate


class PastScore(Model):
    run: str
    at: datetime.datetime | None
    judge: str | None
    conclusive: bool
    own: Rate = Field(description="On the real cases that this run judged.")
    errors: int
    on_shared: Rate | None = Field(description="On those that every conclusive run judged, in the same version.")

    shared: ClassVar[Shared] = safe(name="run judge")


class ScoreHistory(Model):
    scores: list[PastScore]
    shared_cases: int
    same_cases: bool = Field(description="Whether every conclusive run judged the shared cases and no others.")


class GeneratedChanges(Model):
    classes: list[ClassChange]
    unpaired: int = Field(description="Active generated cases that a run attempted, and that have no pair.")


@dataclass
class ReleaseContents:
    choice: list[str]  # which runs were taken, and why
    series: str | None = None
    score: Score | None = None
    history: ScoreHistory | None = None
    history_of: int = 0  # the runs that the history was drawn from
    comparison: Comparison | None = None
    generated: GeneratedChanges | None = None
    review: Release | None = None  # people's last saved verdict on the candidate, unless a doubt already gives it

    shared: ClassVar[Shared] = safe(own="choice", name="series")


@dataclass
class Contents:
    """Everything on the page."""

    title: str
    settings: Settings
    classes: Classes
    release: ReleaseContents
    audit: Audit
    slices: list[SliceShares]
    decisions: list[Decision]
    staleness: Staleness | None
    no_docs: str | None  # why there is no staleness
    checked: Checked
    # Places in its findings. Grouped before any text is withheld, since the text is what tells them apart.
    finding_groups: list[list[int]]
    gap: Gap | None
    quality: Quality | None
    quality_saved: datetime.date | None
    with_text: bool = True

    shared: ClassVar[Shared] = safe(name="title", settings="settings classes", sentence="no_docs")


Part = Literal["release", "score", "coverage", "stale", "wrong"]


class Status(Model):
    """One part of the report, at a glance."""

    part: Part
    title: str
    tone: Literal["plain", "good", "bad", "unsure"]
    figure: str
    detail: str
    doubts: list[Doubt] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(own="title figure", sentence="detail")


class Reported(Written):
    path: str
    size: int = Field(description="In bytes.")
    with_text: bool
    series: str | None
    baseline: str | None
    candidate: str | None
    choice: list[str] = Field(description="Which runs were taken, and why.")
    verdict: Verdict | None = Field(description="Null when there were not two runs to compare.")
    parts: list[Status]

    shared: ClassVar[Shared] = safe(name="path series baseline candidate", own="choice")
