"""Results of the commands that fill, list and change a suite."""

from typing import ClassVar

from pydantic import Field

from evalsuite.model.base import ClassName, Model, Result, Written
from evalsuite.model.case import Case
from evalsuite.model.decisions import CaseChange, Decision
from evalsuite.model.sharing import Shared, Shown, safe

_PLAIN_CAUSES = ("its text is nowhere in the docs", "a path with no quote needs --commit")


class Initialised(Written):
    path: str
    corpus: str | None

    shared: ClassVar[Shared] = safe(name="path corpus")


class KeptFields(Model):
    id: str
    fields: list[str]

    shared: ClassVar[Shared] = safe(id="id", own="fields")


class MissingSource(Model):
    id: str
    place: str
    cause: str

    shared: ClassVar[Shared] = safe(id="id", name="place") | {
        "cause": lambda _, cause: (Shown.OWN, cause if cause in _PLAIN_CAUSES else "it is not in the docs")
    }


class Imported(Written):
    added: int
    updated: int
    unchanged: int
    kept: list[KeptFields] = Field(description="Fields that a decision edited, where the file says otherwise.")
    removed: list[str] = Field(description="Ids in the file that stay removed.")
    missing: list[str] = Field(
        description="Active cases that came from an earlier version of a file, and have left it."
    )
    missing_removed: bool = Field(description="Whether this import removed those.")
    anchored: int = Field(description="Cases whose sources were all found in the docs.")
    unanchored: list[MissingSource]
    linked: int = Field(description="Cases with no source whose answer was linked to the passages that support it.")
    unlinked: int = Field(description="Cases with no source whose answer no passage supports.")
    left_out_columns: list[str]

    shared: ClassVar[Shared] = safe(id="removed missing", name="left_out_columns")


class CaseList(Result):
    cases: list[Case]
    retired: list[str] = Field(description="Which of these cases are retired.")
    private: list[str] = Field(exclude=True, description="Whose text is a user's words.")

    shared: ClassVar[Shared] = safe(id="retired") | {
        "private": lambda result, _: (Shown.ID, [case.id for case in result.cases])
    }


class Exported(Written):
    cases: int
    content: str | bytes = Field(exclude=True)


class Revised(Written):
    action: str
    changes: list[CaseChange]
    unchanged: list[str]
    real: list[str] = Field(exclude=True, description="Whose text is a user's words.")

    shared: ClassVar[Shared] = safe(own="action", id="unchanged real")


class Removed(Written):
    cases: list[str]
    erased: bool

    shared: ClassVar[Shared] = safe(id="cases")


class Restored(Written):
    cases: list[str]

    shared: ClassVar[Shared] = safe(id="cases")


class Log(Result):
    decisions: list[Decision]


class Renamed(Written):
    class_: ClassName
    was: list[str]
    cases: int = Field(description="Those that went by one of the old names.")
    critical: bool

    shared: ClassVar[Shared] = safe(name="was")


class Reconciled(Written):
    settled: list[str] = Field(description="Cases whose copies differed, and now follow the one that was kept.")
    unsettled: list[str] = Field(description="Cases whose copies still differ.")
    folded: int = Field(description="Cases whose copies agreed, and are now one line.")
    erased: list[str] = Field(description="Erased cases, and variants of them, that the files no longer hold.")
    hashed: int = Field(description="Cases whose text was replaced by hashes, since store_text is false.")

    shared: ClassVar[Shared] = safe(id="settled unsettled erased")
