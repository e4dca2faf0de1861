"""A file's rows, held as columns, whatever its format was."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Any, NamedTuple

from evalsuite.model.errors import BadInput


class Absent(Enum):
    """A key that a row does not have. That differs from an empty value, which clears a field."""

    KEY = 0


ABSENT = Absent.KEY


def column_key(name: str) -> str:
    """`Expected Answer`, `expected-answer` and `expectedAnswer` are one name."""
    return re.sub(r"[\W_]+", "", name).casefold()


def is_blank(cell: Any) -> bool:
    """Whether a cell is missing, NaN or only white space."""
    if isinstance(cell, str):
        return not cell.strip()
    return cell is None or cell is ABSENT or cell != cell


class ApiPage(NamedTuple):
    """What the object around a list of rows says of the export that they belong to."""

    list_name: str
    rows: int
    content: str  # a hash, so that a page that was saved twice counts once
    has_more: bool
    has_earlier: bool
    number: int | None
    total_rows: int | None
    total_pages: int | None


@dataclass
class Table:
    name: str
    columns: dict[str, Sequence[Any]]
    numbers: Sequence[int]  # where each row stands in the file
    unit: str = "row"
    all_text: bool = False  # as in CSV, where a list or an object has to be written as JSON
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    original: "Table | None" = None  # a tool's own rows, where these were made from them
    page: ApiPage | None = None

    @classmethod
    def of_records(cls, name: str, records: Sequence[Any], numbers: Sequence[int], unit: str) -> "Table":
        """The records, as one input or table."""
        problems = [
            f"{name}, {unit} {number}: this is not an object with named fields."
            for number, record in zip(numbers, records, strict=True)
            if not isinstance(record, dict)
        ]
        if problems:
            raise BadInput(problems)
        keys = {key: None for layout in dict.fromkeys(map(tuple, records)) for key in layout}
        return cls(name, {str(key): [record.get(key, ABSENT) for record in records] for key in keys}, numbers, unit)

    def __len__(self) -> int:
        return len(self.numbers)

    def records(self) -> list[dict[str, Any]]:
        """The rows as objects. Raises BadInput if any could not be read."""
        if self.problems:
            raise BadInput(self.problems)
        rows = zip(*self.columns.values(), strict=True)
        return [
            {name: cell for name, cell in zip(self.columns, row, strict=True) if cell is not ABSENT} for row in rows
        ]

    def keep(self, rows: list[int] | None) -> None:
        """Keep only these rows, or all of them for None."""
        if rows is not None:
            self.numbers = [self.numbers[row] for row in rows]
            self.columns = {title: [cells[row] for row in rows] for title, cells in self.columns.items()}

    def place(self, row: int, column: str | None = None) -> str:
        """Where a row or cell stands, for an error message."""
        where = f"{self.name}, {self.unit} {self.numbers[row]}"
        return f'{where}, {"column" if self.all_text else "field"} "{column}"' if column else where

    def parsed(self, column: str, parse: Callable[[Any], Any]) -> list[Any]:
        """The column through `parse`. Blanks are None; bad cells are ABSENT, and added to `problems`."""
        cells = self.columns[column]
        causes: list[str] = []

        def attempt(cell: Any) -> Any:
            if is_blank(cell):
                return ABSENT if cell is ABSENT else None
            try:
                return parse(cell)
            except ValueError as error:
                causes.append(str(error))
                return error

        if self.all_text:
            by_cell = {cell: attempt(cell) for cell in set(cells)}
            values = list(map(by_cell.__getitem__, cells))
        else:
            values = list(map(attempt, cells))
        if causes:
            for row, value in enumerate(values):
                if isinstance(value, ValueError):
                    self.problems.append(f"{self.place(row, column)}: {value}.")
                    values[row] = ABSENT
        return values
