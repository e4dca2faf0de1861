"""AsciiDoc, split into the blocks that the same page would have in Markdown."""

import re
from collections.abc import Iterator

from evalsuite.corpus.pages.page import Block
from evalsuite.corpus.pages.split_text import split_text

_LISTING = re.compile(r"-{4,}|\.{4,}|```.*")
_CONTAINER = re.compile(r"={4,}|\*{4,}|_{4,}|--")
_NOTE_STYLE = re.compile(r"\[(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\b.*\]")
_UNSEEN = re.compile(r"//.*|:!?[\w-]+!?:( .*)?|\[[^\]]*\]\]?|\+|<<<|(endif|toc)::.*")
_AS_MARKDOWN = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^(\*+|-) +", "- "),
        (r"^\.+ +", "1. "),
        (r"^\.(?=[^\s.])", ""),  # a block's title
        (r"(?:\b(?:link|xref|mailto|image):|https?://)[^\s\[]*\[([^\]]+)\]", r"\1"),
        (r"<<[^,<>]+, *([^<>]+)>>", r"\1"),
        (r"\b(?:kbd|btn|pass):\[([^\]]*)\]", r"\1"),
        (r"`\+(.+?)\+`", r"`\1`"),
        (r" \+$", ""),
    )
]


def split_asciidoc(text: str) -> list[Block]:
    """The blocks of an AsciiDoc page, on the lines where they stand."""
    return split_text("\n".join(_as_markdown(text.split("\n"))), rest=False)


def _as_markdown(lines: list[str]) -> Iterator[str]:
    """One line for each line, so that line numbers hold."""
    remaining, containers, style = map(str.rstrip, lines), list[str](), ""
    for line in remaining:
        if _LISTING.fullmatch(line) or line in ("////", "|==="):
            yield from _delimited("```" if line[0] == "`" else line, remaining)
        elif containers[-1:] == [line]:
            containers.pop()
            yield ":::"
        elif _CONTAINER.fullmatch(line):
            containers.append(line)
            yield f":::{style or 'block'}"
        elif note := _NOTE_STYLE.fullmatch(line):
            style = note[1].lower()
            yield ""
            continue
        elif _UNSEEN.fullmatch(line):
            yield "<!---->" if line.startswith("//") else ""
        elif heading := re.fullmatch(r"(={1,6}) +(.*)", line):
            yield f"{'#' * len(heading[1])} {_inline(heading[2])}"
        elif style and line.startswith("."):
            yield _inline(line)
            continue
        else:
            yield f"> {_inline(line)}" if style else _inline(line)
        style = ""


def _delimited(delimiter: str, remaining: Iterator[str]) -> Iterator[str]:
    """A listing, a comment or a table, up to its closing line."""
    body = []
    for line in remaining:
        if line == delimiter:
            break
        body.append(line)
    if delimiter == "////":
        yield from [""] * (len(body) + 2)
    elif delimiter == "|===":
        yield from ("", *(f"| {_inline(line.removeprefix('|'))}" if line else "|--" for line in body), "")
    else:
        yield from ("~~~~~", *body, "~~~~~")


def _inline(line: str) -> str:
    for pattern, replacement in _AS_MARKDOWN:
        line = pattern.sub(replacement, line)
    return line
