"""A suite at one moment, as jobs see it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from evalsuite.model.case import Case, Entry, Origin
from evalsuite.model.classes import Classes
from evalsuite.model.clock import Clock, in_utc
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.history import History
from evalsuite.model.settings import Settings
from evalsuite.model.wording import listed


@dataclass(frozen=True)
class Filter:
    """A case matches when it has one of the values of every field that is given."""

    classes: list[str] = field(default_factory=list)
    origin: Origin | None = None
    tags: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    adjudicated: bool | None = None
    retired_too: bool = False


@dataclass(frozen=True)
class Catalog:
    settings: Settings
    classes: Classes
    history: History
    entries: list[Entry]
    clock: Clock
    read: Callable[[Iterable[Entry]], list[Case]]
    whole_history: History  # past --as-of too, since the cases are always today's

    def visible(self) -> "Catalog":
        """Without the cases and decisions that come after --as-of."""
        if self.clock.as_of is None:
            return self
        last_day = self.clock.as_of.isoformat()
        return replace(
            self,
            entries=[entry for entry in self.entries if entry.date <= last_day],
            history=History(d for d in self.history.decisions if self.clock.shows(in_utc(d.at).date())),
        )

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    def is_retired(self, entry: Entry) -> bool:
        return entry.origin == "generated" and entry.id in self.history.retired

    def is_private(self, case: Case | Entry) -> bool:
        """Whether its text is a user's words: it is real, or a variant of a case that is not known to be generated."""
        seen = {case.id}
        while case.origin == "generated" and case.parent:
            if case.parent in seen or case.parent not in self.by_id:
                return True
            seen.add(case.parent)
            case = self.by_id[case.parent]
        return case.origin == "sampled"

    def require(self, ids: Iterable[str]) -> list[Entry]:
        wanted = list(dict.fromkeys(ids))
        missing = [case_id for case_id in wanted if case_id not in self.by_id]
        if not missing:
            return [self.by_id[case_id] for case_id in wanted]
        if missing[0] in self.history.removed:
            raise EvalsuiteError(f'Case "{missing[0]}" was removed. `evalsuite log --case ID` says when and why.')
        nearby = [case_id for case_id in self.by_id if case_id[:2].lower() == missing[0][:2].lower()][:5000]
        raise EvalsuiteError(f"There is no case with the id {listed(missing)}.{suggestion(missing[0], nearby)}")

    def select(self, wanted: Filter) -> list[Entry]:
        entries = self.require(wanted.ids) if wanted.ids else self.entries
        if not (wanted.retired_too or wanted.ids) and self.history.retired:
            entries = [entry for entry in entries if not self.is_retired(entry)]
        if wanted.classes:
            names = {self.classes.require(name) for name in wanted.classes}
            entries = [entry for entry in entries if entry.class_ in names]
        if wanted.origin:
            entries = [entry for entry in entries if entry.origin == wanted.origin]
        if wanted.tags:
            tags = {tag for joined in {entry.tags for entry in self.entries} for tag in joined.split("\n")}
            if unknown := [tag for tag in wanted.tags if tag not in tags]:
                raise EvalsuiteError(f'No case has the tag "{unknown[0]}".{suggestion(unknown[0], tags)}')
            entries = [entry for entry in entries if any(map(entry.has_tag, wanted.tags))]
        if wanted.adjudicated is not None:
            entries = [e for e in entries if e.origin == "sampled" and e.adjudicated == wanted.adjudicated]
        return entries

    def storable(self, case: Case) -> Case:
        """The case as this suite may write it down."""
        return case.without_text() if case.origin == "sampled" and not self.settings.store_text else case
