"""Markdown, MDX, reST and plain text, split at blank lines into blocks."""

import re

from evalsuite.corpus.pages.page import LIST_ITEM, Block, BlockKind, Outline

_NOTES = "note|warning|caution|danger|important|tip|hint|attention|error|info|admonition|deprecated|version[a-z]+"
_FENCE = re.compile(r"(`{3,}(?=[^`]*$)|~{3,}|:{3,})\s*(.*)")
_HASH_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_UNDERLINE = re.compile(r"([=\-~^\"'`#*+_])\1{2,}")
_TAB = re.compile(r'===\+? +"(.*)"')
_MKDOCS_NOTE = re.compile(r'(?:!!!|\?\?\?\+?) *[\w-]+(?: +"(.*)"| +(.*))?')
_DIRECTIVE = re.compile(r"\.\. +(?:\|[^|]+\| +)?([\w:-]+)::(?: +(.*))?")
_REST_TARGET = re.compile(r"\.\. +_.*|\([\w-]+\)=")
_REST_COMMENT = re.compile(r"\.\.( +(?!\[)|$)")
_OPEN_COMMENT = re.compile(r"((?:[^`]|`[^`]*`)*?)(<!--|\{/\*)")
_COMPONENT_TAB = re.compile(r"<(?:Tab|TabItem|Accordion)\s[^<>]*?(?:title|label|value)=\"([^\"]+)\"[^<>]*>")
_BOLD_LABEL = re.compile(r"\s*\*\*[^\s*.!]+( [^\s*.!]+){0,3}\*\*:?\s*")
_FACT_OPTION = re.compile(r":(default|type|value|param|returns?|raises?|statuscode|query|platform)\b")
_OPTION = re.compile(r":[\w-]+:( .*)?")
_ALERT = re.compile(r"\[![A-Za-z]+\]")
_NOTE_NAMES = f"{_NOTES}|callout|aside|alert|notice|hint|pageinfo"
_NOTE_START = re.compile(rf"\s*(>|[*_]*({_NOTES})[*_]*:|(<|\{{\{{?[<%] *)({_NOTE_NAMES})\b)", re.IGNORECASE)
_NOTE_TAG = re.compile(rf"(?:<|\{{\{{?[<%] *)(/ ?|end)?(?:{_NOTE_NAMES})\b[^<>{{}}]*?(/?)(?:>|%\}})", re.IGNORECASE)
_MDX_STATEMENT = re.compile(r"import .* from ['\"].*")
_TITLE = re.compile(r"title\s*[:=]\s*(.+)")
_CODE_DIRECTIVES = ("code", "code-block", "code-cell", "sourcecode", "doctest", "testcode", "parsed-literal")
_TAB_LEVEL = 100  # a tab's label is a heading below all real ones


def split_text(text: str, rest: bool) -> list[Block]:
    """The blocks of a page in Markdown, or in reST if `rest`."""
    return _Splitter(text.split("\n"), rest).split()


def _indent(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip())


def _is_layout_option(line: str) -> bool:
    return bool(_OPTION.fullmatch(line)) and not _FACT_OPTION.match(line)


def _titled(directive: str, title: str) -> str:
    """Some directives say something themselves: deprecated 2.0, http:post /keys."""
    return f"{directive} {title}" if re.match("deprecated|versionremoved|http:", directive) else title


class _Splitter:
    """Each `_take` method looks at line `n`, and returns the next line to read or None if the line is not its kind."""

    def __init__(self, lines: list[str], rest: bool) -> None:
        self.lines = lines
        self.rest = rest
        self.outline = Outline(rest)
        self.paragraph: list[int] = []
        self.note_indent: int | None = None  # lines indented further are in a note
        self.containers: list[tuple[str, bool]] = []  # open fences around prose, and whether each is a note
        self.in_note_tag = False
        self.underlines: list[str] = []  # reST ranks headings by the order in which their styles appear

    def split(self) -> list[Block]:
        n = self._front_matter()
        while n < len(self.lines):
            if not self.rest and ("<!--" in self.lines[n] or "{/*" in self.lines[n]):
                self._blank_comment(n)
            line = self.lines[n].strip()
            if not line.strip("> "):
                n = self._end_paragraph(n)
                continue
            if not self.paragraph or not line[0].isalnum():
                self._leave_indented(n)
            following = None if line[0].isalnum() else self._take_marked(n, line)
            if following is None:
                if line[0] in "{<" and _NOTE_START.match(line):  # a note needs no blank line above it
                    self._flush()
                self.paragraph.append(n)
            n = following or n + 1
        self._flush()
        return self.outline.blocks

    def _take_marked(self, n: int, line: str) -> int | None:
        for take in (self._take_underline, self._take_fence, self._take_heading, self._take_note, self._take_comment):
            if following := take(n, line):
                return following
        return None

    def _front_matter(self) -> int:
        head = [line.rstrip() for line in self.lines[:200]]
        if (
            self.rest
            or head[0] not in ("---", "+++")
            or head[0] not in head[1:]
            or not re.match(r"[\w-]+ *[:=]", head[1])
        ):
            return 0
        end = head.index(head[0], 1)
        for n, line in enumerate(head[1:end], 2):
            if title := _TITLE.fullmatch(line):
                self.outline.add(title[1], "heading", n, n, level=0)
            else:
                self.outline.add(line, "text", n, n)
        return end + 1

    def _leave_indented(self, n: int) -> None:
        indent = _indent(self.lines[n])
        if self.note_indent is not None and indent <= self.note_indent:
            self._flush()
            self.note_indent = None
        if not self.paragraph:
            self.outline.close(_TAB_LEVEL + indent)

    @property
    def _in_note(self) -> bool:
        return self.note_indent is not None or self.in_note_tag or any(is_note for _, is_note in self.containers)

    def _flush(self) -> None:
        if not self.paragraph:
            return
        first, last = self.paragraph[0], self.paragraph[-1]
        self.paragraph = []
        lines = self.lines[first : last + 1]
        text = "\n".join(lines)
        if _MDX_STATEMENT.fullmatch(lines[0]):
            return
        kind: BlockKind = "text"
        if "|" in text and sum(line.lstrip().startswith(("|", "+-")) or " | " in line for line in lines) == len(lines):
            kind = "table"
        elif LIST_ITEM.search(text):
            kind = "list"
        in_note = self._in_note or bool(_NOTE_START.match(text))
        if "<" in text or "{" in text:
            for closing, empty in _NOTE_TAG.findall(text):
                self.in_note_tag = not (closing or empty)
        if in_note and re.fullmatch(_NOTES, text.strip("> *:").lower()):  # a note's title, spelt out
            return
        level = _TAB_LEVEL - 1 if _BOLD_LABEL.fullmatch(text) and not in_note else None
        self.outline.add(_ALERT.sub("", text) if in_note else text, kind, first + 1, last + 1, in_note, level)

    def _end_paragraph(self, n: int) -> int:
        last = self.lines[self.paragraph[-1]] if self.paragraph else ""
        self._flush()
        return self._indented_code(n, _indent(last)) if self.rest and last.rstrip().endswith("::") else n + 1

    def _end_of_indented(self, n: int, indent: int) -> int:
        end = n + 1
        while end < len(self.lines) and (not self.lines[end].strip() or _indent(self.lines[end]) > indent):
            end += 1
        return end

    def _indented_code(self, n: int, indent: int) -> int:
        """The lines after `n` that are indented further, as one block."""
        end = self._end_of_indented(n, indent)
        if filled := [m for m in range(n + 1, end) if self.lines[m].strip()]:
            code = "\n".join(self.lines[filled[0] : filled[-1] + 1])
            self.outline.add(code, "code", filled[0] + 1, filled[-1] + 1, self._in_note)
        return end

    def _take_underline(self, n: int, line: str) -> int | None:
        if not _UNDERLINE.fullmatch(line) or not (self.rest or line[0] in "=-*_"):
            return None
        if len(self.paragraph) == 1 and (self.rest or line[0] in "=-") and not LIST_ITEM.match(self.lines[n - 1]):
            style = line[0] * (2 if n > 1 and self.lines[n - 2].strip() == line else 1)
            if style not in self.underlines:
                self.underlines.append(style)
            level = 1 + (self.underlines.index(style) if self.rest else line[0] == "-")
            self.paragraph = []
            self.outline.add(self.lines[n - 1].strip(), "heading", n, n + 1, level=level)
        self._flush()
        return n + 1

    def _take_fence(self, n: int, line: str) -> int | None:
        fence = None if self.rest else _FENCE.fullmatch(line)
        if not fence:
            return None
        self._flush()
        marker, info = fence.groups()
        if not info and self.containers and self.containers[-1][0] == marker:
            self.containers.pop()
            return n + 1
        name, title = re.fullmatch(r"\{?([\w-]*)\}?(.*)", info).groups()  # type: ignore[union-attr]
        is_note = bool(re.fullmatch(_NOTES, name))
        if marker[0] == ":" or (info.startswith("{") and (is_note or name == "eval-rst")):
            self.containers.append((marker, is_note))
            self.outline.add(_titled(name, title), "text", n + 1, n + 1, self._in_note)
            return n + 1
        end = n + 1
        while end < len(self.lines) and not (
            self.lines[end].strip().startswith(marker) and not self.lines[end].strip().strip(marker[0])
        ):
            end += 1
        self.outline.add(
            "\n".join(self.lines[n + 1 : end]), "code", n + 1, min(end + 1, len(self.lines)), self._in_note
        )
        return end + 1

    def _take_heading(self, n: int, line: str) -> int | None:
        if self.rest:
            return None
        if line in ("</Tab>", "</TabItem>", "</Accordion>"):
            self._flush()
            self.outline.close(_TAB_LEVEL - 2)
            return n + 1
        if tab := _COMPONENT_TAB.fullmatch(line):
            title, level = tab[1], _TAB_LEVEL - 2
        elif tab := _TAB.fullmatch(line):
            title, level = tab[1], _TAB_LEVEL + _indent(self.lines[n])
        elif (heading := _HASH_HEADING.fullmatch(line)) and _indent(self.lines[n]) < 4:
            title, level = heading[2], len(heading[1])
        else:
            return None
        self._flush()
        self.outline.add(title, "heading", n + 1, n + 1, level=level)
        return n + 1

    def _take_note(self, n: int, line: str) -> int | None:
        """An admonition or a directive, whose content is indented below it."""
        indent, following = _indent(self.lines[n]), n + 1
        if note := _MKDOCS_NOTE.fullmatch(line):
            name, title = "note", note[1] or note[2]
        elif directive := _DIRECTIVE.fullmatch(line):
            name, title = directive.groups()
            while following < len(self.lines) and _is_layout_option(self.lines[following].strip()):
                following += 1
        else:
            return None
        self._flush()
        if name in _CODE_DIRECTIVES:
            return self._indented_code(following - 1, indent)
        if re.fullmatch(_NOTES, name) and self.note_indent is None:
            self.note_indent = indent
        if title and name not in ("image", "figure", "highlight", "currentmodule", "include"):
            level = None if self._in_note else _TAB_LEVEL + indent  # what is indented below is about this object
            self.outline.add(_titled(name, title), "text", n + 1, n + 1, self._in_note, level)
        return following

    def _take_comment(self, n: int, line: str) -> int | None:
        if _REST_TARGET.fullmatch(line):
            self._flush()
            return n + 1
        if self.rest and not self.paragraph and _REST_COMMENT.match(line):
            return self._end_of_indented(n, _indent(self.lines[n]))
        return None

    def _blank_comment(self, n: int) -> None:
        """Wipe a comment that opens on this line and closes on a later one."""
        if opened := _OPEN_COMMENT.match(self.lines[n]):
            closer = "-->" if opened[2] == "<!--" else "*/}"
            end = next((m for m in range(n, len(self.lines)) if closer in self.lines[m]), n)
            if end > n:
                self.lines[n : end + 1] = [opened[1], *[""] * (end - n - 1), self.lines[end].partition(closer)[2]]
