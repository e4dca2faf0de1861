"""What a change to a case means for its variants."""

from collections.abc import Sequence
from typing import NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import Case
from evalsuite.model.variants import INHERITED, stamp_in, stamped
from evalsuite.model.wording import counted, listed


class Inheritance(NamedTuple):
    pairs: list[tuple[Case, Case]]  # those given, then the variants that follow them
    notes: list[str]


def with_variants(catalog: Catalog, pairs: Sequence[tuple[Case, Case]]) -> Inheritance:
    """A variant follows its parent in each field that they had in common."""
    revised = {old.id: (old, _reviewed(catalog, old, new)) for old, new in pairs}
    given, outdated, doubtful = len(revised), [], []
    for variant in catalog.read(catalog.variants_of(revised)):
        if variant.parent not in revised:
            continue
        was, now = revised[variant.parent]
        _, own = revised.get(variant.id, (variant, variant))
        new, stamp = _following(own, was, now), stamp_in(variant.metadata)
        if was.fingerprint != now.fingerprint:
            same_question = all(was.hash_of(field) == now.hash_of(field) for field in ("input", "native"))
            answered = new.hash_of("expected") == now.hash_of("expected") or own.expected != variant.expected
            if stamp in (was.fingerprint, now.fingerprint) and same_question and answered:
                new = stamped(new, now.fingerprint)
            elif stamp and stamp_in(new.metadata) != now.fingerprint:
                outdated.append(variant.id)
            elif not stamp and not (same_question and answered):
                doubtful.append(variant.id)
        if not catalog.settings.store_text and (now.origin == "sampled" or now.hashes):
            new = new.without_text()  # its parent may only now have turned out to be real
        if new != variant:
            revised[variant.id] = variant, new
    notes = [
        (len(revised) - given, "The change also reaches {}."),
        (len(outdated), "It leaves {} behind, and out of use until `evalsuite perturb` or an edit renews them."),
        (len(doubtful), "It could not be carried over to {}, so check them: "),
    ]
    said = [sentence.format(counted(number, "variant")) for number, sentence in notes if number]
    if doubtful:
        said[-1] += f"{listed(doubtful)}."
    return Inheritance(list(revised.values()), said)


def _reviewed(catalog: Catalog, old: Case, new: Case) -> Case:
    """Whoever rewrites a variant does so for its parent as it is today."""
    parent = catalog.by_id.get(new.parent or "")
    rewritten = old.fingerprint != new.fingerprint and stamp_in(new.metadata) == stamp_in(old.metadata)
    return stamped(new, parent.fingerprint) if parent and rewritten and stamp_in(old.metadata) else new


def _following(variant: Case, was: Case, now: Case) -> Case:
    shared = {field: getattr(now, field) for field in INHERITED if getattr(variant, field) == getattr(was, field)}
    variant = variant.model_copy(update=shared)
    if variant.hash_of("expected") == was.hash_of("expected") != now.hash_of("expected"):
        hashes = {field: hashed for field, hashed in (now.hashes or {}).items() if field == "expected"}
        return variant.with_fields({"expected": now.expected, "hashes": hashes})
    return variant
