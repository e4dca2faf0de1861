"""A tool's log of results, in the one shape that every adapter gives it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from evalsuite.formats.tables.table import ApiPage
from evalsuite.model.doubts import Doubt

OWN = ""  # the name of a tool's own verdict among a result's metrics


class Judgement(NamedTuple):
    """What one metric says of one trial. Neither a verdict nor a score means that it was not judged."""

    passed: Any = None
    score: Any = None
    unsure: bool = False  # a pass that may not have been earned, or a failure that may be an error
    reason: Any = None  # the judge's own words


@dataclass(slots=True)
class Attempt:
    """One trial of one case, as a tool logged it."""

    name: str | None  # None where the tool has none, or only a position
    input: Any
    metrics: dict[str, Judgement]
    metadata: Any = None
    detail: Any = None  # tells apart cases that share a name or an input
    system: tuple[str, ...] = ()  # such as a provider and a prompt
    trial: Any = None
    called_a_failure: bool = False  # an error that the tool's own summary counts as a failure
    raw: Mapping[str, Any] = field(default_factory=dict)  # for --map
    setting: Any = None  # an object, in which trials of one case do not differ
    latency_ms: float | None = None
    tokens: float | None = None
    cost: float | None = None
    counters: Mapping[str, Any] | None = None  # whatever else was measured, that judges nothing
    output: Any = None
    expected: Any = None
    context: Any = None  # what was retrieved
    trace: str | None = None  # a link

    def __post_init__(self) -> None:
        if isinstance(self.name, list | dict) or not all(isinstance(n, str) for n in (*self.metrics, *self.system)):
            raise TypeError("a name in it is not text")


@dataclass
class ToolLog:
    """One file's attempts, and what it says of the run as a whole."""

    tool: str
    attempts: list[Attempt]
    task: str | None = None
    at: datetime | None = None
    model: str | None = None
    judge: str | None = None
    job: str | None = None  # the same in a log and in its retry, which holds all its results again
    positional: bool = False  # some ids are positions, and there is no input to go by
    lower_is_better: dict[str, bool] = field(default_factory=dict)  # by metric, where the log says
    notes: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    page: ApiPage | None = None
    load_outputs: Callable[[Iterable[Attempt]], None] | None = None  # fills in their outputs, where that is slow

    def check_total(self, what: str, stated: Any, found: float, tolerance: float = 0) -> None:
        """Adds a doubt where a total that the tool states differs from what its results come to."""
        if isinstance(stated, int | float) and abs(stated - found) > tolerance:
            self.doubts.append(
                Doubt(
                    kind="totals_differ",
                    cause=f"The {self.tool} file gives {what} as {stated:,.10g}, but its results give {found:,.10g}.",
                    remedy="It may have been cut short, filtered or edited. Use the whole file as the tool wrote it.",
                )
            )


def milliseconds(seconds: float | None) -> float | None:
    """A duration that a tool logs in seconds, if it does."""
    return None if seconds is None else round(seconds * 1000, 6)
