"""A suggested class, which labelling and discovering both use."""

from typing import ClassVar

from pydantic import Field

from evalsuite.model.base import ClassName, Model
from evalsuite.model.sharing import Shared, safe


class Suggestion(Model):
    id: str
    class_: ClassName
    confidence: float
    input: str
    private: bool = Field(exclude=True)

    shared: ClassVar[Shared] = safe(id="id")
