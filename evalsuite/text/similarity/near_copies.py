"""Questions that are nearly the same, found without comparing every pair."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import Any
from zlib import crc32

import numpy as np
from rapidfuzz import fuzz
from scipy import sparse

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.text.claims.questions import asked, core_of, question_tokens, subject_stem, topic
from evalsuite.text.similarity.minhash import CELLS, are_similar, distinct_pairs, sharing_a_band
from evalsuite.text.terms import is_negated, names, spelt, terms, tokens

# MinHash: two sets with Jaccard similarity 0.6 share one of these bands 99% of the time.
BANDS, BAND_ROWS = 20, 3
LEAST_OVERLAP = 0.4  # Jaccard similarity under which a pair is not worth a closer look
SAME_WORD_RATIO = 80  # a typo
_PREPOSITIONS = "to in on for from with without during after before as at outside under over if by via"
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


def swap_a_word(questions: tuple[str, str], answers: tuple[str, str]) -> bool:
    """Free in place of Pro makes another question, if it also gets another answer."""
    return all(_own(terms(a), terms(b)) and _own(terms(b), terms(a)) for a, b in (questions, answers))


def are_opposed(one: str, other: str) -> bool:
    """Whether only one is negated, or they are CSV to JSON and JSON to CSV, or to Rome and from Rome."""
    first, second = core_of(one), core_of(other)
    to_first, to_second = _after("to", first), _after("to", second)
    if (to_first - to_second) & _after("from", second) or (to_second - to_first) & _after("from", first):
        return True
    swapped = to_first and to_second and not to_first & to_second and to_first | to_second <= topic(one) & topic(other)
    return bool(swapped) or is_negated(first) != is_negated(second)


def _after(preposition: str, text: str) -> frozenset[str]:
    """The word after each such preposition."""
    words = [word for word in tokens(text) if word == preposition or topic(word)]
    return topic(" ".join(word for before, word in pairwise(words) if before == preposition))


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
    return (len(kinds) == 1 or kinds <= {None, "thing", "yes or no", "method"}) and not are_opposed(copy, original)


def ask_the_same(questions: tuple[str, str], answers: tuple[str, str], at_least: float) -> bool:
    """Whether one answer should do for both. A word that the other's answer uses is no difference."""
    if spelt(questions[0]) == spelt(questions[1]):
        return True
    one, other = map(asked, questions)
    first, second = _own(topic(one.core), topic(other.core)), _own(topic(other.core), topic(one.core))
    shared = len(topic(one.core)) - len(first)
    if shared < max(2, at_least * (shared + len(first | second) / 2)):
        return False
    first -= topic(answers[1]) | topic(questions[1])
    second -= topic(answers[0]) | topic(questions[0])
    if (first and second) or _narrows(first, one.core) or _narrows(second, other.core):
        return False
    # "I am on Enterprise" changes the answer, wherever it stands.
    if any(names(a) - terms(b) - terms(core_of(a)) for a, b in (questions, questions[::-1])):
        return False
    # "Is there a fee?" and "Can I export?" are answered by how much and by how.
    return len({one.kind, other.kind} - {None, "thing", "yes or no"}) < 2 and not are_opposed(*questions)


def _narrows(own: set[str], question: str) -> bool:
    """Whether one of these words singles out a case: "express shipping", "shipping to Hawaii", a figure."""
    modifiers = {term for word, following in pairwise(tokens(question)) if topic(following) for term in topic(word)}
    placed = {term for preposition in _PREPOSITIONS.split() for term in _after(preposition, question)} if own else ()
    return any(term in modifiers or term in placed or not term.isalpha() for term in own)


def candidates(texts: Sequence[str], wanted: Sequence[bool] | None = None) -> Iterator[tuple[int, int]]:
    """Pairs (earlier, later) that share many of their words. The pairs of one later text come together.

    `wanted` says of each text whether it may be the later one.
    """
    if not texts:
        return
    forms, cores = [_as_rows(tracked(texts, "Looking for copies"))], list(map(core_of, texts))
    if cores != list(texts):
        forms.append(_as_rows(cores))
    pairs = distinct_pairs([sharing_a_band(rows, BANDS, BAND_ROWS) for rows in forms])
    if wanted is not None:
        pairs = pairs[np.array(wanted)[pairs // len(texts)]]
    close = np.any([are_similar(rows, pairs, LEAST_OVERLAP) for rows in forms], axis=0)
    later, earlier = np.divmod(pairs[close], len(texts))
    yield from zip(earlier.tolist(), later.tolist(), strict=True)


def _beginning(word: str) -> int:
    """A hash of its first letters, which most typos leave as they are. 0 for a word that names no topic."""
    stem = subject_stem(word)
    return crc32((stem[:4] if stem.isalpha() else stem).encode())


def _as_rows(texts: Iterable[str]) -> Any:
    """A sparse row for each text, with a one in the column of each of its topic words' beginnings."""
    columns, ends, beginning = array("q"), array("q", [0]), cache(_beginning)
    for text in texts:
        found = set(filter(None, map(beginning, question_tokens(text))))
        columns.extend(found or [crc32((spelt(text) or text).encode())])
        ends.append(len(columns))
    rows = sparse.csr_matrix((np.ones(len(columns), np.int8), columns, ends), shape=(len(ends) - 1, 2**32))
    rows.sort_indices()
    return rows


def closest_earlier(vectors: Array, rows: Sequence[int], among: range, at_least: float) -> Iterator[tuple[int, int]]:
    """Each of these rows with the most similar earlier one in a range, if their cosine similarity is this high."""
    step = max(1, CELLS // max(1, len(among)))
    for start in tracked(range(0, len(rows) if among else 0, step), "Comparing meanings"):
        part = np.array(rows[start : start + step])
        similarity = vectors[part] @ vectors[among.start : among.stop].T
        similarity[np.arange(among.start, among.stop) >= part[:, None]] = -1
        close = similarity.max(axis=1) >= at_least
        yield from zip(part[close].tolist(), (among.start + similarity.argmax(axis=1)[close]).tolist(), strict=True)
