"""The result of renaming or merging classes."""

from pydantic import Field

from evalsuite.model.base import ClassName, Written


class Renamed(Written):
    class_: ClassName
    was: list[str]
    cases: int = Field(description="Those that went by one of the old names.")
    critical: bool
