"""The result of linking."""

from typing import ClassVar

from pydantic import Field

from evalsuite.model.base import Written
from evalsuite.model.sharing import Shared, safe


class Linked(Written):
    linked: int = Field(description="Cases that now have inferred sources.")
    unlinked: list[str] = Field(description="Cases whose answer no passage supports, such as a refusal.")
    without_answer: int = Field(description="Cases with no source, and no stored answer to search for.")
    upgraded: int = Field(description="Cases whose sources now carry their surroundings, and need no git history.")

    shared: ClassVar[Shared] = safe(id="unlinked")
