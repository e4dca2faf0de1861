"""What perturbing returns."""

from typing import ClassVar

from pydantic import Field

from evalsuite.model.base import Model, Written
from evalsuite.model.sharing import Shared, instead, safe


class Example(Model):
    id: str
    before: str
    after: str
    private: bool = Field(exclude=True)


class PerturbedKind(Model):
    kind: str
    added: int = 0
    renewed: int = 0
    unchanged: int = 0
    skipped: dict[str, int] = Field(default_factory=dict, description="Parents that were passed over, by why.")
    example: Example | None = None

    shared: ClassVar[Shared] = safe(name="kind", own="skipped") | {"example": instead(None)}


class Perturbed(Written):
    added: int
    renewed: int = Field(description="Made anew, since their parents had changed.")
    unchanged: int
    parents: int = Field(description="The cases that could be drawn as parents.")
    seed: int
    misspellings: int | None = Field(description="Those in real inputs that typos were learnt from; 0 if too few.")
    kinds: list[PerturbedKind]
