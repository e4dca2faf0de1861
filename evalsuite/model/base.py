"""What all models have in common."""

from typing import Annotated, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from evalsuite.model.sharing import Shared, safe

Interval = tuple[float, float]
ClassName = Annotated[str, Field(alias="class", min_length=1)]


class Model(BaseModel):
    # Deferred, so that a command pays only for the models that it uses.
    model_config = ConfigDict(defer_build=True, extra="forbid", validate_by_name=True, serialize_by_alias=True)


class Stored(Model):
    """A record in the suite's files. Fields that this version does not know are kept."""

    model_config = ConfigDict(extra="allow")


class Result(Model):
    """What a job found or did."""

    notes: list[str] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(sentence="notes")

    @property
    def exit_code(self) -> int:
        return 0


class Written(Result):
    """The result of a job that changes the suite."""

    dry_run: bool = False
    files: list[str] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(name="files")
