"""The state that follows from the decisions. What is retired or removed depends on no clock and no merge order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from evalsuite.model.decisions import (
    CaseChange,
    Changing,
    Decision,
    Labelling,
    Removal,
    Restoration,
    Resurrection,
    Retirement,
)
from evalsuite.model.record import Record

R = TypeVar("R", bound=Record)
Undoable = TypeVar("Undoable", Retirement, Removal)


class History:
    def __init__(self, decisions: Iterable[Decision], latest: Mapping[str, str] | None = None) -> None:
        self.latest = dict(latest or {})  # today's fingerprints of the cases that --as-of rolled back
        self.decisions = sorted(decisions, key=lambda d: (d.at, d.written, getattr(d, "class_", ""), d.id))

    def of(self, kind: type[R]) -> list[R]:
        return [decision for decision in self.decisions if isinstance(decision, kind)]

    @cached_property
    def retired(self) -> dict[str, list[Retirement]]:
        """Case id to the retirements that still hold for it."""
        return _standing(self.of(Retirement), [(d.retirements, d.cases) for d in self.of(Resurrection)])

    @cached_property
    def removed(self) -> dict[str, list[Removal]]:
        """Case id to the removals that still hold for it. Nothing undoes an erasure."""
        final = {removal.id for removal in self.of(Removal) if removal.erased}
        undoings = [(tuple(set(d.removals) - final), d.cases) for d in self.of(Restoration)]
        return _standing(self.of(Removal), undoings)

    @cached_property
    def erased(self) -> frozenset[str]:
        return frozenset(case_id for removal in self.of(Removal) if removal.erased for case_id in removal.cases)

    @cached_property
    def removed_records(self) -> list[dict[str, Any]]:
        """The cases that are still removed, as each of their removals kept them, oldest first. None was erased."""
        kept = (one.case for removal in self.of(Removal) for one in removal.removed)
        return [case for case in kept if case.get("id") in self.removed]

    @cached_property
    def changes(self) -> dict[str, list[tuple[Changing, CaseChange]]]:
        """Case id to its changes, oldest first."""
        changes = defaultdict(list)
        for revision in self.of(Changing):
            for change in revision.changes:
                changes[change.id].append((revision, change))
        return dict(changes)

    def decided(self, case_id: str) -> dict[str, tuple[Changing, Any]]:
        """For each field of a case that a decision changed, the latest such decision and the value that it gave."""
        changes = self.changes.get(case_id, ())
        return {field: (decision, value) for decision, change in changes for field, value in change.after.items()}

    def repairs(self, case_id: str) -> list[CaseChange]:
        """The changes that an import must not undo."""
        changes = self.changes.get(case_id, ())
        return [change for revision, change in changes if revision.action not in ("update", "suggest")]

    def settled_sources(self, case_id: str) -> bool:
        """Whether a person set the case's sources, or took them away."""
        return any("sources" in change.after for change in self.repairs(case_id))

    @cached_property
    def labelled(self) -> frozenset[str]:
        return frozenset(case_id for labelling in self.of(Labelling) for case_id in labelling.cases)

    def fingerprint_at(self, case_id: str, moment: datetime, current: str) -> str:
        for revision, change in self.changes.get(case_id, ()):
            if revision.at > moment and change.fingerprint_before:
                return change.fingerprint_before
        return self.latest.get(case_id, current)


def _standing(
    decisions: list[Undoable], undoings: list[tuple[tuple[str, ...], tuple[str, ...]]]
) -> dict[str, list[Undoable]]:
    undone: dict[str, set[str]] = defaultdict(set)
    for decision_ids, case_ids in undoings:
        for decision_id in decision_ids:
            undone[decision_id].update(case_ids)
    standing = defaultdict(list)
    for decision in decisions:
        for case_id in decision.cases:
            if case_id not in undone[decision.id]:
                standing[case_id].append(decision)
    return dict(standing)
