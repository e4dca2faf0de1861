"""Which column of a table holds the verdict, and each row's outcome."""

from collections.abc import Collection, Mapping, Sequence
from shlex import quote
from typing import Any
from unicodedata import normalize

import numpy as np

from evalsuite.formats.results.answers import answer_columns
from evalsuite.formats.results.column_kinds import (
    as_score,
    is_no_verdict,
    is_stated,
    leaves,
    names_a_verdict,
    names_an_error,
)
from evalsuite.formats.results.metrics import metric_columns, numeric
from evalsuite.formats.results.scores import ERROR_WORDS, is_unjudged, scores_in, words_in
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.columns import require_column
from evalsuite.formats.tables.table import Table
from evalsuite.model.errors import BadInput
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted

FAILED, PASSED, ERROR = 0, 1, 2
SCORED = 3  # judged by a score, with no threshold to make a verdict of it

# These may be the verdict, or only say that the call went through.
MAYBE_VERDICTS = ("success", "verdict", "outcome", "result", "status")
_NO_ERROR = cells.NOTHING | {"0", "0.0", "false", "no", "[]", "{}", "ok", "200"}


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
    if not choices and (scores := _only_scores(table, columns, offered)):
        return scores
    if len(offered) > 1:
        problem = f"any of {listed(offered, 20)} could be the verdict"
    else:
        problem = 'there is no "passed" or "score" column'
    if of_calls := [columns[name] for name in ("success", "status") if name in columns]:
        problem += f', and "{of_calls[0]}" may only say that the call went through'
    raise BadInput([f"{table.name}: {problem}. It has {listed(table.columns, 20)}. Choose with --metric COLUMN."])


def _only_scores(table: Table, columns: Mapping[str, str], offered: list[str]) -> str | None:
    """The table's one metric, if it holds scores. A lone column of 0 and 1 could as well be a flag."""
    taken = {*columns.values(), *answer_columns(table, columns, ()).values()}
    found = numeric({name: cells for name, cells in metric_columns(table, taken).items() if not is_no_verdict(name)})
    if len({*found, *offered}) != 1 or not found:
        return None
    ((name, values),) = found.items()
    return require_column(table, name) if (np.floor(values) < values).any() or names_a_verdict(name) else None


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
    return is_stated(cell) and str(cell).lower() not in ERROR_WORDS


def _could_overrule(rival: Sequence[Any], chosen: Sequence[Any], says_pass: bool) -> bool:
    """Whether a row that passes by the chosen column might fail by the rival."""
    pairs = {(str(other), str(own)) for other, own in zip(rival, chosen, strict=True) if is_stated(other)}
    scores = {as_score(other) for other, own in pairs if _is_judged(other) and as_score(own)}
    # A score may well stand beside the PASS that was worked out from it.
    return 0 in scores if says_pass else bool(scores - {1})


def values_of(table: Table, column: str, name: str, pass_words: Sequence[str], may_be_scores: bool) -> Array:
    """The primary metric's value in each row. A cell that is no verdict or score is a problem of the column `name`."""
    if pass_words:
        return _by_words(table, column, pass_words)
    values = scores_in(table.columns[column], name)
    bad = np.isinf(values) if may_be_scores else ~np.isnan(values) & (values != 0) & (values != 1)
    for row in np.flatnonzero(bad).tolist():
        if np.isinf(values[row]):
            cause = "is neither a pass, a fail nor a score. If the verdicts are words, name the passing one with --pass"
        else:
            cause = f"is neither a pass nor a fail. If these are scores, pass --metric {quote(name)}"
        table.problems.append(f"{table.place(row, name)}: {quoted(table.columns[column][row])} {cause}.")
    return values


def _by_words(table: Table, column: str, pass_words: Sequence[str]) -> Array:
    def plain(word: str) -> str:
        return " ".join(normalize("NFKC", word).casefold().split())

    words, passing = words_in(table.columns[column]), set(map(plain, pass_words))
    by_word = {
        word: 1 if plain(word) in passing else np.nan if is_unjudged(word) else 0 for word in dict.fromkeys(words)
    }
    if failing := [quoted(word) for word, value in by_word.items() if value == 0]:
        table.notes.append(f"{table.name}: counted {listed(failing, 5)} as failures.")
    return np.fromiter(map(by_word.__getitem__, words), float, len(words))


def outcomes_of(values: Array, threshold: float | None) -> Array:
    """Each value's outcome, before the columns that mark errors are heard."""
    outcomes = np.full(len(values), SCORED, np.int8)
    outcomes[values == 0 if threshold is None else values < threshold] = FAILED
    outcomes[values == 1 if threshold is None else values >= threshold] = PASSED
    outcomes[np.isnan(values)] = ERROR
    return outcomes


def marked_errors(
    table: Table, columns: Mapping[str, str], mapped: Collection[str], verdict: str, outcomes: Array
) -> tuple[Array, Array]:
    """The rows that another column shows to be errors, and the failures that it shows may be errors."""
    signs = [("status", columns["status"])] if "status" in columns else []
    if "error" in mapped:
        signs += [("error", columns["error"])] if "error" in columns else []
    else:
        signs += [("error", title) for title in table.columns if names_an_error(title) and title != verdict]
    errors, unsure = np.zeros(len(table), bool), np.zeros(len(table), bool)
    for field, title in signs:
        flags = table.parsed(title, _is_error_word if field == "status" else _is_error_message)
        marked = np.array([flag is True for flag in flags])
        if field == "error":  # many harnesses also put a wrong answer's reason there
            unsure |= marked & np.isin(outcomes, (FAILED, SCORED))
            marked &= ~unsure
        if overridden := int((marked & ~errors & (outcomes != ERROR)).sum()):
            table.notes.append(
                f'{table.name}: counted {counted(overridden, "row")} as errors by "{title}" alone. '
                f"If their verdicts stand, pass --map {field}= to leave it unread."
            )
        errors |= marked
    return errors, unsure & ~errors


def _is_error_word(cell: Any) -> bool:
    return str(cell).strip().lower() in ERROR_WORDS


def _is_error_message(cell: Any) -> bool:
    return bool(cell) and str(cell).strip().lower() not in _NO_ERROR
