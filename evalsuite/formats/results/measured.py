"""The metrics and answers of the rows that count, joined over a run's files."""

from collections.abc import Collection
from itertools import chain, compress

import numpy as np

from evalsuite.formats.results.answers import answers_in
from evalsuite.formats.results.result_rows import ResultRows
from evalsuite.formats.tables.table import column_key
from evalsuite.model.errors import BadInput
from evalsuite.model.run import Answer, Answers, Array, Trials, no_answers


def trials_of(files: list[ResultRows], case_of_row: Array, standing: Array) -> Trials:
    """Files whose primary metrics differ, as two tasks' may, get one that is named after them all."""
    spellings: dict[str, str] = {}

    def spelt(name: str) -> str:
        return spellings.setdefault(column_key(name), name) if len(files) > 1 else name

    primary = ",".join(sorted({spelt(rows.primary) for rows in files}))
    by_file = [
        {primary: rows.metrics[rows.primary]} | {spelt(name): values for name, values in rows.metrics.items()}
        for rows in files
    ]
    metrics, kept = {}, slice(None) if standing.all() else standing  # a slice copies nothing
    for name in dict.fromkeys(chain.from_iterable(by_file)):
        parts = (
            own[name] if name in own else np.full(len(rows.ids), np.nan)
            for own, rows in zip(by_file, files, strict=True)
        )
        metrics[name] = np.concatenate(list(parts))[kept]
    directions = {spelt(name): lower for rows in files for name, lower in rows.log.lower_is_better.items()}
    stated = {rows.log.lower_is_better.get(rows.primary) for rows in files} - {None}
    if len(stated) > 1:
        raise BadInput([f"The files of this run disagree on whether a lower {primary} is better. Read them apart."])
    if stated:
        directions[primary] = True in stated
    lower_is_better = {name: lower for name, lower in directions.items() if name in metrics}
    return Trials(case_of_row[kept], metrics, primary, lower_is_better)


def answers_of(files: list[ResultRows], standing: Array) -> Answers:
    """What gathers the answers when they are asked for."""
    if not any(rows.answer_parts for rows in files):
        return no_answers
    sources = [(rows.ids, rows.answer_parts) for rows in files]  # and not the whole tables

    def answers(wanted: Collection[str] | None = None) -> list[Answer]:
        by_file = (
            answers_in(ids, parts(wanted is None or one in wanted for one in ids) if parts else {})
            for ids, parts in sources
        )
        return list(compress(chain.from_iterable(by_file), standing))

    return answers
