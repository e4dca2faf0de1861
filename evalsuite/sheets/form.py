"""What a sheet shows and asks. One declaration serves CSV, XLSX and the page, and reads all three back."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from evalsuite.formats.tables import cells
from evalsuite.model.wording import listed, quoted


@dataclass(frozen=True)
class Question:
    """A column to fill in: a choice among a few options, a search among many, or a text."""

    column: str
    prompt: str
    kind: Literal["choice", "search", "text"]
    options: Sequence[str] = ()
    keys: str = ""  # on the page: one for each option, or the one that opens a text. u, t and / are taken
    parse: Callable[[Any], Any] | None = None  # reads a cell, or raises ValueError
    optional: bool = False  # a row is finished without it, and a sheet may lack the column
    when: Mapping[str, Sequence[str]] = field(default_factory=dict)  # the page asks it after these answers; "" is none
    starts_from: str | None = None  # the shown column that a text begins as. Left unchanged, it is no answer

    def read(self, cell: Any) -> Any:
        """What a cell that is not blank says."""
        if self.parse:
            return self.parse(cell)
        if self.kind == "text" or not self.options:
            return cells.content(cell)
        for option in self.options:
            if _spelling(option) == _spelling(str(cell)):
                return option
        raise ValueError(f"{quoted(cell)} is none of {listed(self.options)}")


def _spelling(choice: str) -> list[str]:
    """`Policy changed` and `policy-changed`, as the command line has it, are `policy_changed`."""
    return re.split(r"(?<=\w)[-_\s]+(?=\w)", choice.strip().casefold())


COMMENT = Question("comment", "Comment", "text", keys=".", parse=str, optional=True)


@dataclass(frozen=True)
class Form:
    """A kind of sheet."""

    title: str
    shown: Mapping[str, str]  # each column, and its heading on the page
    questions: Sequence[Question]
    returned: Sequence[str] = ()  # the shown columns that are read back
    comment: str = COMMENT.column  # the question that is a remark on the row, and no answer
    is_data: bool = False  # the cells are a record's fields, and are not Markdown


@dataclass(frozen=True)
class Link:
    url: str


@dataclass(frozen=True)
class DocsPassage:
    """A piece of the docs."""

    place: str
    text: str
    matching: Sequence[str] = ()  # the words to mark


@dataclass(frozen=True)
class TextChange:
    """A text then and now."""

    place: str
    before: str
    after: str


@dataclass(frozen=True)
class Row:
    """A cell is Markdown, a chat or other JSON, a Link, or one or a list of Passage or Change."""

    facts: Any  # JSON, which comes back exactly in the row's key
    cells: Mapping[str, Any]
    offers: Mapping[str, str] = field(default_factory=dict)  # the likely answer to a question. It is never filled in
    options: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # this row's own, each with its caption
