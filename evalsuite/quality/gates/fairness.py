"""The gates on groups: parity of outcomes, representation, and what a filter rejected."""

from collections.abc import Sequence

import numpy as np

from evalsuite.formats.tables.dataset import same_column
from evalsuite.formats.tables.measures import read_numbers
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.quality.data.batch import MISSING_LABEL, Batch, Feature
from evalsuite.quality.data.charts import shown_value
from evalsuite.quality.data.loading import category_key, truth_key
from evalsuite.quality.gates.findings import (
    CannotRun,
    Measurement,
    TooLittle,
    against_limit,
    corrected,
    require_rows,
    together,
)
from evalsuite.stats.marginals import against_draws, dealt_again, shares, wilson

DRAWS = 4000


class Groups:
    def __init__(self, batch: Batch, feature: Feature) -> None:
        self.name = quoted(feature.name)
        if feature.is_measure:
            basis = batch.train if len(feature.present(batch.train)) else batch.synthetic
            cuts = [shown_value(feature, cut) for cut in feature.cuts(basis)] or ["0"]
            self.codes = feature.grouped(basis, 0)
            self.labels = [MISSING_LABEL, *(f"up to {cut}" for cut in cuts), f"over {cuts[-1]}"]
        else:
            self.codes, self.labels = feature.values, [batch.called(feature, n) for n in range(len(feature.labels))]

    def count(self, rows: Array) -> Array:
        return np.bincount(self.codes[rows], minlength=len(self.labels))

    def rate(self, group: int, count: int, total: int) -> str:
        low, high = wilson(count, total)
        return f"{self.labels[group]} {count / total:.1%} [{100 * low:.1f}, {100 * high:.1f}] of {total:,}"


def _named(batch: Batch, names: Sequence[str], setting: str) -> list[Feature]:
    features = [batch.require(name, setting) for name in names]
    if lacking := [name for name, feature in zip(names, features, strict=True) if feature not in batch.tabular]:
        cause = f"{listed(map(quoted, lacking))} must be a category, number or date in every file."
        raise TooLittle(cause, "Add the column, or set its kind with --kind COLUMN=KIND.")
    return list(filter(None, features))


def _protected(batch: Batch) -> list[Feature]:
    if not batch.gates.protected:
        raise CannotRun("No protected column is set.")
    features = _named(batch, batch.gates.protected, "protected")
    require_rows(batch, batch.train, batch.synthetic)
    return features


def _favoured(batch: Batch, outcome: Feature) -> Array:
    """Whether each row has the good outcome."""
    values, counts = np.unique(outcome.values[outcome.present(batch.train)], return_counts=True)
    if wanted := batch.gates.favourable:
        if outcome.is_measure:
            good = read_numbers([truth_key(text) for text in wanted], ".").tolist()
        else:
            key = category_key if outcome.yes is None else truth_key
            codes = {key(label): code for code, label in enumerate(outcome.labels)}
            good = [codes.get(key(text), -1) for text in wanted]
        if unknown := [text for text, value in zip(wanted, good, strict=True) if value not in values]:
            raise EvalsuiteError(
                f'No real row has the "favourable" value {quoted(unknown[0])} in {quoted(outcome.name)}.'
            )
    elif len(values) != 2:
        raise EvalsuiteError(
            f'{quoted(outcome.name)} has {len(values):,} values. List the good ones under "favourable".'
        )
    else:
        good = [values[1] if outcome.is_measure else outcome.yes or values[counts.argmin()]]
    return np.isin(outcome.values, good)


def parity(batch: Batch, limit: float) -> Measurement:
    """Whether the synthetic rows change the gaps in outcome between protected groups."""
    if not batch.gates.outcome:
        raise CannotRun("No outcome column is set.")
    (outcome,) = _named(batch, [batch.gates.outcome], "outcome")
    features, good = _protected(batch), _favoured(batch, outcome)
    sides = [outcome.present(rows) for rows in (batch.train, batch.synthetic)]
    return together(
        {one.name: _parity(batch, Groups(batch, one), sides, good, limit, len(features)) for one in features}
    )


def _parity(batch: Batch, groups: Groups, sides: list[Array], good: Array, limit: float, tests: int) -> Measurement:
    method = batch.gates.method
    totals = np.array([groups.count(rows) for rows in sides])
    used = np.flatnonzero(totals.min(axis=0) >= method.group_rows)
    if len(used) < 2:
        return Measurement(
            "inconclusive", None, [f"{groups.name} needs two groups with {method.group_rows} rows a side."]
        )
    if small := [groups.labels[n] for n in np.flatnonzero(totals.max(axis=0)) if n not in used]:
        batch.notes.append(
            f"Parity leaves out the groups of {groups.name} with few rows: {listed(dict.fromkeys(small))}."
        )
    thinned = int(np.sum((totals[0] >= method.group_rows) & (totals[1] < method.group_rows)))
    totals, counts = totals[:, used], np.array([groups.count(rows[good[rows]]) for rows in sides])[:, used]
    real, made = counts / totals
    null = np.random.default_rng(0).binomial(totals, counts.sum(0) / totals.sum(0), (DRAWS, *totals.shape)) / totals
    widened = against_draws(float(np.ptp(made) - np.ptp(real)), np.ptp(null[:, 1], axis=1) - np.ptp(null[:, 0], axis=1))
    # The same gap the other way round is a new unfairness.
    turned = against_draws(float(_turned(real, made)), _turned(null[:, 0], null[:, 1]))
    finding, reversal = (
        against_limit(corrected(one, tests), limit, method.alpha, subject=groups.name) for one in (widened, turned)
    )
    finding = reversal if reversal.status == "fail" and finding.status != "fail" else finding
    ratios = float(_ratio(real)), float(_ratio(made))
    if ratios[1] < method.parity_ratio <= ratios[0] and finding.status != "fail":
        p = against_draws(ratios[0] - ratios[1], _ratio(null[:, 0]) - _ratio(null[:, 1])).p
        finding.status = "fail" if p * tests <= method.alpha else "inconclusive"
        finding.causes = [f"By {groups.name}, the ratio of the rates fell from {ratios[0]:.3f} to {ratios[1]:.3f}."]
    if finding.status != "pass":
        high, low = (groups.rate(used[n], int(counts[1, n]), int(totals[1, n])) for n in (made.argmax(), made.argmin()))
        # A doubt is posted and saved, so it names no group.
        (finding.causes if finding.status == "fail" else finding.wording).append(
            f"By {groups.name}: {high} against {low}, a ratio of {ratios[1]:.3f}. Their real rates are "
            f"{real[made.argmax()]:.1%} and {real[made.argmin()]:.1%}, and the real ratio is {ratios[0]:.3f}."
        )
    elif thinned:
        finding.status = "inconclusive"
        finding.causes = [
            f"In {counted(thinned, 'real group')} of {groups.name}, the batch has under {method.group_rows} rows."
        ]
    finding.detail = {
        side: {
            "rates": {groups.labels[n].strip('"'): rate for n, rate in zip(used, rates.tolist(), strict=True)},
            "gap": float(np.ptp(rates)),
            "ratio": ratio,
        }
        for side, rates, ratio in zip(("real", "synthetic"), (real, made), ratios, strict=True)
    }
    return finding


def _ratio(rates: Array) -> Array:
    return np.asarray((rates.min(-1) + 1e-15) / (rates.max(-1) + 1e-15))


def _turned(real: Array, made: Array) -> Array:
    """The synthetic lead of the really worst-off group over the really best-off one."""
    ends = np.take_along_axis(made, np.stack([real.argmin(-1), real.argmax(-1)], -1), -1)
    return np.asarray(ends[..., 0] - ends[..., 1])


def representation(batch: Batch, limit: float) -> Measurement:
    """Whether each protected group keeps its real share."""
    features, found = _protected(batch), {}
    for feature in features:
        groups = Groups(batch, feature)
        real, made = groups.count(batch.train), groups.count(batch.synthetic)
        moved, (first, second) = np.abs(shares(made) - shares(real)), dealt_again(real, made, DRAWS)
        tested = against_draws(float(moved.max()), np.abs(shares(first) - shares(second)).max(-1))
        finding = against_limit(corrected(tested, len(features)), limit, batch.gates.method.alpha, subject=groups.name)
        if finding.status == "fail":
            group = int(moved.argmax())
            share = groups.rate(group, int(made[group]), int(made.sum()))
            finding.causes = [f"By {groups.name}: {share}, against {shares(real)[group]:.1%} of real rows."]
        found[feature.name] = finding
    return together(found)


def rejection(batch: Batch, limit: float) -> Measurement:
    """Whether the generator's filter rejects some groups more than others."""
    if not len(batch.rejected):
        raise CannotRun("No rejected rows are given.")
    named = [batch.require(name, key) for key in ("protected", "axes") for name in getattr(batch.gates, key)]
    if not (features := list(dict.fromkeys(filter(None, named or [batch.label])))):
        raise CannotRun("No protected, axis or label column is set.")
    if lacking := [one.name for one in features if not same_column(one.name, batch.rejected_columns)]:
        raise TooLittle(f"The rejected rows lack {listed(map(quoted, lacking))}.", "Add the column to that file.")
    return together({one.name: _rejection(batch, Groups(batch, one), limit, len(features)) for one in features})


def _rejection(batch: Batch, groups: Groups, limit: float, tests: int) -> Measurement:
    rejected, kept, method = groups.count(batch.rejected), groups.count(batch.synthetic), batch.gates.method
    used = np.flatnonzero(rejected + kept >= method.group_rows)
    if len(used) < 2:
        return Measurement("inconclusive", None, [f"{groups.name} needs two groups with {method.group_rows} rows."])
    rejected, totals = rejected[used], (rejected + kept)[used]
    rates, null = rejected / totals, dealt_again(kept[used], rejected, DRAWS)[1] / totals
    tested = corrected(against_draws(float(np.ptp(rates)), np.ptp(null, axis=1)), tests)
    finding = against_limit(tested, limit, method.alpha, subject=groups.name)
    finding.detail = {
        "rates": {groups.labels[n].strip('"'): rate for n, rate in zip(used, rates.tolist(), strict=True)}
    }
    if finding.status == "fail":
        high, low = (groups.rate(used[n], int(rejected[n]), int(totals[n])) for n in (rates.argmax(), rates.argmin()))
        finding.causes = [f"By {groups.name}, the filter rejected {high}, against {low}."]
    return finding
