"""Records or a data frame, in place of a file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from evalsuite.model.errors import BadInput


@dataclass(frozen=True, eq=False)
class InMemory:
    """Held as JSON Lines, so that it is read by the rules of a file. A record is a line."""

    name: str
    content: bytes

    def __str__(self) -> str:
        return self.name


Input = Path | InMemory


def is_frame(value: object) -> bool:
    """Of pandas, Polars or Arrow, without importing any."""
    return hasattr(value, "columns") and hasattr(value, "shape")


def of_frame(frame: Any) -> InMemory:
    """A data frame of pandas, Polars or Arrow, as an input."""
    if hasattr(frame, "to_pylist") or hasattr(frame, "to_dicts"):
        return of_records(frame.to_pylist() if hasattr(frame, "to_pylist") else frame.to_dicts(), "frame")
    if frame.columns.has_duplicates:
        raise BadInput([f'frame: it has the column "{frame.columns[frame.columns.duplicated()][0]}" twice.'])
    if named := [name for name in frame.index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(named)
    return of_records(frame.astype(object).where(frame.notna(), None).to_dict("records"), "frame")


def of_records(records: Iterable[object], name: str = "records") -> InMemory:
    """The records, as one input or table."""
    lines = []
    for number, record in enumerate(records, 1):
        try:
            lines.append(to_json(record, inf_nan_mode="constants", fallback=_plain))
        except PydanticSerializationError as error:
            raise BadInput([f"{name}, line {number}: {error}."]) from None
    return InMemory(name, b"\n".join(lines))


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"a value of the type {type(value).__name__} cannot be stored")
