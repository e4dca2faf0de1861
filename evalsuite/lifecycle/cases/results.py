"""Results of the commands that fill, list and change a suite."""

from pydantic import Field

from evalsuite.model.base import ClassName, Model, Result, Written
from evalsuite.model.case import Case
from evalsuite.model.decisions import CaseChange, Decision


class Initialised(Written):
    path: str
    corpus: str | None


class KeptFields(Model):
    id: str
    fields: list[str]


class MissingSource(Model):
    id: str
    place: str
    cause: str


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
    left_out_columns: list[str]


class CaseList(Result):
    cases: list[Case]
    retired: list[str] = Field(description="Which of these cases are retired.")
    private: list[str] = Field(exclude=True, description="Whose text is a user's words.")


class Exported(Written):
    cases: int
    content: str | bytes = Field(exclude=True)


class Revised(Written):
    action: str
    changes: list[CaseChange]
    unchanged: list[str]
    real: list[str] = Field(exclude=True, description="Whose text is a user's words.")


class Removed(Written):
    cases: list[str]
    erased: bool


class Restored(Written):
    cases: list[str]


class Log(Result):
    decisions: list[Decision]


class Renamed(Written):
    class_: ClassName
    was: list[str]
    cases: int = Field(description="Those that went by one of the old names.")
    critical: bool


class Reconciled(Written):
    settled: list[str] = Field(description="Cases whose copies differed, and now follow the one that was kept.")
    unsettled: list[str] = Field(description="Cases whose copies still differ.")
    folded: int = Field(description="Cases whose copies agreed, and are now one line.")
    erased: list[str] = Field(description="Erased cases, and variants of them, that the files no longer hold.")
    hashed: int = Field(description="Cases whose text was replaced by hashes, since store_text is false.")
