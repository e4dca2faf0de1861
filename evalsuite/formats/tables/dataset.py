"""A table whose columns are not known beforehand, with each distinct cell held once."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from evalsuite.formats.tables.grid import IsField
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import column_key, is_blank
from evalsuite.model.errors import BadInput
from evalsuite.model.run import Array
from evalsuite.model.wording import counted

MOST_COLUMNS = 500

_UNNAMED = re.compile(r"\(column \d+\)|Unnamed: \d+")
_NAME = re.compile(r"[^\W\d][\w .()/%-]{0,40}")


class Cells(NamedTuple):
    codes: Array
    texts: list[str]  # a blank is ""

    @classmethod
    def of(cls, cells: Sequence[Any]) -> "Cells":
        """Build one from plain cells."""
        texts = [cell.strip() if isinstance(cell, str) else _as_text(cell) for cell in cells]
        codes, distinct = pd.factorize(np.array(texts, object))
        return cls(codes.astype(np.int32), distinct.tolist())

    def at(self, rows: Array) -> list[str]:
        """The texts in these rows."""
        return [self.texts[code] for code in self.codes[rows].tolist()]


@dataclass
class RawTable:
    name: str
    numbers: Sequence[int]  # where each row stands in the file
    columns: dict[str, Cells]
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, name: str, numbers: Sequence[int], columns: Mapping[str, Sequence[Any]]) -> "RawTable":
        """Build one from plain cells."""
        return cls(name, numbers, {title: Cells.of(cells) for title, cells in columns.items()})

    def __len__(self) -> int:
        return len(self.numbers)

    @cached_property
    def row_hashes(self) -> Array:
        """A hash of each row, whatever the order of the columns."""
        hashes = np.zeros(len(self), np.uint64)
        for title in sorted(self.columns, key=column_key):
            codes, texts = self.columns[title]
            encoded = np.array([text.encode(errors="replace") for text in texts], object)
            hashes = pd.util.hash_array(hashes ^ pd.util.hash_array(encoded, categorize=False)[codes])
        return hashes

    @cached_property
    def digest(self) -> str:
        """Blind to the order of rows and columns."""
        return sha256(np.sort(self.row_hashes).astype("<u8").tobytes()).hexdigest()[:16]


def _as_text(cell: Any) -> str:
    if is_blank(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, dict | list | bool) else str(cell)


def is_unnamed(column: str) -> bool:
    """As the row numbers are that pandas and R write."""
    return bool(_UNNAMED.fullmatch(column))


def same_column(name: str, among: Collection[str]) -> str | None:
    """The one that has this name, however it is cased or spaced."""
    matches = [other for other in among if column_key(other) == column_key(name)]
    return name if name in among else matches[0] if len(matches) == 1 and column_key(name) else None


def read_dataset(opened: Callable[[IsField], File], known: Collection[str] = ()) -> RawTable:
    """`known` are another file's columns, which help to find the header."""
    keys = [column_key(name) for name in known]
    table = opened(lambda name: keys.count(column_key(name)) == 1).table
    if not known and (table.problems or 2 * sum(map(is_unnamed, table.columns)) >= max(2, len(table.columns))):
        # The first row may have been a title.
        other = opened(lambda name: bool(_NAME.fullmatch(name.strip()))).table
        table = other if other.notes and not other.problems else table
    if table.problems:
        raise BadInput(table.problems)
    if not len(table) or not table.columns:
        raise BadInput([f"{table.name} has no rows."])
    if len(table.columns) > MOST_COLUMNS:
        raise BadInput([f"{table.name} has {counted(len(table.columns), 'column')}, and the limit is {MOST_COLUMNS}."])
    raw = RawTable.of(table.name, table.numbers, table.columns)
    raw.notes = table.notes
    return raw
