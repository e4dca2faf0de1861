"""The privacy gates that go by each row's distance to the closest record."""

from collections.abc import Callable
from itertools import permutations
from typing import NamedTuple

import numpy as np
from scipy import stats
from sklearn.metrics import roc_auc_score

from evalsuite.model.run import Array
from evalsuite.model.wording import counted, quoted
from evalsuite.quality.data.batch import Batch, Feature, sample
from evalsuite.quality.gates.findings import (
    Measurement,
    TooLittle,
    against_limit,
    corrected,
    require_holdout,
    require_rows,
    together,
)
from evalsuite.stats import gower
from evalsuite.stats.marginals import Tested, against_draws, tested_auc
from evalsuite.text.similarity import shingles

CLOSEST = 0.05
SWAPS = 200
WORK = 8e9  # differences for one search. Past it, a sample of rows is looked up, still among all references
FEWEST_QUERIES, MOST_QUERIES = 1_000, 20_000
SHINGLES_A_TEXT = 100

Search = Callable[[Array, Array, str], tuple[Array, Array]]


class Space(NamedTuple):
    name: str
    nearest: Search
    has: Array  # the rows that lie in it
    cost: float  # of one comparison

    def queries(self, rows: Array, references: int, part: float = 1) -> Array:
        return sample(rows, np.clip(part * WORK / (self.cost * references), FEWEST_QUERIES, part * MOST_QUERIES))


def table_space(batch: Batch) -> Space:
    """The distances between a table's rows."""
    numbers, codes = [], []
    for feature in batch.tabular:
        real = feature.values[feature.present(batch.real)]
        if feature.is_measure and len(real) and np.ptp(real):
            numbers.append((feature.values - real.min()) / np.ptp(real))
        else:
            codes.append(feature.codes)
    rows = len(batch.numbers)
    scaled, coded = (np.column_stack(part) if part else np.zeros((rows, 0), int) for part in (numbers, codes))
    cost = 2 + len(numbers) / (2 if len(codes) > 4 else 1) + len(codes) / 8
    return Space("(table)", lambda *given: gower.nearest(scaled, coded, *given), np.ones(rows, bool), cost)


def _text_space(text: Feature) -> Space:
    matrix = shingles.shingled(text.labels, SHINGLES_A_TEXT * len(text.labels))

    def nearest(queries: Array, references: Array, doing: str) -> tuple[Array, Array]:
        codes, first = np.unique(text.values[references], return_index=True)
        distances, closest = shingles.nearest(matrix[text.values[queries]], matrix[codes], doing)
        return distances, references[first[closest]]

    return Space(text.name, nearest, ~text.missing, 100)


def _in_each_space(
    batch: Batch, gate: Callable[[Space, Array, Array, Array, int], Measurement]
) -> dict[str, Measurement]:
    require_holdout(batch)
    require_rows(batch, batch.train, batch.holdout, batch.synthetic)
    spaces: list[Space] = batch.once(
        "spaces", lambda: [*map(_text_space, batch.of_kind("text")), *([] if batch.is_text else [table_space(batch)])]
    )
    found = {}
    for space in spaces:
        train, holdout, synthetic = (rows[space.has[rows]] for rows in (batch.train, batch.holdout, batch.synthetic))
        if min(len(train), len(holdout), len(synthetic)) >= batch.gates.method.fewest_rows:
            found[space.name] = gate(space, train, holdout, synthetic, len(spaces))
    if not found:
        raise TooLittle("Too few rows have a text.")
    return found


def dcr(batch: Batch, limit: float) -> Measurement:
    """Whether synthetic rows lie closer to train rows than unseen real rows do."""
    found = _in_each_space(batch, lambda *given: closest_records(batch, limit, *given))
    # Beside free text, a few ratings that everyone shares say nothing either way.
    return together({name: one for name, one in found.items() if one.value is not None} or found, higher_is_better=True)


def closest_records(
    batch: Batch, limit: float, space: Space, train: Array, holdout: Array, synthetic: Array, tests: int
) -> Measurement:
    """Whether synthetic rows lie closer to the train rows than to the holdout."""
    size, alpha = min(len(train), len(holdout)), batch.gates.method.alpha
    rows, part = space.queries(synthetic, max(len(train), len(holdout))), sample(train, size)
    to_train = space.nearest(rows, part, "Distances to train")
    to_holdout = space.nearest(rows, sample(holdout, size), "Distances to holdout")
    near, far = (float(np.quantile(distances, CLOSEST)) for distances, _ in (to_train, to_holdout))
    if not far:
        cause = "One row in twenty equals a holdout row, so distances say nothing here."
        remedy = "If rows that are so common point at nobody, set dcr to off in gates.yaml and go by copies."
        return Measurement("inconclusive", None, [cause], remedy=remedy)
    null = _swapped_ratios(to_train[0], to_holdout[0])
    tested = against_draws(near / far, null, higher_is_better=True)._replace(p=_lean(to_train, to_holdout, 0.5))
    detail = {"p5_train": near, "p5_holdout": far, "rows": len(rows), "references": size}
    if len(train) > 1.1 * size:
        # That left most of train out, and so most copies. All of it is set against a lower percentile of the holdout.
        rest = space.nearest(rows, np.setdiff1d(train, part), "Distances to train")
        to_train = np.minimum(to_train[0], rest[0]), np.where(rest[0] < to_train[0], rest[1], to_train[1])
        matching = float(np.quantile(to_holdout[0], 1 - (1 - CLOSEST) ** (size / len(train))))
        ratio = float(np.quantile(to_train[0], CLOSEST)) / matching if matching else np.inf
        p = _lean(to_train, to_holdout, len(train) / (len(train) + size))
        if ratio <= limit and p * tests <= alpha and (tested.value > limit or tested.p * tests > alpha):
            tested, detail = Tested(ratio, tested.chance, p), detail | {"all_of_train": True}
    finding = against_limit(corrected(tested, tests), limit, alpha, higher_is_better=True)
    finding.detail = detail
    if finding.status == "fail":
        near = np.quantile(to_train[0], CLOSEST)
        close, control = (
            (one <= near) & (one < limit * other) for one, other in permutations((to_train[0], to_holdout[0]))
        )
        order = np.argsort(to_train[0][close], kind="stable")
        finding.rows = batch.numbers[rows[close][order]].tolist()
        where = "" if space.name == "(table)" else f" in {quoted(space.name)}"
        among = "" if len(rows) == len(synthetic) else f", of a sample of {len(rows):,},"
        finding.causes = [
            f"{counted(len(finding.rows), 'row')}{among} lie far closer{where} to train than to the holdout, "
            f"and {control.sum():,} the other way round."
        ]
    return finding


def _swapped_ratios(one: Array, other: Array) -> Array:
    """With no memory of train, it is a coin toss which of a row's two distances is which."""
    swapped = np.random.default_rng(0).random((SWAPS, len(one))) < 0.5
    first, second = (np.quantile(np.where(swapped, *pair), CLOSEST, axis=1) for pair in ((one, other), (other, one)))
    return np.asarray((first + 1e-12) / (second + 1e-12))


def _lean(to_train: tuple[Array, Array], to_holdout: tuple[Array, Array], share: float) -> float:
    """The p that the closest rows lean to train. Rows beside one real record count once."""
    least = np.minimum(to_train[0], to_holdout[0])
    closest = least <= np.quantile(least, CLOSEST)
    wins, losses = (
        len(np.unique(mine[1][closest & (mine[0] < theirs[0])]))
        for mine, theirs in ((to_train, to_holdout), (to_holdout, to_train))
    )
    return float(stats.binom.sf(wins - 1, wins + losses, share))


def membership(batch: Batch, limit: float) -> Measurement:
    """How well closeness to a synthetic row gives away who was in train."""

    def attack(space: Space, train: Array, holdout: Array, synthetic: Array, tests: int) -> Measurement:
        members, others = (space.queries(rows, len(synthetic), 0.25) for rows in (train, holdout))
        distances, _ = space.nearest(np.concatenate([members, others]), synthetic, "Guessing who was in train")
        auc = float(roc_auc_score(np.arange(len(distances)) < len(members), -distances))
        finding = against_limit(
            corrected(tested_auc(auc, len(members), len(others)), tests), limit, batch.gates.method.alpha
        )
        if finding.status == "fail":
            finding.causes = [f"A train row has a closer synthetic row than a holdout row does {auc:.0%} of the time."]
        return finding

    return together(_in_each_space(batch, attack))
