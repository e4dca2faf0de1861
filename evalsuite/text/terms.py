"""The words that carry a text's meaning. The lists are English."""

import re
from collections.abc import Set
from functools import lru_cache
from typing import Any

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
NEGATIONS = re.compile(
    "no|not|never|none|nor|neither|cannot|without|(ca|do|does|did|is|are|was|were|wo|has|have|should)nt"
)

_stemmer = Stemmer.Stemmer("english")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][\w]+")


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    return str(_stemmer.stemWord(word))


def stems(text: str) -> list[str]:
    """Every word, in order."""
    return [stem(word) for word in words(text.lower()) if word[-1].isalnum()]


@lru_cache(maxsize=100_000)
def terms(text: str) -> frozenset[str]:
    """The stems of its telling words. Negations are left to `is_negated`."""
    return frozenset(stem(word) for word in words(text.lower()) if _is_telling(word))


@lru_cache(maxsize=200_000)
def _is_telling(word: str) -> bool:
    return word[-1].isalnum() and word not in STOP_WORDS and not NEGATIONS.fullmatch(word)


def jaccard(one: Set[str], other: Set[str]) -> float:
    shared = len(one & other)
    return shared / max(1, len(one) + len(other) - shared)


def is_negated(text: str) -> bool:
    return any(map(NEGATIONS.fullmatch, words(text.lower())))


def names(text: str) -> frozenset[str]:
    """The stems of words that are capitalised inside a sentence: plans, places, products."""
    return terms(" ".join(_NAME.findall(text)))


def mentions(text: str, phrase: str) -> bool:
    """Whether the phrase's words stand in the text in that order, in any inflection."""
    return f" {' '.join(stems(phrase))} " in f" {' '.join(stems(text))} "


def flattened(value: Any) -> str:
    """The text and numbers in an input or an expected answer, which may be JSON."""
    if isinstance(value, dict | list):
        return "\n".join(filter(None, map(flattened, value.values() if isinstance(value, dict) else value)))
    return "" if value is None or isinstance(value, bool) else str(value)
