"""HTML, split into the blocks that the same page would have in Markdown."""

import re
from html import escape
from html.parser import HTMLParser

from evalsuite.corpus.pages.page import Block, BlockKind, Outline

_UNSEEN = {"head", "script", "style", "template", "svg", "nav"}
_WHOLE: dict[str, BlockKind] = {"ul": "list", "ol": "list", "dl": "list", "table": "table", "pre": "code"}
_HEADINGS = {f"h{level}": level for level in range(7)}  # h0 is the title of an article in a help centre's export
_CONTAINERS = {"div", "section", "article", "aside", "blockquote", "details", "main", "header", "footer", "figure"}
_CONTAINERS |= {"ac:rich-text-body", "ac:adf-content", "ac:task"}
# Confluence's tags that stand for one of HTML's, and the attributes whose values it shows as text.
_ALIASES = {"ac:plain-text-body": "pre", "ac:task-id": "template", "ac:task-uuid": "template"}
_SHOWN = {"time": "datetime", "ri:page": "ri:content-title"}
_NOTE_MACROS = {"note", "info", "warning", "tip", "panel"}
_BREAKS = {"p", "hr", "summary", "figcaption", "body", *_CONTAINERS}
_OPENING = {"li": "\n- ", "dt": "\n- ", "dd": " ", "tr": "\n|", "br": " ", "sup": "^", "p": " ", "div": " "}
_CLOSING = {"ac:parameter": " ", "td": " |", "th": " |", "p": " "}
_STRUCK = {"del", "s", "strike"}
_CDATA = re.compile(r"<!\[CDATA\[(.*?)\]\]>", re.DOTALL)  # how Confluence stores code
_EMPTY_TIME = re.compile(r"(<time\b[^<>]*)></time>")
_NOTE_CLASS = re.compile(r"admonition|callout|alert|\b(note|warning|caution|danger|important|tip)\b")


def split_html(text: str) -> list[Block]:
    """The blocks of an HTML page, or of one in Confluence's storage format."""
    parser = _Parser()
    parser.feed(_EMPTY_TIME.sub(r"\1/>", _CDATA.sub(lambda section: escape(section[1]), text)))
    parser.close()
    parser.flush()
    return parser.outline.blocks


def _is_hidden(attributes: dict[str, str | None]) -> bool:
    return "hidden" in attributes and attributes.get("role") != "tabpanel"


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.outline = Outline()
        self.pieces: list[str] = []
        self.lines: list[int] = []
        self.unseen: list[str] = []
        self.whole: list[str] = []  # open lists, tables and listings, each of which is one block
        self.notes: list[bool] = []  # for each open container, whether it is a note
        self.in_code = self.struck = False
        self.macro = ""  # the Confluence macro that opened last

    def flush(self, kind: BlockKind = "text", level: int | None = None) -> None:
        if self.lines:
            text = "".join(self.pieces).strip()
            self.outline.add(text, kind, self.lines[0], self.lines[-1], any(self.notes), level)
        self.pieces, self.lines = [], []

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers skip "<![" as a comment. Some versions of html.parser raise.
        return self.parse_bogus_comment(i, report)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = _ALIASES.get(tag, tag)
        if tag == "ac:structured-macro":
            self.macro = dict(attrs).get("ac:name") or ""
        if tag == "body":
            self.unseen.clear()  # </head> may be left out
        if tag in _UNSEEN or tag in self.unseen or (tag in _BREAKS and tag != "hr" and _is_hidden(dict(attrs))):
            self.unseen.append(tag)
        if self.unseen:
            return
        if not self.whole and (tag in _BREAKS or tag in _WHOLE or tag in _HEADINGS):
            self.flush()
        if tag in _WHOLE:
            self.whole.append(tag)
        elif tag in _CONTAINERS:
            is_note = tag in ("aside", "blockquote", "ac:adf-content") or _NOTE_CLASS.search(
                dict(attrs).get("class") or ""
            )
            self.notes.append(bool(is_note) or (tag == "ac:rich-text-body" and self.macro in _NOTE_MACROS))
        elif tag == "img":
            self.handle_data(f" {dict(attrs).get('alt') or ''} ")
        self._mark(tag, _OPENING)

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _SHOWN:
            self.handle_data(f" {dict(attrs).get(_SHOWN[tag]) or ''} ")
        else:
            super().handle_startendtag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        tag = _ALIASES.get(tag, tag)
        if self.unseen:
            if tag == self.unseen[-1]:
                self.unseen.pop()
            return
        self._mark(tag, _CLOSING)
        if tag in self.whole:
            self.whole.remove(tag)
        if not self.whole:
            if tag in _HEADINGS:
                self.flush("heading", _HEADINGS[tag])
            elif tag in _WHOLE or tag in _BREAKS:
                self.flush(_WHOLE.get(tag, "text"))
        if tag in _CONTAINERS and self.notes:
            self.notes.pop()

    def _mark(self, tag: str, marks: dict[str, str]) -> None:
        if tag == "code" and "pre" not in self.whole:
            self.in_code = marks is _OPENING
            self.pieces.append("`")
        elif tag in _STRUCK:
            self.struck = marks is _OPENING
        else:
            self.pieces.append(marks.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if self.unseen:
            return
        if data.strip():
            line = self.getpos()[0]
            self.lines += [line + data[: -len(data.lstrip())].count("\n"), line + data.rstrip().count("\n")]
        if "pre" not in self.whole:
            data = re.sub(r"\s+", " ", data if self.in_code else escape(data, quote=False))
        self.pieces.append(f"~~{data}~~" if self.struck and data.strip() else data)
