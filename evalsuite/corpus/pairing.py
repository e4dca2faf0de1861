"""Which block of today's docs each old block is. Every copy is claimed once, so a twin cannot stand in."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import product
from typing import NamedTuple

from rapidfuzz import fuzz

from evalsuite.corpus.pages.page import Block, Page

MOST_COMPARISONS = 10_000


class Spot(NamedTuple):
    path: str
    page: Page
    block: Block


def pair_blocks(old: dict[str, Page], new: dict[str, Page]) -> dict[tuple[str, Block], Spot]:
    """Blocks with the same words: under the same headings first, then in the same page, then anywhere."""
    pairs: dict[tuple[str, Block], Spot] = {}
    before = [Spot(path, page, block) for path, page in old.items() for block in page.body]
    keys = {spot.block.key for spot in before}
    after = [Spot(path, page, block) for path, page in new.items() for block in page.body if block.key in keys]
    stages: list[Callable[[Spot], Hashable]] = [
        lambda spot: (spot.path, spot.block.headings, spot.block.key),
        lambda spot: (spot.path, spot.block.key),
        lambda spot: (spot.block.heading, spot.block.key),
        lambda spot: spot.block.key,
    ]
    for group_of in stages:
        if not (before and after):
            break
        groups: dict[Hashable, tuple[list[Spot], list[Spot]]] = defaultdict(lambda: ([], []))
        for side, spots in enumerate((before, after)):
            for spot in spots:
                groups[group_of(spot)][side].append(spot)
        before, after = [], []
        for olds, news in groups.values():
            matched = _matched(olds, news)
            for one, other in matched.items():
                pairs[one.path, one.block] = other
            if len(matched) < len(olds):
                before += [spot for spot in olds if spot not in matched]
            if len(matched) < len(news):
                claimed = set(matched.values())
                after += [spot for spot in news if spot not in claimed]
    return pairs


def _matched(olds: list[Spot], news: list[Spot]) -> dict[Spot, Spot]:
    if not 1 < len(olds) * len(news) <= MOST_COMPARISONS:
        return dict(zip(olds, news, strict=False))
    matched: dict[Spot, Spot] = {}
    claimed = set()
    for one, other in sorted(product(olds, news), key=lambda pair: _likeness(*pair), reverse=True):
        if one not in matched and other not in claimed:
            matched[one] = other
            claimed.add(other)
    return matched


def _likeness(one: Spot, other: Spot) -> tuple[float, ...]:
    def beside(spot: Spot, step: int) -> str | None:
        neighbour = spot.page.next_to(spot.block, step)
        return neighbour.key if neighbour else None

    return (
        fuzz.token_set_ratio(" ".join(one.block.headings), " ".join(other.block.headings)),
        one.block.wording.code == other.block.wording.code,
        beside(one, -1) == beside(other, -1),
        beside(one, 1) == beside(other, 1),
        fuzz.ratio(one.path, other.path),
        -abs(one.block.index - other.block.index),
    )
