"""The user's rules: SQL conditions, run read-only on a table in memory."""

import re
import sqlite3
from contextlib import closing
from functools import cache
from itertools import count
from typing import Any

import numpy as np

from evalsuite.formats.tables import sql
from evalsuite.formats.tables.measures import DAY, as_iso
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, quoted
from evalsuite.quality.data.batch import Batch, Feature, sample
from evalsuite.quality.data.loading import category_key, truth_key
from evalsuite.quality.gates.findings import CannotRun, Measurement, TooLittle
from evalsuite.stats.marginals import more_often

STEPS, STEPS_A_ROW = 5_000_000, 2_000  # of SQLite's virtual machine
LONGEST_VALUE = 1_000_000
REAL_ROWS = 5_000

_ODD_SPACE = re.compile(rf"{sql.TOKEN.pattern}|[^\S\n]", re.DOTALL)  # SQLite takes a pasted one for part of a name
_OPERAND = r"(?:\d[-/.\d]*|'[^']*')"
_ISO = re.compile(r"\d{4}|'\d{4}(-\d\d(-\d\d( \d\d:\d\d(:\d\d)?)?)?)?'")
_REFUSED_FUNCTIONS = {"load_extension", "random", "randomblob", "zeroblob", "fts3_tokenizer"}


def domain_rules(batch: Batch, limit: float) -> Measurement:
    """Find the rows that break a rule of gates.yaml."""
    if not batch.gates.rules:
        raise CannotRun("No rules are set.")
    rows, real = np.sort(batch.synthetic), sample(batch.train, REAL_ROWS)
    bad, causes, idle = np.zeros(len(rows), bool), [], []
    detail: dict[str, Any] = {}
    with closing(_Table(batch, rows)) as table, closing(_Table(batch, real)) as real_table:
        for name, condition in batch.gates.rules.items():
            broken, undecided = table.apply(name, condition)
            bad |= broken
            detail[name] = {"broken": int(broken.sum()), "not_judged": int(undecided.sum())}
            if broken.any():
                in_real = real_table.apply(name, condition)[0].mean() if len(real) else 0
                also = f" So do {in_real:.1%} of real rows." if in_real else ""
                causes.append(f"{counted(int(broken.sum()), 'row')} break {quoted(name)}.{also}")
            if undecided.all():
                idle.append(f"{quoted(name)} could check no row: each lacks a value that it needs.")
            elif undecided.any():
                missed = counted(int(undecided.sum()), "row")
                said = f"The rule {quoted(name)} says nothing on {missed} with a missing value."
                in_real = int(real_table.apply(name, condition)[1].sum()) if len(real) else 0
                hidden = undecided.mean() - in_real / max(1, len(real))
                p = more_often(int(undecided.sum()), len(rows), in_real, len(real)) * len(batch.gates.rules)
                # Blanks that the real rows lack may stand for the very values that broke it.
                could_break = p <= batch.gates.method.alpha and broken.mean() + hidden >= limit
                (idle if could_break else batch.notes).append(said)
    share = float(bad.mean())
    finding = Measurement("pass", share, causes + idle, rows=batch.numbered(rows[bad]), detail={"rules": detail})
    finding.remedy = "Fill in the values, or say in the rule what a missing one means, with IS NULL."
    finding.status = "fail" if bad.any() and share >= limit else "inconclusive" if idle else "pass"
    return finding.counting(int(bad.sum()), len(rows))


class _Table:
    def __init__(self, batch: Batch, rows: Array) -> None:
        self._batch, self._rows = batch, rows
        wanted = " ".join(batch.gates.rules.values()).replace('""', '"').casefold()
        features = [feature for feature in (*batch.features, *batch.extras) if feature.name.casefold() in wanted]
        self._features = {feature.name: feature for feature in features}
        self._db = sqlite3.connect(":memory:", cached_statements=0)  # a cached one is not authorized again
        for name, key in (("category", cache(category_key)), ("truth", cache(truth_key))):
            self._db.create_collation(name, lambda a, b, key=key: (key(a) > key(b)) - (key(a) < key(b)))  # type: ignore[misc]
        columns = ['"#" INTEGER', *(f"{sql.backticked(feature.name)} {_sql_type(feature)}" for feature in features)]
        try:
            self._db.execute(f"CREATE TABLE batch ({', '.join(columns)})")
        except sqlite3.Error as error:
            raise EvalsuiteError(f"The rules cannot be run: {error}. Rename one of the two.") from None
        cells = zip(range(len(rows)), *(_sql_values(feature, rows) for feature in features), strict=True)
        self._db.executemany(f"INSERT INTO batch VALUES ({','.join('?' * len(columns))})", cells)

    def close(self) -> None:
        self._db.close()

    def _guard(self) -> sql.QueryGuard:
        steps, most = count(0, sql.STEPS_A_CHECK), STEPS + STEPS_A_ROW * len(self._rows)
        too_long = f"it takes more than the limit of {STEPS_A_ROW:,} steps a row"
        return sql.QueryGuard(
            lambda: next(steps) > most, too_long, "a rule may only read the rows", _allowed, LONGEST_VALUE
        )

    def apply(self, name: str, condition: str) -> tuple[Array, Array]:
        """The rows that break it, and those on which a missing value leaves it open.

        A NULL with no missing value behind it, as from a division by zero, breaks the rule.
        """
        try:
            answers, columns = self._answers(condition)
        except ValueError as error:
            raise EvalsuiteError(f"The rule {quoted(name)} cannot be run: {self._explained(str(error))}") from None
        gaps = [feature.missing[self._rows] for feature in columns]
        undecided = np.isnan(answers) & np.any(gaps, axis=0)
        return (answers != 1) & ~undecided, undecided

    def _answers(self, condition: str) -> tuple[Array, list[Feature]]:
        """With the columns that it reads."""
        condition = _ODD_SPACE.sub(lambda match: " " if match[0].isspace() else match[0], condition)
        _check_wording(condition, self._batch)
        query = f'SELECT (\n{sql.with_strict_names(condition)}\n) FROM batch ORDER BY "#"'
        with sql.read_only(self._db, self._guard()) as read:
            answers = [answer for (answer,) in self._db.execute(query)]
        if not (columns := [feature for name, feature in self._features.items() if name in read["batch"]]):
            raise ValueError("it names no column. A column goes bare or in double quotes, and text in single ones")
        if len(answers) != len(self._rows) or not set(answers) <= {0, 1, "0", "1", None}:
            raise ValueError("it must be true or false for each row, as in total >= 0")
        for feature in columns:
            if feature.kind == "date":
                _check_dates(condition, feature.name)
        return np.array(answers, float), columns

    def _explained(self, error: str) -> str:
        if error.startswith("no such column: "):
            column = error.removeprefix("no such column: ")
            if column.casefold() in map(str.casefold, self._batch.absent):
                cause = f"A rule needs the column {quoted(column)}, which the synthetic rows lack."
                raise TooLittle(cause, "Add the column, or drop the rule.")
            hint = suggestion(column, [feature.name for feature in (*self._batch.features, *self._batch.extras)])
            advice = "Put text in 'single quotes', and a name with spaces or dashes in \"double quotes\"."
            return f"there is no column {quoted(column)}.{hint} {advice}"
        # This one would quote a cell.
        return "a JSON path is not valid." if "JSON path" in error else f"{error}."


def _allowed(action: int, first: str, second: str) -> bool:
    if action == sqlite3.SQLITE_READ:
        return first == "batch"
    return action != sqlite3.SQLITE_RECURSIVE and second.lower() not in _REFUSED_FUNCTIONS


def _check_wording(condition: str, batch: Batch) -> None:
    depth, missing = 0, {word.casefold() for word in batch.gates.missing}
    for match in sql.TOKEN.finditer(condition):
        token = match[0]
        depth += (token == "(") - (token == ")")
        if token == ";" or depth < 0:
            raise ValueError("it must be one condition, with no semicolon and with its brackets paired")
        compared = re.search(r"(=|<>|\bis|\bnot|\bin\s*\([^()]*)\s*$", condition[: match.start()], re.IGNORECASE)
        if token[0] == "'" and compared and token[1:-1].casefold() in missing and token[1:-1].strip("-.?"):
            raise ValueError(f'{token} is read as a missing value. Use IS NULL, or take it off the list "missing"')


def _check_dates(condition: str, column: str) -> None:
    """SQLite works out a bare 2020-01-01 as 2018, and sorts '01/02/2020' before every ISO date."""
    name, compared = rf"""(?<!\w)["`\[]?{re.escape(column)}["`\]]?(?!\w)""", r"\s*(?:[<>!=]=?|<>)\s*"
    between = rf"{name}\s*(?:not\s+)?between\s+({_OPERAND})\s+and\s+({_OPERAND})"
    pattern = rf"{name}{compared}({_OPERAND})|({_OPERAND}){compared}{name}|{between}"
    for match in re.finditer(pattern, condition, re.IGNORECASE):
        for given in filter(None, match.groups()):
            if re.search(r"\d", given) and not _ISO.fullmatch(given):
                raise ValueError(f"{given} is not read as a date. Write it as '2025-01-31', with the quotes")


def _sql_type(feature: Feature) -> str:
    if feature.yes is not None:
        return "TEXT COLLATE truth"
    if feature.kind in ("category", "id"):
        # So that 10 > 9. A code with a leading zero stays text.
        numbered = all(re.fullmatch(r"(0|-?[1-9]\d{0,17})?", text) for text in feature.cells.texts)
        return f"{'NUMERIC' if numbered else 'TEXT'} COLLATE category"
    return "REAL" if feature.kind == "number" else "TEXT"


def _sql_values(feature: Feature, rows: Array) -> list[Any]:
    values: list[Any]
    if feature.kind == "number":
        values = feature.values[rows].tolist()
    elif feature.kind == "date":
        values = as_iso(feature.values[rows], with_time=bool(np.any(np.nan_to_num(feature.values) % DAY)))
    else:
        cells = feature.cells.at(rows)
        values = [cell.encode(errors="replace").decode() if feature.yes is None else truth_key(cell) for cell in cells]
    return [None if gap else value for value, gap in zip(values, feature.missing[rows].tolist(), strict=True)]
