"""Includes and variables that could not be filled in, so that a change to their text cannot be seen."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from evalsuite.corpus.pages.page import Block, Page

# Code, formulas, comments, and the targets of links and images.
_NOT_PROSE = re.compile(
    r"""(`+).+?\1|<(code|pre)\b.*?</\2>|\$\$.+?\$\$|\$[\\{][^$\n]+\$|<!--.*?-->"""
    r"""|\]\([^)\n]*\)|^\[[^\]^]+\]:[^\n]*|\b(?:href|src)=(["']).*?\3""",
    re.DOTALL | re.MULTILINE,
)


class Gap(NamedTuple):
    name: str  # of the variable or the file
    written: str
    line: int
    is_include: bool  # it may stand between blocks
    runs_in_code: bool = False


def gaps_in(page: Page, gaps: Iterable[Gap], blocks: list[Block]) -> list[Gap]:
    """Those in or between these blocks, or in the whole page if none is given."""

    def is_among_them(gap: Gap) -> bool:
        if any(_is_live(gap, block, page) for block in blocks or page.blocks if gap.written in block.text):
            return True
        is_between = gap.is_include and (not blocks or blocks[0].start <= gap.line <= blocks[-1].end)
        return is_between and not any(gap.written in block.text for block in page.on_lines(gap.line, gap.line))

    return list(filter(is_among_them, gaps))


def _is_live(gap: Gap, block: Block, page: Page) -> bool:
    """Template syntax that a page only shows hides nothing."""
    return gap.runs_in_code if _is_listing(block, page) else gap.written in _NOT_PROSE.sub("", block.text)


def _is_listing(block: Block, page: Page) -> bool:
    """Markdown also takes for code what is indented below a plain paragraph."""
    if block.kind == "code" or block.in_note or not block.text.startswith(("    ", "\t")):
        return block.kind == "code"
    above = next((b for b in reversed(page.blocks[: block.index]) if not b.text[0].isspace()), None)
    return above is not None and above.kind == "text" and not above.opens_a_section
