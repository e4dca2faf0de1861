"""A row's cell, as text for a spreadsheet and as HTML for the page. Whatever it holds stays text."""

import json
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

from evalsuite.formats.tools.values import as_text
from evalsuite.sheets.form import DocsPassage, Link, TextChange
from evalsuite.text.chat import parsed, turns, without_asides
from evalsuite.text.word_diff import word_diff

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_PIECES = {"same": Markup("{}"), "removed": Markup("<del>{}</del>"), "added": Markup("<ins>{}</ins>")}
_QUOTE = Markup('<figure class="quote"><figcaption class="place">{}</figcaption>{}</figure>')
_TEXT = Markup('<p class="text" dir="auto">{}</p>')


def cell_text(cell: Any) -> str:
    """The cell as a spreadsheet shows it."""
    match cell:
        case Link(url):
            return url
        case DocsPassage(place, text):
            return f"{place}\n{text}"
        case TextChange(place, before, after):
            return f"{place}\nBefore: {before}\nNow: {after}"
        case [DocsPassage() | TextChange(), *_]:
            return "\n\n".join(map(cell_text, cell))
    if chat := turns(parsed(cell)):
        return "\n\n".join(f"{turn.role}: {turn.text}" for turn in chat)
    return as_text(cell) or ""


def cell_html(cell: Any) -> Markup:
    """The cell as the page shows it."""
    cell = parsed(cell)
    match cell:
        case str():
            return Markup('<div class="prose">{}</div>').format(Markup(_markdown().render(cell)))
        case Link(url) if re.match(r"https?://", url, re.IGNORECASE):
            return Markup('<a href="{0}" target="_blank" rel="noopener noreferrer">{0}</a>').format(url)
        case Link(url):
            return _TEXT.format(url)
        case DocsPassage(place, text, matching):
            return _QUOTE.format(place, _TEXT.format(_marked(text, set(matching))))
        case TextChange(place, before, after):
            pieces = (_PIECES[kind].format(words) for kind, words in word_diff(before, after))
            return _QUOTE.format(place, _TEXT.format(Markup(" ").join(pieces)))
        case [DocsPassage() | TextChange(), *_]:
            return Markup().join(map(cell_html, cell))
    return Markup().join(_chat(cell)) if turns(cell) else _json(cell)


@cache
def _markdown() -> "MarkdownIt":
    """HTML, links and images are left as they were typed, so that nothing is hidden, fetched or run."""
    from markdown_it import MarkdownIt

    parser = MarkdownIt("js-default", {"breaks": True}).disable(["link", "image", "autolink", "reference", "entity"])
    parser.core.ruler.push("direction", _set_directions)
    return parser


def _set_directions(state: Any) -> None:
    """Each block takes the direction of its own words. A table's inline styles go, since the page allows none."""
    for token in state.tokens:
        token.attrs.pop("style", None)
        if token.nesting == 1 and token.level == 0:
            token.attrs["dir"] = "auto"


def _marked(text: str, words: set[str]) -> Markup:
    parts = re.split(r"(\w+)", text)
    return Markup().join(Markup("<mark>{}</mark>").format(part) if part in words else escape(part) for part in parts)


def _json(value: Any) -> Markup:
    return Markup("<pre>{}</pre>").format(json.dumps(value, indent=2, ensure_ascii=False, default=str))


def _folded(name: str, content: Markup) -> Markup:
    return Markup('<details class="turn"><summary>{}</summary>{}</details>').format(name, content)


def _chat(chat: Any) -> Iterator[Markup]:
    """What the user and the assistant said, with system prompts and tools folded away."""
    if isinstance(chat, dict):
        name = next(name for name, value in chat.items() if turns(value))
        if beside := {key: value for key, value in chat.items() if key != name}:
            yield _folded("settings", _json(beside))
        yield from _chat(chat[name])
        return
    for message in chat:
        said, asides = without_asides(message)
        for turn in turns([said]) or ():
            if turn.role not in ("user", "assistant"):
                yield _folded(turn.role, _TEXT.format(turn.text) if turn.text else _json(said))
            elif turn.text:
                bubble = Markup('<div class="turn {0}"><small>{0}</small>{1}</div>')
                yield bubble.format(turn.role, cell_html(turn.text))
        if asides:
            yield _folded("tool call or reasoning", _json(asides))
