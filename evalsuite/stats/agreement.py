"""How far two people agree beyond chance: Cohen's kappa."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from statsmodels.stats.inter_rater import cohens_kappa

from evalsuite.model.base import Interval
from evalsuite.model.run import Array
from evalsuite.stats.rates import critical_z, wilson


class Kappa(NamedTuple):
    """The last three are None when kappa is undefined: there are no rows, or both gave one label throughout."""

    rows: int
    agreed: int
    kappa: float | None = None
    standard_error: float | None = None
    interval: Interval | None = None


def kappa(first: Sequence[Hashable], second: Sequence[Hashable], alpha: float = 0.05) -> Kappa:
    """Of two people's labels for the same rows."""
    codes = {label: code for code, label in enumerate(dict.fromkeys([*first, *second]))}
    table = np.zeros((len(codes), len(codes)))
    for one, other in zip(first, second, strict=True):
        table[codes[one], codes[other]] += 1
    return kappa_of_table(table, alpha)


def kappa_of_table(counts: Array | Sequence[Sequence[int]], alpha: float = 0.05) -> Kappa:
    """With the large-sample interval of Fleiss, Cohen and Everitt."""
    table = np.asarray(counts, float)
    rows, agreed = int(table.sum()), int(table.trace())
    chance = float(table.sum(axis=0) @ table.sum(axis=1)) / rows**2 if rows else 1.0
    if chance == 1:
        return Kappa(rows, agreed)
    with np.errstate(all="ignore"):  # it also tests against no agreement, which can divide by zero
        found = cohens_kappa(table)
    value, error = float(found.kappa), float(np.sqrt(max(found.var_kappa, 0)))
    if error > 1e-6:
        reach = critical_z(alpha) * error
        low, high = value - reach, value + reach
    else:
        # Five rows in full agreement would read [1, 1]. Wilson's interval on the agreement knows how few they are.
        low, high = ((bound - chance) / (1 - chance) for bound in wilson(agreed / rows, rows, alpha))
    return Kappa(rows, agreed, value, error, (max(-1.0, float(low)), min(1.0, max(value, float(high)))))
