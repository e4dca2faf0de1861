"""Pairs of similar sets, found without comparing every pair. A pair is given as later * count + earlier."""

from typing import Any

import numpy as np

from evalsuite.model.run import Array

MOST_A_BAND = 4  # candidates taken from one bucket; a finding needs one near-copy, not all
CELLS = 4_000_000  # of a matrix, worked on at once
CACHED_CELLS = 15_000  # so few stay in the processor's cache, which pays when they are hashed many times


def are_similar(rows: Any, pairs: Array, at_least: float) -> Array:
    """Whether each pair of sparse rows has this Jaccard similarity."""
    sizes, found = np.diff(rows.indptr), np.zeros(len(pairs), bool)
    step = max(1, int(CELLS / sizes.mean()))
    for start in range(0, len(pairs), step):
        later, earlier = np.divmod(pairs[start : start + step], len(sizes))
        shared = rows[later].multiply(rows[earlier]).getnnz(axis=1)
        found[start : start + step] = shared >= at_least * (sizes[later] + sizes[earlier] - shared) - 1e-9
    return found


def sharing_a_band(rows: Any, bands: int, band_rows: int) -> Array:
    """The pairs of sparse rows that share a MinHash band. Their columns are hashes, and no row is empty."""
    salts = np.random.default_rng(0).integers(1, 2**63, (bands, band_rows), np.uint64)
    keys = np.zeros((bands, rows.shape[0]), np.uint64)
    step = max(1, CACHED_CELLS * rows.shape[0] // rows.nnz)
    for start in range(0, rows.shape[0], step):
        ends = rows.indptr[start : start + step + 1]
        hashed, starts = rows.indices[ends[0] : ends[-1]].astype(np.uint64), ends[:-1] - ends[0]
        for key, band in zip(keys[:, start : start + step], salts, strict=True):
            for salt in band:
                key[:] = mixed(key ^ np.minimum.reduceat(mixed(hashed ^ salt), starts))
    return distinct_pairs(list(map(_bucket_pairs, keys)))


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
    ordered = key[order]
    place = np.flatnonzero(ordered[1:] == ordered[:-1]) + 1  # most are alone in their bucket
    first = np.searchsorted(ordered, ordered[place])
    partners = [*(first + n for n in range(MOST_A_BAND)), place - 1]
    return np.concatenate(
        [order[place[found]] * len(key) + order[at[found]] for at in partners for found in [at < place]]
    )
