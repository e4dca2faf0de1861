"""A suggested class, which labelling and discovering both use."""

from pydantic import Field

from evalsuite.model.base import ClassName, Model


class Suggestion(Model):
    id: str
    class_: ClassName
    confidence: float
    input: str
    private: bool = Field(exclude=True)
