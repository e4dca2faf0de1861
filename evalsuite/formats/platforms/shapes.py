"""How the records in a platform's exports are declared."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from evalsuite.formats.platforms.records import (
    Place,
    Record,
    key_of,
)

INNER_STEP, OF_AN_EXPERIMENT = "inside a trace", "from experiments"


@dataclass(frozen=True, kw_only=True)
class Shape:
    """One kind of record. Each field says where in a record its value stands."""

    marks: str  # the keys that such records have, with | between the sets that will do
    input: Place
    id: Place = ""
    date: Place = ""
    labels: Place = ""  # the metadata in which export puts a case's id and class
    left_out: Mapping[str, Place] = field(default_factory=dict)  # by why, true of the records to leave out
    prepare: Callable[[list[Record]], None] | None = None  # completes records from one another

    def fits(self, columns: Iterable[str]) -> bool:
        """Whether a table with these columns holds such records."""
        keys = set(map(key_of, columns))
        return any(keys.issuperset(marks.split()) for marks in self.marks.split("|"))


@dataclass(frozen=True, kw_only=True)
class Traces(Shape):
    """Real traffic. Its output is the bot's own answer."""

    output: Place
    session: Place = ""
    tags: Place = ""
    link: Place = ""


@dataclass(frozen=True, kw_only=True)
class Items(Shape):
    """A dataset."""

    expected: Place


@dataclass(frozen=True, kw_only=True)
class Results(Shape):
    """An experiment. Its `id` is the dataset item's, which stays the same from run to run."""

    scores: Callable[[Record], Iterable[tuple[str, Any, Any]]]  # each one's name, value and reason
    output: Place
    expected: Place = ""
    error: Place = ""
    experiment: Place = ""
    trial: Place = ""
    link: Place = ""
    latency_ms: Place = ""
    tokens: Place = ""
    cost: Place = ""
