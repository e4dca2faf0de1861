"""What became of sources, as results hold it."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Literal, get_args

from evalsuite.model.base import Model, Result
from evalsuite.model.case import Entry
from evalsuite.model.ids import as_page
from evalsuite.model.sharing import Rule, Shared, Shown, instead, safe


def if_found(kind: Shown, otherwise: Rule) -> Rule:
    """The docs' own text, unless the quote was never found in them."""

    def rule(finding: Any, value: Any) -> tuple[Shown, Any]:
        if finding.status != "unanchored":
            return kind, value
        return (otherwise, value) if isinstance(otherwise, Shown) else otherwise(finding, value)

    return rule


class StaleIds(Result):
    """Which of some cases need review, for the jobs that mention staleness in passing."""

    ids: frozenset[str] = frozenset()
    checked: bool = True


StaleAmong = Callable[[Sequence[Entry]], StaleIds]


Status = Literal["gone", "changed", "context", "unanchored", "nearby", "moved"]
Kind = Literal["fact", "wording"]
WORST_FIRST: tuple[Status, ...] = get_args(Status)


class HasStatus:
    """For whatever has a `status`: a finding, a case or the fate of a block."""

    @property
    def needs_review(self) -> bool:
        """Whether a person must look, since the answer may no longer hold."""
        return self.status not in (None, "nearby", "moved")  # type: ignore[attr-defined]


class Finding(Model, HasStatus):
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

    shared: ClassVar[Shared] = safe(own="new", name="new_path") | {
        "path": if_found(Shown.OWN, as_page),
        "old": if_found(Shown.DOCS, instead(None)),
        "detail": if_found(Shown.OWN, Shown.SENTENCE),
    }
