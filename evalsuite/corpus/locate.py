"""Finding a source in the docs. Never by similarity: a quote that says 45 days is not on a page that says 30."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from evalsuite.corpus.page import Block, Match
from evalsuite.corpus.snapshot import Snapshot, split_markdown, splitter_for
from evalsuite.corpus.split_html import split_html
from evalsuite.model.case import Source
from evalsuite.text.normalise import code_differs, wording

MOST_COPIES = 10
SHORTEST_CUT_QUOTE = 5  # words, after its cut ends are dropped

_CHUNK_PREFIX = re.compile(r"^\s*(?:<\d+-hop>|(?:Document|Context|Chunk|Source|Passage) ?#?\d+:)\s*", re.MULTILINE)
_CUT_LINK = re.compile(r"\A[^\s(]*\)|\]\([^\s)]*\Z")


class NotFound(Exception):
    """Says why, as the end of a sentence about the source."""


@dataclass(frozen=True, eq=False)
class Place:
    path: str
    blocks: list[Block]


def quote_blocks(source: Source) -> list[Block]:
    split = splitter_for(source.path or "")
    quote = _CHUNK_PREFIX.sub("", (source.quote or "").replace("\r\n", "\n"))
    return (split if split and split is not split_html else split_markdown)(quote)


def locate(docs: Snapshot, source: Source) -> list[Place]:
    """Where the quote stands: one place, or several if it is repeated or was stitched together."""
    own = docs.find_path(source.path.partition("#")[0]) if source.path else None
    own = own if own in docs.pages else None
    if own and (places := _verbatim(docs, own, source)):
        return _narrowed(places, source)
    blocks = quote_blocks(source)
    if places := _by_words(docs, own, blocks):
        return _narrowed(places, source)
    parts = [_by_words(docs, own, [block]) for block in blocks if block.kind != "heading"]
    if len(blocks) < 2 or not parts or not all(parts):
        raise NotFound("its text is nowhere in the docs")
    paths = {places[0].path for places in parts if len(places) == 1}
    return [next((place for place in places if place.path in paths), places[0]) for places in parts]


def _verbatim(docs: Snapshot, path: str, source: Source) -> list[Place]:
    """The quick and usual case, and the only way to find a quote that starts inside a fence."""
    if splitter_for(path) is split_html:  # its blocks can share a line
        return []
    text, quote = docs.text(path), (source.quote or "").strip()
    whole, partial = list[Place](), list[Place]()
    start = text.find(quote)
    while quote and start >= 0:
        end = start + len(quote)
        before, after = text[max(0, start - 1) : start], text[end : end + 1]
        if not (quote[0].isdigit() and before.isdigit()) and not (quote[-1].isdigit() and after.isdigit()):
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
    return starts and (following == last or (last.isalpha() and following.startswith(last)))


def _narrowed(places: list[Place], source: Source) -> list[Place]:
    if len(places) > 1 and source.heading:
        places = [p for p in places if any(source.heading == block.heading for block in p.blocks)] or places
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
    if path and (path not in docs.pages or not (source.quote or fragment or source.start_line)):
        return [source.model_copy(update={"path": path, "blob": docs.blob(path)})]
    if not source.quote:
        if not path:
            raise NotFound(f"there is no file {given}, or more than one")
        source = source.model_copy(update=_quoted(docs, path, fragment, source))
    elif fragment and path and (heading := _heading(docs, path, fragment)):
        source = source.model_copy(update={"start_line": heading.end + 1, "heading": heading.key})
    return [placed(source, place) for place in _merged(locate(docs, source), source)]


def placed(source: Source, place: Place) -> Source:
    first = next((block for block in place.blocks if block.kind != "heading"), place.blocks[0])
    start, end = place.blocks[0].start, place.blocks[-1].end
    return source.model_copy(
        update={"path": place.path, "start_line": start, "end_line": end, "heading": first.heading}
    )


def _merged(places: list[Place], source: Source) -> list[Place]:
    """The parts of a stitched quote are one source, since the quote is only stored whole."""
    if len(places) > 1 and len({tuple(block.key for block in place.blocks) for place in places}) > 1:
        quoted = " ".join(block.key for block in quote_blocks(source))
        if quoted not in " ".join(block.key for block in places[0].blocks):
            return places[:1]
    return places


def _heading(docs: Snapshot, path: str, fragment: str) -> Block | None:
    def slug(text: str) -> str:
        return re.sub(r"[\W_]+", "", text).casefold()

    headings = (block for block in docs.page(path).blocks if block.kind == "heading")
    return next((h for h in headings if slug(h.key) == slug(fragment) or f"#{fragment}" in h.text), None)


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
    if splitter_for(place.path) is split_html:
        return "\n\n".join(f"```\n{b.text}\n```" if b.kind == "code" else b.text for b in place.blocks)
    return "\n".join(docs.text(place.path).split("\n")[place.blocks[0].start - 1 : place.blocks[-1].end])


def says_the_same(quoted: Block, match: Match) -> bool:
    """Whether words that match also have the same code, and no sentence of theirs has grown a tail."""
    host = wording("\n".join(block.text for block in match.blocks))
    if quoted.kind == "code":
        host = host._replace(plain=" ".join(block.wording.plain for block in match.blocks))
    if match.before or match.after or quoted.kind == "code":
        host = host._replace(code=())  # the rest of the block has code of its own
    finished = quoted.wording.plain.rstrip().endswith((".", "。")) and quoted.kind == "text"
    return not code_differs(quoted.wording, host) and (match.ends_a_sentence or not finished)
