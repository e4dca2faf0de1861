"""Pairs of similar sets, found without comparing every pair. A pair is given as later * count + earlier."""

from typing import Any

import numpy as np

from evalsuite.model.run import Array

MOST_A_BAND = 4  # candidates taken from one bucket; a finding needs one near-copy, not all
CELLS = 4_000_000  # of a matrix, worked on at once


def are_similar(rows: Any, pairs: Array, at_least: float) -> Array:
    """Whether each pair of sparse rows has this Jaccard similarity."""
    sizes, found = np.diff(rows.indptr), np.zeros(len(pairs), bool)
    step = max(1, int(CELLS / sizes.mean()))
    for start in range(0, len(pairs), step):
        later, earlier = np.divmod(pairs[start : start + step], len(sizes))
        shared = rows[later].multiply(rows[earlier]).getnnz(axis=1)
        found[start : start + step] = shared >= at_least * (sizes[later] + sizes[earlier] - shared) - 1e-9
    return found


def sharing_a_band(hashed: Array, starts: Array, bands: int, band_rows: int) -> Array:
    """Of sets that stand one after another in `hashed`, each from its start. None is empty.

    Gives the pairs that share a MinHash band.
    """
    random, pairs = np.random.default_rng(0), []
    for _ in range(bands):
        key = np.zeros(len(starts), np.uint64)
        for salt in random.integers(1, 2**63, band_rows, np.uint64):
            key = mixed(key ^ np.minimum.reduceat(mixed(hashed ^ salt), starts))
        pairs.append(_bucket_pairs(key))
    return distinct_pairs(pairs)


def distinct_pairs(parts: list[Array]) -> Array:
    """Each pair once, in order."""
    # Sorting is many times faster than np.unique, which hashes.
    ordered = np.sort(np.concatenate(parts))
    return np.asarray(ordered[np.diff(ordered, prepend=-1) != 0])


def mixed(values: Any) -> Any:
    """A hash of each unsigned 64-bit number."""
    values = values * np.uint64(0x9E3779B97F4A7C15)
    return (values ^ (values >> np.uint64(31))) * np.uint64(0xBF58476D1CE4E5B9)


def _bucket_pairs(key: Array) -> Array:
    """Each text with the first few of its bucket and the one before it."""
    order = np.argsort(key, kind="stable")
    first, place = np.searchsorted(key[order], key[order]), np.arange(len(key))
    partners = [*(first + n for n in range(MOST_A_BAND)), np.maximum(first, place - 1)]
    return np.concatenate([order[found] * len(key) + order[at[found]] for at in partners for found in [at < place]])
