"""What became of a piece of the docs."""

from dataclasses import dataclass
from functools import cached_property

from evalsuite.corpus.findings import HasStatus, Kind, Status
from evalsuite.corpus.locate import Place
from evalsuite.corpus.pages.page import Block
from evalsuite.text.edits import changes_a_fact


@dataclass(frozen=True)
class Fate(HasStatus):
    status: Status | None  # None: it is current
    now: Place | None = None
    known_kind: Kind | None = None
    detail: str | None = None
    beside: tuple[Block | None, Block | None] | None = None  # for context: the neighbour, before and after
    edit: tuple[Block, Block] | None = None  # for an edited block: itself, before and after

    @cached_property
    def kind(self) -> Kind | None:
        """What sort of change it was. That is slow to tell of an edit, and most callers never ask."""
        if self.edit is None:
            return self.known_kind
        return "fact" if fact_differs(*self.edit) else "wording"

    @classmethod
    def intact(cls, path: str | None, now: Place) -> "Fate":
        return cls(None if path in (None, now.path) else "moved", now)

    @classmethod
    def edited(cls, old: Block, now: Place | None) -> "Fate":
        if now is None:
            return cls("gone")
        return cls("changed", now, edit=(old, now.blocks[0]))


def fact_differs(old: Block, new: Block) -> bool:
    """Whether an edit to a block may change what it states, and not only its wording."""
    if changes_a_fact(old.wording, new.wording) or "code" in (old.kind, new.kind):
        return True
    return old.kind == new.kind == "table" or (old.kind == new.kind == "list" and old.items != new.items)
