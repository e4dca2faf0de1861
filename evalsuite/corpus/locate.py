"""Finding a source in the docs. Never by similarity: a quote that says 45 days is not on a page that says 30."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from evalsuite.corpus.pages.page import Block, Match, content_of
from evalsuite.corpus.pages.snapshot import Snapshot, split_markdown, splitter_for
from evalsuite.corpus.pages.split_html import split_html
from evalsuite.model.case import Source
from evalsuite.model.wording import listed
from evalsuite.text.normalise import wording

MOST_COPIES = 50
SHORTEST_CUT_QUOTE = 5  # words, after its cut ends are dropped

_CHUNK_PREFIX = re.compile(r"^\s*(?:<\d+-hop>|(?:Document|Context|Chunk|Source|Passage) ?#?\d+:)\s*", re.MULTILINE)
# Places where a quote may not be cut: inside a number, after un-, or before -n't.
_CHANGES_THE_MEANING = re.compile(
    r"(?<=\d)[.,]?\d|(?<=\d[.,])\d|(?:(?<=\b[Uu]n)|(?<=\b[Ii][nm])|(?<=\b[Nn]on)|(?<=\b[Dd]is))"
    r"(?!stall|clud|stead|stan|form|ter|divid|dicat|port|prov|plement|der|tribut|cover)[a-z]{5}"  # no negations
    r"|(?<=[a-z])(?:not|n?['’]t)\b"
)
_ELLIPSIS = re.compile(r"\s\[?(?:\.\.\.|…)\]?\s")
_BLOCK_TAG = re.compile(r"(?<!`)</?(p|h[1-6]|li|pre|td|div)\b[^<>]*>")
_CUT_LINK = re.compile(r"\A[^\s(]*\)|\]\([^\s)]*\Z")


class NotFound(Exception):
    """Says why, as the end of a sentence about the source."""


@dataclass(frozen=True, eq=False)
class Place:
    path: str
    blocks: list[Block]


def _quote(source: Source) -> str:
    return _CHUNK_PREFIX.sub("", (source.quote or "").replace("\r\n", "\n")).strip()


def quote_blocks(source: Source) -> list[Block]:
    """A source's quote, split into blocks as its page would be."""
    split, quote = splitter_for(source.path or ""), _quote(source)
    # A quote from an HTML page is more often its text than its source.
    if split is None or (split is split_html and not _BLOCK_TAG.search(quote)):
        split = split_markdown
    return split(quote)


def own_page(docs: Snapshot, source: Source) -> str | None:
    """The page that a source names, if these docs have it."""
    path = docs.find_path(source.path.partition("#")[0]) if source.path else None
    return path if path in docs.pages else None


def locate(docs: Snapshot, source: Source) -> list[Place]:
    """Where the quote stands: one place, or several if it is repeated."""
    own = own_page(docs, source)
    if own and (places := verbatim(docs, own, source)):
        return _narrowed(places, source)
    blocks = quote_blocks(source)
    # A chunk that is cut inside markup has other words than its page, but the same characters.
    places = _by_words(docs, own, blocks) or [
        place for path in docs.pages_like(blocks) for place in verbatim(docs, path, source)
    ]
    if not places:
        unread = (f"; {listed(paths, 3)} could not be read, since {cause}" for cause, paths in docs.unread.items())
        raise NotFound(f"its text is nowhere in the docs{''.join(unread)}")
    return _narrowed(places, source)


def verbatim(docs: Snapshot, path: str, source: Source) -> list[Place]:
    """The quick and usual case, and the only way to find a quote that starts inside a fence."""
    if splitter_for(path) is split_html:  # its blocks can share a line
        return []
    text, quote = docs.text(path), _quote(source)
    whole, partial = list[Place](), list[Place]()
    start = text.find(quote)
    while quote and start >= 0:
        end = start + len(quote)
        if not any(_CHANGES_THE_MEANING.match(text, edge) for edge in (start, end)):
            line = text.count("\n", 0, start) + 1
            if blocks := docs.page(path).on_lines(line, line + quote.count("\n")):
                is_whole = len(blocks) > 1 or blocks[0].text.strip() == quote
                (whole if is_whole else partial).append(Place(path, blocks))
        start = text.find(quote, end)
    return whole + partial if source.start_line else whole or partial


def _by_words(docs: Snapshot, own: str | None, blocks: list[Block]) -> list[Place]:
    for everywhere in (False, True) if own else (True,):
        for key, uncut in _readings(blocks):
            paths = docs.pages_holding(key) if everywhere else [own] if own else []
            found = [(path, m) for path in paths for m in docs.page(path).find(key) if _fits(m, key, uncut)]
            found = [(path, m) for path, m in found if not (m.before or m.after)] or found
            if found:
                return [Place(path, match.blocks) for path, match in found]
    return []


def _readings(blocks: list[Block]) -> Iterator[tuple[str, str]]:
    """The quote's words, then without ends that a chunker may have cut in half. Each comes with the whole."""
    key = " ".join(block.key for block in blocks)
    yield key, key
    if blocks and _CUT_LINK.search(text := "\n\n".join(block.text for block in blocks)):
        key = wording(_CUT_LINK.sub("", text)).key
        yield key, key
    words = key.split()
    if len(words) >= SHORTEST_CUT_QUOTE + 2:
        yield " ".join(words[1:-1]), key


def _fits(match: Match, key: str, uncut: str) -> bool:
    """Whether the dropped ends are parts of the words that stand there. Half a number is another number."""
    if key == uncut:
        return True
    first, *_, last = uncut.split()
    previous, following = match.before.rpartition(" ")[2], match.after.partition(" ")[0]
    starts = previous == first or (first.isalpha() and previous.lower().endswith(first.lower()))
    cuts = ((previous, len(previous) - len(first)), (following, len(last)))
    if any(_CHANGES_THE_MEANING.match(word, edge) for word, edge in cuts):
        return False
    return starts and (following == last or (last.isalpha() and following.startswith(last)))


def _narrowed(places: list[Place], source: Source) -> list[Place]:
    if len(places) > 1 and source.headings:
        places = [p for p in places if any(source.headings == block.headings for block in p.blocks)] or places
    if len(places) > 1 and source.start_line:
        line = source.start_line
        return [min(places, key=lambda p: max(p.blocks[0].start - line, line - p.blocks[-1].end, 0))]
    return places[:MOST_COPIES]


def anchored(docs: Snapshot, source: Source) -> list[Source]:
    """The source with its path, quote and lines filled in. Each copy of a repeated quote becomes a source."""
    if source.quote and not source.path and len(source.quote) < 200 and docs.find_path(source.quote.partition("#")[0]):
        source = source.model_copy(update={"path": source.quote, "quote": None})  # a path with spaces in it
    given = source.path or ""
    path, fragment = docs.find_path(given), ""
    if not path:
        given, _, fragment = given.partition("#")
        path = docs.find_path(given)
    if path and (path not in docs.pages or docs.obstacle(path) or not (source.quote or fragment or source.start_line)):
        return [source.model_copy(update={"path": path, "blob": docs.blob(path)})]
    if not source.quote:
        if not path:
            raise NotFound(f"there is no file {given}, or more than one")
        source = source.model_copy(update=_quoted(docs, path, fragment, source))
    elif fragment and path and (heading := _heading(docs, path, fragment)):
        source = source.model_copy(update={"start_line": heading.end + 1, "headings": (*heading.headings, heading.key)})
    try:
        return [placed(source, place) for place in locate(docs, source)]
    except NotFound:
        parts = [
            part for block in quote_blocks(source) if block.kind != "heading" for part in _ELLIPSIS.split(block.text)
        ]
        if len(parts) < 2:
            raise
    # A quote that was stitched together from several places becomes one source for each.
    pieces = [source.model_copy(update={"quote": part, "start_line": None}) for part in parts]
    found = [(piece, locate(docs, piece)) for piece in pieces]
    sure = {places[0].path for _, places in found if len(places) == 1}
    return [placed(piece, next((p for p in places if p.path in sure), places[0])) for piece, places in found]


def placed(source: Source, place: Place) -> Source:
    """The source with the path, lines and headings of the place where it was found."""
    first = content_of(place.blocks)[0]
    where = {"path": place.path, "start_line": place.blocks[0].start, "end_line": place.blocks[-1].end}
    extent = _extent(source.model_copy(update=where), place)
    return source.model_copy(update=where | {"headings": first.headings, "extent": extent})


def _extent(source: Source, place: Place) -> str:
    if len(place.blocks) == 1 and _quote(source) == place.blocks[0].text.strip():
        return "whole"
    quoted, there = (" ".join(block.key for block in blocks) for blocks in (quote_blocks(source), place.blocks))
    return "whole" if quoted == there else "part" if f" {quoted} " in f" {there} " else "cut"


def _heading(docs: Snapshot, path: str, fragment: str) -> Block | None:
    def slug(text: str) -> str:
        return re.sub(r"[\W_]+", "", text).casefold()

    def named(name: str) -> list[Block]:
        headings = (block for block in docs.page(path).blocks if block.kind == "heading")
        return [heading for heading in headings if slug(heading.key) == slug(name) or f"#{name}" in heading.text]

    # The second "Example" of a page is #example-1.
    name, _, repeat = fragment.rpartition("-")
    found = named(fragment) or (named(name)[int(repeat) :] if name and repeat.isdecimal() else [])
    return found[0] if found else None


def _quoted(docs: Snapshot, path: str, fragment: str, source: Source) -> dict[str, Any]:
    page = docs.page(path)
    if fragment:
        heading = _heading(docs, path, fragment)
        if not heading:
            raise NotFound(f'{path} has no heading "{fragment}"')
        blocks = page.section(heading)
    else:
        start = source.start_line or 1
        blocks = page.on_lines(start, source.end_line or start)
        if not blocks:
            raise NotFound(f"{path} has no text at line {start}")
    return {"path": path, "quote": text_of(docs, Place(path, blocks)), "start_line": blocks[0].start}


def text_of(docs: Snapshot, place: Place) -> str:
    """The text of a place in the docs, fit to be stored as a quote."""
    if splitter_for(place.path) is split_html or docs.page(place.path).is_composed:
        return "\n\n".join(f"```\n{b.text}\n```" if b.kind == "code" else b.text for b in place.blocks)
    return "\n".join(docs.text(place.path).split("\n")[place.blocks[0].start - 1 : place.blocks[-1].end])
