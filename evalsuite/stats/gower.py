"""The exact nearest row by Gower's distance.

Each differing category adds a whole unit, so rows that differ in more categories than the best distance so far
cannot win, and their numbers are never looked at. Among many numbers that rules out little, so a rough distance in
16-bit integers, which is several times quicker, does it instead.
"""

import numpy as np
from scipy.spatial.distance import cdist

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array

CELLS = 4_000_000  # distances held at once
WIDE = 30  # numbers


def nearest(numbers: Array, codes: Array, queries: Array, references: Array, doing: str) -> tuple[Array, Array]:
    """For each query row, the distance to the closest reference row, and that row.

    `numbers` are divided by their range. A NaN is at distance 0 from another, and at 1 from any number.
    """
    columns, missing = numbers.shape[1] + codes.shape[1], np.isnan(numbers)
    gappy = np.flatnonzero(missing.any(axis=0))
    kinds = np.column_stack([codes, missing[:, gappy], np.zeros(len(codes), bool)])
    kinds = kinds.astype(np.min_scalar_type(int(kinds.max())))
    search = _Search(np.nan_to_num(numbers), missing[:, gappy], gappy)
    if numbers.shape[1] >= WIDE:
        _by_rough_distance(search, _without_gaps(numbers, gappy), kinds, codes.shape[1], queries, references, doing)
    else:
        _by_categories(search, kinds, queries, references, doing)
    return np.round(search.best[queries] / columns, 12), search.closest[queries]


def _by_categories(search: "_Search", kinds: Array, queries: Array, references: Array, doing: str) -> None:
    references, combinations, starts = _grouped(kinds, references)
    sizes, by_column = np.diff(starts), np.ascontiguousarray(combinations.T)
    ordered, wanted, bounds = _grouped(kinds, queries)
    for group in tracked(range(len(wanted)), doing):
        rows = ordered[bounds[group] : bounds[group + 1]]
        differing = (by_column != wanted[group][:, None]).sum(axis=0, dtype=np.uint16)
        fewest = differing.min()
        chosen = (differing == fewest).nonzero()[0]
        for level in (fewest + 1, np.inf):
            lengths = sizes[chosen]
            ends = lengths.cumsum()
            members = (starts[chosen] - ends + lengths).repeat(lengths) + np.arange(ends[-1])
            search.improve(rows, references[members], differing[chosen].repeat(lengths))
            rows = rows[search.best[rows] > level]
            if not len(rows) or not len(
                chosen := ((differing > fewest) & (differing < search.best[rows].max())).nonzero()[0]
            ):
                break


def _without_gaps(numbers: Array, gappy: Array) -> Array:
    """Points from 0 to 1 that are never further apart than the numbers. A column with gaps becomes three."""
    clipped = numbers.clip(0, 1)
    part = clipped[:, gappy]
    halves = np.nan_to_num(np.hstack([part, 1 - part, np.isnan(part)])) / 2
    return np.hstack([np.delete(clipped, gappy, axis=1), halves])


def _by_rough_distance(
    search: "_Search", points: Array, kinds: Array, categories: int, queries: Array, references: Array, doing: str
) -> None:
    def improve(row: Array, candidates: Array) -> None:
        search.improve(row, candidates, (kinds[candidates] != kinds[row]).sum(axis=1))

    scale = (np.iinfo(np.uint16).max - points.shape[1]) / max(1, points.sum(axis=1).max())
    rough = np.rint(points * scale).astype(np.uint16)
    # |a - b| = a + b - 2 min(a, b). Less what rounding moved, that is at most the true distance.
    sums = (rough.sum(axis=1) - np.abs(rough - points * scale).sum(axis=1)) / scale
    theirs, their_kinds = (np.ascontiguousarray(one[references].T) for one in (rough, kinds[:, :categories]))
    step = max(1, CELLS // 20 // len(references))  # so that it stays in the processor's cache
    for start in tracked(range(0, len(queries), step), doing):
        rows = queries[start : start + step]
        shared, part = np.zeros((2, len(rows), len(references)), np.uint16)
        for mine, column in zip(rough[rows].T, theirs, strict=True):
            part[:] = mine[:, None]  # NumPy's minimum is only quick on two whole arrays
            shared += np.minimum(part, column, out=part)
        for row, overlap in zip(rows[:, None], shared, strict=True):
            least = sums[row] + sums[references] - overlap * (2 / scale) - 1e-9
            least += (their_kinds != kinds[row, :categories].T).sum(axis=0, dtype=np.uint16)
            improve(row, references[[least.argmin()]])
            improve(row, references[least <= max(least.min(), search.best[row[0]])])


def _grouped(kinds: Array, rows: Array) -> tuple[Array, Array, Array]:
    """The rows sorted by their categories, each distinct combination, and where it starts and ends."""
    rows = rows[np.lexsort(kinds[rows].T)]
    starts = np.flatnonzero(np.append(True, (kinds[rows[1:]] != kinds[rows[:-1]]).any(axis=1)))
    return rows, kinds[rows[starts]], np.append(starts, len(rows))


class _Search:
    def __init__(self, numbers: Array, missing: Array, gappy: Array) -> None:
        self._numbers, self._missing, self._gappy = numbers, missing, gappy
        self.best, self.closest = np.full(len(numbers), np.inf), np.zeros(len(numbers), int)

    def improve(self, rows: Array, candidates: Array, differing: Array) -> None:
        theirs, step = self._numbers[candidates], max(1, CELLS // len(candidates))
        if len(self._gappy):
            # A missing number stands as 0 and is counted among the categories, so its difference comes off again.
            their_gaps = np.hstack([self._missing[candidates], np.abs(theirs[:, self._gappy])]).T
        for start in range(0, len(rows), step):
            part = rows[start : start + step]
            mine = self._numbers[part]
            distances = cdist(mine, theirs, "cityblock")
            distances += differing
            if len(self._gappy):
                distances -= np.hstack([np.abs(mine[:, self._gappy]), self._missing[part]]) @ their_gaps
            least = distances.min(axis=1)
            better = least < self.best[part]
            self.best[part[better]] = least[better]
            self.closest[part[better]] = candidates[distances.argmin(axis=1)[better]]
