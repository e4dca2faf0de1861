"""Which column of a table holds the verdict, and each row's outcome."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from evalsuite.formats.results.column_kinds import as_score, is_no_verdict, is_stated, leaves, names_a_verdict
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import ABSENT, Table
from evalsuite.model.errors import BadInput
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted

FAILED, PASSED, ERROR = 0, 1, 2

# These may be the verdict, or only say that the call went through.
MAYBE_VERDICTS = ("success", "verdict", "outcome", "result", "status")
_ERROR_WORDS = frozenset({"error", "errored", "skip", "skipped", "timeout", "timed out", "cancelled", "canceled"})
_NO_ERROR = cells.NOTHING | {"0", "0.0", "false", "no", "[]", "{}"}


def verdict_column(table: Table, columns: Mapping[str, str], mapped: Collection[str], by_score: bool) -> str:
    """The one column that can be meant. Where there are several, the refusal offers them all."""
    order = ("score", "passed") if by_score else ("passed", "score")
    for name in (*(name for name in order if name in mapped), order[0]):
        if name in columns:
            return columns[name]
    words = [] if by_score else [columns[name] for name in MAYBE_VERDICTS if name in columns]
    choices = [*([columns[order[1]]] if order[1] in columns else []), *words]
    says_pass = [
        name for name in words if any(cell.lower().startswith("pass") for cell in set(map(str, table.columns[name])))
    ]
    likely = says_pass if len(says_pass) == 1 else [] if choices == [columns.get("status")] else choices
    of_the_call = ("success", "status") if says_pass else ("success", "status", "outcome", "result")
    if len(likely) == 1 and likely[0] not in map(columns.get, of_the_call):
        return likely[0]
    others = _possible_verdicts(table, set(columns.values()) - set(choices))
    if len(likely) == 1:
        rivals = (column for name, column in others.items() if name != likely[0])
        if not any(_could_overrule(rival, table.columns[likely[0]], bool(says_pass)) for rival in rivals):
            return likely[0]
    # Last, since taking the first that is offered must not turn every finished call into a pass.
    offered = sorted(dict.fromkeys([*others, *choices]), key=lambda name: name in words)
    if len(offered) > 1:
        problem = f"any of {listed(offered, 20)} could be the verdict"
    else:
        problem = 'there is no "passed" or "score" column'
    if of_calls := [columns[name] for name in ("success", "status") if name in columns]:
        problem += f', and "{of_calls[0]}" may only say that the call went through'
    raise BadInput([f"{table.name}: {problem}. It has {listed(table.columns, 20)}. Choose with --metric COLUMN."])


def _possible_verdicts(table: Table, taken: set[str]) -> dict[str, Sequence[Any]]:
    found = {}
    for title in (title for title in table.columns if title not in taken and not is_no_verdict(title)):
        for name, column in leaves(title, table.columns[title]):
            if is_no_verdict(name) or not any(map(_is_judged, column)):
                continue
            if names_a_verdict(name) or all(as_score(cell) is not None for cell in column if _is_judged(cell)):
                found[name] = column
    return found


def _is_judged(cell: Any) -> bool:
    return is_stated(cell) and str(cell).lower() not in _ERROR_WORDS


def _could_overrule(rival: Sequence[Any], chosen: Sequence[Any], says_pass: bool) -> bool:
    """Whether a row that passes by the chosen column might fail by the rival."""
    pairs = {(str(other), str(own)) for other, own in zip(rival, chosen, strict=True) if is_stated(other)}
    scores = {as_score(other) for other, own in pairs if _is_judged(other) and as_score(own)}
    # A score may well stand beside the PASS that was worked out from it.
    return 0 in scores if says_pass else bool(scores - {1})


def outcomes_of(table: Table, column: str, columns: Mapping[str, str], threshold: float | None) -> tuple[Array, Array]:
    """Each row's outcome, and whether it is a failure that may be an error."""
    verdicts = table.parsed(column, partial(_verdict, threshold=threshold))
    as_outcome = {False: FAILED, True: PASSED, None: ERROR, ABSENT: ERROR}
    outcomes = np.fromiter(map(as_outcome.__getitem__, verdicts), np.int8, len(table))
    unsure = np.zeros(len(table), bool)
    signs: dict[str, Callable[[Any], bool]] = {
        "status": lambda cell: str(cell).strip().lower() in _ERROR_WORDS,
        "error": lambda cell: bool(cell) and str(cell).strip().lower() not in _NO_ERROR,
    }
    for name in (name for name in signs if name in columns):
        marked = np.array([flag is True for flag in table.parsed(columns[name], signs[name])])
        if name == "error":  # many harnesses also put a wrong answer's reason there
            unsure = marked & (outcomes == FAILED)
            marked &= ~unsure
        if overridden := int((marked & (outcomes != ERROR)).sum()):
            table.notes.append(
                f'{table.name}: counted {counted(overridden, "row")} as errors by "{columns[name]}" alone. '
                f"If their verdicts stand, pass --map {name}= to leave it unread."
            )
        outcomes[marked] = ERROR
    return outcomes, unsure


def _verdict(cell: Any, threshold: float | None) -> bool | None:
    if threshold is None and isinstance(cell, bool):
        return cell
    word = str(cell).strip().lower()
    if word in cells.NOTHING or word in _ERROR_WORDS:
        return None
    if threshold is not None:
        return cells.number(cell) >= threshold
    try:
        return cells.boolean(cell)
    except ValueError:
        raise ValueError(f"{quoted(cell)} is neither a pass nor a fail. A score needs --threshold") from None
