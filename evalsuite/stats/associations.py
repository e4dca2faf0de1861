"""Pearson's r, the correlation ratio and Cramér's V for all pairs of columns, from one matrix product."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.stats.marginals import Tested, against_draws

SHUFFLES = 199
WORK = 1.5e9  # multiplications for one shuffle. Past it, the test uses a sample, which makes it more cautious
FEWEST_TESTED, MOST_TESTED = 1000, 10_000
CHUNK = 5000


class Variables:
    """The numbers come first in every matrix. A pair is measured on the rows that have both."""

    def __init__(self, numbers: Sequence[Array], categories: Sequence[Array]) -> None:
        self._numbers, self._categories = numbers, categories
        self._starts = np.cumsum([0, *(int(codes.max()) + 1 for codes in categories)])
        self.width = 3 * len(numbers) + int(self._starts[-1])
        # Numbers without gaps share one column of ones in the design.
        gappy = np.array([np.isnan(values).any() for values in numbers], bool)
        self._there, self._levels = 2 * len(numbers) + gappy.cumsum() * gappy, 2 * len(numbers) + 1 + int(gappy.sum())

    def scales(self, rows: Array) -> list[tuple[float, float]]:
        present = (values[rows][~np.isnan(values[rows])] for values in self._numbers)
        return [(np.median(values), values.std() or 1) if len(values) else (0, 1) for values in present]

    def design(self, rows: Array, scales: list[tuple[float, float]]) -> Array:
        """Side by side: the numbers, their squares, whether they are there, and a column for each category."""
        count, design = len(self._numbers), np.zeros((len(rows), self._levels + int(self._starts[-1])))
        for place, (values, (centre, spread)) in enumerate(zip(self._numbers, scales, strict=True)):
            scaled = np.nan_to_num((values[rows] - centre) / spread).clip(-1e4, 1e4)
            design[:, place], design[:, count + place] = scaled, scaled**2
            design[:, self._there[place]] = ~np.isnan(values[rows])
        for start, codes in zip(self._starts, self._categories, strict=False):
            design[np.arange(len(rows)), self._levels + start + codes[rows]] = 1
        return design

    def products(self, rows: Array, scales: list[tuple[float, float]]) -> Array:
        parts = (self.design(rows[start : start + CHUNK], scales) for start in range(0, len(rows), CHUNK))
        return np.asarray(sum(part.T @ part for part in parts))

    def matrix(self, rows: Array) -> Array:
        return self.from_products(self.products(rows, self.scales(rows)))

    def from_products(self, products: Array) -> Array:
        """What a constant or empty column leaves undefined is zero."""
        count = len(self._numbers)
        values, squares, there = slice(count), slice(count, 2 * count), self._there
        levels, starts = slice(self._levels, None), self._starts[:-1]
        rows, sums = products[np.ix_(there, there)], products[values, there]
        spread = products[squares, there] - _over(sums**2, rows)
        scale = np.sqrt(np.where((spread > 1e-7) & (spread.T > 1e-7), spread * spread.T, 0))
        matrix = _over(products[values, values] - _over(sums * sums.T, rows), scale)
        if len(starts):
            between = np.add.reduceat(_over(products[values, levels] ** 2, products[there, levels]), starts, axis=1)
            between -= _over(np.diag(sums) ** 2, np.diag(rows))[:, None]
            eta = np.sqrt(_over(between, np.diag(spread)[:, None]).clip(0))
            matrix = np.block([[matrix, eta], [eta.T, _cramers_v(products[levels, levels], starts)]])
        np.fill_diagonal(matrix, 1)
        return np.asarray(matrix.clip(-1, 1))


def _over(top: Array, bottom: Array) -> Array:
    return np.asarray(top / np.where(bottom > 1e-7, bottom, np.inf))


def _cramers_v(table: Array, starts: Array) -> Array:
    totals = np.diag(table)
    weights = _over(np.ones(len(totals)), totals)
    by_column = np.add.reduceat(table**2 * weights, starts, axis=1) * weights[:, None]
    used = np.add.reduceat((totals > 0).astype(int), starts)
    squared = _over(np.add.reduceat(by_column, starts, axis=0) - 1, np.minimum.outer(used, used) - 1)
    return np.asarray(np.sqrt(squared.clip(0)))


class Gaps(NamedTuple):
    real: Array
    synthetic: Array
    mean: Tested
    pairs: list[Tested]  # in the order of np.triu_indices; p is corrected for their number


def gaps(real: Array, synthetic: Array) -> Array:
    """The difference between two association matrices, for each pair of columns."""
    return np.asarray(np.abs(real - synthetic)[np.triu_indices(len(real), 1)])


def compare(columns: Variables, real: Array, synthetic: Array) -> Gaps:
    """How far each pair's association differs between real and synthetic rows, and how far chance goes."""
    matrices = columns.matrix(real), columns.matrix(synthetic)
    random, scales = np.random.default_rng(0), columns.scales(real)
    most = int(np.clip(WORK / columns.width**2, FEWEST_TESTED, MOST_TESTED))
    smaller, larger = sorted((real, synthetic), key=len)
    few, many = random.permutation(smaller)[:most], random.permutation(larger)[: 3 * most]
    design = columns.design(np.concatenate([few, many]), scales)
    whole = design.T @ design

    def gaps_of(rows: Array) -> Array:
        part = design[rows]
        products = part.T @ part
        return gaps(columns.from_products(whole - products), columns.from_products(products))

    drawn = [np.arange(len(few)), *(random.choice(len(design), len(few), replace=False) for _ in range(SHUFFLES))]
    null = np.array([gaps_of(rows) for rows in tracked(drawn, "Comparing relations")], np.float32)
    middle, chance = np.quantile(null, [0.5, 0.95], axis=0)
    # Westfall and Young's correction, each pair in units of its own noise, so that a wild pair hides no other.
    scores = (null - middle) / np.maximum(chance - middle, 0.5 / np.sqrt(len(few)))
    p = (1 + (scores[1:].max(axis=1)[:, None] >= scores[0]).sum(axis=0)) / len(null)
    found = gaps(*matrices)
    mean = against_draws(float(null[0].mean()), null[1:].mean(axis=1))._replace(value=float(found.mean()))
    return Gaps(*matrices, mean, list(map(Tested, found.tolist(), chance.tolist(), p.tolist())))
