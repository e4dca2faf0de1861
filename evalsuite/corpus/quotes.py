"""Judging a bare quote against today's docs, when the page that it came from is not to be had."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rapidfuzz import fuzz

from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import NotFound, Place, locate, own_page, placed, quote_blocks, verbatim
from evalsuite.corpus.pages.page import Block, Match, content_of
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.corpus.similar import Candidates
from evalsuite.model.case import Source
from evalsuite.model.settings import StaleSettings
from evalsuite.model.wording import quoted
from evalsuite.text.normalise import code_is_in


def _likeness(quote: str, block: str, **options: Any) -> float:
    """A quote may be only a part of its block, but a block that is only a part of the quote is a poor match."""
    return (fuzz.partial_ratio if len(block) > len(quote) else fuzz.ratio)(quote, block, **options)


def _says_the_same(block: Block, match: Match, whole: bool) -> bool:
    """Whether words that match also have the same code, and have not grown where the quote was complete."""
    host = match.blocks[0]
    if len(match.blocks) == 1 and not (match.before or match.after) and (whole or block.kind != "code"):
        return not block.differs_beyond_words(host)
    plain = " ".join(block.wording.plain for block in match.blocks)
    if not all(code_is_in(code, plain) for code in block.wording.code):
        return False
    if whole and block.kind != "text":
        return not (match.before or match.after)
    finished = whole or block.wording.plain.rstrip().endswith((".", "。"))
    return (match.ends_a_sentence or not finished) and (match.starts_a_sentence or not whole)


def _grown(fate: Fate, quote: list[Block]) -> Fate:
    """A quote that was whole paragraphs shows by itself that one of them has gained a sentence."""
    if fate.now is None or fate.needs_review:
        return fate
    quoted = " ".join(block.key for block in quote)
    if all(sentence in quoted for block in content_of(fate.now.blocks) for sentence in block.sentences):
        return fate
    return Fate("context", fate.now, detail="its paragraph gained a sentence")


class QuoteTracker:
    def __init__(self, today: Snapshot, settings: StaleSettings) -> None:
        self._today = today
        self._candidates = Candidates(today.pages, lambda path: today.page(path).body, settings, _likeness)

    def fates(self, source: Source) -> Iterator[tuple[Block, Fate]]:
        path = own_page(self._today, source)
        if place := self._as_it_was(source, path):
            yield place.blocks[0], Fate.intact(source.path if source.anchored else None, place)
            return
        body = content_of(quote_blocks(source))
        headings = source.headings if body and body[0].key not in source.headings else ()
        fates = [self._fate(source, block, path, () if n else headings) for n, block in enumerate(body)]
        steps = [
            f.now.blocks[0].index
            for b, f in zip(body, fates, strict=True)
            if b.kind == "list" and f.now and not f.status
        ]
        if steps != sorted(steps) and not any(fate.status for fate in fates):
            fates[0] = Fate("changed", fates[0].now, "fact", "its order changed")
        if source.extent == "whole" and not self._is_still_whole(source):
            fates = [_grown(fate, body) for fate in fates]
        yield from zip(body, fates, strict=True)

    def _is_still_whole(self, source: Source) -> bool:
        with suppress(NotFound):
            places = self._in_their_section(locate(self._today, source), source.headings)
            return any(placed(source, place).extent == "whole" for place in places)
        return False

    def _as_it_was(self, source: Source, path: str | None) -> Place | None:
        for place in verbatim(self._today, path, source) if path else ():
            again = placed(source, place)
            if (again.headings, again.extent) == (source.headings, source.extent):
                return place
        # Only a quote that was cut may match half a word: "supported" must not be found in "unsupported".
        if source.extent in ("cut", None):
            with suppress(NotFound):
                places = [place for place in locate(self._today, source) if path in (None, place.path)]
                return next(iter(self._in_their_section(places, source.headings)), None)
        return None

    def _fate(self, source: Source, block: Block, path: str | None, headings: tuple[str, ...]) -> Fate:
        places = self._places(block, path, source.extent == "whole")
        own = [place for place in places if place.path == path]
        block.headings = headings
        if here := self._in_their_section(own, headings):
            return Fate(None, here[0])
        # An edit in its own page comes before a copy elsewhere, which may always have stood there.
        edit = self._candidates.in_page(block, path)
        if own and (edit is None or edit.blocks[0] in own[0].blocks):
            return Fate("changed", own[0], "fact", f"it no longer stands under {quoted(' > '.join(headings))}")
        if places and not edit:
            return Fate.intact(source.path if source.anchored else None, places[0])
        return Fate.edited(block, edit or self._candidates.anywhere(block, path))

    def _in_their_section(self, places: list[Place], headings: tuple[str, ...]) -> list[Place]:
        """Those under as many of the old headings, from the nearest outward, as the page still has together."""
        blocks = self._today.page(places[0].path).blocks if places else []
        for kept in (headings[outer:] for outer in range(len(headings))):
            if section := {block for block in blocks if set(kept) <= set(block.headings)}:
                return [place for place in places if not section.isdisjoint(place.blocks)]
        return places

    def _places(self, block: Block, path: str | None, whole: bool) -> list[Place]:
        paths = [path] if path and self._today.page(path).holds(block.key) else self._today.pages_holding(block.key)
        matches = ((other, match) for other in paths for match in self._today.page(other).find(block.key))
        return [Place(other, match.blocks) for other, match in matches if _says_the_same(block, match, whole)]
