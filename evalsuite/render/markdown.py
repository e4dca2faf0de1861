"""A document as Markdown, in which users' text stays text."""

import re
from collections.abc import Sequence
from itertools import chain

from evalsuite.model.wording import MARKDOWN_SIGNATURE, inert
from evalsuite.render.document import Diff, Document, Grid, Lines, SideBySide
from evalsuite.text.word_diff import Piece

LONGEST = 65_000  # bytes. A GitHub comment holds 65,536 characters
_FOR_NOTES = 4_000
_WAS_CUT = "This was cut to fit a comment. JSON and CSV give every row."

_SPECIAL = re.compile(r"[\\`*|~$]|&(?=#?\w+;)|\[(?=.*\][(\[:])|\](?=[(\[:])|^[-+](?= |-)|^[#>]")
_EMPHASIS = re.compile(r"(?<!\w)_+|_+(?!\w)")  # inside a word, an underscore is only an underscore
# GitHub would turn these into links, mentions and notifications. A zero-width space stops that.
_LIVE = re.compile(r"(@(?=\w)|#(?=\d)|:(?=//)|\bwww(?=\.))")
_COMMAND = re.compile(r"`(evalsuite [\w .=-]+)`")
_MARKS = {"removed": "~~{}~~", "added": "**{}**", "same": "{}"}


def _escaped(text: str) -> str:
    text = _SPECIAL.sub(r"\\\g<0>", " ".join(inert(text).split()))
    text = _EMPHASIS.sub(lambda underscores: r"\_" * len(underscores[0]), text)
    return _LIVE.sub("\\1\u200b", re.sub(r"<(?! )", "&lt;", text))


def _sentence(text: str) -> str:
    return (
        "".join(f" `{piece}` " if number % 2 else _escaped(piece) for number, piece in enumerate(_COMMAND.split(text)))
        .replace("` .", "`.")
        .strip()
    )


def as_markdown(document: Document, notes: Sequence[str]) -> str:
    """A document as Markdown, in which users' text stays text."""
    parts = [f"**{_escaped(document.headline)}**"]
    for part in document.parts:
        if isinstance(part, Lines):
            parts += map(_sentence, part.lines)
        elif isinstance(part, SideBySide):
            parts += _in_columns(part)
        else:
            parts += _grid(part) if isinstance(part, Grid) else _diff(part)
    blocks = list(filter(None, parts)), list(map(_sentence, notes))
    whole = "\n\n".join(chain(*blocks, [MARKDOWN_SIGNATURE])) + "\n"
    if len(whole.encode()) <= LONGEST:
        return whole
    # The decision comes first, so it always stays.
    body, closing = _cut(blocks[0], LONGEST - 2 * _FOR_NOTES), _cut(blocks[1], _FOR_NOTES)
    return "\n\n".join([*body, *closing, _WAS_CUT, MARKDOWN_SIGNATURE]) + "\n"


def _cut(blocks: list[str], room: int) -> list[str]:
    """Whole lines, in order. No table takes over a quarter of the room, so that what follows it is seen too."""
    kept, most = [], room // 4
    for block in blocks:
        if len(encoded := block.encode()) > most:
            start = encoded[:most].decode(errors="ignore")
            block = (start.rpartition("\n" if "\n" in start else " ")[0] or start.rstrip("\\")) + "\n\n..."
        room -= len(block.encode()) + 2
        if room < 0:
            break
        kept.append(block)
    return kept


def _grid(grid: Grid) -> list[str]:
    header, rows, align = list(grid.header), [list(row) for row in grid.rows], grid.align
    if any(grid.details):
        header, align = [*header, "why"], align + "l"
        rows = [[*row, detail] for row, detail in zip(rows, grid.details, strict=True)]
    rule = ["---:" if side == "r" else "---" for side in align]
    lines = [list(map(_escaped, header)), rule, *(list(map(_escaped, row)) for row in rows)]
    return [_escaped(grid.title), "\n".join(f"| {' | '.join(cells)} |" for cells in lines)]


def _marked(pieces: Sequence[Piece]) -> str:
    return " ".join(_MARKS[kind].format(_escaped(text)) for kind, text in pieces)


def _in_columns(part: SideBySide) -> list[str]:
    cells = [(_escaped(heading), "---", _marked(pieces)) for heading, pieces in part.columns]
    table = "\n".join(f"| {' | '.join(row)} |" for row in zip(*cells, strict=True))
    return [f"**{_escaped(part.title)}**", *map(_escaped, part.above), table, *map(_escaped, part.below)]


def _diff(diff: Diff) -> list[str]:
    text = _marked(diff.pieces)
    return [f"**{_escaped(diff.title)}**", f"> {text}" if text else "", *map(_sentence, diff.lines)]
