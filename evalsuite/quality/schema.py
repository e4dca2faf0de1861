"""The schema gate: every column is there, and holds values of its kind."""

from collections.abc import Iterator

import numpy as np

from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.quality.batch import Batch, Feature
from evalsuite.quality.findings import Finding
from evalsuite.stats.marginals import more_often

RARELY = (1, 2, 3, 4)


def schema(batch: Batch, limit: float) -> Finding:
    rows = batch.synthetic
    required = [batch.require(name, "required") for name in batch.gates.required]
    if batch.absent:
        cause = (
            f"The synthetic rows lack the real {listed(map(quoted, batch.absent))}. To allow that, set it to ignore."
        )
        return Finding("fail", 1.0, [cause], detail={"absent": batch.absent}).counting(len(rows), len(rows))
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
    finding = Finding("fail" if len(bad) and share >= limit else "pass", share, causes, rows=batch.numbered(bad))
    return finding.counting(len(bad), len(rows))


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
    if feature.kind == "id" and np.any(known := feature.counts(real)[1:]) and known.max() == 1:
        lacking = len(rows) - int(np.count_nonzero(feature.counts(rows)[1:]))
        if lacking > len(rows) / 2:  # as when it is masked on purpose
            batch.notes.append(f"{name} is unique in real rows, and blank or repeated in {counted(lacking, 'row')}.")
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
