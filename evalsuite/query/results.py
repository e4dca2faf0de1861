"""The result of a query."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from pydantic import Field

from evalsuite.model.base import Result
from evalsuite.model.sharing import Shared, Shown, safe


def _rows(result: Any, rows: list[dict[str, Any]]) -> tuple[Shown, Any]:
    return Shown.SETTINGS, [{} for _ in rows] if result.private else rows


class Rows(Result):
    columns: list[str]
    rows: list[dict[str, Any]]
    private: bool = Field(False, exclude=True, description="Whether the query read a column with users' words.")

    shared: ClassVar[Shared] = safe(name="columns") | {"rows": _rows}

    @classmethod
    def of(cls, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> "Rows":
        """A name that a join gives twice is numbered, so that no value is lost."""
        columns: list[str] = []
        for name in names:
            choices = (name, *(f"{name}:{number}" for number in range(2, len(names) + 2)))
            columns.append(next(choice for choice in choices if choice not in columns))
        cells = ([cell.hex() if isinstance(cell, bytes) else cell for cell in row] for row in rows)
        return cls.model_construct(columns=columns, rows=[dict(zip(columns, row, strict=True)) for row in cells])
