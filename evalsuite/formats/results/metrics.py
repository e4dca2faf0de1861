"""Every metric that a table holds beside its primary one, as columns or as further rows."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from math import nan
from typing import Any

import numpy as np

from evalsuite.formats.results.column_kinds import is_no_metric, is_stated, leaves
from evalsuite.formats.results.scores import scores_in
from evalsuite.formats.tables.columns import require_column
from evalsuite.formats.tables.table import Table
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, quoted

_GLANCE = 100  # cells that show a column to be text, without parsing all of it


def metric_columns(table: Table, taken: Collection[str]) -> dict[str, Sequence[Any]]:
    """The columns, nested ones too, whose names do not rule out that they are metrics."""
    titles = (title for title in table.columns if title not in taken)
    found = (leaf for title in titles for leaf in leaves(title, table.columns[title]))
    return {name: cells for name, cells in found if not is_no_metric(name)}


def numeric(columns: Mapping[str, Sequence[Any]]) -> dict[str, Array]:
    """Those of these columns that hold mostly numbers or verdicts. Any other cell is infinite."""
    found = {}
    for name, column in columns.items():
        glance = scores_in(column[:_GLANCE], name)
        if np.isinf(glance).sum() <= np.isfinite(glance).sum():
            values = scores_in(column, name)
            if np.isinf(values).sum() < np.isfinite(values).sum():
                found[name] = values
    return found


def metrics_among(
    columns: Mapping[str, Sequence[Any]], place: Callable[[int, str], str], notes: list[str]
) -> dict[str, Array]:
    """Those of these columns that hold only numbers or verdicts. A note names the cell that spoils one."""
    found = {}
    for name, values in numeric(columns).items():
        if bad := np.flatnonzero(np.isinf(values)).tolist():
            more = f" It has {counted(len(bad), 'such cell')}." if len(bad) > 1 else ""
            notes.append(
                f"{place(bad[0], name)}: {quoted(columns[name][bad[0]])} is neither a number nor a verdict, "
                f'so "{name}" is not read as a metric.{more}'
            )
        else:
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
    rows = {name: list(primary_rows) for name in found}
    for row, (name, key, value) in enumerate(zip(names, keys, values, strict=True)):
        if name in found and key in place:
            found[name][place[key]], rows[name][place[key]] = value, row
    return metrics_among(found, lambda position, name: table.place(rows[name][position]), table.notes)


def _trial_keys(table: Table, columns: Mapping[str, str], names: Sequence[str]) -> Iterator[tuple[str, str, int]]:
    """Where nothing numbers the trials, a case's nth row of each metric is its nth trial."""
    ids = table.columns[columns.get("id") or columns["input"]]
    trials = table.columns[columns["trial"]] if "trial" in columns else [None] * len(ids)
    seen: Counter[tuple[str, str, str]] = Counter()
    for key in zip(map(str, ids), map(str, trials), names, strict=True):
        seen[key] += 1
        yield key[0], key[1], seen[key]
