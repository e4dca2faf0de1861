"""Results of checking cases against today's docs."""

from typing import Any, Literal, get_args

from evalsuite.model.base import ClassName, Model, Result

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


class StaleCase(Model):
    id: str
    class_: ClassName
    origin: str
    status: Status
    kind: Kind | None
    expected: Any
    findings: list[Finding]


class Staleness(Result):
    against: str
    changed_paragraphs: int
    total: int
    checked: int
    need_review: int
    without_sources: int
    pinned: int
    cases: list[StaleCase]

    @property
    def nothing_checked(self) -> bool:
        return not (self.checked or self.pinned)

    @property
    def exit_code(self) -> int:
        return 1 if self.need_review else 3 if self.nothing_checked else 0
