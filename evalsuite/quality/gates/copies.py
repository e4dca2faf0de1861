"""Exact copies of real rows, and a holdout that is no holdout."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import special, stats

from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, quoted
from evalsuite.quality.data.batch import Batch, Feature
from evalsuite.quality.data.kinds import is_counter
from evalsuite.quality.gates.findings import LOOK_AT_THEM, Measurement, together
from evalsuite.stats.marginals import more_often

ROW = "(row)"
STOCK = 5  # real rows, from which a message is a stock phrase and no one person's


class _Unit(NamedTuple):
    """Something that can be copied. A row may have none of it, or several."""

    name: str
    what: str  # as a sentence names it
    rows: Array
    codes: Array
    is_whole: bool  # whether a match is a copy of the row, even if chance explains it

    @classmethod
    def of(cls, feature: Feature, is_whole: bool) -> "_Unit":
        rows = np.flatnonzero(~feature.missing)
        return cls(feature.name, f"a real row's {quoted(feature.name)}", rows, feature.values[rows], is_whole)

    def within(self, rows: Array) -> Array:
        return np.isin(self.rows, rows, kind="table")


def _units(batch: Batch) -> Iterator[_Unit]:
    if not batch.is_text or len(batch.of_kind("text")) > 1:
        yield _Unit(ROW, "a train row", np.arange(len(batch.numbers)), batch.row_codes, True)
    for text in batch.of_kind("text"):
        yield _Unit.of(text, batch.is_text and len(batch.of_kind("text")) == 1)
        if text.turns or batch.stray_texts:
            yield _messages(batch, text)
    # Other gates leave ids out, and a real address beside invented numbers is a leak all the same.
    ids = [*batch.of_kind("id"), *(feature for feature in batch.of_kind("category") if feature.personal)]
    for feature in ids if len(batch.holdout) else ():
        real = feature.present(batch.real)
        values = list(set(feature.cells.at(real)))
        if len(values) > len(real) / 5 and not is_counter(values):
            yield _Unit.of(feature, False)


def _messages(batch: Batch, text: Feature) -> _Unit:
    rows, codes, _ = batch.messages(text)
    unit = _Unit(f"{text.name} (messages)", f"a real message of {quoted(text.name)}", rows, codes, False)
    rare = _counts(unit, batch.real)[0][codes] < STOCK
    return unit._replace(rows=rows[rare], codes=codes[rare])


def _counts(unit: _Unit, *sides: Array) -> list[Array]:
    return [np.bincount(unit.codes[unit.within(rows)], minlength=unit.codes.max(initial=0) + 1) for rows in sides]


def refuse_overlap(batch: Batch, train_name: str, holdout_name: str) -> None:
    """Refuse a holdout that shares more rows with train than chance explains."""
    method = batch.gates.method
    for unit in (unit for unit in _units(batch) if unit.is_whole):
        train, holdout = _counts(unit, batch.train, batch.holdout)
        found, twins, total = int(holdout[train > 0].sum()), int(train[train > 1].sum()), int(holdout.sum())
        excess = found / max(1, total) - twins / max(1, train.sum())
        # Twins come in pairs, so half as many are independent.
        p = more_often(found, total, twins // 2, int(train.sum()) // 2) if total else 1
        if np.array_equal(train, holdout) or (
            excess > method.holdout_overlap and (p <= method.alpha / 10 or not twins)
        ):
            raise EvalsuiteError(
                f"{holdout_name} is no holdout: {found:,} of its {counted(total, 'row')} are in {train_name}, where "
                f"{twins / max(1, train.sum()):.1%} of rows have a twin. Give real rows that the generator never saw."
            )


def copies(batch: Batch, limit: float) -> Measurement:
    """Count the rows that copy a real row, text or id exactly."""
    units = list(_units(batch))
    found = {unit.name: _copies(batch, unit, limit, batch.gates.method.alpha / len(units)) for unit in units}
    finding = together(found)
    counting = [found[unit.name] for unit in units if unit.is_whole or found[unit.name].status != "pass"]
    finding.rows = sorted({row for one in counting for row in one.rows})
    finding.value = len(finding.rows)
    return finding.counting(len(finding.rows), len(batch.synthetic))


def _copies(batch: Batch, unit: _Unit, limit: float, alpha: float) -> Measurement:
    train, holdout, made = _counts(unit, batch.train, batch.holdout, batch.synthetic)
    real, is_made = train + holdout, unit.within(batch.synthetic)
    copied, of_holdout = (np.unique(unit.rows[is_made & (side[unit.codes] > 0)]) for side in (train, holdout))
    one_sided = (made > 0) & ((train > 0) != (holdout > 0))
    only_train, only_holdout = int(np.sum(one_sided & (train > 0))), int(np.sum(one_sided & (holdout > 0)))
    # A value that c real rows have, all on one side, is in train at odds of (train / holdout) ** c.
    odds = np.log(max(train.sum(), 0.5) / max(holdout.sum(), 1e-9))
    leaning = special.expit(real[one_sided] * odds)
    p = _at_least(only_train, leaning)
    # That test is weak where train is much the larger. Twins among the real rows show what chance does, too.
    twins, real_pairs = int(np.sum(real * (real - 1) // 2)), real.sum() * (real.sum() - 1) / 2

    def beyond_twins(count: int, side: Array) -> float:
        pairs = float(made.sum() * side.sum())
        return float(stats.binom.sf(count - 1, count + twins, pairs / max(1, pairs + real_pairs)))

    if only_holdout <= np.sum(1 - leaning) / 2:
        p = min(p, beyond_twins(only_train, train))
    # A generator that saw both files leans to neither.
    p_of_holdout = min(_at_least(only_holdout, 1 - leaning), beyond_twins(only_holdout, holdout))
    finding = Measurement("pass", len(copied), rows=batch.numbered(copied), p_value=p)
    finding.detail = {"only_in_train": only_train, "only_in_holdout": only_holdout, "real_twins": twins}
    said = f"{counted(len(copied), 'row')} copy {unit.what}."
    found_in = f" Values found only in train: {only_train:,}; only in the holdout: {only_holdout:,}."
    control = found_in if holdout.any() else ""
    if len(copied) > limit and p <= alpha:
        finding.status, finding.causes = "fail", [said + control]
    elif len(of_holdout) > limit and p_of_holdout <= alpha / 10:
        finding.status, finding.rows = "fail", batch.numbered(of_holdout)
        finding.detail["of_holdout"] = True
        cause = f"{counted(len(of_holdout), 'row')} match the holdout, so the generator saw it."
        finding.causes = [f"{cause}{control} Are --train and --holdout swapped?"]
    elif len(copied) > limit and not twins:
        finding.status, finding.causes = "inconclusive", [f"{said} No two real rows match."]
        finding.remedy = LOOK_AT_THEM
    return finding


def _at_least(count: int, chances: Array) -> float:
    """The probability of so many successes, each with its own chance."""
    mass = np.ones(1)
    for chance, trials in zip(*np.unique(chances.round(6), return_counts=True), strict=True):
        mass = np.convolve(mass, stats.binom.pmf(np.arange(trials + 1), trials, chance))
    return float(min(1, mass[count:].sum()))
