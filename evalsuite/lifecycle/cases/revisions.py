"""How a case differs from its earlier self, and the record of that."""

from collections.abc import Iterable, Sequence
from typing import Any

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.recorded import values_of
from evalsuite.lifecycle.cases.inheritance import with_variants
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.model.case import FIELDS, TEXT_FIELDS, Case
from evalsuite.model.decisions import CaseChange, Revision
from evalsuite.model.record import Signature

_PLAIN_FIELDS = [
    (field, "class_" if field == "class" else field)
    for field in FIELDS
    if field not in (*TEXT_FIELDS, "hashes", "unlinked")
]


def differing_fields(old: Case, new: Case) -> list[str]:
    """The fields in which two versions of a case differ."""
    respaced = None not in (old.input, new.input) and old.input != new.input  # which its hash does not show
    return [f for f in TEXT_FIELDS if old.hash_of(f) != new.hash_of(f) or (f == "input" and respaced)] + [
        field for field, attribute in _PLAIN_FIELDS if getattr(old, attribute) != getattr(new, attribute)
    ]


def recorded_values(case: Case, fields: Iterable[str]) -> dict[str, Any]:
    """These fields of a case, as a decision records them."""
    record = values_of(case)
    return {field: record.get(field) for field in fields}


def change_between(old: Case, new: Case, old_as_stored: Case | None = None) -> CaseChange:
    """The record of the fields that differ."""
    fields = differing_fields(old, new)
    return CaseChange(
        id=old.id,
        fingerprint_before=old.fingerprint if old.fingerprint != new.fingerprint else None,
        before=recorded_values(old_as_stored or old, fields),
        after=recorded_values(new, fields),
    )


def revise(
    catalog: Catalog, pairs: Sequence[tuple[Case, Case]], action: str, signature: Signature
) -> tuple[Revised, Changes]:
    """Replace each old case by the new one, on record."""
    replaced, recorded, notes = replacements(catalog, pairs)
    changes, ids = Changes(replaced=replaced), dict.fromkeys(change.id for change in recorded)
    if recorded:
        changes.decisions.append(Revision(**signature.on(action), cases=tuple(ids), changes=tuple(recorded)))
    asked = {old.id for old, _ in pairs}
    return Revised(
        action=action,
        changes=[change for change in recorded if change.id in asked],
        unchanged=[old.id for old, _ in pairs if old.id not in ids],
        real=[old.id for old, new in pairs if catalog.is_private(old) or catalog.is_private(new)],
        notes=notes,
    ), changes


def replacements(
    catalog: Catalog, pairs: Sequence[tuple[Case, Case]]
) -> tuple[list[Case], list[CaseChange], list[str]]:
    """The cases to write, variants included; the record of each; and notes."""
    replaced, recorded, inheritance = [], [], with_variants(catalog, pairs)
    for old, new in inheritance.pairs:
        lost_its_text = old.parent and new.hashes and not old.hashes
        new = catalog.storable(new)
        if differing_fields(old, new):
            replaced.append(new)
            recorded.append(change_between(old, new, old.without_text() if new.hashes else catalog.storable(old)))
        elif lost_its_text:
            replaced.append(new)
    return replaced, recorded, inheritance.notes
