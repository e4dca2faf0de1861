"""Remove cases on record, erase their text, or bring them back."""

from collections import defaultdict
from collections.abc import Sequence

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.copies import Copies
from evalsuite.catalog.withheld import erased_from, with_descendants
from evalsuite.lifecycle.cases.results import Removed, Restored
from evalsuite.model.case import Case
from evalsuite.model.decisions import Removal, RemovedCase, Restoration
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid
from evalsuite.model.record import Signature
from evalsuite.model.wording import counted, listed

STILL_IN_GIT = "Commits that held this text still hold it. Only rewriting git's history removes it there."


def _distinct(ids: Sequence[str]) -> list[str]:
    if not ids:
        raise EvalsuiteError("Say which cases, by id.")
    return list(dict.fromkeys(ids))


def remove_cases(catalog: Catalog, ids: Sequence[str], erase: bool, signature: Signature) -> tuple[Removed, Changes]:
    """Remove these cases and their variants. With `erase`, their text is deleted too."""
    named = _distinct(catalog.own_ids(ids))
    history, loose = catalog.history, catalog.loose_ends
    links = [(entry.id, entry.parent) for entry in catalog.variants]
    ids = with_descendants(named, [*links, *_removed_variants(catalog)] if erase else links)
    variants = len(ids) - len(named)
    if erase:  # and whatever a merge brought back of earlier erasures
        ids += sorted(loose.erased.difference(ids))
    # A case that was removed earlier is still in its record, and can be erased from there.
    entries = catalog.require(one for one in ids if not (erase and (one in history.removed or one in loose.erased)))
    kept = [
        RemovedCase(file=entry.file, case=catalog.storable(case).record())
        for entry, case in zip(entries, catalog.read(entries), strict=True)
        if not erase
    ]
    asked, going = {e.input_hash for e in entries if e.origin == "sampled"} - {""}, set(ids)
    copies = tuple(e.id for e in catalog.entries if e.input_hash in asked and e.id not in going) if asked else ()
    removal = Removal(**signature.on("remove"), erased=erase, cases=tuple(ids), removed=tuple(kept), copies=copies)
    if erase:
        earlier = (case for case in history.removed_records if case.get("id") in going and not case.get("parent"))
        names = {entry.class_ for entry in entries if not entry.parent} | {case.get("class") for case in earlier}
        removal = removal.model_copy(update={"classes": tuple(sorted(filter(None, names)))})
    result, changes = Removed(cases=ids, erased=erase), Changes(removed=ids, decisions=[removal])
    if variants:
        result.notes.append(f"That includes {counted(variants, 'variant')}: they go where their parents go.")
    if erase and copies:
        result.notes.append(f"These cases have the same input, and were not erased: {listed(copies, 20)}.")
    if erase:
        changes.decisions += loose.decisions.values() if loose.erased else ()
        changes.decisions += erased_from(history.decisions, going)
        result.notes.append(STILL_IN_GIT)
    return result, changes


def _removed_variants(catalog: Catalog) -> list[tuple[str, str | None]]:
    records = catalog.history.removed_records
    return [(case["id"], case.get("parent")) for case in records if case.get("origin") == "generated"]


def restore_cases(catalog: Catalog, ids: Sequence[str], signature: Signature) -> tuple[Restored, Changes]:
    """Bring back removed cases, with the variants that left with them."""
    removed = catalog.history.removed
    # Variants return with their parent only if they left with it.
    together = [
        (variant, parent)
        for variant, parent in _removed_variants(catalog)
        if parent and parent in removed and removed[variant][-1].id == removed[parent][-1].id
    ]
    ids = with_descendants(_distinct(catalog.own_ids(ids)), together)
    returning = set(ids)
    restored, undone = defaultdict(list), set[str]()
    kept = {(d.id, one.case.get("id")): one for d in catalog.history.of(Removal) for one in d.removed}
    strays = defaultdict(list)
    for entry in catalog.loose_ends.strays:
        strays[entry.id].append(entry)
    for case_id in ids:
        if not (removals := removed.get(case_id)):
            raise EvalsuiteError(f'"{case_id}" is not a removed case. `evalsuite log --action remove` lists those.')
        records = [kept[removal.id, case_id] for removal in removals if (removal.id, case_id) in kept]
        if not records:
            raise EvalsuiteError(f'"{case_id}" was erased, so there is nothing to restore.')
        record = records[-1]
        parent = record.case.get("parent")
        if record.case.get("origin") == "generated" and parent in removed and parent not in returning:
            raise EvalsuiteError(f'"{case_id}" is a variant of "{parent}", which is removed. Restore that first.')
        try:
            copies = [Case.model_validate(one.case) for one in reversed(records)]
        except ValidationError as error:
            raise BadInput(invalid(f"Decision {removals[-1].id}", error)) from None
        # Another branch may have edited its own copy meanwhile. Where they really differ, the latest removal's returns.
        case = Copies([*copies, *catalog.read(strays[case_id])], catalog.history, catalog.classes).merged()
        restored[min([one.file for one in records] + [entry.file for entry in strays[case_id]])].append(case)
        undone.update(removal.id for removal in removals)
    decision = Restoration(**signature.on("restore"), removals=tuple(sorted(undone)), cases=tuple(ids))
    return Restored(cases=ids), Changes(restored=restored, decisions=[decision])
