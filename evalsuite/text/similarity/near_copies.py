"""Questions that are nearly the same, found without comparing every pair."""

from collections.abc import Iterator, Sequence
from typing import Any
from zlib import crc32

import numpy as np
from rapidfuzz import fuzz
from scipy import sparse

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.text.claims.questions import are_reversed, asked, kinds_agree, narrowing, topic
from evalsuite.text.similarity.minhash import are_similar, distinct_pairs, sharing_a_band
from evalsuite.text.terms import is_negated, names, spelt, terms

# MinHash: two sets with Jaccard similarity 0.6 share one of these bands 99% of the time.
BANDS, BAND_ROWS = 20, 3
LEAST_OVERLAP = 0.4  # Jaccard similarity under which a pair is not worth a closer look
SAME_WORD_RATIO = 80  # a typo
_BOUNDS = topic("minimum maximum")
_REVERSING = ("un", "non", "dis", "de", "in", "im")


def _is_typo(word: str, twin: str) -> bool:
    if not word.isalpha() or fuzz.ratio(word, twin) < SAME_WORD_RATIO:
        return False
    return not any(prefix + a == b for prefix in _REVERSING for a, b in ((word, twin), (twin, word)))


def _own(words: frozenset[str], others: frozenset[str]) -> set[str]:
    """Those that the others lack, typos and "giftcard" for "gift card" aside."""
    own, twins = words - others, others - words
    if {word[0] for word in own}.isdisjoint(twin[0] for twin in twins):  # typos spare the first letter
        return set(own)
    joined = {part for whole in twins for part in own if whole.removeprefix(part) in own}
    joined |= {whole.removeprefix(part) for whole in twins for part in joined}
    split = {whole for whole in own for part in twins if whole.removeprefix(part) in twins}
    return {word for word in own - joined - split if not any(_is_typo(word, twin) for twin in twins)}


def own_terms(one: str, other: str) -> tuple[set[str], set[str]]:
    """The telling words that only one of them has."""
    return _own(terms(one), terms(other)), _own(terms(other), terms(one))


def _are_alike(one: str, other: str) -> bool:
    """Whether nothing but their topics can tell two questions apart."""
    first, second = asked(one).core, asked(other).core
    return kinds_agree(one, other) and is_negated(first) == is_negated(second) and not are_reversed(first, second)


def is_reworded(copy: str, original: str, at_least: float) -> bool:
    """Whether they ask in the same way about this much of one topic, and neither swaps a word for another."""
    mine, theirs = topic(copy), topic(original)
    first = _own(mine, theirs)
    shared = len(mine) - len(first)
    if shared < max(2, at_least * len(mine)):  # most candidates end here
        return False
    second = _own(theirs, mine)
    if (first and second) or shared < at_least * (len(mine) + len(second)):
        return False
    kinds = {asked(copy).kind, asked(original).kind}
    return (len(kinds) == 1 or kinds <= {None, "thing", "yes or no", "method"}) and _are_alike(copy, original)


def ask_the_same(questions: tuple[str, str], answers: tuple[str, str], at_least: float) -> bool:
    """Whether one answer should do for both. A word that the other's answer uses is no difference."""
    one, other = map(asked, questions)
    if spelt(questions[0]) == spelt(questions[1]):
        return True
    first, second = _own(one.topic, other.topic), _own(other.topic, one.topic)
    shared = len(one.topic) - len(first)
    if shared < 2 and (not shared or len(topic(questions[0]) ^ topic(questions[1])) > 1):
        return False
    first -= topic(answers[1]) | topic(questions[1])
    second -= topic(answers[0]) | topic(questions[0])
    if not (first & _BOUNDS and second & _BOUNDS):  # "How many can I add?" asks for the maximum
        first, second = first - _BOUNDS, second - _BOUNDS
    # A word that only one has, and that narrows nothing, is mostly phrasing, so it counts half.
    if (first and second) or shared < at_least * (shared + len(first | second) / 2):
        return False
    # "I am on Enterprise" changes the answer, wherever it stands.
    if any(names(a) - terms(b) - terms(asked(a).core) for a, b in (questions, questions[::-1])):
        return False
    return not (narrowing(one.core, first) or narrowing(other.core, second)) and _are_alike(*questions)


def candidates(texts: Sequence[str], wanted: Sequence[bool] | None = None) -> Iterator[tuple[int, int]]:
    """Pairs (earlier, later) that share many of their words. The pairs of one later text come together.

    `wanted` says of each text whether it may be the later one.
    """
    if not texts:
        return
    wholes, cores = zip(*map(_whole_and_core, tracked(texts, "Looking for copies")), strict=True)
    forms = [_as_rows(sets) for sets in ([wholes] if cores == wholes else [wholes, cores])]
    pairs = distinct_pairs([sharing_a_band(hashed, rows.indptr[:-1], BANDS, BAND_ROWS) for rows, hashed in forms])
    if wanted is not None:
        pairs = pairs[np.array(wanted)[pairs // len(texts)]]
    close = np.any([are_similar(rows, pairs, LEAST_OVERLAP) for rows, _ in forms], axis=0)
    later, earlier = np.divmod(pairs[close], len(texts))
    yield from zip(earlier.tolist(), later.tolist(), strict=True)


def _whole_and_core(text: str) -> tuple[frozenset[str], frozenset[str]]:
    # Both at once, while the text is still in the caches.
    whole = _beginnings(topic(text)) or frozenset([spelt(text) or text])
    core = asked(text).topic
    return whole, whole if core == topic(text) else _beginnings(core) or whole


def _beginnings(words: frozenset[str]) -> frozenset[str]:
    """Most typos, and words run together, leave the first letters as they are."""
    return frozenset(word[:4] if word.isalpha() else word for word in words)


def _as_rows(sets: Sequence[frozenset[str]]) -> tuple[Any, Array]:
    """A sparse row of ones for each set, and a hash for each of those ones."""
    columns = {term: column for column, term in enumerate(set().union(*sets))}
    indices = np.fromiter((columns[term] for one in sets for term in one), np.int64)
    rows = sparse.csr_matrix(
        (np.ones(len(indices), np.int8), indices, np.cumsum([0, *map(len, sets)]))
    ).sorted_indices()
    return rows, np.array([crc32(term.encode()) for term in columns], np.uint64)[rows.indices]
