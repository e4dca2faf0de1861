"""What the sheets for labelling and for a third look show and ask."""

from collections.abc import Callable, Sequence
from typing import Any

from evalsuite.curation.label.rows import ANSWER, CLASS, CORRECTION, INPUT, VERDICT, VERDICTS, read_verdict
from evalsuite.sheets.form import COMMENT, Form, Question

_SHOWN = {"id": "Id", INPUT: "Question", ANSWER: "The bot's answer"}


def labelling(classes: Sequence[str], read_class: Callable[[Any], str] | None = None) -> Form:
    """The first sheets of a draw."""
    kept = {VERDICT: ("", "yes", "no")}
    questions = (
        Question(CLASS, "Which class?", "search", classes, "123456789", read_class, when=kept),
        Question(VERDICT, "Is the answer right?", "choice", VERDICTS, "yns", read_verdict),
        Question(CORRECTION, "The right answer", "text", optional=True, when={VERDICT: ("no",)}, starts_from=ANSWER),
        COMMENT,
    )
    return Form("Label real cases", _SHOWN, questions, (INPUT, ANSWER))


def third_look(classes: Sequence[str]) -> Form:
    """The sheet of rows that are not settled."""
    shown = _SHOWN | {"why": "Why it is here", "said_before": "What the labellers said"}
    return Form("Take a third look", shown, labelling(classes).questions, (INPUT, ANSWER))
