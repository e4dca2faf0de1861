"""The schema gate: every column is there, and holds values of its kind."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import stats

from evalsuite.formats.tables.dataset import is_unnamed
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.quality.data.batch import Batch, Feature
from evalsuite.quality.data.kinds import is_counter
from evalsuite.quality.gates.findings import Measurement
from evalsuite.quality.results import worst
from evalsuite.stats.marginals import more_often

RARELY = (1, 2, 3, 4)
UNIQUE = 0.005  # the share of real rows that repeat an id, under which it is a key


def schema(batch: Batch, limit: float) -> Measurement:
    """Find the columns that are absent, and the cells that are not of their column's kind."""
    rows = batch.synthetic
    required = [batch.require(name, "required") for name in batch.gates.required]
    if batch.absent:
        cause = (
            f"The synthetic rows lack the real {listed(map(quoted, batch.absent))}. To allow that, set it to ignore."
        )
        return Measurement("fail", 1.0, [cause], detail={"absent": batch.absent}).counting(len(rows), len(rows))
    faults = [
        (feature.missing[rows] & ~feature.unreadable[rows], f"{quoted(feature.name)} is required, and missing")
        for feature in required
        if feature
    ]
    faults += [fault for feature in batch.features for fault in _faults(batch, feature, feature in required)]
    faults = sorted((fault for fault in faults if fault[0].any()), key=lambda fault: -fault[0].sum())
    bad = rows[np.any([where for where, _ in faults], axis=0)] if faults else rows[:0]
    causes = [f"{what} in {counted(int(where.sum()), 'row')}." for where, what in faults]
    share = len(bad) / len(rows)
    finding = Measurement("fail" if len(bad) and share >= limit else "pass", share, causes, rows=batch.numbered(bad))
    keys = [found for key in batch.of_kind("id") if (found := _repeated_key(batch, key, limit))]
    if keys:
        finding.status = worst([finding.status, *(key.status for key in keys)])
        finding.causes = [*(key.causes[0] for key in keys), *(causes if finding.status == "fail" else ())]
        finding.rows = sorted({*finding.rows, *(row for key in keys for row in key.rows)})
        finding.value = len(finding.rows) / len(rows)
        finding.remedy = "Give each row its own value, or leave the column blank."
    return finding.counting(len(finding.rows), len(rows))


def _repeated_key(batch: Batch, key: Feature, limit: float) -> Measurement | None:
    """One repeat breaks a join, so the limit does not excuse it. Only names and the like may repeat by chance."""
    sides = [np.sort(key.present(rows)) for rows in (batch.train, batch.holdout, batch.synthetic)]
    # Each file by itself, since ids may start anew in each.
    train, holdout, repeats = (rows[pd.Index(key.values[rows]).duplicated()] for rows in sides)
    in_real, real = len(train) + len(holdout), len(sides[0]) + len(sides[1])
    if is_unnamed(key.name) or not len(repeats) or in_real >= UNIQUE * real:
        return None
    pairs = np.array([len(rows) * (len(rows) - 1) for rows in sides], float)
    # Ids that count up never meet by chance, so there it is the rows that are compared, and not their pairs.
    counts_up = not in_real and is_counter(key.cells.at(sides[0]))
    share = len(sides[2]) / (len(sides[2]) + real) if counts_up else pairs[2] / pairs.sum()
    p = stats.binom.sf(len(repeats) - 1, len(repeats) + in_real, share) * len(batch.of_kind("id"))
    cause = f"{quoted(key.name)} repeats in {counted(len(repeats), 'row')}, against {in_real:,} of {real:,} real rows."
    if p <= batch.gates.method.alpha:
        return Measurement("fail", None, [cause], rows=batch.numbered(repeats))
    if not in_real and (not key.personal or len(repeats) >= limit * len(batch.synthetic)):
        return Measurement("inconclusive", None, [cause], rows=batch.numbered(repeats))
    return None


def _faults(batch: Batch, feature: Feature, required: bool) -> Iterator[tuple[Array, str]]:
    """The real data is the schema: what it holds too, or could well hold in another sample, is no fault."""
    rows, real, name = batch.synthetic, batch.real, quoted(feature.name)

    def beyond_chance(where: Array, in_real: int = 0) -> bool:
        p = more_often(int(where.sum()), len(rows), in_real, len(real))
        return bool(p * len(batch.features) <= batch.gates.method.alpha)

    if (unreadable := feature.unreadable[rows]).any():
        in_real = int(feature.unreadable[real].sum())
        if not in_real or beyond_chance(unreadable, in_real):
            yield unreadable, f"{name} is not a {feature.kind}"
    blank = feature.missing[rows] & ~unreadable
    if not required and feature.kind != "id" and not feature.missing[real].any() and beyond_chance(blank):
        yield blank, f"{name}, which every real row has, is missing"
    if feature.kind == "category" and not np.isin((counts := feature.counts(real))[1:], RARELY).any():
        # No real value is rare, so the real data has shown all that there are.
        invented = (counts[feature.values[rows]] == 0) & ~blank
        if invented.any() and beyond_chance(invented):
            codes = np.unique(feature.values[rows[invented]])
            values = listed(dict.fromkeys(batch.called(feature, code) for code in codes), 3)
            yield invented, f"{name} has a value that no real row has ({values})"
        elif invented.any():
            batch.notes.append(
                f"{name} has a value that no real row has, in row {listed(batch.numbered(rows[invented]))}."
            )
