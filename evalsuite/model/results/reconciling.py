"""The result of bringing the files in line with the decisions and settings."""

from pydantic import Field

from evalsuite.model.base import Written


class Reconciled(Written):
    settled: list[str] = Field(description="Cases whose copies differed, and now follow the one that was kept.")
    unsettled: list[str] = Field(description="Cases whose copies still differ.")
    folded: int = Field(description="Cases whose copies agreed, and are now one line.")
    erased: list[str] = Field(description="Erased cases, and variants of them, that the files no longer hold.")
    hashed: int = Field(description="Cases whose text was replaced by hashes, since store_text is false.")
