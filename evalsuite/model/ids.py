"""Which ids may be posted. Harnesses name tests by their inputs, so an id can be a user's words."""

import re
from collections.abc import Iterable
from typing import Any
from unicodedata import category, normalize

from evalsuite.model.case import digest
from evalsuite.model.sharing import Shown
from evalsuite.model.variants import KINDS
from evalsuite.model.wording import listed, quoted

SLUG_WORDS = 4  # this many words are a phrase; a serial number at the end allows one more
LONGEST_WORD = 24
PHONE_DIGITS = 9

_PAGE = re.compile(r"[\w./ -]+\.(md|mdx|markdown|rst|txt|adoc|html?|pdf)", re.IGNORECASE)
_SERIAL = re.compile(r"[a-z]{0,12}[-_]?[0-9]{1,8}")
_TEST = re.compile(r"(?P<code>(?:[\w./-]+::)+\w+|(?:[\w/]+\.)*[Tt]est\w*)(?:\(\))?(?:\[(?P<parameter>.*)\])?")
_EXPANDED = re.compile(r"_\d+_(?=[^\W\d])")  # parameterized writes test_answer_0_where_is_the_parcel
_ADDED = re.compile(rf"(?: #[0-9a-f]{{8}}| \([0-9a-f]{{16}}\)|~(?:{'|'.join(KINDS)})(?:-\d{{1,6}})?)+$")  # by evalsuite
# Positions, hashes, UUIDs and dates.
_MACHINE_MADE = re.compile(
    r"^(?:case|test|row|sample|item|example|question) #?\d{1,6}$"
    r"|(?<![^\W_])(?:(?:q|id|unknown)-[0-9a-f]{16}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
    r"|(?=(?:\d*[a-f]){2})(?=[a-f]*\d)[0-9a-f]{8,}"
    r"|20\d\d-?(?:0[1-9]|1[0-2])-?[0-3]\d(?:[T_-]?\d\d:?\d\d:?\d\dZ?)?)(?![^\W_])",
    re.IGNORECASE,
)
_SEPARATORS = re.compile(r"[-_./:#~=|\[\]]+")
_NUMBER = re.compile(rf"\d(?:[-_./]?\d){{{PHONE_DIGITS - 1}}}")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WITHOUT_SPACES = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{1,2}")
_FIRST_PERSON = frozenset({"i", "im", "my", "me", "ich", "mein", "meine", "je", "mon", "mi", "meu", "minha", "mijn"})
_ASKING = frozenset({"how", "what", "when", "where", "who", "why", "can", "is", "are", "the", "you", "your", "please"})


def reads_like_text(case_id: str) -> bool:
    """Whether an id could be someone's words or contact details, and not a label."""
    if _SERIAL.fullmatch(case_id):  # most are, and a suite has many
        return False
    rest = _MACHINE_MADE.sub("0x", _ADDED.sub("", normalize("NFC", case_id)))
    if _NUMBER.search(rest):
        return True
    if not (test := _TEST.fullmatch(rest)):
        return _is_a_phrase(rest, SLUG_WORDS)
    # A programmer's name for a test is often a sentence, though not one in the first person.
    code, *expanded = _EXPANDED.split(test["code"], maxsplit=1)
    return (
        not code.isascii()
        or not _FIRST_PERSON.isdisjoint(_words(code.rpartition("::")[2])[:-1])
        or any(_is_a_phrase(part, SLUG_WORDS) for part in (*expanded, test["parameter"] or ""))
    )


def _is_a_phrase(text: str, least: int) -> bool:
    if any(category(letter)[0] not in "LMN" for letter in _SEPARATORS.sub("", text)):
        return True
    words = _words(text)
    return (
        len(words) >= least + text[-1:].isdigit()
        or any(len(word) > LONGEST_WORD for word in words)
        or (len(words) > 2 and not (_FIRST_PERSON | _ASKING).isdisjoint(words))
        or len(_WITHOUT_SPACES.findall(text)) > 2
    )


def _words(text: str) -> list[str]:
    """A piece with digits inside it is a code, and no word."""
    pieces = (piece.rstrip("0123456789") for piece in _SEPARATORS.split(text))
    lettered = (piece for piece in pieces if piece and not any(map(str.isdigit, piece)))
    return [word.lower() for piece in lettered for word in _CAMEL_CASE.split(piece)]


def names_a_page(path: str | None) -> bool:
    """Whether a source's path is a file's. One that was never found can be anything."""
    return bool(_PAGE.fullmatch(path or ""))


def public_id(case_id: str, prefix: str = "id") -> str:
    """The id itself or, if it reads like text, a stand-in that is the same on every machine."""
    return f"{prefix}-{digest(case_id)}" if reads_like_text(case_id) else case_id


def listed_ids(ids: Iterable[str], most: int = 8) -> str:
    """For a note about ids that are no case's. Those that read like text are quoted, so they are never posted."""
    return listed((quoted(one) if reads_like_text(one) else one for one in ids), most)


def as_page(owner: Any, path: str | None) -> tuple[Shown, Any]:
    """A path is a name if it is a page's, and may otherwise be anyone's words."""
    return Shown.NAME if names_a_page(path) else Shown.ID, path
