"""A row of a labelling sheet. Its key holds all that a merge needs, so a draw leaves no state anywhere else."""

import datetime
import re
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Self

from evalsuite.curation.label.results import Sampled
from evalsuite.formats.tables import cells
from evalsuite.model.base import Model
from evalsuite.model.case import Case, input_digest
from evalsuite.model.wording import quoted
from evalsuite.sheets.form import Row
from evalsuite.sheets.reading import Filled, Response
from evalsuite.sheets.results import Agreement

CLASS, VERDICT, CORRECTION = "class", "answer_is_right", "correction"
INPUT, ANSWER = "input", "answer"
VERDICTS = ("yes", "no", "skip")

Verdict = Literal["right", "wrong", "skip"]

# What a spreadsheet may take for a number, a date, a truth value or a formula, or cannot hold.
_FRAGILE = re.compile(
    r"\A(?=.*\d).{1,24}\Z|\A[^a-z]*(e[^a-z]*)?\Z|\A\w{4,9}\Z|\A[=+\-@'\"#\s]|\s\Z|[\x00-\x08\x0b-\x1f\x7f-\x9f]|_x\w{4}_",
    re.IGNORECASE,
)


class Opinion(Model):
    by: str
    class_: str | None = None
    verdict: Verdict | None = None
    correction: Any = None
    third_look: bool = False


class Shown(Model):
    """A text in the sheet, known by its hash. One that might not come back intact is here whole."""

    hash: str = ""
    whole: Any = None

    @classmethod
    def of(cls, value: Any) -> Self:
        is_safe = isinstance(value, str) and not _FRAGILE.search(re.sub(r"[^\W\d_a-zA-Z]", "x", value))
        return cls(hash=input_digest(value), whole=None if is_safe else value)

    def among(self, texts: Iterable[str]) -> Any:
        """Raises LookupError if every copy was changed."""
        if self.whole is not None or not self.hash:
            return self.whole
        return [text for text in texts if input_digest(text) == self.hash][:1].pop()


class Ticket(Model):
    """What a row's key holds."""

    draw: str
    size: int
    id: str
    input: Shown
    answer: Shown
    targeted: bool = False
    date: datetime.date | None = None  # with the next two, only for a row of a traffic file
    cluster: str | None = None
    tags: tuple[str, ...] = ()
    before: tuple[Opinion, ...] | None = None  # only in a sheet for a third look


Versions = list[tuple[Ticket, list[Response]]]  # of one row: in the first sheets, and in any for a third look


class Drawn(NamedTuple):
    ticket: Ticket
    input: Any
    answer: Any

    @classmethod
    def of(cls, case: Case, draw: Sampled, in_suite: bool) -> Self:
        ticket = Ticket(
            draw=draw.draw,
            size=draw.drawn,
            id=case.id,
            input=Shown.of(case.input),
            answer=Shown.of(case.expected),
            targeted=draw.targeted or case.targeted,
        )
        if not in_suite:
            ticket.date, ticket.cluster, ticket.tags = case.date, case.cluster, case.tags
        return cls(ticket, case.input, case.expected)

    def row(self, more: dict[str, Any]) -> Row:
        """No class is filled in: one that both labellers saw would pass for their agreement."""
        facts = self.ticket.model_dump(mode="json", exclude_defaults=True)
        return Row(facts, {"id": self.ticket.id, INPUT: self.input, ANSWER: self.answer} | more)


def read_verdict(cell: Any) -> Verdict:
    word = str(cell).strip().lower().rstrip(".!")
    if word == "skip":
        return "skip"
    try:
        return "right" if word == "right" or cells.boolean(word) else "wrong"
    except ValueError:
        raise ValueError(f"{quoted(cell)} is none of yes, no and skip") from None


def agreements(filled: Filled, alpha: float) -> list[Agreement]:
    return [
        agreement.model_copy(update={"column": name})
        for name, column in (("class", CLASS), ("verdict", VERDICT))
        for agreement in filled.agreements(column, alpha)
    ]
