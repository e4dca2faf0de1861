"""Questions that are nearly the same, found without comparing every pair."""

from collections.abc import Iterator, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from rapidfuzz import fuzz

from evalsuite.model.run import Array
from evalsuite.text.normalise import words
from evalsuite.text.terms import is_negated, terms

SHINGLE = 5
# MinHash: two sets with Jaccard similarity 0.6 share one of these bands 99% of the time.
BANDS, BAND_ROWS = 20, 3
MOST_A_BAND = 4  # candidates taken from one bucket; a finding needs one near-copy, not all
SAME_WORD_RATIO = 80  # a typo
_REVERSING = ("un", "non", "dis", "de", "in", "im")


def _spelt(text: str) -> str:
    return " ".join(word for word in words(text.lower()) if word[-1].isalnum())


def _jaccard(one: frozenset[str] | set[str], other: frozenset[str] | set[str]) -> float:
    return len(one & other) / len(one | other) if one or other else 0.0


def shingle_similarity(one: str, other: str) -> float:
    """Jaccard similarity on character 5-grams."""
    return _jaccard(
        *({t[n : n + SHINGLE] for n in range(max(1, len(t) - SHINGLE + 1))} for t in map(_spelt, (one, other)))
    )


def own_terms(one: str, other: str) -> tuple[set[str], set[str]]:
    """The telling words that only one of them has, typos aside."""

    def is_typo(word: str, twin: str) -> bool:
        reverses = any(prefix + a == b for prefix in _REVERSING for a, b in ((word, twin), (twin, word)))
        return word.isalpha() and not reverses and fuzz.ratio(word, twin) >= SAME_WORD_RATIO

    first, second = terms(one) - terms(other), terms(other) - terms(one)
    return (
        {word for word in first if not any(is_typo(word, twin) for twin in second)},
        {word for word in second if not any(is_typo(word, twin) for twin in first)},
    )


def ask_the_same(one: str, other: str, at_least: float) -> bool:
    """Whether they share this much of their telling words, and neither has one in place of the other's."""
    first, second = own_terms(one, other)
    shared = len(terms(one)) - len(first)
    similar = shared >= 2 and shared / (shared + len(first) + len(second)) >= at_least
    return similar and not (first and second) and is_negated(one) == is_negated(other)


def candidates(texts: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Pairs (earlier, later) that share many of their words. The pairs of one later text come together."""
    sets = [terms(text) or frozenset([_spelt(text) or text]) for text in texts]
    if not sets:
        return
    codes = {term: crc32(term.encode()) for term in set().union(*sets)}
    hashed = np.fromiter((codes[term] for one in sets for term in one), np.uint64)
    starts = np.cumsum([0, *map(len, sets)])[:-1]
    random, pairs = np.random.default_rng(0), np.empty(0, np.int64)
    for _ in range(BANDS):
        key = np.zeros(len(sets), np.uint64)
        for salt in random.integers(1, 2**63, BAND_ROWS, np.uint64):
            key = _mixed(key ^ np.minimum.reduceat(_mixed(hashed ^ salt), starts))
        pairs = np.union1d(pairs, _bucket_pairs(key))
    for later, earlier in zip(*(part.tolist() for part in np.divmod(pairs, len(sets))), strict=True):
        if 5 * len(sets[earlier] & sets[later]) >= 2 * len(sets[earlier] | sets[later]):
            yield earlier, later


def _mixed(values: Any) -> Any:
    values = values * np.uint64(0x9E3779B97F4A7C15)
    return (values ^ (values >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)


def _bucket_pairs(key: Array) -> Array:
    """Each text with the first few of its bucket and the one before it, as later * count + earlier."""
    order = np.argsort(key, kind="stable")
    first, place = np.searchsorted(key[order], key[order]), np.arange(len(key))
    partners = [*(first + n for n in range(MOST_A_BAND)), np.maximum(first, place - 1)]
    return np.concatenate([order[found] * len(key) + order[at[found]] for at in partners for found in [at < place]])
