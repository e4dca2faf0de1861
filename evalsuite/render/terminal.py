"""A document for a terminal. click drops the colours in a pipe."""

import re
import textwrap
from collections.abc import Sequence
from itertools import accumulate, zip_longest
from unicodedata import east_asian_width

from click import style

from evalsuite.model.wording import inert, shortened
from evalsuite.render.document import Diff, Document, Grid, Lines, SideBySide
from evalsuite.text.word_diff import Piece

_COLOURS = {"good": "green", "bad": "red", "unsure": "yellow", "removed": "red", "added": "green"}
_MARKS = {"removed": "[-{}-]", "added": "{{+{}+}}", "same": "{}"}
_LINE_BREAKS = re.compile(r"[\n\t\u2028\u2029]+")
_COMMAND = re.compile(r"`evalsuite [^`\n]{1,62}`")
_INDENT = "    "
_NARROWEST_CUT, _NARROWEST_FOLDED = 16, 8


def wrapped(text: str, width: int, indent: str = "") -> str:
    """Text wrapped for a terminal, with control characters made harmless."""
    # A command stays on one line, to be copied. No NUL is left in inert text.
    lines = textwrap.wrap(
        _COMMAND.sub(lambda command: command[0].replace(" ", "\0"), inert(text)),
        width,
        initial_indent=indent,
        subsequent_indent=indent,
        break_long_words=False,
        break_on_hyphens=False,
    )
    return "\n".join(lines).replace("\0", " ")


def as_terminal(document: Document, width: int) -> str:
    """A document as text for a terminal of this width."""
    # The headline stays on one line, to be pasted or searched for.
    parts = [style(inert(document.headline), fg=_COLOURS.get(document.tone), bold=True)]
    for part in document.parts:
        if isinstance(part, Lines):
            parts.append("\n".join(wrapped(line, width) for line in part.lines))
        elif isinstance(part, SideBySide):
            parts.append(_in_columns(part, width))
        else:
            parts.append(_grid(part, width) if isinstance(part, Grid) else _diff(part, width))
    return "\n\n".join(parts) + "\n"


def _grid(grid: Grid, width: int) -> str:
    from tabulate import tabulate

    header, *rows = ([_LINE_BREAKS.sub(" ", inert(cell)) for cell in row] for row in (grid.header, *grid.rows))
    widths = _fitted([max(map(_columns, column)) for column in zip(header, *rows, strict=True)], grid.align, width)
    header = list(map(_folded, header, widths))
    rows = [
        [
            _cut(cell, room) if side == "~" else _folded(cell, room)
            for cell, room, side in zip(row, widths, grid.align, strict=True)
        ]
        for row in rows
    ]
    align = ["right" if side == "r" else "left" for side in grid.align]
    # The header goes in as a row, since tabulate would make its columns wider than they need to be.
    rule = [
        "-" * max(_columns(line) for cell in column for line in cell.split("\n"))
        for column in zip(header, *rows, strict=True)
    ]
    lines = tabulate([header, rule, *rows], (), "plain", disable_numparse=True, colalign=align).split("\n")
    heights = [1 + max(cell.count("\n") for cell in row) for row in (header, *rows)]
    for last, detail in zip(list(accumulate(heights))[1:], grid.details, strict=False):
        lines[last] += "\n" + style(wrapped(detail, width, _INDENT), dim=True) if detail else ""
    return "\n".join([wrapped(grid.title, width), *lines] if grid.title else lines)


def _fitted(widths: list[int], align: str, width: int) -> list[int]:
    """Text that may be cut gives way first, then the widest of the rest. Numbers stay whole."""
    room = width - 2 * (len(widths) - 1)
    widths = [own if side == "r" else min(own, width) for own, side in zip(widths, align, strict=True)]
    for sides, narrowest in (("~", _NARROWEST_CUT), ("l~", _NARROWEST_FOLDED)):
        columns = [column for column, side in enumerate(align) if side in sides]
        while columns and sum(widths) > room and widths[widest := max(columns, key=widths.__getitem__)] > narrowest:
            widths[widest] -= 1
    return widths


def _columns(text: str) -> int:
    """Many Asian letters take two."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def _cut(cell: str, room: int) -> str:
    return next(text for size in range(room, -1, -1) if _columns(text := shortened(cell, size)) <= room or size <= 3)


def _folded(cell: str, room: int) -> str:
    if _columns(cell) <= room:
        return cell
    return "\n".join(textwrap.wrap(cell, room if _columns(cell) <= len(cell) else max(1, room // 2)))


def marked(pieces: Sequence[Piece], width: int) -> list[str]:
    """The indented lines of a text with its removed and added words marked."""
    return [_INDENT + line for _, line in _flowed(pieces, width - len(_INDENT))]


def _diff(diff: Diff, width: int) -> str:
    body = marked(diff.pieces, width)
    notes = [wrapped(line, width, "  ") for line in diff.lines]
    return "\n".join([style(wrapped(diff.title, width), bold=True), *body, *notes])


def _in_columns(part: SideBySide, width: int) -> str:
    above, below = ([wrapped(line, width, "  ") for line in lines] for lines in (part.above, part.below))
    body = textwrap.indent(side_by_side(part.columns, width - len(_INDENT)), _INDENT)
    return "\n".join([style(wrapped(part.title, width), bold=True), *above, body, *below])


def side_by_side(columns: Sequence[tuple[str, Sequence[Piece]]], width: int) -> str:
    """Texts in columns, each under its title."""
    room = max(12, (width - 3 * (len(columns) - 1)) // len(columns))
    headings = [_flowed([("same", title)], room) for title, _ in columns]
    rules = [("-" * room,) * 2 for _ in columns]
    bodies = [_flowed(pieces, room) for _, pieces in columns]
    rows = [*zip_longest(*headings, fillvalue=("", "")), rules, *zip_longest(*bodies, fillvalue=("", ""))]
    return "\n".join(
        " | ".join(shown + " " * (room - _columns(plain)) for plain, shown in row).rstrip() for row in rows
    )


def _flowed(pieces: Sequence[Piece], width: int) -> list[tuple[str, str]]:
    """Each line without its colours, for measuring, and with them."""
    lines: list[list[tuple[str, str]]] = []
    for kind, text in pieces:
        for word in inert(_MARKS[kind].format(text)).split():
            for part in textwrap.wrap(word, width, break_on_hyphens=False):
                if not lines or sum(len(other) + 1 for other, _ in lines[-1]) + len(part) > width:
                    lines.append([])
                lines[-1].append((part, _coloured(part, kind)))
    return [(" ".join(plain for plain, _ in line), " ".join(shown for _, shown in line)) for line in lines]


def _coloured(word: str, kind: str) -> str:
    return style(word, fg=_COLOURS[kind]) if kind in _COLOURS else word
