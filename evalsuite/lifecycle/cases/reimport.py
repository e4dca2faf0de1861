"""What a row means for a case that the suite already has."""

from collections.abc import Callable
from typing import Any, NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.formats.adapters import is_own_export
from evalsuite.lifecycle.cases.anchoring import at_own_commit
from evalsuite.lifecycle.cases.personal_data import same_but_for_masking
from evalsuite.lifecycle.cases.revisions import differing_fields, recorded_values
from evalsuite.model.case import Case
from evalsuite.text.stand_ins import masked

_ANCHOR = ("sources", "corpus_commit")
_ADJUDICATION = ("class", "expected", "expected_from", "adjudicated", "targeted")


class Reimport(NamedTuple):
    case: Case  # as --update leaves it
    taken: list[str]  # the fields that --update changes
    kept: list[str]  # the fields where a repair stands against the row
    conflicts: list[str]  # the fields that refuse the row without --update


def reimport(
    catalog: Catalog, old: Case, fields: dict[str, Any], corpus: Callable[[], Corpus | None], unmask: bool
) -> Reimport:
    """A row that differs only by stand-ins is the same row, unless `unmask` lets the originals back in."""
    if is_own_export(old, fields.get("native")):
        fields = {field: value for field, value in fields.items() if field != "native"}
    is_inferred = bool(old.sources) and all(source.inferred for source in old.sources)
    if is_inferred and not fields.get("sources"):  # the row never had them
        fields = {field: value for field, value in fields.items() if field != "sources"}
    stated = old.with_fields(fields)
    if stated == old:
        return Reimport(old, [], [], [])
    if not unmask:
        stated = old.with_fields(_beyond_masking(old, fields))
    repairs = catalog.history.repairs(old.id)
    # What a field held before a repair is just what last month's sheet is expected to say.
    former = [(field, value) for repair in repairs for field, value in repair.before.items()]
    if stated.sources != old.sources:
        known = [_sources(old), *(value for field, value in former if field == "sources")]
        if not any(_same_sources(sources, _sources(stated)) for sources in known) and (docs := corpus()):
            stated, _ = at_own_commit(stated, docs)
        if _same_sources(_sources(old), _sources(stated)):
            stated = stated.model_copy(update={"sources": old.sources})
    stated = catalog.storable(stated)
    differing = [field for field in differing_fields(old, stated) if field != "masked_from"]
    repaired = {field for field, _ in former}
    repaired.update(_ANCHOR if repaired.intersection(_ANCHOR) else ())  # sources and commit belong together
    values = recorded_values(stated, differing)
    outdated = {field for field, value in former if field in values and _is_same(field, value, values[field])}
    if old.id in catalog.history.labelled:  # whatever a traffic export says, people have settled these
        repaired.update(_ADJUDICATION)
        outdated.update(_ADJUDICATION)
    taken = [field for field in differing if field not in repaired]
    record = stated.record()
    hashes = {field: hashed for field, hashed in (stated.hashes or {}).items() if field in taken}
    carried = [*taken, "masked_from"] if "input" in taken else taken
    case = old.with_fields({field: record.get(field) for field in carried} | {"hashes": hashes})
    if is_inferred and "expected" in taken and "sources" not in {*taken, *repaired}:  # they were the old answer's
        case = case.with_fields({"sources": None})
    return Reimport(
        case=case,
        taken=taken,
        kept=[field for field in differing if field in repaired],
        conflicts=[field for field in differing if field not in outdated],
    )


def _beyond_masking(old: Case, fields: dict[str, Any]) -> dict[str, Any]:
    """The fields that differ from the stored ones by more than stand-ins."""
    stored = old.record()
    same = {field for field, value in fields.items() if same_but_for_masking(field, stored.get(field), value)}
    # Where the text was masked and then given up, only the hash of the masked text is left.
    for field in old.hashes or ():
        if (text := masked(fields.get(field))) != fields.get(field):
            same |= {field} if old.with_fields({field: text}).hash_of(field) == old.hash_of(field) else set()
    if "input" in same:
        same.add("masked_from")
    return {field: value for field, value in fields.items() if field not in same}


def _is_same(field: str, stored: Any, stated: Any) -> bool:
    return _same_sources(stored, stated) if field == "sources" else same_but_for_masking(field, stored, stated)


def _sources(case: Case) -> Any:
    return case.record().get("sources")


def _same_sources(stored: Any, stated: Any) -> bool:
    """Sources that lack only what an import looks up are the same sources."""

    def matches(one: dict[str, Any], other: dict[str, Any]) -> bool:
        same_quote = same_but_for_masking("input", one.get("quote"), other.get("quote"))
        return same_quote and other.get("path") in (None, one.get("path"))

    stored, stated = stored or [], stated or []
    covered = all(any(matches(one, other) for other in stated) for one in stored)
    return covered and all(any(matches(one, other) for one in stored) for other in stated)
