"""What became of each of a case's sources."""

from pathlib import Path, PurePosixPath
from typing import NamedTuple

from evalsuite.corpus.difference import Difference
from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import NotFound, Place, anchored, locate
from evalsuite.corpus.pages.page import Block, content_of
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.corpus.passage_shape import changed_shape
from evalsuite.corpus.quotes import QuoteTracker
from evalsuite.model.case import Source
from evalsuite.model.settings import StaleSettings


class Piece(NamedTuple):
    """One block of a source, or a whole file, and its fate."""

    path: str | None
    line: int | None
    block: Block | None
    fate: Fate


class SourceTracker:
    """Follows sources into one version of the docs."""

    def __init__(
        self, today: Snapshot, settings: StaleSettings, since: Snapshot | None = None, suite: Path | None = None
    ) -> None:
        self.today, self.since, self.suite = today, since, suite
        self.by_quote_only: set[tuple[str | None, str | None]] = set()  # each is a commit and a quote
        self._settings = settings
        self._quotes = QuoteTracker(today, settings)
        self._differences: dict[Snapshot, Difference] = {}
        self._changed_quotes: set[tuple[str | None, str]] = set()
        self._tracked: dict[tuple[object, ...], list[Piece]] = {}

    def changed_paragraphs(self) -> int:
        """In the whole corpus, since the commits of the sources or since `since`. Each paragraph counts once."""
        if self.since:
            return len({(path, block.key) for path, block in self._difference(self.since).changed_blocks()})
        changed = {(path, b.key) for found in self._differences.values() for path, b in found.changed_blocks()}
        return len(self._changed_quotes | changed)

    def _difference(self, then: Snapshot) -> Difference:
        if then not in self._differences:
            self._differences[then] = Difference(then, self.today, self._settings)
        return self._differences[then]

    def is_untouched(self, source: Source, commit: str | None) -> bool:
        """Whether its page is byte for byte as it was. Most are, and need not even be split."""
        then = self.today.corpus.at(commit) if commit else None
        if not (then and source.extent and source.quote and source.path in self.today.pages):
            return False
        self._difference(then)  # its changed paragraphs count all the same
        same = then.pages.get(source.path) == self.today.pages[source.path]
        return same and source.quote in self.today.text(source.path)

    def saw_only_the_quote(self, source: Source, commit: str | None) -> bool:
        """For a source that was tracked. A whole file needs no history, since its hash shows any change."""
        return not source.blob and (commit, source.quote) in self.by_quote_only

    def lacks_history(self, source: Source, commit: str | None) -> bool:
        """Whether the source names a commit whose docs are not in this clone."""
        if not commit:
            return False
        then = self.today.corpus.at(commit)
        return then is None or bool(then.absent_module(source.path or ""))

    def track(self, source: Source, commit: str | None) -> list[Piece]:
        key = (
            commit,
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
        then = self.today.corpus.at(commit) if commit else None
        # Where a source's own commit is not to be had, `since` still shows the text around it.
        if then := then or self.since:
            try:
                sources = [source] if source.anchored else anchored(then, source)
                return [piece for one in sources for piece in self._by_history(one, self._difference(then))]
            except NotFound:
                pass
        self.by_quote_only.add((commit, source.quote))
        return self._by_quote(source)

    def _by_history(self, source: Source, difference: Difference) -> list[Piece]:
        path = source.path or ""
        if not source.blob:
            places = locate(difference.old, source)
        elif path in difference.old.pages:
            places = [Place(path, difference.old.page(path).body)]
        else:
            return [self._whole_file(source)]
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
