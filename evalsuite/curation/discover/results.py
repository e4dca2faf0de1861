"""What discovering returns."""

from typing import ClassVar

from pydantic import Field

from evalsuite.curation.results import Suggestion
from evalsuite.model.base import Model, Written
from evalsuite.model.sharing import Shared, safe
from evalsuite.stats.estimates import Rate


class Candidate(Model):
    """Real inputs that resemble each other, and hardly anything generated."""

    number: int
    size: int
    words: list[str]
    examples: list[str] = Field(description="The most typical first.")
    ids: list[str]
    classes: dict[str, int] = Field(description="Where its cases are filed now.")
    generated_nearby: int = Field(description="Generated inputs that are about as close to it as its members.")
    in_covered_classes: bool = Field(description="Whether most of its cases are in classes that have generated ones.")

    shared: ClassVar[Shared] = safe(id="ids", name="classes")


class Discovered(Written):
    real: int
    generated: int
    auc: float | None = Field(None, description="How well words tell real inputs from generated ones; 0.5 is chance.")
    real_words: list[str] = Field(default_factory=list)
    generated_words: list[str] = Field(default_factory=list)
    candidates: list[Candidate] = Field(default_factory=list)
    unsorted: int
    suggestions: list[Suggestion]
    held_out: Rate | None = Field(description="How often such suggestions were right, on held-out sorted real cases.")
    applied: int = 0
