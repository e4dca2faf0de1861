"""What became of sources, as results hold it."""

from collections.abc import Callable, Sequence
from typing import Literal, get_args

from evalsuite.model.base import Model, Result
from evalsuite.model.case import Entry


class StaleIds(Result):
    """Which of some cases need review, for the jobs that mention staleness in passing."""

    ids: frozenset[str] = frozenset()
    checked: bool = True


StaleAmong = Callable[[Sequence[Entry]], StaleIds]


Status = Literal["gone", "changed", "context", "unanchored", "moved"]
Kind = Literal["fact", "wording"]
WORST_FIRST: tuple[Status, ...] = get_args(Status)


class Finding(Model):
    """What happened to one piece of the docs."""

    status: Status
    kind: Kind | None = None
    path: str | None
    line: int | None
    new_path: str | None = None
    new_line: int | None = None
    old: str | None = None
    new: str | None = None
    detail: str | None = None
