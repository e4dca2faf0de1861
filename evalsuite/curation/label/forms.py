"""What the sheets for labelling and for a third look show and ask."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from evalsuite.curation.label import rows
from evalsuite.curation.label.rows import AGREE_WITH, ANSWER, INPUT, VERDICT
from evalsuite.sheets.form import COMMENT, Form, Question, Row

_HEADINGS = {
    "id": "Id",
    INPUT: "Question",
    ANSWER: "The bot's answer",
    "why": "Why it is here",
    "said_before": "What the labellers said",
    rows.PASSAGES: "From the docs",
    rows.TRACE: "Trace",
}


def labelling(classes: Sequence[str], read_class: Callable[[Any], str] | None = None) -> Form:
    """The first sheets of a draw."""
    kept, right, wrong = ({VERDICT: verdicts} for verdicts in (("", "yes", "no"), ("", "yes"), ("no",)))
    questions = (
        Question(rows.CLASS, "Which class?", "search", classes, "123456789", read_class, when=kept),
        Question(rows.SOURCE, "Source (optional)", "choice", tuple(rows.LETTERS), "abc", optional=True, when=kept),
        Question(VERDICT, "Is the answer right?", "choice", rows.VERDICTS, "yns", rows.read_verdict),
        Question(rows.CORRECTION, "The right answer", "text", keys="e", optional=True, when=wrong, starts_from=ANSWER),
        Question(
            rows.KEY_FACTS,
            "Cut it down to its key facts",
            "text",
            keys="k",
            optional=True,
            when=right,
            starts_from=ANSWER,
        ),
        COMMENT,
    )
    return Form("Label real cases", _HEADINGS, questions, (INPUT, ANSWER))


def third_look(classes: Sequence[str], read_class: Callable[[Any], str] | None = None) -> Form:
    """The sheet of unsettled rows. It has every column of the first sheets, so it reads those too."""
    agree = Question(AGREE_WITH, "Agree with", "choice", keys="123456789", parse=str, optional=True)
    first = labelling(classes, read_class)
    questions = [
        one if one is COMMENT else replace(one, when={**one.when, AGREE_WITH: ("",)}) for one in first.questions
    ]
    questions[0] = replace(questions[0], keys="")  # the digits are for the labellers
    return replace(first, title="Take a third look", questions=(agree, *questions))


def fitted(form: Form, sheet_rows: Sequence[Row]) -> Form:
    """Without the columns that none of these rows has a use for."""
    used = {INPUT, ANSWER, *(column for row in sheet_rows for column, cell in row.cells.items() if cell)}
    return replace(
        form,
        shown={column: heading for column, heading in form.shown.items() if column in used},
        questions=[one for one in form.questions if one.column != rows.SOURCE or rows.PASSAGES in used],
    )
