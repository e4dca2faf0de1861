"""Which real record a row takes after, by how unlikely their agreement is, as in record linkage.

A column adds -log of the chance that another real row comes as close. One that was changed adds nothing and costs
nothing, so unlike a distance, this sees both a new date and a cent added to every amount.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array

SORTS_A_COLUMN, MOST_SORTS = 4, 32
BINS = (4, 16, 64, 4096)  # that a number is cut into for a sort. Coarse ones survive noise, and fine ones lost columns
KNOTS = 256
CELLS = 30_000  # worked on at once, so that they stay in the processor's cache


class Scale(NamedTuple):
    """A column of all rows, the real ones first."""

    places: Array  # of a number, its quantile, or -1 if it is missing. Of a category, its code
    twins: Array  # how many other real rows have each row's value
    unseen: float  # how many have a value that none is seen to have
    is_number: bool

    @classmethod
    def of(cls, codes: Array, numbers: Array | None, real: int) -> "Scale":
        counts = np.bincount(codes[:real], minlength=codes.max() + 1)
        unseen = min(1, (2 * np.sum(counts == 2) + 1) / (np.sum(counts == 1) + 1))  # Good and Turing's estimate
        twins = (counts[codes] - (np.arange(len(codes)) < real)).astype(np.float32)
        places = codes if numbers is None else _quantiles(numbers)
        return cls(places.astype(np.float32), twins, float(unseen), numbers is not None)


def _quantiles(numbers: Array) -> Array:
    """Smooth ones, since a rank cannot tell a cent from the gap to the next real amount."""
    ordered = np.sort(numbers[~np.isnan(numbers)])
    if not len(ordered):
        return np.full(len(numbers), -1.0)
    knots = np.unique(ordered[np.linspace(0, len(ordered) - 1, KNOTS).astype(int)])
    middles = (np.searchsorted(ordered, knots) + np.searchsorted(ordered, knots, "right")) / (2 * len(ordered))
    return np.where(np.isnan(numbers), -1, np.interp(numbers, knots, middles))


class Closest(NamedTuple):
    """For each row, the real one that agrees with it best."""

    position: Array
    lead: Array  # of its agreement, over that of the next best
    likeness: Array  # the share of its values that are equal, each weighted by its rarity


def closest_records(columns: Sequence[Scale], real: int) -> Closest:
    """Candidates are a row's real neighbours in a number of random sorts. A real row is judged against the others."""
    cells = np.column_stack([column.places for column in columns] + [column.twins for column in columns])
    unseen = np.array([[column.unseen] for column in columns], np.float32)
    best, second = np.zeros((2, len(cells)), np.float32)
    closest, random = np.full(len(cells), -1), np.random.default_rng(0)

    def agreement(rows: Array, others: Array) -> Array:
        found, step = np.empty(len(rows), np.float32), max(1, CELLS // len(columns))
        for start in range(0, len(rows), step):
            # Fetched by row and worked on by column, each of which is the quicker way.
            (places, twins), (their_places, their_twins) = (
                np.split(cells.take(side[start : start + step], 0).T.copy(), 2) for side in (rows, others)
            )
            apart = np.abs(places - their_places)
            as_close = np.maximum(np.maximum(twins, their_twins) - (apart == 0), 0)
            surprise = -np.log(np.minimum(2 * apart + (as_close + unseen) / real, 1))
            # One value can single out a row, but proves no more: many generators draw each column from real values.
            found[start : start + step] = surprise.sum(axis=0) - np.maximum(surprise.max(axis=0) - np.log(real), 0)
        return found

    def offer(rows: Array, others: Array, found: Array) -> None:
        new = np.flatnonzero(found > second[rows])
        new = new[closest[rows[new]] != others[new]]
        rows, others, found = rows[new], others[new], found[new]
        second[rows] = np.minimum(best[rows], found)
        better = found > best[rows]
        best[rows[better]], closest[rows[better]] = found[better], others[better]

    shuffled = random.permutation(len(cells))
    tie_break = np.argsort(shuffled)
    for number in tracked(range(min(MOST_SORTS, SORTS_A_COLUMN * len(columns))), "Looking for near-copies"):
        key = _sort_key(columns, BINS[number % len(BINS)], random)
        order = shuffled[np.sort(key * len(cells) + tie_break) % len(cells)]  # several times quicker than argsort
        is_real = order < real
        line, rows, before = order[is_real], order[~is_real], np.cumsum(is_real)[~is_real] - 1
        found = agreement(line[1:], line[:-1])
        offer(line[1:], line[:-1], found)
        offer(line[:-1], line[1:], found)
        for place in (before, before + 1):
            others = line[place.clip(0, real - 1)]
            offer(rows, others, agreement(rows, others))
    return Closest(closest, (best - second).astype(float), _likeness(columns, closest, real))


def _likeness(columns: Sequence[Scale], closest: Array, real: int) -> Array:
    equal, rarest, whole = np.zeros((3, len(closest)))
    for column in columns:
        same = column.places == column.places[closest]
        # Where both are real, neither counts as a twin.
        others = column.twins[closest] - (same & (np.arange(len(closest)) < real))
        rarity = np.log(real / np.clip(others + 1, 1, real))
        equal, rarest, whole = equal + same * rarity, np.maximum(rarest, same * rarity), whole + rarity
    # Here too one value proves nothing, so the others must single out the row as well.
    return np.where(equal - rarest > np.log(real), equal / np.maximum(whole, 1e-9), 0)


def _sort_key(columns: Sequence[Scale], bins: int, random: np.random.Generator) -> Array:
    """As many columns as fit, in a random order. If room is left, they follow again in finer bins."""
    key, order = np.zeros(len(columns[0].places), np.int64), random.permutation(len(columns))
    room = 2.0**62 / len(key)  # the rest is for breaking ties
    for fineness in (bins, 16 * bins):
        for column in (columns[place] for place in order):
            digits = (column.places * fineness + random.random()).clip(-1) + 1 if column.is_number else column.places
            size = int(digits.max()) + 1
            if (room := room / size) < 1:
                return key
            key = key * size + digits.astype(np.int64)
    return key
