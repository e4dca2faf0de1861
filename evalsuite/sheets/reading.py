"""Filled sheets, lined up by their rows' keys, however they were sorted, filtered or saved."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from pathlib import Path
from typing import Any
from unicodedata import normalize

from evalsuite.formats.tables.files import read_bytes
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table, column_key, is_blank
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.sheets import KEY, PERSON, SECONDS, keys
from evalsuite.sheets.form import Form
from evalsuite.sheets.results import Agreement

Opener = Callable[[Input, Form], tuple[File, Table]]

_PAGE = b'<html lang="en" data-evalsuite-sheet>'


@dataclass(frozen=True)
class Response:
    """One person's row."""

    person: str
    place: str
    answers: dict[str, Any]  # blanks are left out
    shown: dict[str, str]
    comment: str | None = None
    seconds: float | None = None  # only the page keeps the time
    is_signed: bool = False  # the person is named in the sheet, and not only by its file


@dataclass
class Filled:
    """Everyone's rows, side by side."""

    rows: dict[str, dict[str, Response]] = field(default_factory=dict)  # by key, then by person; blank rows too
    facts: dict[str, Any] = field(default_factory=dict)  # what each key was packed from
    notes: list[str] = field(default_factory=list)

    @property
    def people(self) -> list[str]:
        """Everyone who has a row, answered or not."""
        return sorted({person for row in self.rows.values() for person in row})

    def answers(self, column: str) -> dict[str, dict[str, Any]]:
        """By key, then by person, for the rows where someone answered this column."""
        given = {
            key: {person: response.answers[column] for person, response in row.items() if column in response.answers}
            for key, row in self.rows.items()
        }
        return {key: row for key, row in given.items() if row}

    def agreements(self, column: str, alpha: float = 0.05) -> list[Agreement]:
        """For each two people who answered this column in the same rows."""
        from evalsuite.stats.agreement import kappa

        rows, found = self.answers(column).values(), []
        for one, other in combinations(self.people, 2):
            if both := [row for row in rows if one in row and other in row]:
                measured = kappa([row[one] for row in both], [row[other] for row in both], alpha)
                found.append(Agreement(column=column, people=(one, other), **measured._asdict()))
        return found


def read_filled(paths: Sequence[Input], form: Form, opened: Opener | None = None) -> Filled:
    """A person is the name in a sheet's PERSON column, else its file's name. Nobody is counted twice.

    `opened` reads a sheet that was not drawn, and gives it the columns of one that was.
    """
    filled, problems, names = Filled(), [], dict[str, str]()
    unnamed: dict[bytes, str] = {}
    for path in paths:
        try:
            file, table = (opened or _open)(path, form)
        except BadInput as error:
            problems += error.problems
            continue
        repeated = 0
        stem = unnamed.setdefault(file.content, file.stem)  # a copy under another name is no second opinion
        for facts, response in _responses(table, form, stem, names):
            key = keys.pack(facts)
            filled.facts[key] = facts
            repeated += _add(filled.rows.setdefault(key, {}), response, table.problems)
        problems += table.problems
        if len(signed := set(filter(None, _names(table)))) > 1:
            filled.notes.append(f"{file.name} names several labellers, and each counts: {listed(sorted(signed))}.")
        if repeated:
            filled.notes.append(
                f"{file.name}: {counted(repeated, 'row')} had come from the same labeller already, and count once. "
                f'If this is a second person\'s sheet, put their name in its "{PERSON}" column.'
            )
    if problems:
        raise BadInput(problems)
    return filled


def is_page(path: Input) -> bool:
    """Whether it is a sheet for the browser. That file never holds answers."""
    return isinstance(path, Path) and path.is_file() and _PAGE in read_bytes(path)[:100]


def is_unanswered(path: Path, form: Form) -> bool:
    """Whether it is a sheet with these questions, all blank."""
    try:
        if is_page(path):
            return True
        table = _open(path, form)[1]
    except BadInput:
        return False
    return not table.problems and all(is_blank(cell) for one in form.questions for cell in table.columns[one.column])


def _open(path: Input, form: Form) -> tuple[File, Table]:
    """With its columns under the names that they were written with."""
    if is_page(path):
        raise BadInput(
            [f'{path} is the page, which holds no answers. Give the file that "Save answers" makes: *.answers.json.']
        )
    asked = [question.column for question in form.questions]
    needed = [KEY, *(question.column for question in form.questions if not question.optional)]
    names = {column_key(name): name for name in (KEY, PERSON, *asked, *form.returned)}
    file = File(path, lambda column: column_key(column) in names)
    table = file.table
    if missing := [name for name in needed if column_key(name) not in map(column_key, table.columns)]:
        has = f"It has {listed(table.columns, 12)}."
        raise BadInput([f"{file.name} has no column {quoted(missing[0])}, so it is not the sheet as drawn. {has}"])
    table.columns = {names.get(column_key(column), column): cells for column, cells in table.columns.items()}
    table.columns |= {column: [""] * len(table) for column in asked if column not in table.columns}
    return file, table


def _names(table: Table) -> list[str]:
    cells = table.columns.get(PERSON, [""] * len(table))
    return ["" if is_blank(cell) else " ".join(normalize("NFKC", str(cell)).split()) for cell in cells]


def _seconds(cell: Any) -> float:
    if not isinstance(cell, int | float) or not 0 <= cell < math.inf:
        raise ValueError(f"{quoted(cell)} is not a number of seconds")
    return float(cell)


def _responses(table: Table, form: Form, stem: str, names: dict[str, str]) -> Iterator[tuple[Any, Response]]:
    answers = {question.column: table.parsed(question.column, question.read) for question in form.questions}
    blank = [None] * len(table)
    comments = answers.pop(form.comment, blank)
    # In a spreadsheet, a column of that name is someone's data.
    is_timed = SECONDS in table.columns and table.unit == "item"
    seconds = table.parsed(SECONDS, _seconds) if is_timed else blank
    people = _names(table)
    named = set(filter(None, people))
    usual = next(iter(named)) if len(named) == 1 else stem  # a name typed once holds for the sheet
    row_keys = table.parsed(KEY, lambda cell: keys.unpack(str(cell)))
    table.problems += _parted_from_keys(table, row_keys)
    for row, key in enumerate(row_keys):
        given = {column: cells[row] for column, cells in answers.items() if not is_blank(cells[row])}
        if key is None and given:
            table.problems.append(f"{table.place(row, KEY)}: it is empty, so these answers belong to no drawn row.")
        elif isinstance(key, keys.Contents):
            person = people[row] or usual
            cells = {column: table.columns[column][row] for column in form.returned if column in table.columns}
            texts = {column: "" if is_blank(cell) else str(cell) for column, cell in cells.items()}
            comment, time = (None if is_blank(cell) else cell for cell in (comments[row], seconds[row]))
            person = names.setdefault(person.casefold(), person)
            yield (
                key.facts,
                Response(person, table.place(row), given, texts, comment, time, bool(people[row]) or len(named) == 1),
            )


def _parted_from_keys(table: Table, row_keys: Sequence[Any]) -> list[str]:
    """A problem for each row that shows another row's cell, while its own stands elsewhere.

    A cell that merely differs from what was written shows nothing: spreadsheets reformat cells, and people edit them.
    """
    strays, lost = {}, {}
    for row, key in enumerate(row_keys):
        if isinstance(key, keys.Contents) and key.marks:
            shown = {keys.mark(name, str(cells[row])): name for name, cells in table.columns.items() if name != KEY}
            strays[row] = {mark: name for mark, name in shown.items() if mark not in key.marks}
            lost[row] = key.marks - shown.keys()
    moved = set[str]().union(*strays.values()) & set[str]().union(*lost.values())
    return [
        f"{table.place(row, columns[0])}: it belongs to another row's key. "
        "Were some columns sorted without the others? Undo that, or move each key back beside its text."
        for row in strays
        if lost[row] & moved and (columns := [name for mark, name in strays[row].items() if mark in moved])
    ]


def _add(row: dict[str, Response], response: Response, problems: list[str]) -> bool:
    """Whether that person had answered the row already. A fuller copy replaces one saved half-way."""
    earlier = row.setdefault(response.person, response)
    if earlier is response or not response.answers:
        return False
    if all(response.answers.get(column) == answer for column, answer in earlier.answers.items()):
        row[response.person] = replace(response, comment=response.comment or earlier.comment)
    elif any(earlier.answers.get(column) != answer for column, answer in response.answers.items()):
        problems.append(
            f"{response.place}: {response.person} answers this row differently in {earlier.place}. "
            f'Leave the outdated one out or, if they are two people, correct the "{PERSON}" column.'
        )
    return bool(earlier.answers)
