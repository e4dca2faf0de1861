"""The exact nearest row by Gower's distance.

Each differing category adds a whole unit, so rows that differ in more categories than the best distance so far
cannot win, and their numbers are never looked at.
"""

import numpy as np
from scipy.spatial.distance import cdist

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array

CELLS = 4_000_000  # distances held at once


def nearest(numbers: Array, codes: Array, queries: Array, references: Array, doing: str) -> tuple[Array, Array]:
    """For each query row, the distance to the closest reference row, and that row.

    `numbers` are divided by their range. A NaN is at distance 0 from another, and at 1 from any number.
    """
    columns, missing = numbers.shape[1] + codes.shape[1], np.isnan(numbers)
    gappy = np.flatnonzero(missing.any(axis=0))
    kinds = np.column_stack([codes, missing[:, gappy], np.zeros(len(codes), bool)])
    kinds = kinds.astype(np.min_scalar_type(int(kinds.max())))
    references, combinations, starts = _grouped(kinds, references)
    sizes, by_column = np.diff(starts), np.ascontiguousarray(combinations.T)
    ordered, wanted, bounds = _grouped(kinds, queries)
    search = _Search(np.nan_to_num(numbers), missing[:, gappy], gappy)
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
    return np.round(search.best[queries] / columns, 12), search.closest[queries]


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
