"""Cases that differ from what their latest decisions set, as after a merge conflict that kept one side."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.recorded import comparable, values_of, with_values
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.model.case import Case, Entry, digest
from evalsuite.model.decisions import Renaming
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid
from evalsuite.model.record import Record, Signature
from evalsuite.model.wording import listed
from evalsuite.text.terms import flattened


class Decided(NamedTuple):
    value: Any
    decision: Record


class Contradiction(NamedTuple):
    case: Case
    fields: dict[str, Decided]


def contradictions(catalog: Catalog, entries: Iterable[Entry]) -> Iterator[Contradiction]:
    """Each field is set against the last decision that changed it, so a field that none changed may hold anything."""
    changes, ever = catalog.history.changes, catalog.whole_history.changes
    renamings = [(renaming, set(renaming.cases)) for renaming in catalog.history.of(Renaming)]
    # A decision that --as-of hides may be what the case follows.
    for case in catalog.read(e for e in entries if e.id in changes and len(changes[e.id]) == len(ever[e.id])):
        steps: list[tuple[Record, dict[str, Any]]] = [(decision, change.after) for decision, change in changes[case.id]]
        if any("class" in after for _, after in steps):
            steps += [(renaming, {"class": renaming.class_}) for renaming, ids in renamings if case.id in ids]
        # A backdated decision changed the file when it was written.
        steps.sort(key=lambda step: step[0].written)
        latest = {field: Decided(value, decision) for decision, after in steps for field, value in after.items()}
        values, classes = values_of(case), catalog.classes
        if fields := {
            field: decided
            for field, decided in latest.items()
            if comparable(field, values.get(field), classes) != comparable(field, decided.value, classes)
        }:
            yield Contradiction(case, fields)


def as_flaw(catalog: Catalog, contradiction: Contradiction) -> Flaw:
    """The finding that `check` reports."""
    case, fields = contradiction
    last = max((decided.decision for decided in fields.values()), key=lambda decision: decision.written)
    values, held = {field: decided.value for field, decided in fields.items()}, values_of(case)
    return Flaw(
        id=case.id,
        kind="contradicts_decision",
        class_=case.class_,
        origin=case.origin,
        input=case.input,
        expected=case.expected,
        evidence=f"It differs from the {last.action} decision of {last.at.date()} in: {listed(fields)}.",
        against="\n".join(f"{field}: {flattened(value) or '(empty)'}" for field, value in values.items()),
        place=last.id,
        private=catalog.is_private(case) or values.get("origin") == "sampled",
        state=digest([last.id, [comparable(field, held.get(field), catalog.classes) for field in sorted(fields)]]),
    )


def reapply(catalog: Catalog, entries: Sequence[Entry], signature: Signature) -> tuple[Revised, Changes]:
    """Give the cases the values that their latest decisions set."""
    found = list(contradictions(catalog, entries))
    if agreeing := {entry.id for entry in entries} - {one.case.id for one in found}:
        raise EvalsuiteError(f"There is nothing to reapply to {listed(sorted(agreeing))}: no decision says otherwise.")
    pairs = []
    for case, fields in found:
        values = {field: decided.value for field, decided in fields.items()}
        if "class" in values:
            values["class"] = catalog.classes.name(values["class"])
        try:
            pairs.append((case, with_values(case, values)))
        except ValidationError as error:
            raise BadInput(invalid(f'Case "{case.id}"', error), "Use `evalsuite edit`. Nothing was changed.") from None
    # What an import set must not become a repair, which later imports leave alone.
    imported = all(decided.decision.action == "update" for one in found for decided in one.fields.values())
    return revise(catalog, pairs, "update" if imported else "edit", signature)
