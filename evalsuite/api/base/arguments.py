"""From what callers may pass to what jobs take."""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from os import PathLike
from pathlib import Path
from typing import Any, Protocol, TypedDict, get_args

from evalsuite.catalog.catalog import Filter
from evalsuite.formats.tables import cells, memory
from evalsuite.formats.tables.dates import read_date
from evalsuite.formats.tables.memory import Input
from evalsuite.lifecycle.expectations.check.results import FLAW_KINDS
from evalsuite.model.case import Case, Origin, read_origin
from evalsuite.model.clock import end_of, in_utc
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import Names, as_list
from evalsuite.model.record import Cause

File = str | PathLike[str]


class Frame(Protocol):
    """A data frame of pandas or Polars, or an Arrow table."""

    @property
    def columns(self) -> Any: ...


Data = File | Frame | Iterable[Mapping[str, Any] | Case]
Files = Data | Iterable[Data]


class Selection(TypedDict, total=False):
    """Which cases. Retired ones are left out unless `all` is set or `ids` names them."""

    ids: Names
    classes: Names
    origin: str | None
    tags: Names
    adjudicated: bool | None
    all: bool


def as_paths(files: Files) -> list[Input]:
    """Records and frames stand in for files."""
    if isinstance(files, str | PathLike):
        return [Path(files)]
    if memory.is_frame(files):
        return [memory.of_frame(files)]
    if isinstance(files, Mapping | bytes) or not isinstance(files, Iterable):
        raise EvalsuiteError(f"Give a path, a list of records or a data frame, not {type(files).__name__}.")
    items = [item.record() if isinstance(item, Case) else item for item in files]
    if not items:
        raise EvalsuiteError("No file or record was given.")
    if isinstance(items[0], Mapping):
        return [memory.of_records(items)]
    return [path for item in items for path in as_paths(item)]


def as_run(run: Files) -> str | list[Input]:
    """Text may be a recorded run's name. Anything else is files."""
    return run if isinstance(run, str) else as_paths(run)


def as_origin(origin: str | None) -> Origin | None:
    """The origin that a caller named, in any accepted spelling."""
    try:
        return read_origin(origin) if origin else None
    except ValueError as error:
        raise EvalsuiteError(f"The origin {error}.") from None


def as_cause(cause: str | None) -> Cause | None:
    """The cause of an edit that a caller named, with hyphens or spaces."""
    causes: dict[str, Cause] = {name: name for name in get_args(Cause)}
    name = cause.lower().replace("-", "_").replace(" ", "_") if cause else None
    if name and name not in causes:
        raise EvalsuiteError(f'The cause "{cause}" is none of {", ".join(causes)}.')
    return causes.get(name or "")


def as_kinds(kinds: Names) -> list[str]:
    """The kinds of finding that a caller named. An unknown one is refused."""
    names = [kind.replace("-", "_") for kind in as_list(kinds)]
    if unknown := [name for name in names if name not in FLAW_KINDS]:
        raise EvalsuiteError(f'The kind "{unknown[0]}" is none of {", ".join(FLAW_KINDS)}.')
    return names


def as_filter(selection: Selection) -> Filter:
    """The filter that a method's selection keywords ask for."""
    return Filter(
        ids=as_list(selection.get("ids", ())),
        classes=as_list(selection.get("classes", ())),
        origin=as_origin(selection.get("origin")),
        tags=as_list(selection.get("tags", ())),
        adjudicated=selection.get("adjudicated"),
        retired_too=selection.get("all", False),
    )


def as_date(day: date | str | None) -> date | None:
    """A date, from one or from text that can be read only one way."""
    try:
        return None if day is None else read_date(day)
    except ValueError:
        raise EvalsuiteError(f'"{day}" is not a date that can be read only one way. Write it as YYYY-MM-DD.') from None


def as_time(moment: date | str | None) -> datetime | None:
    """In UTC, where no zone is given. A bare date is the end of that day, as with --as-of."""
    if moment is None:
        return None
    if not isinstance(moment, str):
        return in_utc(moment) if isinstance(moment, datetime) else end_of(moment)
    try:
        if len(moment) <= len("YYYY-MM-DD"):
            return end_of(date.fromisoformat(moment))
        return in_utc(datetime.fromisoformat(moment))
    except (ValueError, OverflowError):
        raise EvalsuiteError(f'"{moment}" is not a time. Write it as 2026-05-01T14:30Z, or as a date.') from None


def as_rate(rate: float | str) -> float:
    """0.1, 10 and "10%" are one rate."""
    text = str(rate).strip()
    try:
        value = cells.number(text.removesuffix("%"))
    except ValueError:
        value = -1
    if not 0 <= value <= 100 or (value == 1 and not text.endswith("%")):
        raise EvalsuiteError(f'"{rate}" is not a rate that can be read only one way. Write it as 10%.')
    return value / 100 if value > 1 or text.endswith("%") else value
