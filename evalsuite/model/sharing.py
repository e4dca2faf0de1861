"""Which fields of a result may be posted. Each model says so in `shared`, and any other text field is withheld.

No case's text is ever declared, not even a generated one's: it can copy a question that the suite no longer has.
Figures, dates and Literal types need no entry.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

WITHHELD = "(withheld)"


class Shown(Enum):
    NAME = auto()  # of a class, run, column, file or colleague, which sentences may quote too
    ID = auto()  # of a case or test. One that reads like text gets a stand-in
    SENTENCE = auto()  # evalsuite's, which may name cases and quote cells
    DOCS = auto()  # what the docs once said. A stored quote vouches for that only if it was looked up
    OWN = auto()  # wholly evalsuite's, today's docs' or the team's settings'
    SETTINGS = auto()  # the same, for all that an object holds
    PRIVATE = auto()


# For a field that is safe only at times: from its model and its value, its kind and what to keep of it.
Rule = Shown | Callable[[Any, Any], tuple[Shown, Any]]
Shared = dict[str, Rule]


def safe(**by_kind: str) -> Shared:
    """Declare fields by how they are shown, as in `safe(name="run series", id="retry")`."""
    return {field: Shown[kind.upper()] for kind, fields in by_kind.items() for field in fields.split()}


def instead(value: object) -> Rule:
    """Show this value in the field's place."""
    return lambda owner, held: (Shown.OWN, value)
