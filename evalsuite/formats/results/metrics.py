"""Every metric that a table holds beside its primary one, as columns or as further rows."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import nan
from typing import Any

import numpy as np

from evalsuite.formats.results.column_kinds import is_no_metric, is_stated, leaves
from evalsuite.formats.results.scores import scores_in
from evalsuite.formats.tables.columns import require_column
from evalsuite.formats.tables.table import Table
from evalsuite.model.run import Array

_GLANCE = 100  # cells that show a column to be text, without parsing all of it


def metric_columns(table: Table, taken: Collection[str]) -> dict[str, Array]:
    """The columns, nested ones too, that hold only numbers or verdicts and whose names do not rule them out."""
    titles = (title for title in table.columns if title not in taken)
    return metrics_among({name: cells for title in titles for name, cells in leaves(title, table.columns[title])})


def metrics_among(columns: Mapping[str, Sequence[Any]], by_name: bool = True) -> dict[str, Array]:
    """Those of these columns that hold only numbers or verdicts."""
    found = {}
    for name, column in columns.items():
        if (by_name and is_no_metric(name)) or np.isinf(scores_in(column[:_GLANCE], name)).any():
            continue
        values = scores_in(column, name)
        if not np.isinf(values).any() and not np.isnan(values).all():
            found[name] = values
    return found


def metric_rows(
    table: Table, columns: Mapping[str, str], verdict: str, names: Sequence[str], primary_rows: Sequence[int]
) -> dict[str, Array]:
    """Of a table with a row for each metric: the other metrics' values, beside the primary metric's rows."""
    values = table.columns[verdict if verdict in table.columns else require_column(table, verdict)]
    if "score" in columns:  # a metric such as latency has a score and no verdict
        values = [
            own if is_stated(own) else score for own, score in zip(values, table.columns[columns["score"]], strict=True)
        ]
    keys = list(_trial_keys(table, columns, names))
    place = {keys[row]: position for position, row in enumerate(primary_rows)}
    primary = names[primary_rows[0]]
    found = {name: [nan] * len(primary_rows) for name in dict.fromkeys(names) if name and name != primary}
    for name, key, value in zip(names, keys, values, strict=True):
        if name in found and key in place:
            found[name][place[key]] = value
    return metrics_among(found, by_name=False)


def _trial_keys(table: Table, columns: Mapping[str, str], names: Sequence[str]) -> Iterator[tuple[str, str, int]]:
    """Where nothing numbers the trials, a case's nth row of each metric is its nth trial."""
    ids = table.columns[columns.get("id") or columns["input"]]
    trials = table.columns[columns["trial"]] if "trial" in columns else [None] * len(ids)
    seen: Counter[tuple[str, str, str]] = Counter()
    for key in zip(map(str, ids), map(str, trials), names, strict=True):
        seen[key] += 1
        yield key[0], key[1], seen[key]
