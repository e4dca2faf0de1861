"""What a piece of docs says, apart from how it is marked up, wrapped and punctuated."""

import html
import re
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import NamedTuple
from unicodedata import normalize

_HTML_TAGS = (
    "a|abbr|article|aside|b|big|blockquote|br|caption|center|cite|code|dd|details|div|dl|dt|em|figcaption|figure|font|"
    "h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|picture|pre|samp|section|small|source|span|strong|sub|summary|sup|"
    "table|tbody|td|tfoot|th|thead|tr|tt|u|ul|var|video"
)
_CODE_OR_ROLE = re.compile(
    r"(?=[:{`])(?P<role>(?<![\w:]):[a-z][\w:.+-]{0,40}:|\{[a-z][\w:.+-]{0,40}\})?"
    r"(?<![`\\])(?P<ticks>`{1,3})(?!`)(?P<body>.{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"(?P<link>__?(?!\w)|\{\.interpreted-text[^{}]{0,80}\})?(?:\\\s|\\(?=\w))?",
    re.DOTALL,
)
_LITERAL_ROLE = re.compile(r"command|samp|file|code|option|program|envvar|regexp|math")
_ROLE_TARGET = re.compile(r"(?<=\S)\s+<[^<>]*>$")
_LAST_NAME_ONLY = re.compile(r"~(?:\w*\.)+(\w+(?:\(\))?)")
_HELD = re.compile("\0([0-9]+)\0")
_LINK = re.compile(
    r"(?:!\[|\[(?!(?<=[\w\]]\[)\d+\]))"  # rows[0][1] is no link
    r"((?:[^\[\]]|\[[^\[\]]{0,500}\]){0,1000})\](?:\((?:[^()]|\([^()]{0,500}\)){0,2000}\)|\[[^\[\]]{0,200}\])"
)
_COMPONENT = re.compile(r"</[A-Z][\w.]*>|(?<!\w)<(?P<name>[A-Z][a-z][\w.]*)(?P<attributes>\s[^<>]*?)?(?P<empty>/?)>")
_ATTRIBUTE_NOISE = re.compile(r"\b(?:href|src|to|className|style|icon|id)=(?:\"[^\"]*\"|'[^']*'|\{+[^{}]*\}+)|\b\w+=")


def _component(tag: re.Match[str]) -> str:
    """An MDX component's values are often the facts, as in <Price amount="20" /> and <Check />."""
    if tag["attributes"] and "=" not in tag["attributes"] and not tag["empty"]:
        return tag[0]  # a placeholder, such as <Your key>
    return f" {tag['name'] if tag['empty'] else ''} {_ATTRIBUTE_NOISE.sub(' ', tag['attributes'] or '')} "


# Each rule is (a character that the text must hold for the rule to matter, pattern, replacement).
_MARKUP: list[tuple[str, re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    ("<", re.compile(r"<!--.{0,20000}?-->", re.DOTALL), ""),
    ("{", re.compile(r"\{/\*.{0,5000}?\*/\}|\{:? ?[#.][a-zA-Z][^{}]{0,200}\}", re.DOTALL), ""),
    ("]", re.compile(r"^ *\[(?!\^)[^\]\n]+\]:\s+\S+( +[\"'(].*)?$", re.MULTILINE), ""),
    ("]", re.compile(r"\[\^[\w-]+\]:?|\[(#[\w-]*|\d+|\*)\]_|^ *\.\. \[[#\w*-]+\]", re.MULTILINE), ""),  # footnotes
    ("]", _LINK, r"\1"),
    ("]", _LINK, r"\1"),  # again, for an image inside a link
    ("<", re.compile(r"<((?:https?://|[\w.+-]{1,64}@)[^\s<>]+)>"), r"\1"),
    ("<", re.compile(r"</?(?:del|s|strike)>"), "~~"),
    ("<", re.compile(r"<sup>"), "^"),
    ("<", re.compile(r"</?(?:a|b|code|em|i|kbd|mark|span|strong|u)(?:\s[^<>]*)?>"), ""),
    ("<", re.compile(r"""<img\s[^<>]*?alt=(["'])([^<>]*?)\1[^<>]*>"""), r" \2 "),
    ("<", re.compile(rf"</?(?:{_HTML_TAGS})(?:\s[^<>]*)?/?>"), " "),
    ("<", _COMPONENT, _component),
    ("*", re.compile(r"(?<=[^\W\d])\*{1,3}(?:\\ )?(?=[^\W\d]|['’]s\b|-)"), ""),
    ("\\", re.compile(r"\\([^\w\s]|_|(?=\s))"), r"\1"),
]
# Reflow can put a sign at the start of a line, so a sign marks lines only in a block that starts with it.
_LINE_MARKS = [
    (re.compile(r"\s*>"), re.compile(r"^[ \t]*(?:>[ \t]?)+", re.MULTILINE)),
    (re.compile(r"\s*\+ "), re.compile(r"^[ \t]*\+[ \t]+", re.MULTILINE)),
    (
        re.compile(r"\s*(?:\d{1,3}|#)[.)][ \t]|.*\n[ \t]*1[.)][ \t]", re.DOTALL),
        re.compile(r"^[ \t]*(?:\d{1,3}|#)[.)][ \t]+", re.MULTILINE),
    ),
]
_BULLET = re.compile(r"^[ \t]*[-*•][ \t]+", re.MULTILINE)
_TABLE_RULE = re.compile(r"^[ \t|+:]*[-=]{2}[-=|+: \t]*$", re.MULTILINE)

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts without spaces, where a line may break anywhere
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_PUNCTUATION = r""".,;:!?'"`()\[\]{}*_|#\-‐‑–—―…“”„‘«»‹›·•¶¿¡、。，．；：！？「」『』（）"""
_TOKENS = re.compile(
    r"(?:[a-zA-Z]++ )++|"  # a run of plain words as one match, which is faster
    rf"(?:(?<![\w%)-])--?|(?<![^\s(*_\x22'])(?:\*?\.))?{_LETTERS}(?:(?:\.|_+|(?<=\d)[,:](?=\d)){_LETTERS})*#?"
    rf"|!=|(?<![\w%)-])-(?=[$€£¥])|(?<=\d)\*(?=\d)|(?<=\w )\*(?= \w)|[^\s{_PUNCTUATION}]"
)
_SPELLING = str.maketrans({"’": "'", "−": "-", "\u00a0": " ", **dict.fromkeys("\u00ad\u200b\u200d\ufe0f\ufeff")})
_APOSTROPHE = re.compile(r"(?<=[^\W\d])'(?=[^\W\d])")
_DASH_AS_SIGN = re.compile(r"(?<![\w%)])(?<!\d )–(?=\d)")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)[\"')*_]*\s+(?![a-z])|(?<=[。！？])")


class Wording(NamedTuple):
    plain: str  # without markup
    key: str  # its words and symbols, one space apart
    code: tuple[str, ...]  # its code, where punctuation counts too


def words(plain: str) -> list[str]:
    """The words and symbols of a text, without its punctuation."""
    if not plain.isascii():
        plain = _DASH_AS_SIGN.sub("-", normalize("NFC", plain).translate(_SPELLING))
    return " ".join(_TOKENS.findall(_APOSTROPHE.sub("", plain) if "'" in plain else plain)).split()


def squashed(text: str) -> str:
    """Without any white space."""
    return "".join(text.split())


def listing(text: str) -> Wording:
    """A fence. Its lines' order of indentation counts, and their exact width does not."""
    lines = [(len(line) - len(line.lstrip()), line.split()) for line in text.expandtabs(4).split("\n") if line.strip()]
    depth = {indent: rank for rank, indent in enumerate(sorted({indent for indent, _ in lines}))}
    code = "\n".join(" " * depth[indent] + " ".join(parts) for indent, parts in lines)
    return Wording(text, wording(text).key, (code,))


def wording(text: str, rest: bool = False) -> Wording:
    """What a text in Markdown says, or one in reST if `rest`."""
    plain, code = _unmarked(text, rest)
    return Wording(plain, " ".join(words(plain)), code)


def plain_text(text: str) -> str:
    """A text in Markdown without its markup."""
    return _unmarked(text, rest=False)[0]


def _unmarked(text: str, rest: bool) -> tuple[str, tuple[str, ...]]:
    held: list[str] = []
    code: list[str] = []

    def hold(match: re.Match[str]) -> str:
        body, role = " ".join(match["body"].split()), match["role"] or ""
        refers = match["link"] or role or (rest and match["ticks"] == "`" and _ROLE_TARGET.search(body))
        if short := _LAST_NAME_ONLY.fullmatch(body):
            body = short[1]
        elif refers and not _LITERAL_ROLE.search(role):
            body = _ROLE_TARGET.sub("", body).strip("<>").lstrip("~.")
            body = f"{role[1:-1].upper()} {body}" if role[1:-1] in ("pep", "rfc") and body.isdigit() else body
        else:
            code.append(body)
        held.append(body)
        return f"\0{len(held) - 1}\0"

    text = text.replace("\0", "")
    for opening, marks in _LINE_MARKS:
        if opening.match(text):
            text = marks.sub("", text)
    text = _BULLET.sub("", text)
    if "--" in text or "==" in text:
        text = _TABLE_RULE.sub("", text)
    if "`" in text:
        text = _CODE_OR_ROLE.sub(hold, text)
    for needed, pattern, replacement in _MARKUP:
        if needed in text:
            text = pattern.sub(replacement, text)
    if "&" in text:
        text = html.unescape(text)
    if held:
        text = _HELD.sub(lambda match: held[int(match[1])], text)
    return text, tuple(code)


def split_sentences(plain: str) -> list[str]:
    """The sentences of a text, as they are written."""
    return _SENTENCE_END.split(plain)


def sentences(plain: str, by_line: bool) -> list[str]:
    """The key of each sentence. In a list, a table or code, a line ends one too."""
    pieces = [s for line in (plain.split("\n") if by_line else [plain]) for s in split_sentences(line)]
    return [key for piece in pieces if (key := " ".join(words(piece)))]


def code_is_in(code: str, plain: str) -> bool:
    """Whether a text holds this code, however it is spaced."""
    # A reference to a function is shown with its brackets, and written without.
    return squashed(code.removesuffix("()")) in squashed(plain)


def code_differs(old: Wording, new: Wording) -> bool:
    """Whether a piece of the old code changed or went. Backticks that come or go are only markup."""
    if old.code == new.code:
        return False
    before, after = ([tuple(word.strip("*.") for word in words(code)) for code in text.code] for text in (old, new))
    blocks = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    twins = {i + n: new.code[j + n] for i, j, size in blocks for n in range(size)}
    surely_twins = len(before) == len(after) == len(twins)
    return any(
        twins.get(n) != code and (surely_twins or not code_is_in(code, new.plain)) for n, code in enumerate(old.code)
    )
