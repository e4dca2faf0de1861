"""The block most like a lost one, without matching against everything."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from itertools import chain

from rapidfuzz import fuzz, process

from evalsuite.corpus.locate import Place
from evalsuite.corpus.pages.page import Block, Page, by_word
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.model.settings import StaleSettings
from evalsuite.text.terms import jaccard, terms

RARE_WORDS = 8
SHORTLIST = 20
FEW_BLOCKS = 100  # which are sooner matched than indexed
LIKELY_PAGES = 4
SAME_SUBJECT = 0.3  # Jaccard similarity of telling words
SHORTEST_TELLING_SENTENCE = 5  # words

_WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(code if _WORD.match(chr(code)) else ord(" ") for code in range(256))


class PagesByWord:
    """Finds the pages that a lost block may be on by their raw text, since splitting every page is slow."""

    def __init__(self, docs: Snapshot) -> None:
        self._docs = docs

    def like(self, block: Block, around: Page, excluded: Collection[str]) -> list[str]:
        """The pages with most of its rarest words, and at least half. The words around it break ties."""
        postings = self._rarest(block.wording.plain)
        votes = Counter(chain.from_iterable(postings))
        likely = [path for path, count in votes.items() if 2 * count >= len(postings) and path not in excluded]
        if len(likely) > 1:
            ties = Counter(chain.from_iterable(self._rarest(around.stream)))
            likely.sort(key=lambda path: (-votes[path], -ties[path]))
        return likely[:LIKELY_PAGES]

    def _rarest(self, text: str) -> list[list[str]]:
        postings = [self._index[word] for word in sorted(set(_bare(text).split())) if word in self._index]
        return sorted(postings, key=len)[:RARE_WORDS]

    @cached_property
    def _index(self) -> Mapping[str, list[str]]:
        return by_word((path, _bare(self._docs.text(path))) for path in self._docs.pages)


def _bare(text: str) -> str:
    """Its letters and digits, with spaces for all else. Bytes give the same several times faster."""
    return text.encode().translate(_ASCII_WORDS).decode() if text.isascii() else " ".join(_WORD.findall(text))


class Candidates:
    """Blocks that a lost block may have turned into, by page."""

    def __init__(
        self,
        paths: Iterable[str],
        blocks_of: Callable[[str], list[Block]],
        settings: StaleSettings,
        score: Callable[..., float] = fuzz.ratio,
    ) -> None:
        self._paths = paths
        self._blocks_of = blocks_of
        self._settings = settings
        self._score = score

    def _best(self, block: Block, places: list[Place], at_least: float) -> Place | None:
        keys = [place.blocks[0].key for place in places]
        found = process.extract(block.key, keys, scorer=self._score, score_cutoff=at_least, limit=None)
        # Free and Pro differ by a number or two, so the heading settles it before the score does.
        best = max(found, key=lambda hit: (places[hit[2]].blocks[0].headings == block.headings, hit[1]), default=None)
        return places[best[2]] if best else None

    def in_page(self, block: Block, path: str | None) -> Place | None:
        return self._best(block, self._own(path), self._settings.same_page_ratio)

    def anywhere(self, block: Block, path: str | None) -> Place | None:
        """The best match in its own page, else among blocks that share its rarest words."""
        if place := self.in_page(block, path):
            return place
        own = self._own(path)
        best = self._best(block, own + self._shortlist(block), self._settings.any_page_ratio)
        return best or _sharing_a_sentence(block, own)

    def rewrite_of(self, block: Block, path: str) -> Place | None:
        """An edit of a block that also survives word for word: very like it, or in its old place on its subject."""
        own = [place for place in self._own(path) if place.blocks[0].headings == block.headings]
        others = [place for place in self._shortlist(block) if place.blocks[0].headings == block.headings]
        subject = terms(block.wording.plain)
        on_subject = (p for p in own if jaccard(subject, terms(p.blocks[0].wording.plain)) >= SAME_SUBJECT)
        return self._best(block, own + others, self._settings.same_page_ratio) or next(on_subject, None)

    def _shortlist(self, block: Block) -> list[Place]:
        if len(self._all) <= FEW_BLOCKS:
            return self._all
        postings = [self._by_word[word] for word in sorted(set(block.key.split())) if word in self._by_word]
        votes = Counter(number for posting in sorted(postings, key=len)[:RARE_WORDS] for number in posting)
        return [self._all[number] for number, _ in votes.most_common(SHORTLIST)]

    def _own(self, path: str | None) -> list[Place]:
        return [Place(path, [block]) for block in self._blocks_of(path)] if path and path in self._paths else []

    @cached_property
    def _all(self) -> list[Place]:
        return [place for path in self._paths for place in self._own(path)]

    @cached_property
    def _by_word(self) -> Mapping[str, list[int]]:
        return by_word(enumerate(place.blocks[0].key for place in self._all))


def _sharing_a_sentence(block: Block, places: list[Place]) -> Place | None:
    """A block that lost or gained most of its length has changed, and is not gone."""
    telling = [sentence for sentence in block.sentences if len(sentence.split()) >= SHORTEST_TELLING_SENTENCE]
    return next((place for place in places if any(sentence in place.blocks[0].key for sentence in telling)), None)
