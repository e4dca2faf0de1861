"""Which real text another one takes after, by the phrases that no other real row has.

Greetings, templates and system prompts are in many rows, so they never count. Nothing is compared pair by pair.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from evalsuite.model.run import Array

LENGTHS = (1, 2, 3, 5)  # of a phrase, in words. The longest are for a small vocabulary
MOST_PHRASES = 20_000_000  # past it, one fixed part of all possible phrases is kept
CHUNK = 20_000


class ClosestText(NamedTuple):
    """For each text, the real one that it takes after most."""

    position: Array
    taken: Array  # the phrases that only its row has and that were taken, times their share of all those
    likeness: Array  # the Jaccard similarity of all their phrases, which short texts can reach too


def closest_texts(texts: Sequence[str], rows: Array) -> ClosestText:
    """The real texts come first, and `rows` says where each stands. A real one is judged against the other rows'."""
    phrases, count = _phrases(texts), len(rows)
    real = phrases[:count]
    in_row = sparse.csr_matrix((np.ones(count, np.float32), (rows, np.arange(count))))
    holders = (in_row @ real).getnnz(axis=0)
    own, paired = real[:, holders == 1], real[:, holders == 2]
    shared = sparse.vstack([paired @ paired.T, phrases[count:][:, holders == 1] @ own.T], "coo")
    is_real = shared.row < count
    strength = shared.data**2 / (own.getnnz(axis=1)[shared.col] + np.where(is_real, shared.data, 0))
    strength[is_real] *= rows[shared.row[is_real]] != rows[shared.col[is_real]]
    best, closest = np.zeros(len(texts)), np.zeros(len(texts), int)
    np.maximum.at(best, shared.row, strength)
    winning = strength == best[shared.row]
    closest[shared.row[winning]] = shared.col[winning]
    sizes, common = phrases.getnnz(axis=1), np.zeros(len(texts))
    matched = np.flatnonzero(best)
    common[matched] = phrases[matched].multiply(phrases[closest[matched]]).getnnz(axis=1)
    return ClosestText(closest, best, common / np.maximum(1, sizes + sizes[closest] - common))


def _phrases(texts: Sequence[str]) -> Any:
    """A sparse row of ones for each text."""
    one_in = np.uint64(1 + len(LENGTHS) * sum(text.count(" ") + 1 for text in texts) // MOST_PHRASES)
    owners, hashes = [], []
    for start in range(0, len(texts), CHUNK):
        split = [text.encode(errors="replace").split() for text in texts[start : start + CHUNK]]
        owner = start + np.repeat(np.arange(len(split), dtype=np.int32), list(map(len, split)))
        hashed = words = pd.util.hash_array(np.array([word for text in split for word in text], object))
        for length in range(1, max(LENGTHS) + 1):
            if length in LENGTHS:
                kept = (owner[: len(hashed)] == owner[length - 1 :]) & (hashed % one_in == 0)
                owners.append(owner[: len(hashed)][kept])
                hashes.append(hashed[kept])
            hashed = pd.util.hash_array(hashed[:-1]) ^ words[length:]
    columns, distinct = pd.factorize(np.concatenate(hashes))
    cells = (np.ones(len(columns), np.float32), (np.concatenate(owners), columns))
    return sparse.csr_matrix(cells, shape=(len(texts), len(distinct))).sign()
