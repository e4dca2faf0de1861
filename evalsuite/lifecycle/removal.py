"""Remove cases on record, erase their text, or bring them back."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from pydantic import ValidationError

from evalsuite.model.case import Case
from evalsuite.model.catalog import Catalog
from evalsuite.model.changes import Changes
from evalsuite.model.decisions import CaseChange, Decision, Dismissal, Removal, RemovedCase, Restoration, Revision
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid
from evalsuite.model.history import History
from evalsuite.model.record import Signature
from evalsuite.model.results.store import Removed, Restored


def _distinct(ids: Sequence[str]) -> list[str]:
    if not ids:
        raise EvalsuiteError("Say which cases, by id.")
    return list(dict.fromkeys(ids))


def remove_cases(catalog: Catalog, ids: Sequence[str], erase: bool, signature: Signature) -> tuple[Removed, Changes]:
    ids = _distinct(ids)
    # A case that was removed earlier is still in its record, and can be erased from there.
    entries = catalog.require(case_id for case_id in ids if not (erase and case_id in catalog.history.removed))
    kept = [
        RemovedCase(file=entry.file, case=catalog.storable(case).record())
        for entry, case in zip(entries, catalog.read(entries), strict=True)
        if not erase
    ]
    removal = Removal(**signature.on("remove"), erased=erase, cases=tuple(ids), removed=tuple(kept))
    result, changes = Removed(cases=ids, erased=erase), Changes(removed=ids, decisions=[removal])
    if erase:
        changes.decisions += _scrubbed(catalog.history, set(ids))
        result.notes.append("Commits that held this text still hold it. Only rewriting git's history removes it there.")
    return result, changes


def _scrubbed(history: History, ids: set[str]) -> Iterator[Decision]:
    for revision in history.of(Revision):
        if ids.intersection(revision.cases):
            changes = (CaseChange(id=change.id) if change.id in ids else change for change in revision.changes)
            yield revision.model_copy(update={"changes": tuple(changes)})
    for dismissal in history.of(Dismissal):
        if ids.intersection(dismissal.cases):
            yield dismissal.model_copy(update={"findings": tuple(f for f in dismissal.findings if f.id not in ids)})
    for removal in history.of(Removal):
        rest = tuple(removed for removed in removal.removed if removed.case.get("id") not in ids)
        if len(rest) < len(removal.removed):
            yield removal.model_copy(update={"removed": rest})


def restore_cases(catalog: Catalog, ids: Sequence[str], signature: Signature) -> tuple[Restored, Changes]:
    ids = _distinct(ids)
    restored, undone = defaultdict(list), set[str]()
    for case_id in ids:
        if not (removals := catalog.history.removed.get(case_id)):
            raise EvalsuiteError(f'"{case_id}" is not a removed case. `evalsuite log --action remove` lists those.')
        record = next((removed for removed in removals[-1].removed if removed.case.get("id") == case_id), None)
        if record is None:
            raise EvalsuiteError(f'"{case_id}" was erased, so there is nothing to restore.')
        try:
            restored[record.file].append(Case.model_validate(record.case))
        except ValidationError as error:
            raise BadInput(invalid(f"Decision {removals[-1].id}", error)) from None
        undone.update(removal.id for removal in removals)
    decision = Restoration(**signature.on("restore"), removals=tuple(sorted(undone)), cases=tuple(ids))
    return Restored(cases=ids), Changes(restored=restored, decisions=[decision])
