"""What a gate could not check, and the one rule that turns findings and doubts into an outcome."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from pydantic import Field

from evalsuite.model.base import Result, Stored
from evalsuite.model.sharing import Shared, safe

Outcome = Literal["pass", "fail", "inconclusive"]
EXIT_CODES: dict[Outcome, int] = {"pass": 0, "fail": 1, "inconclusive": 3}


class Doubt(Stored):
    """Something that a gate was asked to check and could not. It is posted and saved, so it quotes no case."""

    kind: str = Field(description="A stable name for programs, such as missing_results.")
    cause: str = Field(description="What could not be checked, in a sentence.")
    remedy: str = Field(description="How to settle it, in a sentence.")
    class_: str | None = Field(None, alias="class", description="The class, where it is about one.")

    shared: ClassVar[Shared] = safe(own="kind", sentence="cause remedy")

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}"


def decide(failed: bool, doubts: Sequence[Doubt]) -> Outcome:
    """A failure stays a failure. Otherwise, any doubt stands in the way of a pass."""
    if failed:
        return "fail"
    return "inconclusive" if doubts else "pass"


class GateResult(Result):
    """The result of a command whose exit code people stake a release on. Its notes cannot change the outcome."""

    doubts: list[Doubt] = Field(default_factory=list)

    @property
    def failed(self) -> bool:
        """Whether it found a fault."""
        return False

    @property
    def outcome(self) -> Outcome:
        return decide(self.failed, self.doubts)

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.outcome]
