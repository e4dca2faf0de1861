"""A suite at one moment, as jobs see it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from evalsuite.catalog.history import History
from evalsuite.catalog.loose_ends import LooseEnds
from evalsuite.catalog.past import rolled_back
from evalsuite.model.cache import Cache
from evalsuite.model.case import Case, Entry, Origin
from evalsuite.model.classes import Classes
from evalsuite.model.clock import Clock
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.ids import public_id
from evalsuite.model.settings import Settings
from evalsuite.model.variants import stamp_in
from evalsuite.model.wording import listed

ReadPrivate = Callable[[str, Collection[str] | None], list[dict[str, Any]]]


@dataclass(frozen=True)
class Filter:
    """A case matches when it has one of the values of every field that is given."""

    classes: list[str] = field(default_factory=list)
    origin: Origin | None = None
    tags: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    adjudicated: bool | None = None
    retired_too: bool = False


@dataclass(frozen=True, eq=False)  # by identity, so that what is worked out from one can be kept under it
class Catalog:
    settings: Settings
    classes: Classes
    history: History
    entries: list[Entry]
    clock: Clock
    read: Callable[[Iterable[Entry]], list[Case]]
    whole_history: History  # past --as-of too, since a result file may be of any date
    stale_cache: Cache
    loose_ends: LooseEnds = field(default_factory=LooseEnds)
    read_private: ReadPrivate = lambda name, ids: []

    def visible(self) -> "Catalog":
        """The suite as it was on the --as-of day. Its cases are for reading: a job changes today's."""
        return self if self.clock.as_of is None else rolled_back(self)

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    def each(self, entries: Iterable[Entry]) -> Iterator[Case]:
        """The cases one at a time, since holding a large suite whole takes gigabytes."""
        return (self.read([entry])[0] for entry in entries)

    def including(self, cases: Iterable[Case]) -> "Catalog":
        """For questions about parents, with cases that are not written yet."""
        return replace(self, entries=[*self.entries, *(Entry.of(case, "", 0) for case in cases)])

    def _lineage(self, case: Case | Entry) -> Iterator[Case | Entry]:
        """The case, then what it is a variant of, as far as the suite has them."""
        seen = set()
        while case.id not in seen:
            yield case
            seen.add(case.id)
            if case.origin == "generated" and case.parent:
                case = self.by_id.get(case.parent, case)

    def is_retired(self, entry: Entry) -> bool:
        """A variant is also out of use while its parent is retired or removed, or has changed without it."""
        if not entry.parent:
            return entry.origin == "generated" and entry.id in self.history.retired
        return any(
            case.id in self.history.retired or case.id in self.outdated or case.parent in self.history.removed
            for case in self._lineage(entry)
            if case.origin == "generated"
        )

    @cached_property
    def active(self) -> list[Entry]:
        """The cases that are not retired."""
        if not (self.history.retired or self.variants):
            return self.entries
        return [entry for entry in self.entries if entry.origin != "generated" or not self.is_retired(entry)]

    def is_private(self, case: Case | Entry) -> bool:
        """Whether its text is a user's words: it is real, or a variant of a case that is not known to be generated."""
        *_, root = self._lineage(case)
        return root.origin == "sampled" or bool(root.parent)

    @cached_property
    def variants(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.parent and entry.origin == "generated"]

    @cached_property
    def outdated(self) -> frozenset[str]:
        """Variants of an earlier version of their parent. Derived, so that it holds for hand edits and merges too."""
        return frozenset(
            variant.id
            for variant in self.read(self.variants)
            if (parent := self.by_id.get(variant.parent or ""))
            and stamp_in(variant.metadata) not in (None, parent.fingerprint)
        )

    def variants_of(self, ids: Iterable[str]) -> list[Entry]:
        """And theirs in turn, each after its parent."""
        children = defaultdict(list)
        for entry in self.variants:
            children[entry.parent].append(entry)
        wanted = dict.fromkeys(ids)
        below = {entry.id for parent in wanted for entry in children.get(parent, ())}
        found = [entry for parent in wanted if parent not in below for entry in children.pop(parent, ())]
        for entry in found:  # which grows
            found += children.pop(entry.id, ())
        return found

    def without_echoes(self, entries: Sequence[Entry]) -> list[Entry]:
        """Without the variants whose answer and sources are those of a parent among these. One review does for both."""
        ids = {entry.id for entry in entries} if self.variants else set()
        variants, echoes = self.read(e for e in self.variants if e.id in ids and e.parent in ids), set()
        for variant, parent in zip(variants, self.read(self.by_id[v.parent or ""] for v in variants), strict=True):
            if variant.hash_of("expected") == parent.hash_of("expected") and variant.sources in ((), parent.sources):
                echoes.add(variant.id)
        return [entry for entry in entries if entry.id not in echoes]

    def require(self, ids: Iterable[str]) -> list[Entry]:
        wanted = list(dict.fromkeys(ids))
        missing = [case_id for case_id in wanted if case_id not in self.by_id]
        if not missing:
            return [self.by_id[case_id] for case_id in wanted]
        if missing[0] in self.history.removed:
            raise EvalsuiteError(f'Case "{missing[0]}" was removed. `evalsuite log --case ID` says when and why.')
        nearby = [case_id for case_id in self.by_id if case_id[:2].lower() == missing[0][:2].lower()][:5000]
        raise EvalsuiteError(f"There is no case with the id {listed(missing)}.{suggestion(missing[0], nearby)}")

    def own_ids(self, ids: Sequence[str]) -> Sequence[str]:
        """A case can also be named by the stand-in that shared output shows, or by its id before it was hashed."""
        if all(one in self.by_id for one in ids):
            return ids
        from evalsuite.text.stand_ins import known_id  # its patterns are slow to compile

        known = {*self.by_id, *self.history.removed}
        behind = {public_id(one): one for one in known}
        return [one if one in known else behind.get(one) or known_id(one, known) for one in ids]

    def select(self, wanted: Filter) -> list[Entry]:
        if wanted.ids:
            entries = self.require(self.own_ids(wanted.ids))
        else:
            entries = self.entries if wanted.retired_too else self.active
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

    def empty_critical_classes(self) -> list[Doubt]:
        """A critical class that was misspelt, or that its cases have left, protects nothing."""
        critical = [name for name in self.classes.critical if not self.classes.info(name).absence]
        used = {entry.class_ for entry in self.entries if not entry.parent} if critical else set()
        return [
            Doubt(
                kind="empty_critical_class",
                class_=name,
                cause=f'The critical class "{name}" has no case.{suggestion(name, used)}',
                remedy="If its cases go by another name, run `evalsuite class merge OLD --into NEW --reason TEXT`. "
                "Else import some, or state its absence in classes.yaml.",
            )
            for name in critical
            if name not in used
        ]

    def private(self, name: str, ids: Collection[str] | None = None) -> list[dict[str, Any]]:
        """The rows of a file or subfolder of the folder that git ignores: about these cases, or about any."""
        return [row for row in self.read_private(name, ids) if self.may_keep_words(row["id"])]

    def may_keep_words(self, case_id: str) -> bool:
        """Whether what was said about a case may be kept, even outside git."""
        if case_id in self.whole_history.erased:
            return False
        return self.settings.store_text or (case_id in self.by_id and not self.is_private(self.by_id[case_id]))

    def storable(self, case: Case) -> Case:
        """The case as this suite may write it down."""
        return case.without_text() if not self.settings.store_text and self.is_private(case) else case
