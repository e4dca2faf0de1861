"""Remove cases on record, erase their text, or bring them back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from evalsuite.model.case import Case
from evalsuite.model.catalog import Catalog
from evalsuite.model.changes import Changes
from evalsuite.model.decisions import (
    CaseChange,
    Changing,
    Decision,
    Dismissal,
    Labelling,
    Removal,
    RemovedCase,
    Restoration,
)
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid
from evalsuite.model.history import History
from evalsuite.model.record import Signature
from evalsuite.model.results.store import Removed, Restored
from evalsuite.model.wording import counted, listed


def _distinct(ids: Sequence[str]) -> list[str]:
    if not ids:
        raise EvalsuiteError("Say which cases, by id.")
    return list(dict.fromkeys(ids))


def remove_cases(catalog: Catalog, ids: Sequence[str], erase: bool, signature: Signature) -> tuple[Removed, Changes]:
    named = _distinct(ids)
    ids = _with_variants(named, [(e.id, e.parent) for e in catalog.variants] + _removed_variants(catalog) * erase)
    # A case that was removed earlier is still in its record, and can be erased from there.
    entries = catalog.require(case_id for case_id in ids if not (erase and case_id in catalog.history.removed))
    kept = [
        RemovedCase(file=entry.file, case=catalog.storable(case).record())
        for entry, case in zip(entries, catalog.read(entries), strict=True)
        if not erase
    ]
    asked, going = {e.input_hash for e in entries if e.origin == "sampled"} - {""}, set(ids)
    copies = tuple(e.id for e in catalog.entries if e.input_hash in asked and e.id not in going) if asked else ()
    removal = Removal(**signature.on("remove"), erased=erase, cases=tuple(ids), removed=tuple(kept), copies=copies)
    result, changes = Removed(cases=ids, erased=erase), Changes(removed=ids, decisions=[removal])
    if variants := len(ids) - len(named):
        result.notes.append(f"That includes {counted(variants, 'variant')}: they go where their parents go.")
    if erase and copies:
        result.notes.append(f"These cases have the same input, and were not erased: {listed(copies, 20)}.")
    if erase:
        changes.decisions += _scrubbed(catalog.history, set(ids))
        result.notes.append("Commits that held this text still hold it. Only rewriting git's history removes it there.")
    return result, changes


def _removed_variants(catalog: Catalog) -> list[tuple[str, str | None]]:
    records = catalog.history.removed_records
    return [(case["id"], case.get("parent")) for case in records if case.get("origin") == "generated"]


def _with_variants(ids: list[str], links: Sequence[tuple[str, str | None]]) -> list[str]:
    """Each link is a variant and its parent."""
    found = dict.fromkeys(ids)
    while more := [variant for variant, parent in links if parent in found and variant not in found]:
        found |= dict.fromkeys(more)
    return list(found)


def _scrubbed(history: History, ids: set[str]) -> Iterator[Decision]:
    for decision in history.decisions:
        if isinstance(decision, Changing) and ids.intersection([*decision.cases, *(c.id for c in decision.changes)]):
            changes = (CaseChange(id=change.id) if change.id in ids else change for change in decision.changes)
            update: dict[str, object] = {"changes": tuple(changes)}
        else:
            update = {}
        if isinstance(decision, Labelling) and any(label.id in ids for label in decision.labels):
            update["labels"] = tuple(label for label in decision.labels if label.id not in ids)
        if update:
            yield decision.model_copy(update=update)
    for dismissal in history.of(Dismissal):
        if ids.intersection(dismissal.cases):
            yield dismissal.model_copy(update={"findings": tuple(f for f in dismissal.findings if f.id not in ids)})
    for removal in history.of(Removal):
        rest = tuple(removed for removed in removal.removed if removed.case.get("id") not in ids)
        if len(rest) < len(removal.removed):
            yield removal.model_copy(update={"removed": rest})


def restore_cases(catalog: Catalog, ids: Sequence[str], signature: Signature) -> tuple[Restored, Changes]:
    removed = catalog.history.removed
    # Variants return with their parent only if they left with it.
    together = [
        (variant, parent)
        for variant, parent in _removed_variants(catalog)
        if parent and parent in removed and removed[variant][-1].id == removed[parent][-1].id
    ]
    ids = _with_variants(_distinct(ids), together)
    returning = set(ids)
    restored, undone = defaultdict(list), set[str]()
    for case_id in ids:
        if not (removals := removed.get(case_id)):
            raise EvalsuiteError(f'"{case_id}" is not a removed case. `evalsuite log --action remove` lists those.')
        record = next((one for one in removals[-1].removed if one.case.get("id") == case_id), None)
        if record is None:
            raise EvalsuiteError(f'"{case_id}" was erased, so there is nothing to restore.')
        parent = record.case.get("parent")
        if record.case.get("origin") == "generated" and parent in removed and parent not in returning:
            raise EvalsuiteError(f'"{case_id}" is a variant of "{parent}", which is removed. Restore that first.')
        try:
            restored[record.file].append(Case.model_validate(record.case))
        except ValidationError as error:
            raise BadInput(invalid(f"Decision {removals[-1].id}", error)) from None
        undone.update(removal.id for removal in removals)
    decision = Restoration(**signature.on("restore"), removals=tuple(sorted(undone)), cases=tuple(ids))
    return Restored(cases=ids), Changes(restored=restored, decisions=[decision])
