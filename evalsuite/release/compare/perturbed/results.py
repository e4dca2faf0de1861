"""The result of setting variants against their parents."""

from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.model.base import Result
from evalsuite.model.doubts import EXIT_CODES
from evalsuite.model.sharing import Shared, safe
from evalsuite.release.runs.results import Change, ClassStatus


class KindCost(Change):
    """Variants minus their parents."""

    kind: str
    status: ClassStatus
    p_adjusted: float | None
    eligible: int
    errors: int = Field(description="Variants with no judged result.")
    parent_errors: int
    recount: Change | None = Field(description="With the variants' extra unjudged trials as failures.")
    broken: list[str] = Field(description="Variants that did worse than their parents.")

    shared: ClassVar[Shared] = safe(name="kind", id="broken")


class PerturbationCost(Result):
    run: str
    status: Literal["measured", "inconclusive"]
    confidence: float
    kinds: list[KindCost]
    not_run: list[str] = Field(description="Kinds of which the run holds no variant.")
    reasons: list[str]
    retry: list[str]
    changed_cases: list[str] = Field(description="Not paired: the run saw another version of the parent.")

    shared: ClassVar[Shared] = safe(name="run not_run", sentence="reasons", id="retry changed_cases")

    @property
    def exit_code(self) -> int:
        return EXIT_CODES["inconclusive"] if self.status == "inconclusive" else 0
