"""From the lines and decisions that the files hold to the catalog that jobs see, whatever a merge left in them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter

from evalsuite.catalog.catalog import Catalog, ReadPrivate
from evalsuite.catalog.copies import Copies, Dispute
from evalsuite.catalog.history import History
from evalsuite.catalog.loose_ends import LooseEnds
from evalsuite.catalog.withheld import (
    described_in,
    erased_from,
    hashed_in,
    holds_text,
    text_in,
    textless,
    with_descendants,
)
from evalsuite.model.cache import Cache
from evalsuite.model.case import Case, Entry
from evalsuite.model.classes import Classes
from evalsuite.model.clock import Clock
from evalsuite.model.decisions import Decision, Removal
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.settings import Settings


class SettledSuite:
    """Each case once, no removed one, and no text that was erased or that the settings rule out."""

    def __init__(
        self,
        entries: list[Entry],
        decisions: Iterable[Decision],
        line_of: Callable[[Entry], bytes],
        classes: Classes,
    ) -> None:
        self._entries, self._line_of, self._classes = entries, line_of, classes
        self._history, self._loose = History(decisions), LooseEnds()
        self._merged: dict[str, bytes | Case] = {}

    def catalog(
        self,
        settings: Settings,
        clock: Clock,
        with_text: Sequence[Entry],
        read_private: ReadPrivate,
        stale_cache: Cache,
    ) -> Catalog:
        """`with_text` is the lines that hold words. It is needed only where the settings keep none."""
        gone, present = self._history.removed.keys() | self._withhold_erased(), self._entries
        if gone:  # a merge can bring a removed case's line back
            present = [entry for entry in present if entry.id not in gone]
        if len(present) < len(self._entries):
            self._loose.strays = [e for e in self._entries if e.id in gone and e.id not in self._loose.erased]
        history = self._history
        catalog = Catalog(
            settings, self._classes, history, present, clock, self.read, history, stale_cache, self._loose, read_private
        )
        if len(catalog.by_id) < len(present):
            catalog = replace(catalog, entries=self._each_once(present))
        if not settings.store_text and self._withhold_text(catalog, with_text):
            catalog = replace(catalog, history=self._history, whole_history=self._history)
        return catalog

    def read(self, entries: Iterable[Entry]) -> list[Case]:
        """In the order given. They are read file by file, since a large suite's files are not all in memory."""
        wanted = list(entries)
        if len(wanted) == 1:
            return [self._case(wanted[0])]
        cases = {entry: self._case(entry) for entry in sorted(wanted, key=attrgetter("file"))}
        return [cases[entry] for entry in wanted]

    def _case(self, entry: Entry) -> Case:
        if not entry.line:  # only --as-of shows it
            raise EvalsuiteError(f'"{entry.id}" has been removed since that date. Leave out --as-of, or that case.')
        case = self._parsed(self._merged.get(entry.id) or self._line_of(entry))
        return textless(case) if entry.id in self._loose.exposed else case

    def _parsed(self, line: bytes | Case) -> Case:
        case = Case.model_validate_json(line) if isinstance(line, bytes) else line
        name = self._classes.name(case.class_)
        return case if case.class_ == name else case.model_copy(update={"class_": name})

    def _withhold(self, decisions: Iterable[Decision]) -> None:
        if changed := {decision.id: decision for decision in decisions}:
            self._loose.decisions |= changed
            self._history = History(changed.get(decision.id, decision) for decision in self._history.decisions)

    def _removed_records(self) -> Iterator[dict[str, str]]:
        return (one.case for removal in self._history.of(Removal) for one in removal.removed)

    def _withhold_erased(self) -> set[str]:
        """The erased cases, with the variants that another branch made of them."""
        if not self._history.erased:
            return set()
        links: list[tuple[str, str | None]] = [
            (e.id, e.parent) for e in self._entries if e.parent and e.origin == "generated"
        ]
        links += [(c.get("id", ""), c.get("parent")) for c in self._removed_records() if c.get("origin") == "generated"]
        erased = set(with_descendants(self._history.erased, links))
        described = (case_id for decision in self._history.decisions for case_id in described_in(decision))
        self._loose.erased = erased.intersection(described) | {e.id for e in self._entries if e.id in erased}
        if self._loose.erased:
            self._withhold(erased_from(self._history.decisions, erased))
        return erased

    def _withhold_text(self, catalog: Catalog, with_text: Sequence[Entry]) -> bool:
        """Whether the files hold any."""
        removed = {case.get("id"): (case.get("origin"), case.get("parent")) for case in self._removed_records()}

        def is_private(case_id: str) -> bool:
            for _ in range(len(removed) + 1):  # parents may go round in a circle
                if entry := catalog.by_id.get(case_id):
                    return catalog.is_private(entry)
                origin, parent = removed.get(case_id, (None, None))
                if origin != "generated" or not parent:
                    return origin != "generated"
                case_id = parent
            return True

        def is_real_text(case: Case) -> bool:
            return holds_text(case) and catalog.is_private(case)

        loose = self._loose
        # One copy may be from before an edit to the case's origin, so there the case decides and not the line.
        unsure = {*loose.repeated, *(entry.id for entry in loose.strays)}
        lines = {e.id for e in with_text if (is_private(e.id) if e.parent or e.id in unsure else e.origin == "sampled")}
        lines |= {one.places[0].id for one in loose.disputes if any(map(is_real_text, one.versions))}
        loose.exposed = (lines - loose.erased) | text_in(self._history.decisions, is_private)
        if loose.exposed:
            self._withhold(hashed_in(self._history.decisions, loose.exposed))
            loose.disputes = [
                one._replace(versions=list(map(textless, one.versions))) if one.places[0].id in loose.exposed else one
                for one in loose.disputes
            ]
        return bool(loose.exposed)

    def _each_once(self, entries: list[Entry]) -> list[Entry]:
        """A case stands where its first copy does."""
        places = defaultdict(list)
        for entry in entries:
            places[entry.id].append(entry)
        once = {case_id: copies[0] for case_id, copies in places.items()}
        self._loose.repeated = [case_id for case_id, copies in places.items() if len(copies) > 1]
        for case_id in sorted(self._loose.repeated, key=lambda case_id: bool(once[case_id].parent)):  # parents first
            once[case_id] = self._one_of(places[case_id], once.get(once[case_id].parent or ""))
        return list(once.values())

    def _one_of(self, places: Sequence[Entry], parent: Entry | None) -> Entry:
        first, lines = places[0], list(map(self._line_of, places))
        undated = {line.replace(f'"date":"{e.date}"'.encode(), b"", 1) for e, line in zip(places, lines, strict=True)}
        # Overlapping imports can repeat thousands of lines, and these need no parsing.
        if len(undated) == 1 and "date" not in self._history.decided(first.id):
            day, self._merged[first.id] = min(zip((entry.date for entry in places), lines, strict=True))
            return first._replace(date=day)
        cases = list(map(self._parsed, lines))
        copies = Copies(cases, self._history, self._classes, self.read([parent])[0] if parent else None)
        if copies.differing:
            versions = [copies.merged(number) for number in range(len(places))]
            self._loose.disputes.append(Dispute(list(places), copies.differing, versions))
        self._merged[first.id] = merged = copies.merged()
        return Entry.of(merged, first.file, first.line)
