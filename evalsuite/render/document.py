"""What a result says, apart from how it is shown. Every string in it is plain text."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from importlib import import_module
from typing import Any, Literal, TypeVar

from pydantic import BaseModel

from evalsuite.model.base import Interval, Result
from evalsuite.model.wording import counted
from evalsuite.text.word_diff import Piece

T = TypeVar("T")
Tone = Literal["plain", "good", "bad", "unsure"]


@dataclass(frozen=True)
class View:
    with_text: bool = True  # whether real users' words may be shown
    limit: int = 20  # rows of a long list; 0 for all
    width: int = 80

    def first(self, items: Sequence[T]) -> Sequence[T]:
        return items[: self.limit] if self.limit else items

    def rest(self, items: Sequence[Any], noun: str = "") -> list[str]:
        hidden = len(items) - len(self.first(items))
        return (
            [f"...and {counted(hidden, f'more {noun}') if noun else f'{hidden:,} more'}. --limit 0 shows all."]
            if hidden
            else []
        )


@dataclass
class Lines:
    lines: Sequence[str]


@dataclass
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str  # l or r for each column; ~ for one that is cut to fit
    details: Sequence[str] = ()  # a sentence for each row
    title: str = ""


@dataclass
class Diff:
    title: str
    pieces: Sequence[Piece]
    lines: Sequence[str] = ()


@dataclass
class SideBySide:
    """Texts side by side, each under its heading."""

    title: str
    columns: Sequence[tuple[str, Sequence[Piece]]]
    above: Sequence[str] = ()
    below: Sequence[str] = ()


@dataclass
class Check:
    """One thing that a gate judged: a test case, in JUnit."""

    name: str
    status: Literal["pass", "fail", "inconclusive", "skipped"]
    message: str = ""


@dataclass
class Document:
    headline: str
    tone: Tone = "plain"
    parts: list[Lines | Grid | Diff | SideBySide] = field(default_factory=list)
    records: Iterable[BaseModel | Mapping[str, Any]] = ()  # what CSV gives: every row, unformatted
    columns: Sequence[str] = ()  # which of their fields
    checks: Iterable[Check] = ()  # what JUnit gives beside the verdict
    does_to_files: Literal["write", "delete"] = "write"  # for a dry run

    def say(self, *lines: str) -> None:
        if lines := tuple(filter(None, lines)):
            self.parts.append(Lines(lines))


@singledispatch
def describe(result: Result, view: View) -> Document:
    """Say what a result says. A feature registers this for its results in `description`, beside `results`."""
    import_module(f"{type(result).__module__.rpartition('.')[0]}.description")
    if describe.dispatch(type(result)) is describe.dispatch(object):
        raise NotImplementedError(type(result))
    return describe(result, view)


def as_text(value: Any) -> str:
    """Text as it is, any other value as JSON, and None as nothing."""
    return "" if value is None else value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def percent(rate: float | None, interval: Interval | None) -> str:
    """A rate and its interval, in percent."""
    if rate is None or interval is None:
        return "-"
    return f"{rate:.1%} [{100 * interval[0]:.1f}, {100 * interval[1]:.1f}]"


def points(difference: float | None) -> str:
    """A difference in percentage points, with its sign."""
    if difference is None:
        return "-"
    size = abs(100 * difference)
    return "0.0" if size < 0.005 else f"{100 * difference:+.{2 if size < 0.05 else 1}f}"


def points_between(interval: Interval | None) -> str:
    """The interval of a difference, in percentage points."""
    return f"[{points(interval[0])}, {points(interval[1])}]" if interval else "-"


def probability(p: float | None) -> str:
    """A p-value to three places."""
    return "-" if p is None else "< 0.001" if p < 0.001 else f"{p:.3f}"
