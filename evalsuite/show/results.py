"""The result of looking at one case."""

import datetime
from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.corpus.findings import Finding
from evalsuite.model.base import Model, Result
from evalsuite.model.case import Case
from evalsuite.model.decisions import Decision
from evalsuite.model.sharing import Shared, safe
from evalsuite.release.answers.results import Reply


class Outcome(Model):
    """How the case did in one run."""

    run: str
    series: str | None = Field(description="Null for a result file.")
    at: datetime.datetime | None
    metric: str = Field(description="The primary one.")
    passes: int = Field(description="With failures, 0 where the primary metric is not pass or fail.")
    failures: int
    errors: int
    metrics: dict[str, float] = Field(description="The mean of the case's trials, for each metric that has a value.")
    other_version: bool = Field(description="Whether the run saw the case before or after an edit.")
    answer_hash: str | None = None

    shared: ClassVar[Shared] = safe(name="run series metric metrics", own="answer_hash")


class RunAnswers(Model):
    run: str
    outcome: Outcome | None = Field(description="Null if the run does not hold the case.")
    trials: list[Reply]

    shared: ClassVar[Shared] = safe(name="run")


class Comment(Model):
    """What a labeller remarked."""

    by: str
    comment: str

    shared: ClassVar[Shared] = safe(name="by")


class ShownCase(Result):
    case: Case
    state: Literal["active", "retired", "removed"]
    findings: list[Finding] | None = Field(description="What became of its sources. Null if they were not checked.")
    decisions: list[Decision]
    comments: list[Comment]
    results: list[Outcome] = Field(description="In every recorded run that holds it, oldest first.")
    answers: list[RunAnswers]
