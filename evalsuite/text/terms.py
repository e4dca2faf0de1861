"""The words that carry a text's meaning. The lists are English."""

import re
from collections.abc import Set
from functools import lru_cache
from typing import Any
from unicodedata import normalize

import Stemmer

from evalsuite.text.normalise import words

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after again all also am an and any are as at be because been being both but by can could did do does
        doing each for from get gets got had has have hello hey hi how i if im in into is it its ive just may me might
        must my of on once or our per please pls shall should so some still such than thank thanks that thats the their
        them then there theres these they this those thx to u until up us was way we well were what whats when where
        which while who why will with would yes you youll your youre""",
    )
)
_ONLY_ENGLISH = STOP_WORDS - {"a", "also", "am", "an", "as", "do", "i", "in", "me", "on", "so", "u", "was", "will"}
NEGATIONS = re.compile(
    "no|not|never|none|nor|neither|cannot|without|(ca|do|does|did|is|are|was|were|wo|has|have|should)nt"
)

_stemmer = Stemmer.Stemmer("english")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][\w]+")

LONGEST = 10_000  # characters of a text that `tokens` reads
# Scripts without spaces go character by character, so that their pairs stand in for words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"  # \w lacks vowel signs
_TOKEN = re.compile(rf"[{UNSPACED}]|(?:[^\W{UNSPACED}]|[{_MARKS}])+")
_ASCII_TOKENS = bytes(code if _TOKEN.match(chr(code)) else ord(" ") for code in range(256)).lower()


def tokens(text: str) -> list[str]:
    """Its words in small letters, in any script, for measuring similarity. Signs and symbols are left out."""
    if text.isascii():  # the same words, several times faster
        return text[:LONGEST].encode().translate(_ASCII_TOKENS).decode().split()
    return _TOKEN.findall(normalize("NFKC", text[:LONGEST]).casefold())


def spelt(text: str) -> str:
    """Its words alone, so that texts which differ only in case, spacing or punctuation are equal."""
    return " ".join(tokens(text)) or text.strip()


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Without its English ending."""
    return str(_stemmer.stemWord(word))


def stems(text: str) -> list[str]:
    """Every word, in order."""
    return [stem(word) for word in words(text.lower()) if word[-1].isalnum()]


@lru_cache(maxsize=100_000)
def terms(text: str) -> frozenset[str]:
    """The stems of its content words. Negations are left to `is_negated`."""
    return frozenset(filter(None, map(_content_stem, words(text.lower()))))


@lru_cache(maxsize=200_000)
def _content_stem(word: str) -> str | None:
    return stem(word) if word[-1].isalnum() and word not in STOP_WORDS and not NEGATIONS.fullmatch(word) else None


def jaccard(one: Set[str], other: Set[str]) -> float:
    """The share of all their members that both sets have."""
    shared = len(one & other)
    return shared / max(1, len(one) + len(other) - shared)


def is_negated(text: str) -> bool:
    """Whether it has a word such as "not" or "never"."""
    return any(map(NEGATIONS.fullmatch, words(text.lower())))


def names(text: str) -> frozenset[str]:
    """The stems of words that are capitalised inside a sentence: plans, places, products."""
    return terms(" ".join(_NAME.findall(text)))


def mentions(text: str, phrase: str) -> bool:
    """Whether the phrase's words stand in the text in that order, in any inflection."""
    return f" {' '.join(stems(phrase))} " in f" {' '.join(stems(text))} "


def any_of(alternatives: str) -> re.Pattern[str]:
    """A pattern for these words and phrases, whole and in either case."""
    return re.compile(rf"\b(?:{alternatives})\b", re.IGNORECASE)


def is_english(text: str) -> bool:
    """Going by its script and its share of common English words. A few words say nothing, and count as English."""
    found = list(filter(str.isalpha, tokens(text)))
    if 2 * sum(map(str.isascii, found)) < len(found):
        return False
    return len(found) < 8 or sum(map(_ONLY_ENGLISH.__contains__, found)) >= 0.05 * len(found)


def flattened(value: Any) -> str:
    """The text and numbers in an input or an expected answer, which may be JSON."""
    if isinstance(value, dict | list):
        return "\n".join(filter(None, map(flattened, value.values() if isinstance(value, dict) else value)))
    return "" if value is None or isinstance(value, bool) else str(value)
