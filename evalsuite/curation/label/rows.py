"""A row of a labelling sheet. Its key holds all that a merge needs, so a draw leaves no state anywhere else."""

import datetime
import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self
from unicodedata import normalize

from evalsuite.curation.label.results import Sampled
from evalsuite.formats.tables import cells
from evalsuite.model.base import Model
from evalsuite.model.case import Case, input_digest
from evalsuite.model.wording import quoted
from evalsuite.sheets.form import DocsPassage, Link, Row
from evalsuite.sheets.reading import Filled, Response
from evalsuite.sheets.results import Agreement
from evalsuite.sheets.showing import cell_text
from evalsuite.text.chat import parsed, turns, user_text
from evalsuite.text.terms import flattened, terms

CLASS, VERDICT, CORRECTION = "class", "answer_is_right", "correction"
KEY_FACTS, SOURCE, AGREE_WITH = "key_facts", "source", "agree_with"
INPUT, ANSWER, PASSAGES, TRACE = "input", "answer", "passages", "trace"
LETTERS = "ABC"  # name a row's passages
VERDICTS = ("yes", "no", "skip")

Verdict = Literal["right", "wrong", "skip"]

# What a spreadsheet may take for a number, a date, a truth value or a formula, or cannot hold.
_FRAGILE = re.compile(
    r"\A(?=.*\d).{1,24}\Z|\A[^a-z]*(e[^a-z]*)?\Z|\A\w{4,9}\Z|\A[=+\-@'\"#\s]|\s\Z|[\x00-\x08\x0b-\x1f\x7f-\x9f]|_x\w{4}_",
    re.IGNORECASE,
)
# Words that may belong to a value which a spreadsheet writes in its own way.
_VALUE_WORD = re.compile(r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|true|false")


class Opinion(Model):
    """What one person said about one row."""

    by: str
    class_: str | None = None
    verdict: Verdict | None = None
    correction: Any = None
    key_facts: Any = None  # a right answer, cut down
    source: str | None = None  # a passage's letter
    comment: str | None = None
    seconds: float | None = None
    third_look: bool = False


class ShownText(Model):
    """A text in the sheet, known by its hash. One that might not come back intact is here whole."""

    hash: str = ""
    whole: Any = None

    @classmethod
    def of(cls, value: Any) -> Self:
        """How a key knows this text."""
        is_safe = isinstance(value, str) and not _FRAGILE.search(re.sub(r"[^\W\d_a-zA-Z]", "x", value))
        is_chat = turns(parsed(value))  # which a sheet shows as turns
        return cls(hash=input_digest(value), whole=None if is_safe and not is_chat else value)

    @cached_property
    def hash_in_a_cell(self) -> str:
        """Of the text as a spreadsheet shows it."""
        return self.hash if self.whole is None else input_digest(cell_text(self.whole))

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
    input: ShownText
    answer: ShownText
    targeted: bool = False
    date: datetime.date | None = None  # with the next four, only for a row of a traffic file
    cluster: str | None = None
    tags: tuple[str, ...] = ()
    metadata: dict[str, Any] | None = None
    sources: tuple[dict[str, Any], ...] = ()
    passages: tuple[dict[str, Any], ...] = ()  # to pick a source from
    commit: str | None = None  # of the docs that hold these and the sources
    trace: str | None = None
    before: tuple[Opinion, ...] | None = None  # only in a sheet for a third look


Versions = list[tuple[Ticket, list[Response]]]  # of one row: in the first sheets, and in any for a third look


class Drawn(NamedTuple):
    """A row, with its texts."""

    ticket: Ticket
    input: Any
    answer: Any

    @classmethod
    def of(cls, case: Case, draw: Sampled, in_suite: bool) -> Self:
        """The row for a case of this draw."""
        ticket = Ticket(
            draw=draw.draw,
            size=draw.drawn,
            id=case.id,
            input=ShownText.of(case.input),
            answer=ShownText.of(case.expected),
            targeted=draw.targeted or case.targeted,
        )
        if not in_suite:
            ticket.date, ticket.cluster, ticket.tags = case.date, case.cluster, case.tags
            ticket.metadata = case.metadata
        return cls(ticket, case.input, case.expected)

    def row(self, likely_class: str | None) -> Row:
        """The class is only offered. If it were filled in, it would pass for the labellers' agreement."""
        ticket = self.ticket
        passages = dict(zip(LETTERS, ticket.passages, strict=False))
        places = {letter: f"{letter}: {passage['path']}" for letter, passage in passages.items()}
        cells = {
            "id": ticket.id,
            INPUT: self.input,
            ANSWER: self.answer,
            PASSAGES: [self._marked(places[letter], passage["quote"]) for letter, passage in passages.items()] or None,
            TRACE: Link(ticket.trace) if ticket.trace else None,
        }
        offers = {CLASS: likely_class} if likely_class else {}
        return Row(ticket.model_dump(mode="json", exclude_defaults=True), cells, offers, {SOURCE: places})

    def _marked(self, place: str, text: str) -> DocsPassage:
        said = terms(flattened(self.answer) or user_text(self.input))
        return DocsPassage(place, text, [word for word in re.findall(r"\w+", text) if terms(word) & said])


def is_retyped(answer: Any, cell: str) -> bool:
    """Whether a person changed the shown answer, and not a spreadsheet, which alters only values and accents."""
    drawn = cell_text(answer).strip().lower()
    before, after = (re.findall(r"[a-z0-9]+", normalize("NFC", text)) for text in (drawn, cell.lower()))
    is_prose = not all(map(_VALUE_WORD.fullmatch, re.findall(r"[a-z]{3,}", drawn)))
    return is_prose and not drawn.startswith(("=", "+", "-", "@")) and bool(after) and before != after


def read_verdict(cell: Any) -> Verdict:
    """What a cell of the verdict's column says."""
    word = str(cell).strip().lower().rstrip(".!")
    if word == "skip":
        return "skip"
    try:
        return "right" if word == "right" or cells.boolean(word) else "wrong"
    except ValueError:
        raise ValueError(f"{quoted(cell)} is none of yes, no and skip") from None


def agreements(filled: Filled, alpha: float) -> list[Agreement]:
    """Kappa on class and on verdict, for each two labellers."""
    return [
        agreement.model_copy(update={"column": name})
        for name, column in (("class", CLASS), ("verdict", VERDICT))
        for agreement in filled.agreements(column, alpha)
    ]
