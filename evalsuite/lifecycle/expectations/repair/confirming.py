"""Tying reviewed cases to today's docs."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.context import bears_on_neighbours
from evalsuite.corpus.locate import Place
from evalsuite.corpus.tracker import Piece, SourceTracker
from evalsuite.lifecycle.cases.anchoring import successors, to_today
from evalsuite.lifecycle.cases.personal_data import Pair
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.lifecycle.expectations.stale.stale import find_stale, pieces_of
from evalsuite.model.case import Case, Entry, Source
from evalsuite.model.errors import BadInput
from evalsuite.model.record import Signature
from evalsuite.model.settings import StaleSettings
from evalsuite.model.wording import listed

if TYPE_CHECKING:
    from evalsuite.corpus.search import PassageSearch

_WAYS_OUT = (
    "Use `stale --review`, `edit --source`, `remove` or `confirm --drop-gone`, or leave these cases out. "
    "Nothing was changed."
)


def to_confirm(
    catalog: Catalog, ids: Sequence[str], classes: Sequence[str], moved: bool, in_doubt: bool, tracker: SourceTracker
) -> list[Entry]:
    """The named cases and, within the classes, those that moved or are in doubt, or else those that need review."""
    chosen = list(ids)
    if classes or moved or in_doubt:
        visible, wanted = catalog.visible(), Filter(classes=list(classes))
        found = find_stale(catalog, visible.select(wanted) if classes else visible.entries, tracker)
        # Confirming a move must not settle a doubt that nobody looked at.
        cases = [case for case in found.cases if case.id not in found.in_doubt]
        chosen += [case.id for case in cases if moved and case.status == "moved"]
        chosen += [case.id for case in cases if case.needs_review and not (moved or in_doubt)]
        chosen += found.in_doubt if in_doubt else []
    return catalog.require(chosen)


def confirm_cases(
    catalog: Catalog, entries: Sequence[Entry], tracker: SourceTracker, drop_gone: bool, signature: Signature
) -> tuple[Revised, Changes]:
    """Record that these cases are still right, with their sources as they stand today."""
    today = TodaysDocs(tracker, catalog.settings.stale)
    pairs, notes = today.tie([(case, case) for case in catalog.read(entries)], drop_gone)
    result, changes = revise(catalog, pairs, "confirm", signature)
    result.notes += notes
    return result, changes


class TodaysDocs:
    """The docs that a reviewed case is tied to."""

    def __init__(self, tracker: SourceTracker, settings: StaleSettings) -> None:
        self.tracker, self._settings = tracker, settings

    @cached_property
    def search(self) -> "PassageSearch":
        """An index of their passages."""
        from evalsuite.corpus.search import PassageSearch

        return PassageSearch.of(self.tracker.today)

    def lost(self, case: Case) -> list[Piece]:
        """What the answer may rest on, and is nowhere in the docs."""
        pieces = pieces_of(case, self.tracker, self._settings)
        return [p for p in pieces if p.fate.status == "unanchored" or (p.fate.needs_review and not p.fate.now)]

    def new_notes(self, case: Case) -> list[Place]:
        """Notes and limits beside its changed sources that were not stored with them. `stale` names only one change."""
        known = {text for s in case.sources if s.valid_excerpt for *_, text in s.valid_excerpt.blocks}
        pieces = [piece for piece in pieces_of(case, self.tracker, self._settings) if piece.fate.needs_review]
        places = [piece.fate.now for piece in pieces if piece.fate.now and piece.fate.now.blocks]
        known.update(block.text for place in places for block in place.blocks)
        known.update(block.text for piece in pieces for block in piece.fate.beside or () if block)
        notes = {}
        for place in places:
            page = self.tracker.today.page(place.path)
            for block in (b for own in place.blocks for b in page.around(own, self._settings.context_blocks)):
                if block.text not in known and bears_on_neighbours(block, page.is_english):
                    notes[block] = Place(place.path, [block])
        return list(notes.values())

    def whole_files(self, case: Case) -> list[str]:
        """Today's hashes of its sources that have no text to show, such as images."""
        today = self.tracker.today
        return [
            today.blob(s.path) for s in case.sources if s.blob and not s.excerpt and s.path and s.path in today.files
        ]

    def tie(self, edits: list[Pair], drop_gone: bool = False) -> tuple[list[Pair], list[str]]:
        """The edited cases with today's sources, and notes. No case loses what it rests on, unless `drop_gone`."""
        self.tracker.today.require_readable(source for _, case in edits for source in case.sources)
        pairs, problems, dropped = [], [], []
        for old, case in edits:
            renewed = [successors(source, case.corpus_commit, self.tracker) for source in case.sources]
            sources = [source for group in renewed for source in group]
            # A quote that was never found at its commit may be in the docs by now.
            lost = [piece for piece in self.lost(case) if piece.fate.status != "unanchored" or not all(renewed)]
            if not case.sources:
                problems.append(f'"{old.id}" has no sources to confirm.')
            elif lost and not drop_gone and not all(renewed):
                problems.append(f'A source of "{old.id}" is nowhere in the docs.')
            elif lost and not drop_gone and old.expected == case.expected:
                place = f"{lost[0].path}:{lost[0].line}"
                problems.append(f'A paragraph that "{old.id}" rests on is nowhere in the docs. It stood at {place}.')
            elif lost:
                dropped.append(old.id)
                pairs.append((old, self._with_sources(case, sources, self._supporting(case))))
            else:
                pairs.append((old, self._with_sources(case, sources)))
        if problems:
            raise BadInput(problems, _WAYS_OUT)
        notes = [f"Dropped what is nowhere in the docs from the sources of {listed(dropped)}."] if dropped else []
        if unwatched := [case.id for _, case in pairs if not case.sources]:
            notes.append(f"No source is left, so `stale` no longer watches {listed(unwatched)}.")
        return pairs, notes

    def _supporting(self, case: Case) -> list[Source]:
        from evalsuite.corpus.linking import source_at

        if case.expected is None:
            return []
        passages = self.search.support(case.input, case.expected, self._settings.link_share).passages
        sources = (source_at(self.tracker.today, Place(path, [block])) for path, block in passages)
        return [source.model_copy(update={"inferred": True}) for source in sources]

    def _with_sources(self, case: Case, kept: Sequence[Source], found: Sequence[Source] = ()) -> Case:
        sources = {(source.identity, source.start_line): source for source in kept}
        sources |= {(one.identity, one.start_line): one for one in found if not any(_holds(s, one) for s in kept)}
        tied = to_today(case, list(sources.values()), self.tracker.today.corpus)
        return tied.model_copy(update={"unlinked": not sources and case.expected is not None})


def _holds(source: Source, part: Source) -> bool:
    return source.path == part.path and bool(source.blob or (part.quote or "") in (source.quote or ""))
