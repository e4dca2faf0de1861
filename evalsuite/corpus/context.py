"""Changes beside an intact block that bear on what it means."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, product

from rapidfuzz import fuzz

from evalsuite.corpus.fate import Fate
from evalsuite.corpus.locate import Place
from evalsuite.corpus.pages.page import Block, Page
from evalsuite.corpus.pairing import Spot
from evalsuite.text.edits import heading_fact_differs, limits_a_claim

SAME_HEADING_RATIO = 65

_IMPORT = re.compile(r"^ *(>>> )?(from \S+ )?import .*\n?", re.MULTILINE)  # says nothing about the text above

Sign = tuple[str, Block | None, Block | None]


def changed_context(
    then: Spot, now: Place, page: Page, fate_of: Callable[[str, Block], Fate], reach: int
) -> Fate | None:
    """A change around an intact source that may alter its meaning, if there is one."""

    def successor(block: Block) -> Fate:
        return fate_of(then.path, block)

    signs = chain(
        _heading(then, now, page),
        _neighbours(then, now, page, successor, reach),
        _example(then, now, page),
        _lead_in(then, now, page, successor),
    )
    return next((Fate("context", now, detail=detail, beside=(old, new)) for detail, old, new in signs), None)


def _heading(then: Spot, now: Place, page: Page) -> Iterator[Sign]:
    block = now.blocks[0]
    left = [then.page.headings[key] for key in then.block.headings if key not in block.headings]
    joined = [page.headings[key] for key in block.headings if key not in then.block.headings]
    for old, new in product(left, joined):
        in_its_place = now.path == then.path and old.headings == new.headings
        is_an_edit = in_its_place or fuzz.ratio(old.key, new.key) >= SAME_HEADING_RATIO
        if is_an_edit and old.key not in page.headings and heading_fact_differs(old.wording, new.wording):
            yield "a fact in its heading changed", old, new
    if now.path == then.path:
        if left and left[-1].key == then.block.heading and left[-1].key in page.headings:
            yield "it left its section", left[-1], page.headings.get(block.heading or "")
        for new in joined:
            if limits_a_claim(new.wording) and not any(limits_a_claim(old.wording) for old in left):
                yield "it now stands under a heading that limits it", None, new


def bears_on_neighbours(block: Block, english: bool) -> bool:
    """The words that mark a limit are English, so in another language any paragraph may be one."""
    is_a_version = not re.search(r"[^\W\d]", block.key)  # the bare title of a versionadded
    english = english and block.is_english
    return block.kind != "code" and not is_a_version and (block.in_note or not english or limits_a_claim(block.wording))


def _neighbours(then: Spot, now: Place, page: Page, successor: Callable[[Block], Fate], reach: int) -> Iterator[Sign]:
    bears = partial(bears_on_neighbours, english=page.is_english or then.page.is_english)
    for old in filter(bears, then.page.around(then.block, reach)):
        fate = successor(old)
        if fate.now is None:
            yield f"a {_name(old)} beside it was removed", old, None
        elif old.in_note and (fate.kind == "fact" or fate.status == "context"):
            yield "a note beside it changed", old, fate.now.blocks[0]
    beside = {*page.around(now.blocks[0], reach), *page.around(now.blocks[-1], reach)} - set(now.blocks)
    if notable := sorted(filter(bears, beside), key=lambda block: block.index):
        # An edited or shifted neighbour is not new.
        earlier = [successor(old).now for old in then.page.around(then.block, len(then.page.blocks))]
        known = {block for place in earlier if place for block in place.blocks}
        for new in notable:
            if new not in known:
                yield f"a {_name(new)} was added beside it", None, new


def _name(block: Block) -> str:
    return "note" if block.in_note else "limiting claim" if limits_a_claim(block.wording) else "paragraph"


def _example(then: Spot, now: Place, page: Page) -> Iterator[Sign]:
    old, new = then.page.next_to(then.block, 1), page.next_to(now.blocks[-1], 1)
    if old and new and old.kind == new.kind == "code" and _example_code(old) != _example_code(new):
        yield "the example below it changed", old, new


def _example_code(fence: Block) -> str:
    return _IMPORT.sub("", fence.wording.code[0]).strip()


def lead_in_of(block: Block, page: Page) -> Block | None:
    """The sentence that ends in a colon above a list or code."""
    lead_in = page.next_to(block, -1) if block.kind in ("list", "code") else None
    while lead_in and lead_in.kind == block.kind == "list":  # a loose list is one block an item
        lead_in = page.next_to(lead_in, -1)
    return lead_in if lead_in and lead_in.kind == "text" and lead_in.wording.plain.rstrip(" *_").endswith(":") else None


def _lead_in(then: Spot, now: Place, page: Page, successor: Callable[[Block], Fate]) -> Iterator[Sign]:
    old, new = lead_in_of(then.block, then.page), lead_in_of(now.blocks[0], page)
    if not old:
        return
    fate = successor(old)
    if new and new.key != old.key and fate.now and new not in fate.now.blocks:
        yield "it now follows another lead-in", old, new
    elif then.block.kind == "list" and (fate.now is None or fate.kind == "fact"):
        yield "the lead-in of its list changed", old, fate.now.blocks[0] if fate.now else None
