"""Exact copies of real rows, and a holdout that is no holdout."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import special, stats

from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.quality.batch import Batch
from evalsuite.quality.findings import CannotRun, Finding, require_holdout, together
from evalsuite.quality.kinds import is_counter
from evalsuite.stats.marginals import more_often

ROW = "(row)"
UNIQUE = 0.005  # the share of real rows with an earlier twin, under which rows identify people


class _Unit(NamedTuple):
    """Something that can be copied."""

    name: str
    codes: Array
    counts: Array  # whether a row has it at all
    is_whole: bool  # whether a match is a copy of the row, even if chance explains it


def _units(batch: Batch) -> Iterator[_Unit]:
    if not batch.is_text or len(batch.of_kind("text")) > 1:
        yield _Unit(ROW, batch.row_codes, np.ones(len(batch.numbers), bool), True)
    for text in batch.of_kind("text"):
        yield _Unit(text.name, text.values, ~text.missing, batch.is_text and len(batch.of_kind("text")) == 1)
    # Other gates leave ids out, and a real address beside invented numbers is a leak all the same.
    ids = [*batch.of_kind("id"), *(feature for feature in batch.of_kind("category") if feature.personal)]
    for feature in ids if len(batch.holdout) else ():
        real = feature.present(batch.real)
        values = list(set(feature.cells.at(real)))
        if len(values) > len(real) / 5 and not is_counter(values):
            yield _Unit(feature.name, feature.values, ~feature.missing, False)


def _counts(unit: _Unit, *sides: Array) -> list[Array]:
    return [np.bincount(unit.codes[rows[unit.counts[rows]]], minlength=unit.codes.max() + 1) for rows in sides]


def refuse_overlap(batch: Batch, train_name: str, holdout_name: str) -> None:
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


def copies(batch: Batch, limit: float) -> Finding:
    units = list(_units(batch))
    found = {unit.name: _copies(batch, unit, limit, batch.gates.method.alpha / len(units)) for unit in units}
    finding = together(found)
    counting = [found[unit.name] for unit in units if unit.is_whole or found[unit.name].status != "pass"]
    finding.rows = sorted({row for one in counting for row in one.rows})
    finding.value = len(finding.rows)
    return finding.counting(len(finding.rows), len(batch.synthetic))


def _copies(batch: Batch, unit: _Unit, limit: float, alpha: float) -> Finding:
    train, holdout, made = _counts(unit, batch.train, batch.holdout, batch.synthetic)
    real, rows = train + holdout, batch.synthetic[unit.counts[batch.synthetic]]
    copied, of_holdout = (rows[side[unit.codes[rows]] > 0] for side in (train, holdout))
    one_sided = (made > 0) & ((train > 0) != (holdout > 0))
    only_train, only_holdout = int(np.sum(one_sided & (train > 0))), int(np.sum(one_sided & (holdout > 0)))
    # A value that c real rows have, all on one side, is in train at odds of (train / holdout) ** c.
    odds = np.log(max(train.sum(), 0.5) / max(holdout.sum(), 1e-9))
    leaning = special.expit(real[one_sided] * odds)
    p = _at_least(only_train, leaning)
    # That test is weak where train is much the larger. Twins among the real rows show what chance does, too.
    twins, comparisons = int(np.sum(real * (real - 1) // 2)), float(made.sum() * train.sum())
    share = comparisons / max(1, comparisons + real.sum() * (real.sum() - 1) / 2)
    if only_holdout <= np.sum(1 - leaning) / 2:
        p = min(p, float(stats.binom.sf(only_train - 1, only_train + twins, share)))
    finding = Finding("pass", len(copied), rows=batch.numbered(copied), p_value=p)
    finding.detail = {"only_in_train": only_train, "only_in_holdout": only_holdout, "real_twins": twins}
    what = "a train row" if unit.name == ROW else f"a real row's {quoted(unit.name)}"
    said = f"{counted(len(copied), 'row')} copy {what}."
    control = f" Values found only in train: {only_train:,}; only in the holdout: {only_holdout:,}." * bool(
        holdout.any()
    )
    if len(copied) > limit and p <= alpha:
        finding.status, finding.causes = "fail", [said + control]
    elif len(of_holdout) > limit and _at_least(only_holdout, 1 - leaning) <= alpha / 10:
        finding.status, finding.rows = "fail", batch.numbered(of_holdout)
        finding.detail["of_holdout"] = True
        cause = f"{counted(len(of_holdout), 'row')} match the holdout, so the generator saw it."
        finding.causes = [f"{cause}{control} Are --train and --holdout swapped?"]
    elif len(copied) > limit and not twins and not only_holdout:
        finding.status, finding.causes = "inconclusive", [f"{said} No two real rows match, so look at these."]
    return finding


def partial_copies(batch: Batch, limit: float) -> Finding:
    """A real row with a new date is no exact copy, and that one column can put it far enough away for dcr."""
    require_holdout(batch)
    if len(batch.tabular) < 3:
        raise CannotRun("It needs three columns that are not text.")
    salts = np.random.default_rng(0).integers(2**63, size=len(batch.tabular), dtype=np.uint64)

    def hashed(place: int) -> Array:
        return np.asarray(pd.util.hash_array(batch.tabular[place].codes.astype(np.uint64) ^ salts[place]))

    whole, rows = sum(map(hashed, range(len(salts)))), batch.synthetic
    fresh = ~np.isin(batch.row_codes, batch.row_codes[batch.train])  # whole copies have their own gate
    fresh[batch.real] = True
    found = {}
    for place, feature in enumerate(batch.tabular):
        unit = _Unit(ROW, pd.factorize(whole - hashed(place))[0], fresh, False)
        # Where real rows match each other without this column, a match points at nobody.
        if pd.Index(unit.codes[batch.real]).duplicated().mean() < UNIQUE:
            found[feature.name] = _copies(batch, unit, 0, batch.gates.method.alpha / len(salts))
    if not found:
        raise CannotRun("Real rows often match in all columns but one.")
    name = max(found, key=lambda name: (found[name].status == "fail", len(found[name].rows)))
    copied = found[name].rows
    finding = Finding("pass", len(copied) / len(rows), rows=copied, p_value=found[name].p_value)
    source = "holdout" if found[name].detail.get("of_holdout") else "train"
    said = f"{counted(len(copied), 'row')} copy a {source} row in every column but {quoted(name)}."
    if len(copied) >= max(2, limit * len(rows)) and found[name].status != "pass":
        finding.status, finding.causes = found[name].status, [said]
    elif found[name].status == "fail":
        batch.notes.append(f"{said} That is under the limit, but no chance. Remove them: rows {listed(copied, 10)}.")
    return finding.counting(len(copied), len(rows))


def _at_least(count: int, chances: Array) -> float:
    """The probability of so many successes, each with its own chance."""
    mass = np.ones(1)
    for chance, trials in zip(*np.unique(chances.round(6), return_counts=True), strict=True):
        mass = np.convolve(mass, stats.binom.pmf(np.arange(trials + 1), trials, chance))
    return float(min(1, mass[count:].sum()))
