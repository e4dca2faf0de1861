"""Cases and decisions without the text that was erased, or that `store_text: false` rules out."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence, Set
from typing import Any

from evalsuite.catalog.recorded import hashed
from evalsuite.model.case import TEXT_FIELDS, Case
from evalsuite.model.decisions import CaseChange, Changing, Decision, Dismissal, Labelling, Removal
from evalsuite.model.variants import STAMP, stamp_in


def with_descendants(ids: Iterable[str], links: Sequence[tuple[str, str | None]]) -> list[str]:
    """The ids, their variants, and theirs in turn. Each link is a variant and its parent."""
    found = dict.fromkeys(ids)
    while more := [variant for variant, parent in links if parent in found and variant not in found]:
        found |= dict.fromkeys(more)
    return list(found)


def described_in(decision: Decision) -> set[str]:
    """The cases of which a decision holds more than the id."""
    ids = set()
    if isinstance(decision, Changing):
        ids |= {change.id for change in decision.changes if change.before or change.after or change.fingerprint_before}
    if isinstance(decision, Labelling):
        ids |= {label.id for label in decision.labels}
    if isinstance(decision, Dismissal):
        ids |= {finding.id for finding in decision.findings}
    if isinstance(decision, Removal):
        ids |= {one.case.get("id", "") for one in decision.removed}
    return ids


def erased_from(decisions: Iterable[Decision], ids: Set[str]) -> Iterator[Decision]:
    """Each decision that describes one of these cases, with only its id left."""
    for decision in decisions:
        if ids.isdisjoint(described_in(decision)):
            continue
        update: dict[str, object] = {}
        if isinstance(decision, Changing):
            update["changes"] = tuple(CaseChange(id=one.id) if one.id in ids else one for one in decision.changes)
        if isinstance(decision, Labelling):
            update["labels"] = tuple(label for label in decision.labels if label.id not in ids)
        if isinstance(decision, Dismissal):
            update["findings"] = tuple(finding for finding in decision.findings if finding.id not in ids)
        if isinstance(decision, Removal):
            update["removed"] = tuple(one for one in decision.removed if one.case.get("id") not in ids)
        yield decision.model_copy(update=update)


def holds_text(case: Case) -> bool:
    """Whether it has words that `store_text: false` would have kept out, if it is real."""
    if case.input is not None or case.expected is not None or case.native is not None:
        return True
    return any(source.without_stray_text() is not source for source in case.sources)


def textless(case: Case) -> Case:
    """A case that was stored with its text, without it. Nobody vouched for its metadata, so that goes too."""
    return case.without_text().model_copy(update={"metadata": _only_stamp(case.metadata)})


def text_in(decisions: Iterable[Decision], is_private: Callable[[str], bool]) -> set[str]:
    """The real cases whose words these decisions hold."""
    records: list[tuple[str, Mapping[str, Any]]] = []
    for decision in decisions:
        if isinstance(decision, Changing):
            records += [(change.id, side) for change in decision.changes for side in (change.before, change.after)]
        if isinstance(decision, Removal):
            records += [(one.case.get("id", ""), one.case) for one in decision.removed]
    return {
        case_id
        for case_id, values in records
        if is_private(case_id) and any(hashed(field, value) != value for field, value in values.items())
    }


def hashed_in(decisions: Iterable[Decision], ids: Container[str]) -> Iterator[Decision]:
    """Each decision that holds these cases' words, with hashes in their place."""
    for decision in decisions:
        new = decision
        if isinstance(decision, Changing):
            changes = (
                one.model_copy(update={"before": _textless(one.before), "after": _textless(one.after)})
                if one.id in ids
                else one
                for one in decision.changes
            )
            new = decision.model_copy(update={"changes": tuple(changes)})
        if isinstance(decision, Removal):
            removed = (
                one.model_copy(update={"case": _textless_record(one.case)}) if one.case.get("id") in ids else one
                for one in decision.removed
            )
            new = decision.model_copy(update={"removed": tuple(removed)})
        if new is not decision and new != decision:
            yield new


def _only_stamp(metadata: Mapping[str, Any] | None) -> dict[str, Any] | None:
    return {STAMP: stamp_in(metadata)} if stamp_in(metadata) else None


def _textless(values: Mapping[str, Any]) -> dict[str, Any]:
    return {field: _only_stamp(one) if field == "metadata" else hashed(field, one) for field, one in values.items()}


def _textless_record(record: Mapping[str, Any]) -> dict[str, Any]:
    values = {field: value for field, value in _textless(record).items() if value is not None}
    hashes = {field: values.pop(field).removeprefix("hash:") for field in TEXT_FIELDS if field in values}
    return values | {"hashes": values.get("hashes", {}) | hashes} if hashes else values
