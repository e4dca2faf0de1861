"""Bring the files in line with the decisions and settings, after a merge or a change to `store_text`."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.copies import Dispute, unsettled
from evalsuite.lifecycle.cases.removal import STILL_IN_GIT
from evalsuite.lifecycle.cases.results import Reconciled
from evalsuite.lifecycle.cases.revisions import change_between
from evalsuite.model.case import Case, Entry
from evalsuite.model.decisions import CaseChange, Reconciliation, Removal
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature
from evalsuite.model.wording import listed


def reconcile(
    catalog: Catalog, ids: Sequence[str], keep: Sequence[str], signature: Signature
) -> tuple[Reconciled, Changes]:
    """Write what the catalog already shows. Where copies differ, `keep` names the files whose copies stay."""
    loose = catalog.loose_ends
    disputes = {dispute.places[0].id: dispute for dispute in loose.disputes}
    kept = _choose(disputes, ids, keep)
    still = disputes.keys() - kept.keys()
    rewritten = (loose.exposed | set(loose.repeated)) - disputes.keys()
    result = Reconciled(
        settled=list(kept),
        unsettled=sorted(still),
        folded=len(loose.repeated) - len(disputes),
        erased=sorted(loose.erased),
        hashed=len(loose.exposed - still),
    )
    changes = Changes(
        replaced=[*kept.values(), *catalog.read(entry for entry in catalog.entries if entry.id in rewritten)],
        removed=[*result.erased, *(entry.id for entry in loose.strays if entry.id in loose.exposed)],
        decisions=list(loose.decisions.values()),
    )
    if not (changes.replaced or changes.removed or changes.decisions):
        return result, changes
    changes.decisions.append(
        Reconciliation(
            **signature.on("reconcile"),
            cases=(*kept, *result.erased),
            changes=tuple(change for case in kept.values() for change in _overruled(disputes[case.id], case)),
            folded=result.folded,
            erased=len(result.erased),
            hashed=result.hashed,
        )
    )
    # Once their lines have gone, nothing else would tie these variants to the erasure of their parents.
    if variants := sorted(loose.erased - catalog.history.erased):
        changes.decisions.append(Removal(**signature.on("remove"), erased=True, cases=tuple(variants)))
    if result.erased or result.hashed:
        result.notes.append(STILL_IN_GIT)
    return result, changes


def _choose(disputes: dict[str, Dispute], ids: Sequence[str], keep: Sequence[str]) -> dict[str, Case]:
    if agreeing := [case_id for case_id in ids if case_id not in disputes]:
        raise EvalsuiteError(f"There are no differing copies of {listed(agreeing)}. Nothing was changed.")
    asked, kept = [disputes[case_id] for case_id in ids or disputes], {}
    for name in keep:
        if not any(_is_named(place, name) for dispute in asked for place in dispute.places):
            raise EvalsuiteError(f"{name} holds none of the copies that differ. Nothing was changed.")
    for dispute in asked:
        sides = zip(dispute.places, dispute.versions, strict=True)
        named = [version for place, version in sides if any(_is_named(place, name) for name in keep)]
        if any(version != named[0] for version in named):
            raise EvalsuiteError(f"{dispute}\n--keep names more than one of them. Name one, as FILE or FILE:LINE.")
        if named:
            kept[named[0].id] = named[0]
    if (left := [dispute for dispute in asked if dispute.places[0].id not in kept]) and (ids or not kept):
        raise unsettled(left)
    return kept


def _is_named(place: Entry, name: str) -> bool:
    """By the end of its path, so that it can be named from any folder."""
    given = PurePosixPath(name.replace("\\", "/")).parts
    paths = (PurePosixPath(place.file).parts, PurePosixPath(f"{place.file}:{place.line}").parts)
    given = tuple(part for part in given if part != "..")
    return any(given and path[-len(given) :] == given[-len(path) :] for path in paths)


def _overruled(dispute: Dispute, kept: Case) -> Iterator[CaseChange]:
    return (change for version in dispute.versions if (change := change_between(version, kept)).after)
