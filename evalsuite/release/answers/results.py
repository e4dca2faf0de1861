"""An answer as results hold it. None of its text may be posted."""

from typing import Any

from pydantic import Field

from evalsuite.model.base import Model


class Reply(Model):
    """What the system said in one trial, and what the judge made of it."""

    output: Any = None
    reason: Any = Field(None, description="The judge's.")
    context: Any = Field(None, description="What was retrieved.")
    trace: Any = Field(None, description="A link to the trace.")
    score: float | None = Field(None, description="The trial's value of the primary metric: 1 and 0 for pass and fail.")
    input: Any = Field(None, exclude=True, description="As a result file gives it.")
    expected: Any = Field(None, exclude=True)

    @property
    def is_empty(self) -> bool:
        """Whether the result held nothing but its case and its score."""
        return self.output is None and not (self.reason or self.context or self.trace)
