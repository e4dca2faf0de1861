"""Earlier docs, or an excerpt of them, set against the docs of today, block by block."""

from collections.abc import Iterator
from functools import cached_property
from itertools import product

from evalsuite.corpus.context import changed_context
from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import Place
from evalsuite.corpus.pages.page import Block, Match, Page, by_word, content_of
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.corpus.pairing import Spot, pair_blocks
from evalsuite.corpus.similar import Candidates
from evalsuite.model.settings import StaleSettings
from evalsuite.text.normalise import code_is_in

FEW_PAGES = 10  # which are sooner read than indexed


class Difference:
    """`before` and `after` hold the pages that differ, by path."""

    def __init__(self, before: dict[str, Page], after: dict[str, Page], settings: StaleSettings) -> None:
        self.before, self.after, self._settings = before, after, settings
        self._pairs = pair_blocks(self.before, self.after)
        claimed = {(spot.path, spot.block) for spot in self._pairs.values()}
        self.fresh = {path: [b for b in page.body if (path, b) not in claimed] for path, page in self.after.items()}
        self._candidates = Candidates(self.fresh, self.fresh.__getitem__, settings)
        self._texts: dict[tuple[str, Block], Fate] = {}
        self._fates: dict[tuple[str, Block], Fate] = {}

    @classmethod
    def between(cls, old: Snapshot, new: Snapshot, settings: StaleSettings) -> "Difference":
        """Of two whole versions of the docs."""
        before = {path: old.page(path) for path, version in old.pages.items() if new.pages.get(path) != version}
        after = {path: new.page(path) for path, version in new.pages.items() if old.pages.get(path) != version}
        return cls(before, after, settings)

    def changed_blocks(self) -> Iterator[tuple[str, Block]]:
        for path, page in self.before.items():
            for block in page.body:
                fate = self._same_words(path, block)
                if fate is None or fate.status == "changed":
                    yield path, block

    def fate(self, path: str, block: Block) -> Fate:
        if path not in self.before:
            return Fate(None, Place(path, [block]))
        if (path, block) not in self._fates:
            self._fates[path, block] = (
                self._heading_fate(path, block) if block.kind == "heading" else self._body_fate(path, block)
            )
        return self._fates[path, block]

    def is_edited_in_place(self, path: str, block: Block) -> bool:
        """Whether the block's words changed, and it still stands under its headings."""
        fate = self.fate(path, block)
        return fate.status == "changed" and fate.now is not None and fate.now.blocks[0].headings == block.headings

    def _body_fate(self, path: str, block: Block) -> Fate:
        fate = self._text_fate(path, block)
        if fate.now is None or fate.needs_review:
            return fate
        then, now = Spot(path, self.before[path], block), fate.now
        return changed_context(then, now, self.after[now.path], self._text_fate, self._settings.context_blocks) or fate

    def _heading_fate(self, path: str, block: Block) -> Fate:
        """For a source that is a heading and nothing else."""
        for other in (path, *self.after):
            heading = self.after[other].headings.get(block.key) if other in self.after else None
            if heading and (other == path or not self._stood_in(other, block)):
                return Fate.intact(path, Place(other, [heading]))
        return Fate("gone")

    def _text_fate(self, path: str, block: Block) -> Fate:
        """What became of a block's own words."""
        if (path, block) not in self._texts:
            fate = self._same_words(path, block)
            self._texts[path, block] = fate or Fate.edited(block, self._candidates.anywhere(block, path))
        return self._texts[path, block]

    def _same_words(self, path: str, block: Block) -> Fate | None:
        spot = self._pairs.get((path, block))
        if spot is None or spot.path != path:
            if fate := self._within_other_blocks(path, block, path):
                return fate
            # A verbatim copy in, say, a new folder for the old version must not hide an edit.
            if spot and (edit := self._candidates.rewrite_of(block, path)):
                return Fate.edited(block, edit)
        if spot is None:
            others = (other for other in self._pages_with_fresh_words(block) if other != path)
            return next(filter(None, (self._within_other_blocks(path, block, other) for other in others)), None)
        now = Place(spot.path, [spot.block])
        if block.differs_beyond_words(spot.block):
            return Fate("changed", now, "fact")
        return self._under_another_heading(path, block, now) or Fate.intact(path, now)

    @cached_property
    def _fresh_pages_by_word(self) -> dict[str, list[str]]:
        return by_word((path, " ".join(block.key for block in blocks)) for path, blocks in self.fresh.items())

    def _pages_with_fresh_words(self, block: Block) -> list[str]:
        if len(self.fresh) <= FEW_PAGES:
            return list(self.fresh)
        return min((self._fresh_pages_by_word.get(word, []) for word in block.key.split()), key=len)

    def _within_other_blocks(self, path: str, block: Block, host_path: str) -> Fate | None:
        """Intact, but split in two, joined to a neighbour or grown by whole sentences."""
        if host_path not in self.after or (host_path != path and self._stood_in(host_path, block)):
            return None
        for match in self.after[host_path].find(block.key):
            host = " ".join(other.wording.plain for other in match.blocks)
            if (
                any(other in self.fresh[host_path] for other in match.blocks)
                and match.starts_a_sentence
                and match.ends_a_sentence
                and all(code_is_in(code, host) for code in block.wording.code)
                and (host_path != path or not self._is_a_twin(path, block, match))
            ):
                now = Place(host_path, match.blocks)
                return self._under_another_heading(path, block, now) or self._grown(path, block, match, now)
        return None

    def _stood_in(self, path: str, block: Block) -> bool:
        return path in self.before and self.before[path].holds(block.key)

    def _is_a_twin(self, path: str, block: Block, match: Match) -> bool:
        """Whether these words already stood a second time where the match is, and not all copies remain."""
        then = list(self.before[path].find(block.key))
        twins = [m for m in then if m.blocks[0] is not block]
        if match.blocks[0].headings != block.headings:
            return bool(twins)
        here = [m for m in self.after[path].find(block.key) if m.blocks[0].headings == block.headings]
        return len(here) < sum(m.blocks[0].headings == block.headings for m in then)

    def _grown(self, path: str, block: Block, match: Match, now: Place) -> Fate:
        old_page = self.before[path]
        section = " ".join(other.key for other in (block, *old_page.around(block, len(old_page.blocks))))
        added = [sentence for other in match.blocks for sentence in other.sentences if sentence not in section]
        if not added or not (match.before or match.after):
            return Fate.intact(path, now)
        if block.kind != "text":
            return Fate("changed", now, "fact")
        return Fate("context", now, detail="its paragraph gained a sentence")

    def _under_another_heading(self, path: str, block: Block, now: Place) -> Fate | None:
        """Free's paragraph under Pro has changed. Under a reworded heading, it has not."""
        headings = content_of(now.blocks)[0].headings
        known = self.before[path].headings
        left = [heading for heading in block.headings if heading not in headings]
        joined = [heading for heading in headings if heading not in block.headings and heading in known]
        if now.path != path and headings and headings[-1] not in known:  # its section moved, and was renamed
            return None
        for old, new in product(left[::-1] if now.path == path else left[-1:], joined[::-1]):
            # Whole sections get new parents when pages are rearranged, so only a sibling counts there.
            if known[old].headings == known[new].headings or (now.path == path and old == block.heading):
                return Fate("changed", now, "fact", f'it now stands under "{new}", not "{old}"')
        return None
