"""Jaccard similarity on character 5-grams, for many texts at once."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import numpy as np
from scipy import sparse

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.text.similarity.minhash import CELLS, are_similar, mixed, sharing_a_band

SHINGLE = 5
# Two texts with a similarity of 0.8 share one of these bands 99.99% of the time.
BANDS, BAND_ROWS = 24, 5
FEW_ROWS = 30  # up to which it is quicker to compare every pair
CHUNK = 2000
MOST_SHINGLES = 20_000_000


def shingled(texts: Sequence[str], most: int) -> Any:
    """A sparse row of ones for each text.

    Of a text set with over `most` shingles, one fixed part of all possible shingles is kept, which estimates the
    same similarities. A text that keeps none stands for itself.
    """
    from pandas import factorize  # faster than np.unique on many shingles, and slow to import

    rows, hashes = _hashed(texts, most)
    return _matrix(rows, factorize(hashes)[0])


def are_near_copies(pairs: Sequence[tuple[str, str]], at_least: float) -> Array:
    """Whether each pair of texts is this similar."""
    if not pairs:
        return np.zeros(0, bool)
    places = {text: n for n, text in enumerate(dict.fromkeys(text for pair in pairs for text in pair))}
    rows, hashes = _hashed(list(places), MOST_SHINGLES)
    coded = np.array([places[one] * len(places) + places[other] for one, other in pairs])
    return are_similar(_matrix(rows, np.unique(hashes, return_inverse=True)[1]), coded, at_least)


def _matrix(rows: Array, columns: Array) -> Any:
    return sparse.csr_matrix((np.ones(len(columns), np.float32), (rows, columns))).sign()


def _hashed(texts: Sequence[str], most: int) -> tuple[Array, Array]:
    """The text's position and the hash, for each shingle that is kept."""
    one_in = np.uint64(-(-sum(map(len, texts)) // most) or 1)
    rows, hashes = [], []
    for start in range(0, len(texts), CHUNK):
        part = texts[start : start + CHUNK]
        letters = np.frombuffer("".join(part).encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)
        owner = np.repeat(np.arange(len(part), dtype=np.int32), list(map(len, part)))
        count = max(0, len(letters) - SHINGLE + 1)
        hashed = np.zeros(count, np.uint64)
        for offset in range(SHINGLE):
            hashed = mixed(hashed ^ letters[offset : offset + count])
        kept = (owner[:count] == owner[SHINGLE - 1 :]) & ((hashed >> np.uint64(32)) % one_in == 0)
        bare = np.setdiff1d(np.arange(len(part)), owner[:count][kept])
        wholes = b"".join(blake2b(part[row].encode(errors="replace"), digest_size=8).digest() for row in bare)
        rows += [start + owner[:count][kept], start + bare]
        hashes += [hashed[kept], np.frombuffer(wholes, "<u8")]
    return np.concatenate(rows), np.concatenate(hashes)


def earlier_near_copy(matrix: Any, at_least: float) -> Array:
    """For each row, whether an earlier one is this similar."""
    if (count := matrix.shape[0]) <= FEW_ROWS:
        pairs = np.flatnonzero(np.tri(count, k=-1))
    else:
        pairs = sharing_a_band(matrix, BANDS, BAND_ROWS)
    return np.isin(np.arange(count), pairs[are_similar(matrix, pairs, at_least)] // count)


def nearest(queries: Any, references: Any, doing: str) -> tuple[Array, Array]:
    """For each query, one minus its similarity to the closest reference, and that reference's position."""
    theirs, sizes = references.T.tocsr(), np.diff(references.indptr).astype(np.float32)
    step, distances, closest = max(1, CELLS // len(sizes)), [], []
    for start in tracked(range(0, queries.shape[0], step), doing):
        part = queries[start : start + step]
        shared = (part @ theirs).toarray()
        shared /= np.diff(part.indptr).astype(np.float32)[:, None] + sizes - shared
        distances.append(1 - shared.max(axis=1).astype(float))
        closest.append(shared.argmax(axis=1))
    return np.concatenate(distances), np.concatenate(closest)
