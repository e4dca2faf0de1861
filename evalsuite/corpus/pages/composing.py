"""A page as its readers see it: with includes, variables and footnotes filled in. No template is ever run."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import repeat
from textwrap import dedent
from typing import NamedTuple

from evalsuite.corpus.pages.gaps import Gap
from evalsuite.corpus.pages.included_part import included_part
from evalsuite.corpus.pages.kinds import ASCIIDOC, HTML, MARKDOWN, REST, Kind, kind_of
from evalsuite.corpus.pages.site import Site
from evalsuite.corpus.pages.variables import SiteVariables, front_matter, substitutions_in
from evalsuite.model.errors import EvalsuiteError

MOST_INCLUDES = 2000  # in one page: files that each include the next twice would never end

_ARGUMENT = re.compile(r"""(?:([\w-]+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_FIELD = re.compile(r":([\w-]+): *(.*)")
_IMPORT = re.compile(r"""^import +(?:(\w+)|\{([^{}]*)\}) +from +["'](?:@site)?([^"']+)["']""", re.MULTILINE)
_EXPORT = re.compile(r"""^export +const +(\w+) *= *(?:(["'])([^\n"']*)\2|(-?[\d._]+));?$""", re.MULTILINE)
_FOOTNOTE = re.compile(r"^(\[\^[\w-]+\]):(.*(?:\n(?!\[\^).+)*)", re.MULTILINE)
_READS_DATA = re.compile(r"\b[Ss]ite\.(?:Params|Data)|\bparam\b|readFile|get(?:JSON|CSV|env)|GetRemote|GetPage", re.I)
_MARKUP = re.compile(r"\{\{.*?\}\}|<(script|style)\b.*?</\1>|<[^<>]*>|&\w+;", re.DOTALL)
_ASCIIDOC_CHARACTER = re.compile(
    r"\d+|blank|empty|(?:nb|zw)?sp|wj|apos|quot|[lr][sd]quo|deg|plus|(?:br)?vbar|amp|[lg]t|(?:start|end)sb|caret|"
    r"asterisk|tilde|backslash|backtick|two-(?:semi)?colons|cpp|cxx|pp"
)
_PARAGRAPH_END = re.compile(r"(?<=\S)(?=[ \t]*(?:\n[ \t]*\n|\n?\Z))")


class Composed(NamedTuple):
    text: str
    lines: tuple[int, ...]  # for each of its lines, the line of the file that it comes from
    gaps: list[Gap]


class _Composer:
    """Each method that takes a match returns what readers see in its place, or None to leave it as it is written."""

    def __init__(self, page: str, text: str, site: Site, variables: SiteVariables) -> None:
        self._page, self._text, self._site, self._variables = page, text, site, variables
        self._open = [page]  # the page, and the includes that are being read
        self._given: dict[str, str] = {}  # what the page and its includes define
        self._components: dict[str, str] = {}
        self._imported: set[str] = set()  # from the site's own files
        self._includes = 0
        self._gaps: list[Gap] = []

    def _gap(self, name: str, found: re.Match[str], is_include: bool = False, runs_in_code: bool = False) -> None:
        self._gaps.append(Gap(name, found[0].partition("\n")[0], 0, is_include, runs_in_code))

    def compose(self, text: str, kind: Kind) -> Composed:
        self._kind = kind
        self._learn(text)
        pieces, lines, line, done = [], [1], 1, 0
        outer, gaps, tried = self._gaps, list[Gap](), -1

        def add(seen: str, written: str) -> None:
            nonlocal line
            pieces.append(seen)
            shown, own = seen.count("\n"), written.count("\n")
            lines.extend(range(line + 1, line + min(shown, own) + 1))
            line += own
            lines.extend(repeat(line, shown - own))

        for found, fill in _directives(text, kind):
            if found.start() < done or found.start() == tried:
                continue
            self._gaps, tried = [], found.start()
            seen = fill(self, found)
            if self._gaps:
                gaps += (gap._replace(line=line + text.count("\n", done, tried)) for gap in self._gaps)
            if seen is not None:
                lead = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
                add(text[done : found.start()], text[done : found.start()])
                add(seen if lead.strip("> \t") else seen.replace("\n", f"\n{lead}"), found[0])
                done = found.end()
        add(text[done:], text[done:])
        self._gaps = outer + gaps
        return Composed(_with_footnotes("".join(pieces)), tuple(lines), gaps)

    def _learn(self, text: str) -> None:
        if self._kind is REST:
            self._given |= substitutions_in(text)
        elif self._open[-1].endswith(".mdx") or "\nimport " in f"\n{text}":
            self._given |= _exports(text)
            for component, names, name in _IMPORT.findall(text):
                if name.startswith((".", "/")) and not name.endswith((".svg", ".png", ".jpg", ".css")):
                    self._imported.update(re.findall(r"\w+", component or names))
                if not (path := self._site.find(name, self._open[-1])):
                    continue
                if names:
                    self._given |= _exports(self._site.text(path))
                elif kind_of(path) is MARKDOWN:
                    self._components[component] = path

    def _include(self, name: str, options: Mapping[str, str], folders: Iterable[str] = ()) -> str | None:
        path = self._site.find(name, self._open[-1], folders)
        if not path or path in self._open:
            return None
        self._includes += 1
        if self._includes > MOST_INCLUDES:
            raise EvalsuiteError(f"{self._page} includes more than {MOST_INCLUDES:,} files, so it cannot be read.")
        text = self._site.text(path)
        text = included_part(front_matter(text)[1] if kind_of(path) is MARKDOWN else text, options)
        passed = {f"{scope}.{key}": value for key, value in options.items() for scope in ("include", "props")}
        self._given |= passed
        self._open.append(path)
        text = self.compose(text, self._kind).text
        self._open.pop()
        return text

    def as_written(self, found: re.Match[str]) -> str:
        return found[0]

    def snippets(self, found: re.Match[str]) -> str | None:
        parts = []
        for line in found["names"].split("\n"):
            name, _, part = line.strip().partition(":")
            options = {"tag": part} if part[:1].isalpha() else {"lines": part if ":" in part else f"{part}:"}
            folders = self._variables.snippet_folders(self._page)
            parts.append(self._include(name, options, folders) if name and name[0] != ";" else "")
            if parts[-1] is None:
                self._gap(line.strip(), found, True, self._variables.has_snippets(self._page))
        return None if None in parts else "\n".join(filter(None, parts))

    def tag(self, found: re.Match[str]) -> str | None:
        name, options = _arguments(found["arguments"])
        name = options.get("file", name)
        text = self._include(name, options)
        if text is None and (text := self._include(f"{name}.md", options)) is None:
            self._gap(name, found, is_include=True)
        return text

    def shortcode(self, found: re.Match[str]) -> str | None:
        """One of the site's own, which has no inner text."""
        for name in (f"{folder}/{found['name']}" for folder in ("shortcodes", "_shortcodes")):
            for suffix in (".md", ".html"):
                text = self._include(name + suffix, _arguments(found["arguments"])[1])
                if text is None:
                    continue
                if "{{" not in text:
                    return text
                self._gaps = []
                # One that only lays out its arguments or its inner text hides nothing.
                if ".Inner" not in text and (_READS_DATA.search(text) or re.search(r"\w", _MARKUP.sub("", text))):
                    self._gap(found["name"], found)
                return None
        return None

    def directive(self, found: re.Match[str]) -> str | None:
        text = self._include(found["name"], dict(_FIELD.findall(found["options"])))
        if text is None and not found["name"].startswith("<"):  # those hold only reST's special characters
            self._gap(found["name"], found, is_include=True)
        if text is None or not found["literal"]:
            return text
        if self._kind is REST:
            return ".. code::\n\n   " + dedent(text).replace("\n", "\n   ")
        return f"~~~~~\n{text}\n~~~~~"

    def asciidoc_include(self, found: re.Match[str]) -> str | None:
        name = re.sub(r"\{([\w-]+)\}", lambda attribute: self._given.get(attribute[1], ""), found["name"])
        name = re.sub(r"^(?:.*:)?(partial|example|page)\$", r"\1s/", name)  # Antora's families of files
        options = re.findall(r'([\w-]+)=(?:"([^"]*)"|([^,]*))', found["options"])
        if (text := self._include(name, {key: quoted or bare for key, quoted, bare in options})) is None:
            self._gap(found["name"], found, is_include=True, runs_in_code=True)
        return text

    def component(self, found: re.Match[str]) -> str | None:
        options = _arguments(found["arguments"])[1]
        name = options.get("file") if found["name"] == "Snippet" else self._components.get(found["name"])
        text = self._include(name, options, [""]) if name else None
        if text is None and (name or found["name"] in self._imported):
            self._gap(name or found["name"], found, is_include=True)
        return text

    def definition(self, found: re.Match[str]) -> None:
        self._given[found["name"]] = found["value"]

    def defined(self, found: re.Match[str]) -> str | None:
        value = self._given.get(found["name"])
        if value is None and found["name"].partition(".")[0] in self._imported:
            self._gap(found["name"], found)
        return value

    def substitution(self, found: re.Match[str]) -> str | None:
        if found["name"] in ("version", "release") and found["name"] not in self._given:
            return self._variables.substitutions.get(found["name"]) or self.variable(found)
        if (value := self._given.get(found["name"]) or self._variables.substitutions.get(found["name"])) is None:
            self._gap(found["name"], found)
        return value

    def attribute(self, found: re.Match[str]) -> str | None:
        value = self.variable(found)
        if value is None and (
            _ASCIIDOC_CHARACTER.fullmatch(found["name"]) or found.string.startswith("[", found.end())
        ):
            self._gaps = []  # a character, or a link's target
        return value

    def expression(self, found: re.Match[str]) -> None:
        self._gap(found["name"], found)

    def variable(self, found: re.Match[str]) -> str | None:
        value = self._given.get(found["name"]) or self._variables.value(found["name"], self._page, self._text)
        if value is None or found["name"] in self._open:
            self._gap(found["name"], found)
            return None
        if not may_draw_on_others(value, self._kind):
            return value.strip()
        self._open.append(found["name"])  # a value can hold other variables
        value = self.compose(value.strip(), self._kind).text
        self._open.pop()
        return value


Fill = Callable[[_Composer, re.Match[str]], str | None]
_NAME = r"""(?P<name>[$.]{0,2}[A-Za-z_][\w.\[\]"'-]*)"""
_LITERAL = r"""["']?(?P<value>(?<=["'])[^"'\n]*|-?[\d.]+)["']?"""
_ARITHMETIC = r"(?![^{}]*\| *(?:times|plus|minus|divided_by|modulo|mul|div|add|sub)\b)"
_OPTIONS = r"(?P<options>(?:\n[ \t]*:[\w-]+:.*)*)"
_TEMPLATES: list[tuple[str, str, Fill]] = [
    ("{%", r"(?s:\{%-? *raw *-?%\}.*?\{%-? *endraw *-?%\})", _Composer.as_written),
    ("{%", rf"""\{{%-? *(?:set|assign) +(?P<name>\w+) *= *{_LITERAL} *-?%\}}""", _Composer.definition),
    ("{%", r"\{%-?\s*include(?:-markdown|_relative|_cached)?\s(?P<arguments>[^%]*?)-?%\}", _Composer.tag),
    ("{{", r"\{\{(?:[<%]\s*(?:include|read[fF]ile)|\s*#include)\s(?P<arguments>[^{}]*?)[>%]?\}\}", _Composer.tag),
    ("{{", rf"""\{{\{{[<%]\s*(?:param|var|meta)\s+"?{_NAME}(?<!")"?\s*[>%]\}}\}}""", _Composer.variable),
    ("{{", r"\{\{[<%]\s*(?P<name>[\w/-]+)(?P<arguments>[^{}]*?)/?[>%]\}\}", _Composer.shortcode),
    ("{{", rf"\{{\{{{_ARITHMETIC}-?\s*{_NAME}\s*(?:\|[^{{}}]*)?-?\}}\}}", _Composer.variable),
    ("{{", rf"\{{(?<!=.)\{{-?\s*{_NAME}[^{{}}]*\}}\}}", _Composer.expression),  # after =, it is an object in JSX
]
# For each kind of page: text that a page must hold for a pattern to matter, the pattern, and what fills it in.
_DIRECTIVES: dict[Kind, list[tuple[str, str, Fill]]] = {
    HTML: _TEMPLATES,
    MARKDOWN: [
        *_TEMPLATES,
        ("-8<-", r"""(?<![;-])-+8<-+ +["'](?P<names>[^"'\n]+)["']""", _Composer.snippets),
        ("-8<-", r"(?<![;-])-+8<-+\n(?P<names>(?:.*\n)+?)[ \t]*-+8<-+$", _Composer.snippets),
        ("{!", r"\{!>?(?P<arguments>[^!{}\n]+)!\}", _Composer.tag),
        (
            "include}",
            rf"(?:```+|:::+)\{{(?P<literal>literal)?include\}} +(?P<name>\S+){_OPTIONS}\s*(?:```+|:::+)",
            _Composer.directive,
        ),
        ("/>", r"<(?P<name>[A-Z]\w*)(?P<arguments>[^<>]*?)/>", _Composer.component),
        ("{", r"\{(?P<name>[\w.]+)\}", _Composer.defined),
    ],
    REST: [
        ("include::", rf"\.\. (?P<literal>literal)?include:: +(?P<name>\S+){_OPTIONS}", _Composer.directive),
        ("|", r"(?<![\w|])(?<!\.\. )\|(?P<name>\w(?:[\w .-]*\w)?)\|(?![^\W_]|\|)", _Composer.substitution),
    ],
    ASCIIDOC: [
        (":", r"^:(?P<name>[\w-]+): +(?P<value>.*)", _Composer.definition),
        ("include::", r"^include::(?P<name>[^\[\n]+)\[(?P<options>.*)\]", _Composer.asciidoc_include),
        ("{", r"(?<!\\)\{(?P<name>[\w-]+)\}", _Composer.attribute),
    ],
}


def _directives(text: str, kind: Kind) -> list[tuple[re.Match[str], Fill]]:
    """In order. Of those that start at one place, the first counts."""
    rules = ((pattern, fill) for sign, pattern, fill in _DIRECTIVES.get(kind, ()) if sign in text)
    found = [(match, fill) for pattern, fill in rules for match in _compiled(pattern).finditer(text)]
    return sorted(found, key=lambda pair: pair[0].start())


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)


def _arguments(text: str) -> tuple[str, dict[str, str]]:
    """The first argument without a name, and those with one."""
    given = [(key, double or single or bare) for key, double, single, bare in _ARGUMENT.findall(text)]
    return next((value for key, value in given if not key), ""), {key: value for key, value in given if key}


def _exports(text: str) -> dict[str, str]:
    return {name: quoted or number for name, _, quoted, number in _EXPORT.findall(text)}


def _with_footnotes(text: str) -> str:
    """Each footnote also at the end of the paragraph that refers to it, where it splits no sentence."""
    for mark, note in _FOOTNOTE.findall(text) if "[^" in text else ():
        uses = re.finditer(rf"(?<!`){re.escape(mark)}(?![:`])", text)
        ends = {end.start() for use in uses if (end := _PARAGRAPH_END.search(text, use.end()))}
        for place in sorted(ends, reverse=True):
            text = f"{text[:place]} {' '.join(note.split())}{text[place:]}"
    return text


def may_draw_on_others(text: str, kind: Kind) -> bool:
    """Whether a page holds anything that `compose` could fill in. Most hold nothing."""
    rules = _DIRECTIVES.get(kind, ())
    return any(sign in text for sign in _signs(kind)) and (
        "[^" in text or any(sign in text and _compiled(pattern).search(text) for sign, pattern, _ in rules)
    )


@cache
def _signs(kind: Kind) -> set[str]:
    """Without those that hold another, since each costs a pass over every page."""
    signs = {"[^", *(sign for sign, _, _ in _DIRECTIVES[kind])} if kind in _DIRECTIVES else set()
    return {sign for sign in signs if not any(other in sign for other in signs - {sign})}


def compose(text: str, kind: Kind, page: str, site: Site, variables: SiteVariables) -> Composed:
    """The page with what it takes from the site. What cannot be found stays as it is written."""
    composed = _Composer(page, text, site, variables).compose(text, kind)
    is_built = kind is HTML and not text.lstrip().startswith(("---", "+++", "{%", "{{"))  # its readers see the braces
    return composed._replace(gaps=[]) if is_built else composed
