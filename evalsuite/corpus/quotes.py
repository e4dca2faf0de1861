"""Judging a bare quote against today's docs, when the page that it came from is not to be had."""

from collections.abc import Iterator
from typing import Any

from rapidfuzz import fuzz

from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import NotFound, Place, locate, quote_blocks, says_the_same
from evalsuite.corpus.page import Block
from evalsuite.corpus.similar import Candidates
from evalsuite.corpus.snapshot import Snapshot
from evalsuite.model.case import Source
from evalsuite.model.settings import StaleSettings


def _likeness(quote: str, block: str, **options: Any) -> float:
    """A quote may be only a part of its block, but a block that is only a part of the quote is a poor match."""
    return (fuzz.partial_ratio if len(block) > len(quote) else fuzz.ratio)(quote, block, **options)


class QuoteJudge:
    def __init__(self, today: Snapshot, settings: StaleSettings) -> None:
        self._today = today
        self._candidates = Candidates(today.pages, lambda path: today.page(path).body, settings, _likeness)

    def fates(self, source: Source) -> Iterator[tuple[Block, Fate]]:
        blocks = quote_blocks(source)
        body = [block for block in blocks if block.kind != "heading"] or blocks
        path = self._today.find_path(source.path) if source.path else None
        path = path if path in self._today.pages else None
        for block in body:
            heading = source.heading if block is body[0] else None
            yield block, self._fate(source, block, path, heading, alone=len(body) == 1)

    def _fate(self, source: Source, block: Block, path: str | None, heading: str | None, alone: bool) -> Fate:
        places = self._places(block, source if alone else source.model_copy(update={"quote": block.text}), path)
        own = [place for place in places if place.path == path]
        section = self._today.page(path).headings.get(heading) if path and heading else None
        if path and section:
            block.headings = (*section.headings, section.key)
            if here := [place for place in own if heading in place.blocks[-1].headings]:
                return Fate(None, here[0])
        elif own:
            return Fate(None, own[0])
        # An edit in its own page comes before a copy elsewhere, which may always have stood there.
        edit = self._candidates.in_page(block, path)
        if own and (edit is None or edit.blocks[0] in own[0].blocks):
            return Fate("changed", own[0], "fact", f'it no longer stands under "{heading}"')
        if places and not edit:
            return Fate.intact(source.path if source.anchored else None, places[0])
        return Fate.edited(block, edit or self._candidates.anywhere(block, path))

    def _places(self, block: Block, source: Source, path: str | None) -> list[Place]:
        for paths in ([path] if path else [], None):
            matches = [
                (other, match)
                for other in (self._today.pages_holding(block.key) if paths is None else paths)
                for match in self._today.page(other).find(block.key)
            ]
            if matches:
                return [Place(other, match.blocks) for other, match in matches if says_the_same(block, match)]
        try:  # a quote that was cut inside a word or a fence
            return locate(self._today, source.model_copy(update={"start_line": None}))
        except NotFound:
            return []
