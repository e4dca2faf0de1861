"""A page of docs, as a sequence of blocks."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Literal, TypeVar

from evalsuite.text.normalise import Wording, code_differs, listing, sentences, wording

T = TypeVar("T")
BlockKind = Literal["text", "list", "table", "code", "heading"]

# Most blocks are the same in every version of a page.
cached_wording = lru_cache(maxsize=100_000)(wording)
LIST_ITEM = re.compile(r"^[ \t]*(?:[-*+•]|(?:\d{1,3}|#)[.)])[ \t]", re.MULTILINE)
FEWEST_LETTERS = 20
LEAST_ENGLISH = 0.05
# Only words that other languages in Latin letters seldom have.
_ENGLISH = frozenset(
    re.findall(
        r"\w+",
        """the and of to is are for you your with this that it be can not or by from at on we our if when has have
        all each every after within any may must more""",
    )
)
# Common words of other languages in Latin letters.
_FOREIGN = frozenset(
    re.findall(
        r"\w+",
        """de het een van niet voor geen worden der das und nicht für ist werden kein keine nur le la les des du
        pas pour est ne aux el los las que para por del não são il di sono che og ikke til och inte för är się
        nie dla jest na se ja ei az nem și în nu pentru için bir ve değil yang dan tidak untuk và không""",
    )
)
_LAST_LATIN = "\u036f"
_CELL_BORDER = re.compile(r"(?<!\\)\|")


@dataclass(eq=False, slots=True)
class Block:
    """A paragraph, a tight list, a table, a fence or a heading."""

    text: str
    kind: BlockKind
    start: int  # lines, from 1
    end: int
    headings: tuple[str, ...]  # keys of the headings above it, outermost first
    in_note: bool
    wording: Wording
    index: int  # its place in the page
    opens_a_section: bool  # a heading, or text that labels what follows: a tab, a bold word, a reST object

    @property
    def key(self) -> str:
        """Its words and symbols, one space apart."""
        return self.wording.key

    @property
    def heading(self) -> str | None:
        """The key of the nearest heading above it."""
        return self.headings[-1] if self.headings else None

    @property
    def sentences(self) -> list[str]:
        """The key of each of its sentences."""
        return sentences(self.wording.plain, by_line=self.kind != "text")

    @property
    def is_english(self) -> bool:
        """Unless its words show otherwise, since a short block may have no common word of any language."""
        return not _is_foreign(self.key.lower().split())

    @property
    def items(self) -> int:
        """How many list items it has."""
        return len(LIST_ITEM.findall(self.text))

    @property
    def empty_cells(self) -> list[int] | None:
        """A tick that moves to another column changes no word, only where the gaps are."""
        rows = [line.strip() for line in self.wording.plain.split("\n") if line.count("|") > 1]
        cells = [cell for row in rows for cell in _CELL_BORDER.split(row.removeprefix("|").removesuffix("|"))]
        return [position for position, cell in enumerate(cells) if not cell.strip(" -–—")] if rows else None

    def differs_beyond_words(self, other: "Block") -> bool:
        """For two blocks with the same words: whether code, or the gaps in a table, tell them apart."""
        if self.wording == other.wording:
            return False
        gaps = self.empty_cells, other.empty_cells
        return code_differs(self.wording, other.wording) or (None not in gaps and gaps[0] != gaps[1])


def _is_foreign(words: list[str]) -> bool:
    """The shortest English words count half, since "to" is Polish too, and "is" Dutch."""
    foreign = [word for word in words if word in _FOREIGN or (word > _LAST_LATIN and word.isalpha())]
    return bool(foreign) and len(foreign) >= sum(1 if len(word) > 2 else 0.5 for word in words if word in _ENGLISH)


def content_of(blocks: list[Block]) -> list[Block]:
    """Without the headings, unless there is nothing else."""
    return [block for block in blocks if block.kind != "heading"] or blocks


def by_word(keys: Iterable[tuple[T, str]]) -> dict[str, list[T]]:
    """Each word to the items whose key holds it, in their order."""
    index = defaultdict(list)
    for item, key in keys:
        for word in set(key.split()):
            index[word].append(item)
    return dict(index)


class Outline:
    """Collects a page's blocks, and keeps track of the headings above each."""

    def __init__(self, rest: bool = False) -> None:
        self.rest = rest
        self.blocks: list[Block] = []
        self._open: list[tuple[int, str]] = []

    def add(
        self, text: str, kind: BlockKind, start: int, end: int, in_note: bool = False, level: int | None = None
    ) -> None:
        """Add a block unless it has no words. With a level, it opens a section."""
        said = listing(text) if kind == "code" else cached_wording(text, self.rest)
        if level is not None:
            self.close(level)
        if said.key:
            headings = tuple(key for _, key in self._open)
            self.blocks.append(
                Block(text, kind, start, end, headings, in_note, said, len(self.blocks), level is not None)
            )
            if level is not None:
                self._open.append((level, said.key))

    def close(self, level: int) -> None:
        """End the sections of this level and deeper."""
        while self._open and self._open[-1][0] >= level:
            self._open.pop()


@dataclass(frozen=True)
class Match:
    """Where some words stand in a page."""

    blocks: list[Block]
    before: str  # the rest of the first block's words, and of the last one's
    after: str

    @property
    def starts_a_sentence(self) -> bool:
        """Whether the words begin where a sentence does."""
        return len(self.before.split()) in _sentence_ends(self.blocks[0])

    @property
    def ends_a_sentence(self) -> bool:
        """Whether the words end where a sentence does."""
        last = self.blocks[-1]
        return not self.after or len(last.key.split()) - len(self.after.split()) in _sentence_ends(last)


def _sentence_ends(block: Block) -> set[int]:
    return set(accumulate((len(sentence.split()) for sentence in block.sentences), initial=0))


class Page:
    def __init__(self, blocks: list[Block], is_composed: bool = False) -> None:
        self.blocks = blocks
        self.is_composed = is_composed  # with includes or variables filled in, so that it says more than its lines

    @cached_property
    def is_english(self) -> bool:
        """Going by the share of common English words in its prose. A few words say nothing, and count as English."""
        prose = " ".join(block.key for block in self.body if block.kind == "text").lower()
        if _is_foreign(" ".join(block.key for block in self.body if block.kind != "code").lower().split()):
            return False
        words = [word for word in prose.split() if word.isalpha()]
        english = sum(map(_ENGLISH.__contains__, words))
        return len(prose) < FEWEST_LETTERS or english >= LEAST_ENGLISH * len(words)

    @cached_property
    def body(self) -> list[Block]:
        """Its blocks without the headings."""
        return [block for block in self.blocks if block.kind != "heading"]

    @cached_property
    def headings(self) -> dict[str, Block]:
        """The blocks that open a section, by their key."""
        return {block.key: block for block in self.blocks if block.opens_a_section}

    @cached_property
    def stream(self) -> str:
        """All its words, with a space at either end."""
        return " ".join(["", *(block.key for block in self.blocks), ""])

    @cached_property
    def _offsets(self) -> list[int]:
        return list(accumulate((len(block.key) + 1 for block in self.blocks), initial=1))

    def holds(self, key: str) -> bool:
        """Whether these whole words stand in it in this order."""
        return f" {key} " in self.stream

    def find(self, key: str) -> Iterator[Match]:
        """Each place where these whole words stand in this order, within a block or across several."""
        start = 0
        while key and (start := self.stream.find(f" {key} ", start) + 1):
            end = start + len(key)
            first, last = (bisect_right(self._offsets, offset) - 1 for offset in (start, end - 1))
            before, after = self.stream[self._offsets[first] : start], self.stream[end : self._offsets[last + 1]]
            yield Match(self.blocks[first : last + 1], before.strip(), after.strip())

    def on_lines(self, start: int, end: int) -> list[Block]:
        """The blocks that touch these lines of its file."""
        first = bisect_left(self.blocks, start, key=lambda block: block.end)
        return self.blocks[first : bisect_right(self.blocks, end, key=lambda block: block.start)]

    def section(self, heading: Block) -> list[Block]:
        """A heading and everything under it."""
        depth, rest = len(heading.headings), self.blocks[heading.index + 1 :]
        length = next((n for n, block in enumerate(rest) if len(block.headings) <= depth), len(rest))
        return [heading, *rest[:length]]

    def around(self, block: Block, reach: int) -> list[Block]:
        """Its neighbours in the same section."""
        neighbours = []
        above = reversed(self.blocks[max(0, block.index - reach) : block.index])
        for side in (above, self.blocks[block.index + 1 : block.index + 1 + reach]):
            for neighbour in side:
                if neighbour.kind == "heading":
                    break
                neighbours.append(neighbour)
        return neighbours

    def next_to(self, block: Block, step: int) -> Block | None:
        """The block that many places further down, if there is one."""
        return self.blocks[block.index + step] if 0 <= block.index + step < len(self.blocks) else None
