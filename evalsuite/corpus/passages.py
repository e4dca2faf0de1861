"""The text that a case's sources stand for: whole blocks where the docs are at hand, else the quotes."""

from collections.abc import Sequence
from typing import NamedTuple

from evalsuite.corpus.excerpts import restored
from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import Place
from evalsuite.corpus.pages.page import Block, content_of
from evalsuite.corpus.tracker import Piece, SourceTracker
from evalsuite.model.case import Source, digest
from evalsuite.text.normalise import wording


class Passages(NamedTuple):
    texts: list[str]  # what the expectation was written against
    around: list[str]  # their headings, and what they have become since
    place: str | None
    complete: bool  # whether every source could be read
    state: str  # changes when their words do, in the case or in the docs


def passages_of(sources: Sequence[Source], commit: str | None, tracker: SourceTracker | None) -> Passages:
    """The text of a case's sources and of what stands around them, then and today."""
    texts, around, today, complete = [], [], [], True
    for source in sources:
        pieces = _pieces(source, commit, tracker) if tracker else []
        if not pieces:
            texts += [source.quote] if source.quote else []
            complete &= bool(source.quote) and not source.blob
        for _, _, block, fate in pieces:
            assert block is not None
            now = fate.now.blocks if fate.now else []
            intact = not fate.needs_review
            texts += [other.text for other in now] if intact and now else [block.text]
            around += [*(now or [block])[0].headings, *(other.text for other in now if not intact)]
            today += [other.key for other in now]
    texts = list(dict.fromkeys(texts))
    # Only today's words where they are known, so that reflow, a move or a confirmation changes nothing.
    state = digest(" ".join(today or (wording(text).key for text in texts))) if sources else ""
    return Passages(texts, list(dict.fromkeys(around)), sources[0].path if sources else None, complete, state)


def _pieces(source: Source, commit: str | None, tracker: SourceTracker) -> list[Piece]:
    path = source.path or ""
    if (excerpt := source.valid_excerpt) and tracker.is_untouched(source, commit):
        blocks = content_of(restored(excerpt, path)[1])  # which spares splitting its page
    elif pieces := [piece for piece in tracker.track(source, commit) if piece.block]:
        return pieces
    else:
        blocks = _unchanged_page(source, tracker)
    return [Piece(source.path, block.start, block, Fate(None, Place(path, [block]))) for block in blocks]


def _unchanged_page(source: Source, tracker: SourceTracker) -> list[Block]:
    """A whole page that has kept its hash can be read without its commit."""
    path, today = source.path or "", tracker.today
    return today.page(path).body if source.blob and path in today.pages and today.blob(path) == source.blob else []
