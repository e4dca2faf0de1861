"""What became of each of a case's sources."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from evalsuite.corpus.difference import Difference
from evalsuite.corpus.excerpts import restored
from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import NotFound, Place, anchored, locate, verbatim
from evalsuite.corpus.pages.page import Block, Page, content_of
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.corpus.passage_shape import changed_shape
from evalsuite.corpus.quotes import QuoteTracker
from evalsuite.corpus.similar import PagesByWord
from evalsuite.model.case import ANY_PAGE, Entry, Excerpt, Source, page_versions
from evalsuite.model.settings import StaleSettings

LONG_PARAGRAPH = 100  # words


class Piece(NamedTuple):
    """One block of a source, or a whole file, and its fate."""

    path: str | None
    line: int | None
    block: Block | None
    fate: Fate


def is_chunk(pieces: list[Piece]) -> bool:
    """Whether a source has several paragraphs."""
    return sum(piece.block is not None for piece in pieces) > 1


def is_long_edit(piece: Piece) -> bool:
    """Whether it is an edited paragraph so long that it may be several, as scraped pages run them together."""
    edit = piece.fate.edit or ()
    return bool(edit) and all(b.kind == "text" and b.key.count(" ") >= LONG_PARAGRAPH and b.is_english for b in edit)


class SourceTracker:
    """Follows sources into one version of the docs."""

    def __init__(
        self, today: Snapshot, settings: StaleSettings, since: Snapshot | None = None, suite: Path | None = None
    ) -> None:
        self.today, self.since, self.suite = today, since, suite
        self.by_quote_only: set[tuple[str | None, str | None]] = set()  # each is a commit and a quote
        self._settings = settings
        self._quotes = QuoteTracker(today, settings)
        self._pages_by_word = PagesByWord(today)
        self._differences: dict[Snapshot, Difference] = {}
        self._changed_quotes: set[tuple[str | None, str]] = set()
        self._sought_elsewhere: set[tuple[str, str]] = set()  # each is an excerpt's page and source
        self._tracked: dict[tuple[object, ...], list[Piece]] = {}

    def changed_paragraphs(self, commit: str | None) -> int:
        """Since `since`, else those of the tracked sources and all since this commit. Each counts once."""
        if self.since:
            return len({(path, block.key) for path, block in self._difference(self.since).changed_blocks()})
        if commit and (then := self.today.corpus.at(commit)):
            self._difference(then)
        changed = {(path, b.key) for found in self._differences.values() for path, b in found.changed_blocks()}
        return len(self._changed_quotes | changed)

    def _difference(self, then: Snapshot) -> Difference:
        if then not in self._differences:
            self._differences[then] = Difference.between(then, self.today, self._settings)
        return self._differences[then]

    def is_untouched(self, source: Source, commit: str | None) -> bool:
        """Whether its page is byte for byte as it was. Most are, and need not even be split."""
        if excerpt := source.valid_excerpt:
            return excerpt.page == self.today.pages.get(source.path or "")
        then = self.today.corpus.at(commit) if commit else None
        if not (then and source.extent and source.quote and source.path in self.today.pages):
            return False
        self._difference(then)  # its changed paragraphs count all the same
        same = then.pages.get(source.path) == self.today.pages[source.path]
        return same and source.quote in self.today.text(source.path)

    def may_be_touched(self, entries: Sequence[Entry]) -> list[Entry]:
        """Without the cases whose pages the index shows to be as they were, since reading a case is slow."""
        if self.today.unread or self.since:  # their doubts depend on every source
            return list(entries)
        # A page with text that could not be filled in may have changed all the same.
        gaps = self.today.gaps
        pages = {(path, version) for path, version in self.today.pages.items() if path not in gaps}
        sourced = [entry for entry in entries if entry.has_sources]
        distinct = {entry.pages for entry in sourced if entry.pages}
        untouched = {listed for listed in distinct if pages.issuperset(page_versions(listed))}
        return [entry for entry in sourced if entry.pages not in untouched]

    def saw_only_the_quote(self, source: Source, commit: str | None) -> bool:
        """For a source that was tracked. A whole file needs no history, since its hash shows any change."""
        return not (source.blob or source.valid_excerpt) and (commit, source.quote) in self.by_quote_only

    def searched_other_pages(self, source: Source) -> bool:
        """For a source with an excerpt that was tracked: whether its fate depends on more than its own page."""
        return bool(source.excerpt and (source.excerpt.page, source.excerpt.of) in self._sought_elsewhere)

    def lacks_history(self, source: Source, commit: str | None) -> bool:
        """Whether the source names a commit whose docs are not in this clone."""
        if not commit or source.valid_excerpt:
            return False
        then = self.today.corpus.at(commit)
        return then is None or bool(then.absent_module(source.path or ""))

    def track(self, source: Source, commit: str | None) -> list[Piece]:
        """What became of each of its blocks. The commit is read only for a source that has no excerpt."""
        excerpt = source.valid_excerpt
        key = (
            (excerpt.page, excerpt.copies, excerpt.blocks, excerpt.english) if excerpt else commit,
            source.path,
            source.quote,
            source.start_line,
            source.end_line,
            source.headings,
            source.extent,
            source.blob,
        )
        if key not in self._tracked:
            self._tracked[key] = self._track(source, commit)
        return self._tracked[key]

    def _track(self, source: Source, commit: str | None) -> list[Piece]:
        if excerpt := source.valid_excerpt:
            return self._by_excerpt(source, excerpt)
        then = self.today.corpus.at(commit) if commit else None
        # Where a source's own commit is not to be had, `since` still shows the text around it.
        if then := then or self.since:
            try:
                sources = [source] if source.anchored else anchored(then, source)
                return [piece for one in sources for piece in self._by_history(one, then)]
            except NotFound:
                pass
        self.by_quote_only.add((commit, source.quote))
        if place := self.unfilled(source):
            return [Piece(place.path, b.start, b, Fate(None, Place(place.path, [b]))) for b in place.blocks]
        return self._by_quote(source)

    def unfilled(self, source: Source) -> Place | None:
        """Where a source stands as it was written, if it takes text from elsewhere that was not stored with it."""
        path, today = source.path or "", self.today
        if source.valid_excerpt or path not in today.pages or not today.page(path).is_composed:
            return None
        if source.blob:
            return Place(path, today.page(path).body) if today.blob(path).startswith(f"{source.blob}+") else None
        return next(
            (place for place in verbatim(today, path, source) if today.draws_on_others(path, place.blocks)), None
        )

    def _by_excerpt(self, source: Source, excerpt: Excerpt) -> list[Piece]:
        path = source.path or ""
        then, blocks = restored(excerpt, path)
        now = {path: self.today.page(path)} if path in self.today.pages else {}
        lost = [block for block in content_of(blocks) if not (now and now[path].holds(block.key))]
        difference = Difference({path: then}, now, self._settings)
        # Looking in other pages is slow, and a copy there would not excuse an edit anyway.
        if not (now and ANY_PAGE in excerpt.copies) and not all(difference.is_edited_in_place(path, b) for b in lost):
            self._sought_elsewhere.add((excerpt.page, excerpt.of))
            difference = Difference({path: then}, self._destinations(lost, then, excerpt.copies) | now, self._settings)
        pieces = self._pieces(source, [Place(path, blocks)], difference)
        self._changed_quotes |= {
            (path, p.block.key) for p in pieces if p.block and p.fate.status in ("gone", "changed")
        }
        return pieces

    def _destinations(self, lost: list[Block], then: Page, copies: tuple[str, ...]) -> dict[str, Page]:
        """The pages that these blocks may have moved to. One that always had a copy is not among them."""
        paths = (path for block in lost for path in self._pages_by_word.like(block, then, copies))
        return {path: self.today.page(path) for path in paths}

    def _by_history(self, source: Source, then: Snapshot) -> list[Piece]:
        path = source.path or ""
        if not source.blob:
            return self._pieces(source, locate(then, source), self._difference(then))
        if path in then.pages:
            return self._pieces(source, [Place(path, then.page(path).body)], self._difference(then))
        return [self._whole_file(source)]

    def _pieces(self, source: Source, places: list[Place], difference: Difference) -> list[Piece]:
        pieces = [
            Piece(place.path, block.start, block, difference.fate(place.path, block))
            for place in places
            for block in content_of(place.blocks)
        ]
        if not pieces:
            return [self._whole_file(source)]
        shapes = ((place, changed_shape(place, difference, whole_page=bool(source.blob))) for place in places)
        return pieces + [Piece(place.path, place.blocks[0].start, None, fate) for place, fate in shapes if fate]

    def _whole_file(self, source: Source) -> Piece:
        path = source.path or ""
        if path in self.today.files:
            same = self.today.blob(path) == source.blob
            fate = Fate(None if same else "changed", Place(path, []), detail=None if same else "the file differs")
        else:
            alike = (other for other in self.today.files if PurePosixPath(other).suffix == PurePosixPath(path).suffix)
            moved = next((other for other in alike if self.today.blob(other) == source.blob), None)
            fate = Fate("moved", Place(moved, [])) if moved else Fate("gone", detail="the file was removed")
        return Piece(path, None, None, fate)

    def _by_quote(self, source: Source) -> list[Piece]:
        if source.blob:
            return [self._whole_file(source)]
        pieces = []
        for block, fate in self._quotes.fates(source):
            if fate.status in ("gone", "changed"):
                if source.anchored:
                    self._changed_quotes.add((source.path, block.key))
                else:
                    fate = Fate("unanchored", fate.now, detail="this text was never found in the docs")
            pieces.append(Piece(source.path, source.start_line, block, fate))
        cause = "its quote has no words" if source.quote else "a path needs a quote, or a commit that holds the file"
        return pieces or [Piece(source.path, None, None, Fate("unanchored", detail=cause))]
