"""What a source stores of its page, so that it can be checked without git's history."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import cast
from weakref import WeakKeyDictionary

from evalsuite.corpus.context import bears_on_neighbours, lead_in_of
from evalsuite.corpus.locate import NotFound, Place, locate
from evalsuite.corpus.pages.page import Block, BlockKind, Page, cached_wording, content_of
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.model.case import ANY_PAGE, Excerpt, ExcerptBlock, Source
from evalsuite.text.normalise import listing

REACH = 2  # blocks on either side. Further off, only notes and limiting claims are kept
FAR_REACH = 8
NEAREST_HEADINGS = 3  # on either side
MOST_COPIES = 20


class Excerpts:
    """Cuts excerpts from any version of one corpus."""

    def __init__(self) -> None:
        self._pages_by_key: dict[str, list[tuple[str, str]]] = defaultdict(list)  # each is a path and its version
        self._indexed: set[tuple[str, str]] = set()
        self._snapshots: set[int] = set()

    def add_to(self, source: Source, docs: Snapshot, place: Place | None = None) -> Source:
        """The source with an excerpt of these docs, or with none if it is no part of a page there."""
        place = place or _place_of(source, docs)
        if not (place and place.blocks):
            return source.model_copy(update={"excerpt": None})
        page, own = docs.page(place.path), set(place.blocks)
        blocks = sorted(set(_kept(page, place.blocks)), key=lambda block: block.index)
        excerpt = Excerpt(
            page=docs.pages[place.path],
            of=source.identity,
            blocks=tuple(_stored(block, block in own) for block in blocks),
            copies=self._copies(docs, place),
            english=page.is_english,
        )
        return source.model_copy(update={"excerpt": excerpt})

    def _copies(self, docs: Snapshot, place: Place) -> tuple[str, ...]:
        if id(docs) not in self._snapshots:
            self._snapshots.add(id(docs))
            for path, version in docs.pages.items() - self._indexed:
                for block in docs.page(path).body:
                    self._pages_by_key[block.key].append((path, version))
            self._indexed.update(docs.pages.items())
        found = (page for block in content_of(place.blocks) for page in self._pages_by_key.get(block.key, ()))
        paths = {path for path, version in found if path != place.path and docs.pages.get(path) == version}
        return tuple(sorted(paths)) if len(paths) <= MOST_COPIES else (ANY_PAGE,)


_BY_CORPUS: WeakKeyDictionary[object, Excerpts] = WeakKeyDictionary()


def with_excerpt(source: Source, docs: Snapshot, place: Place | None = None) -> Source:
    """The source with its blocks and their neighbours, as they stand in these docs."""
    if docs.corpus not in _BY_CORPUS:
        _BY_CORPUS[docs.corpus] = Excerpts()
    return _BY_CORPUS[docs.corpus].add_to(source, docs, place)


def _place_of(source: Source, docs: Snapshot) -> Place | None:
    if source.path in docs.pages and source.blob:
        return Place(source.path, docs.page(source.path).body) if docs.blob(source.path) == source.blob else None
    with suppress(NotFound):
        return next((place for place in locate(docs, source) if place.path == source.path), None)
    return None


def _kept(page: Page, own: list[Block]) -> Iterator[Block]:
    """The blocks that the rules of `stale` can ask about, each with the headings above it."""
    first, last, keys = own[0], own[-1], [block.key for block in content_of(own)]
    kept = {*page.blocks[max(0, first.index - REACH) : last.index + REACH + 1]}
    further = (*page.around(first, FAR_REACH), *page.around(last, FAR_REACH))
    kept.update(block for block in further if bears_on_neighbours(block, page.is_english))
    kept.update(filter(None, [lead_in_of(content_of(own)[0], page)]))
    kept.update([block for block in page.blocks[: first.index] if block.opens_a_section][-NEAREST_HEADINGS:])
    kept.update([block for block in page.blocks[last.index + 1 :] if block.opens_a_section][:NEAREST_HEADINGS])
    # A twin that was always there must not be taken for the source, once that is gone.
    kept.update(block for key in keys for match in page.find(key) for block in match.blocks)
    depth = 0
    for block in reversed(page.blocks[: max(block.index for block in kept) + 1]):
        if block in kept or (block.opens_a_section and len(block.headings) < depth):
            depth = len(block.headings)
            yield block


def _stored(block: Block, is_own: bool) -> ExcerptBlock:
    roles = {"source": is_own, "note": block.in_note, "title": block.opens_a_section}
    kind = " ".join([block.kind, *(role for role, has in roles.items() if has)])
    return kind, block.start, block.end, len(block.headings), block.text


def restored(excerpt: Excerpt, path: str) -> tuple[Page, list[Block]]:
    """The excerpt as a page of its own, and the source's blocks in it."""
    blocks: list[Block] = []
    own, above, is_rest = [], tuple[str, ...](), path.lower().endswith((".rst", ".rest"))
    for described, start, end, depth, text in excerpt.blocks:
        kind, *roles = described.split()
        said, above = listing(text) if kind == "code" else cached_wording(text, is_rest), above[:depth]
        is_title = "title" in roles
        blocks.append(
            Block(text, cast(BlockKind, kind), start, end, above, "note" in roles, said, len(blocks), is_title)
        )
        if is_title:
            above = (*above, said.key)
        if "source" in roles:
            own.append(blocks[-1])
    page = Page(blocks)
    page.is_english = excerpt.english  # a few blocks are too little to tell by
    return page, own
