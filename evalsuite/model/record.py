"""What every decision records: who, when and why."""

from dataclasses import dataclass
from secrets import token_hex
from typing import Any, ClassVar, Literal

from pydantic import AwareDatetime, Field

from evalsuite.model.base import Stored
from evalsuite.model.clock import Clock
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.sharing import Shared, safe

Cause = Literal["generator_error", "docs_moved", "policy_changed"]


class Record(Stored):
    id: str = Field(description="The file's name, without .yaml.")
    action: str
    at: AwareDatetime = Field(description="When it takes effect.")
    written: AwareDatetime
    by: str
    reason: str | None = None
    cause: Cause | None = Field(None, description="Why an expectation needed a review.")

    shared: ClassVar[Shared] = safe(own="id action", name="by", id="cases")


@dataclass(frozen=True)
class Signature:
    """Who decides, when and why."""

    by: str
    clock: Clock
    reason: str | None = None
    cause: Cause | None = None

    def __post_init__(self) -> None:
        if self.reason is not None and not self.reason.strip():
            raise EvalsuiteError("The reason is empty. Say why, for whoever reads the log next year.")

    def on(self, action: str) -> dict[str, Any]:
        """The fields that every record starts with."""
        at = self.clock.now
        return {
            "id": f"{at:%Y%m%dT%H%M%SZ}-{action}-{token_hex(4)}",
            "action": action,
            "at": at,
            "written": self.clock.wall,
            "by": self.by,
            "reason": self.reason,
            "cause": self.cause,
        }
