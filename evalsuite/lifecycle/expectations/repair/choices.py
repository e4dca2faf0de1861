"""What a person decided about a task."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from evalsuite.lifecycle.expectations.repair.tasks import Gate, Replacement, Task
from evalsuite.model.case import digest
from evalsuite.model.record import Cause

Action = Literal["confirm", "edit", "remove"]


@dataclass(frozen=True)
class Choice:
    """For a finding of `check`, to confirm is to dismiss it."""

    gate: Gate
    id: str
    state: str  # of the task as it was shown
    kinds: Sequence[str]
    action: Action
    expected: Any = None  # the new answer, for an edit
    source: Sequence[str] | None = None  # a passage to add to the sources, as `reference_to` gives it
    cause: Cause | None = None
    reason: str | None = None
    reviewer: str | None = None  # the name on the sheet


def reference_to(candidate: Replacement) -> tuple[str, str]:
    """What finds the passage again, as long as its text stays the same."""
    return candidate.path, digest(candidate.text)


def choose(task: Task, action: Action, expected: Any = None, source: Replacement | None = None) -> Choice:
    """A choice about a task as it is now."""
    return Choice(task.gate, task.case.id, task.state, task.kinds, action, expected, source and reference_to(source))


def accepting(tasks: Sequence[Task]) -> list[Choice]:
    """The docs' edit, made in each answer that has its words. A task that it may affect in another way is left out."""
    return [
        choose(task, "edit", task.suggestion) if task.suggestion else choose(task, "confirm")
        for task in tasks
        if task.suggestion or task.is_unaffected
    ]
