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
    passes: int
    failures: int
    errors: int
    other_version: bool = Field(description="Whether the run saw the case before or after an edit.")
    answer_hash: str | None = None

    shared: ClassVar[Shared] = safe(name="run series", own="answer_hash")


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
