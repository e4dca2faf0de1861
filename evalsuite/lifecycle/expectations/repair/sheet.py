"""Tasks as the rows of a sheet, and a filled sheet as choices."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from evalsuite.formats.tables.memory import Input
from evalsuite.lifecycle.expectations.repair.choices import Choice, reference_to
from evalsuite.lifecycle.expectations.repair.tasks import MOST_PASSAGES, Gate, Task, grouped
from evalsuite.model.case import digest
from evalsuite.model.errors import BadInput
from evalsuite.model.record import Cause
from evalsuite.sheets.form import DocsPassage, Form, Question, Row, TextChange
from evalsuite.sheets.reading import Response, read_filled
from evalsuite.sheets.showing import cell_text

_NUMBERS = tuple(str(number) for number in range(1, MOST_PASSAGES + 1))
_ANSWERS = ("expected", "suggested")  # the shown columns that people type over


class Answers(NamedTuple):
    choices: list[Choice]
    disputed: list[str]
    unanswered: list[str]
    notes: list[str]


def form_for(gate: Gate) -> Form:
    """What the sheet of this gate shows and asks."""
    shown = {"input": "Question", "expected": "Expected answer"}
    if gate == "stale":
        shown |= {"finding": "What changed in the docs", "suggested": "Suggested answer", "passages": "Other passages"}
        actions: tuple[str, ...] = ("confirm", "accept", "edit", "remove", *_NUMBERS)
    else:
        shown |= {"finding": "What was found"}
        actions = ("confirm", "edit", "remove")
    with_cause = {"action": actions if gate == "stale" else ("edit", "remove")}
    questions = (
        Question("action", "Is the expected answer right?", "choice", actions, keys="".join(one[0] for one in actions)),
        Question("correction", "The right answer", "text", when={"action": ("edit",)}, starts_from="expected"),
        Question("cause", "What was the cause?", "choice", get_args(Cause), keys="gdp", when=with_cause),
        Question("reason", "Reason, for the suite's record", "text", keys=".", parse=str, optional=True),
    )
    returned = [column for column in _ANSWERS if column in shown]
    return Form(f"Review what {gate} found", shown | {"id": "Case"}, questions, returned, comment="reason")


def rows_for(tasks: Sequence[Task]) -> list[Row]:
    """Cases that the same edit hit follow each other."""
    return [_row(task) for group in grouped(tasks) for task in group]


def _row(task: Task) -> Row:
    case, candidates = task.case, dict(zip(_NUMBERS, task.candidates, strict=False))
    facts: dict[str, Any] = {
        "gate": task.gate,
        "id": case.id,
        "state": task.state,
        "kinds": task.kinds,
        "suggestion": task.suggestion,
        "passages": {number: reference_to(one) for number, one in candidates.items()},
    }
    cells = {
        "id": case.id,
        "input": case.input,
        "expected": case.expected,
        "finding": [DocsPassage(e.title, e.after) if e.before == e.after else TextChange(*e) for e in task.evidence],
        "suggested": task.suggestion,
        "passages": [DocsPassage(f"{n}. {one.path}:{one.line}", one.text) for n, one in candidates.items()] or None,
    }
    facts["shown"] = {column: _words_hash(cell_text(cells[column])) for column in _ANSWERS}
    options = {"confirm": "Yes, without the source that is gone" if task.lost else "Yes"}
    options |= {number: f"Yes, and passage {number} is its source" for number in candidates}
    options |= {"accept": "No, take the suggested answer"} if task.suggestion else {}
    options |= {"edit": "No, correct it", "remove": "No, remove the case"}
    return Row(facts, cells, offers={"cause": task.likely_cause}, options={"action": options})


def _words_hash(cell: str) -> str:
    """Spreadsheets change quotes, spacing and the case of TRUE."""
    return digest(re.findall(r"[^\W_]+", cell.casefold()))[:8]


def read_answers(files: Sequence[Input], gate: Gate) -> Answers:
    """A choice for each row that was answered, and on which everyone who answered agrees."""
    filled, problems = read_filled(files, form_for(gate)), []
    by_case: dict[str, list[Choice]] = {}
    for key, row in filled.rows.items():
        facts = filled.facts[key]
        if not isinstance(facts, dict) or facts.get("gate") != gate:
            raise BadInput([f"{next(iter(row.values())).place}: `{gate} --review-sheet` did not draw this row."])
        choices = by_case.setdefault(facts["id"], [])
        for response in row.values():
            try:
                choices += [_choice(facts, response)] if response.answers else []
            except ValueError as error:
                problems.append(f"{response.place}: {error}.")
    if problems:
        raise BadInput(problems, "Nothing was changed.")
    answers = Answers([], [], [], filled.notes)
    for case_id, choices in by_case.items():
        verdicts = [replace(choice, cause=None, reason=None, reviewer=None) for choice in choices]
        if not choices:
            answers.unanswered.append(case_id)
        elif verdicts.count(verdicts[0]) < len(verdicts):
            answers.disputed.append(case_id)
        else:
            reviewers = " and ".join(dict.fromkeys(choice.reviewer for choice in choices if choice.reviewer))
            answers.choices.append(replace(choices[0], reviewer=reviewers or None))
    return answers


def _choice(facts: dict[str, Any], response: Response) -> Choice:
    expected, source = response.answers.get("correction"), None
    action: Any = response.answers.get("action", "edit" if expected is not None else None)
    if action is None:
        raise ValueError("it has a cause, and no action")
    if action == "edit" and expected is None:
        raise ValueError('"edit" needs the right answer in the column "correction"')
    if expected is not None and action not in ("edit", *_NUMBERS):
        raise ValueError(f'it has a correction, so its action must be "edit", not "{action}"')
    for column, cell in response.shown.items() if expected is None and action != "remove" else ():
        if cell.strip() and _words_hash(cell) != facts["shown"][column]:
            raise ValueError(
                f'its column "{column}" was changed. Put a new answer in "correction", with the action "edit". '
                "If the change was not meant, empty that cell"
            )
    if action == "accept":
        action, expected = "edit", facts["suggestion"]
        if expected is None:
            raise ValueError("there is no suggested answer to accept")
    elif action in _NUMBERS:
        if not (source := facts["passages"].get(action)):
            raise ValueError(f"there is no passage {action}")
        action = "confirm" if expected is None else "edit"
    why = response.answers.get("cause"), response.comment, response.person if response.is_signed else None
    return Choice(facts["gate"], facts["id"], facts["state"], facts["kinds"], action, expected, source, *why)
