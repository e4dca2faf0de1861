"""Kappa of sheets that people made by hand. Nothing says what they judged, so they adjudicate no case."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count

from evalsuite.curation.label import rows
from evalsuite.curation.label.results import Merged
from evalsuite.formats.tables import cells
from evalsuite.formats.tables.memory import InMemory, Input
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import ABSENT, Table, column_key, is_blank
from evalsuite.model.classes import class_key
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.settings import Settings
from evalsuite.model.wording import counted, listed
from evalsuite.sheets import KEY, PERSON, keys
from evalsuite.sheets.form import Form, Question
from evalsuite.sheets.reading import is_page, read_filled

_COLUMNS = {"id": "id", "caseid": "id", "verdict": rows.VERDICT} | {
    column_key(name): name for name in (rows.CLASS, rows.VERDICT, PERSON, KEY)
}
_QUESTIONS = (
    Question(rows.CLASS, "Class", "text", parse=lambda cell: class_key(cells.label(cell))),
    Question(rows.VERDICT, "Verdict", "text", parse=rows.read_verdict),
)


def agreement(paths: Sequence[Input], settings: Settings) -> Merged | None:
    """None if any of the sheets has keys."""
    if any(is_page(path) or KEY in map(column_key, _file(path).table.columns) for path in paths):
        return None
    filled = read_filled(paths, Form("Made by hand", {}, _QUESTIONS), opened=partial(_keyed_by_id, count(1)))
    if not (found := rows.agreements(filled, settings.release.alpha)):
        raise EvalsuiteError("No id has a class or a verdict from two labellers, so there is no agreement to measure.")
    if alone := sum(len(row) < 2 for row in filled.rows.values()):
        filled.notes.append(f"From one labeller only, and left out: {counted(alone, 'row')}.")
    return Merged(
        adjudicated=0,
        corrected=0,
        skipped=0,
        already=0,
        waiting=0,
        draws=[],
        third_look=[],
        agreement=found,
        min_kappa=settings.label.min_kappa,
        by_hand=True,
        notes=filled.notes,
    )


def _file(path: Input) -> File:
    return File(path, lambda column: column_key(column) in _COLUMNS)


def _keyed_by_id(numbers: Iterator[int], path: Input, form: Form) -> tuple[File, Table]:
    file, questions = _file(path), [question.column for question in form.questions]
    table, has = file.table, listed(file.table.columns, 12)
    table.columns = {_COLUMNS.get(column_key(column), column): values for column, values in table.columns.items()}
    if "id" not in table.columns or not table.columns.keys() & questions:
        raise BadInput(
            [f'{file.name} needs the column "{KEY}" as drawn, or "id" with "class" or "verdict". It has {has}.']
        )
    ids = table.parsed("id", cells.label)
    for row, one in enumerate(ids):
        if one is None and any(not is_blank(table.columns[name][row]) for name in table.columns.keys() & questions):
            table.problems.append(f"{table.place(row)}: it has answers, and no id.")
            ids[row] = ABSENT
    blank = {column: [""] * len(table) for column in questions}
    person = f"sheet {next(numbers)}" if isinstance(path, InMemory) else file.name
    table.columns = (
        blank
        | {PERSON: [person] * len(table)}
        | table.columns
        | {KEY: [one if one in (None, ABSENT) else keys.pack(one) for one in ids]}
    )
    return file, table
