"""Generated cases that hold a user's question, whatever has become of the real case."""

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import input_digest
from evalsuite.model.decisions import Removal


def copied_questions(catalog: Catalog) -> set[str]:
    """The ids of generated cases whose input is or was a real case's, and of their variants.

    Give it the whole catalog: a real case that --as-of hides is still a user's.
    """
    history = catalog.whole_history
    removed = [case for case in history.removed_records if case.get("origin") == "sampled"]
    real = {entry.id: (entry.input_hash, entry.masked_from) for entry in catalog.entries if entry.origin == "sampled"}
    earlier = [
        change.before for one in (*real, *(c["id"] for c in removed)) for _, change in history.changes.get(one, ())
    ]
    asked = {hashed for hashes in real.values() for hashed in hashes}
    for fields in (*removed, *earlier):
        hashes = input_digest(fields.get("input")), (fields.get("hashes") or {}).get("input"), fields.get("masked_from")
        asked.update(filter(None, hashes))
    copies = {e.id for e in catalog.entries if e.origin == "generated" and e.input_hash and e.input_hash in asked}
    copies |= {one for removal in history.of(Removal) for one in removal.copies if one not in real}
    return copies | {variant.id for variant in catalog.variants_of(copies)}
