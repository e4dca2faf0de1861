"""What a piece of docs says, apart from how it is marked up, wrapped and punctuated."""

import html
import re
from typing import NamedTuple
from unicodedata import normalize

_HTML_TAGS = (
    "a|abbr|article|aside|b|big|blockquote|br|caption|center|cite|code|dd|details|div|dl|dt|em|figcaption|figure|font|"
    "h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|picture|pre|samp|section|small|source|span|strong|sub|summary|sup|"
    "table|tbody|td|tfoot|th|thead|tr|tt|u|ul|var|video"
)
_CODE_OR_ROLE = re.compile(
    r"(?P<role>(?<![\w:]):[a-z][\w:.+-]{0,40}:|\{[a-z][\w:.+-]{0,40}\})?"
    r"(?<![`\\])(?P<ticks>`{1,3})(?!`)(?P<body>.{1,2000}?)(?<!`)(?P=ticks)(?!`)(?P<link>__?(?!\w))?",
    re.DOTALL,
)
_ROLE_TARGET = re.compile(r"(?<=\S)\s+<[^<>]*>$")
_HELD = re.compile("\0([0-9]+)\0")
_LINK_TEXT = r"!?\[((?:[^\[\]]|\[[^\[\]]{0,500}\]){0,1000})\]"
# Each rule is (a character that the text must hold for the rule to matter, pattern, replacement).
_MARKUP = [
    ("<", re.compile(r"<!--.{0,20000}?-->", re.DOTALL), ""),
    ("{", re.compile(r"\{/\*.{0,5000}?\*/\}|\{:? ?[#.][a-zA-Z][^{}\n]{0,200}\}", re.DOTALL), ""),
    ("]", re.compile(r"^ *\[(?!\^)[^\]\n]+\]:\s+\S+( +[\"'(].*)?$|\[\^[\w-]+\]:?", re.MULTILINE), ""),
    *[("]", re.compile(_LINK_TEXT + r"(?:\((?:[^()]|\([^()]{0,500}\)){0,2000}\)|\[[^\[\]]{0,200}\])"), r"\1")] * 2,
    ("<", re.compile(r"<((?:https?://|[\w.+-]{1,64}@)[^\s<>]+)>"), r"\1"),
    ("<", re.compile(r"</?(?:del|s|strike)>"), "~~"),
    ("<", re.compile(r"</?(?:a|b|code|em|i|kbd|mark|span|strong|u)(?:\s[^<>]*)?>"), ""),
    ("<", re.compile(r"""<img\s[^<>]*?alt=(["'])([^<>]*?)\1[^<>]*>"""), r" \2 "),
    ("<", re.compile(rf"</?(?:{_HTML_TAGS})(?:\s[^<>]*)?/?>"), " "),
    ("*", re.compile(r"(?<=[^\W\d])\*{1,3}(?=[^\W\d])"), ""),
    ("\\", re.compile(r"\\([^\w\s]|_|(?=\n))"), r"\1"),
]
_COMPONENT = re.compile(r"</[A-Z][\w.]*>|<[A-Z][a-z][\w.]*(\s[^<>]*=[^<>]*)?\s*/?>")
_COMPONENT_VALUE = re.compile(r"\b(?!(?:href|src|to|className|style|icon|id|type)=)\w+=[\"'{]+([^\"'{}]*)")
_LINE_START = re.compile(r"^[ \t]*(?:>[ \t]?)+|^[ \t]*[-*+•][ \t]+", re.MULTILINE)
_NUMBERED = re.compile(r"^[ \t]*(?:\d{1,3}|#)[.)][ \t]+", re.MULTILINE)
_NUMBERED_LIST = re.compile(r"\A[ \t]*(?:\d{1,3}|#)[.)][ \t]|^[ \t]*1[.)][ \t]", re.MULTILINE)
_TABLE_RULE = re.compile(r"^[ \t|+:]*[-=]{2}[-=|+: \t]*$", re.MULTILINE)

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"  # scripts without spaces, where a line may break anywhere
_LETTERS = rf"[^\W_{_UNSPACED}]+"
_PUNCTUATION = r""".,;:!?'"`()\[\]{}*_|#\-‐‑–—―…“”„‘«»‹›·•¶¿¡、。，．；：！？「」『』（）"""
_TOKEN = re.compile(
    rf"(?:(?<![\w%)-])(?:--?|\.(?=\d)))?{_LETTERS}(?:(?:\.|_+|(?<=\d)[,:](?=\d)){_LETTERS})*#?"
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
    if not plain.isascii():
        plain = _DASH_AS_SIGN.sub("-", normalize("NFC", plain).translate(_SPELLING))
    return _TOKEN.findall(_APOSTROPHE.sub("", plain) if "'" in plain else plain)


def squashed(text: str) -> str:
    return "".join(text.split())


def wording(text: str) -> Wording:
    held: list[str] = []
    code: list[str] = []

    def hold(match: re.Match[str]) -> str:
        body = match["body"]
        if match["role"] or match["link"]:
            body = _ROLE_TARGET.sub("", body).strip("<>")
            body = body.rpartition(".")[2].lstrip("~") if body.startswith("~") else body
        else:
            code.append(squashed(body))
        held.append(body)
        return f"\0{len(held) - 1}\0"

    text = _LINE_START.sub("", _LINE_START.sub("", text.replace("\0", "")))
    if _NUMBERED_LIST.search(text):
        text = _NUMBERED.sub("", text)
    if "--" in text or "==" in text:
        text = _TABLE_RULE.sub("", text)
    if "`" in text:
        text = _CODE_OR_ROLE.sub(hold, text)
    for needed, pattern, replacement in _MARKUP:
        if needed in text:
            text = pattern.sub(replacement, text)
    if "<" in text:  # an MDX component's values are often the facts: <Price amount="20" />
        text = _COMPONENT.sub(lambda tag: " ".join(["", *_COMPONENT_VALUE.findall(tag[1] or ""), ""]), text)
    if "&" in text:
        text = html.unescape(text)
    if held:
        text = _HELD.sub(lambda match: held[int(match[1])], text)
    return Wording(text, " ".join(words(text)), tuple(code))


def split_sentences(plain: str) -> list[str]:
    return _SENTENCE_END.split(plain)


def sentences(plain: str, by_line: bool) -> list[str]:
    """The key of each sentence. In a list, a table or code, a line ends one too."""
    pieces = [s for line in (plain.split("\n") if by_line else [plain]) for s in split_sentences(line)]
    return [key for piece in pieces if (key := " ".join(words(piece)))]


def code_differs(old: Wording, new: Wording) -> bool:
    """Whether code changed, in text with the same words. Backticks that come or go are only markup."""
    lost, gained = set(old.code) - set(new.code), set(new.code) - set(old.code)
    if any(code not in squashed(new.plain) for code in lost):
        return True
    return bool(lost) and any(code not in squashed(old.plain) for code in gained)
