"""Edit cases."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.findings import StaleAmong
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.formats.cases.case_rows import PARSERS
from evalsuite.formats.tables.table import is_blank
from evalsuite.lifecycle.cases.anchoring import anchor, at_own_commit, full_commit, to_today
from evalsuite.lifecycle.cases.personal_data import Pair, PersonalDataGuard
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.model.case import FIELDS, Case, Entry
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid, suggestion
from evalsuite.model.record import Signature
from evalsuite.model.wording import listed

EDITABLE = [field for field in FIELDS if field not in ("id", "hashes", "masked_from", "unlinked")]
_UNCHANGED = "Nothing was changed."


@dataclass(frozen=True)
class Edit:
    values: Mapping[str, Any]  # read as an import reads cells; None empties a field
    replace: tuple[str, str] | None = None  # words in the expected answer, and what takes their place
    append: str | None = None
    personal_data: str | None = None  # the choice to save


def edit_cases(
    catalog: Catalog,
    entries: Sequence[Entry],
    edit: Edit,
    corpus: Callable[[], Corpus | None],
    confirming: Callable[[list[Pair]], tuple[list[Pair], list[str]]] | None,
    stale_among: StaleAmong,
    signature: Signature,
) -> tuple[Revised, Changes]:
    """Apply one edit to each case. `confirming` then ties them to today's docs, and gives notes."""
    if not (edit.values or edit.replace or edit.append):
        raise EvalsuiteError("Say what to change, as in --expected TEXT or --set FIELD=VALUE.")
    fields = _parsed(edit.values)
    if fields.get("class"):
        fields["class"] = catalog.classes.name(fields["class"])
    if fields.get("corpus_commit"):
        fields["corpus_commit"] = full_commit(fields["corpus_commit"], corpus)
    pairs, problems = [], []
    for old in catalog.read(entries):
        try:
            new = old.with_fields(fields)
            new = _reworded(new, edit) if edit.replace or edit.append else new
        except ValidationError as error:
            problems += invalid(f'Case "{old.id}"', error)
            continue
        except ValueError as error:
            problems.append(f'The expected answer of "{old.id}" {error}.')
            continue
        if new.sources and {"sources", "corpus_commit"} & fields.keys() and (docs := corpus()):
            new, causes = _anchored(new, docs, commit_is_given="corpus_commit" in fields)
            problems += [f'A source of "{old.id}" was not found: {cause}.' for cause in causes]
        pairs.append((old, new))
    if problems:
        raise BadInput(problems, _UNCHANGED)
    guard = PersonalDataGuard(catalog, corpus, edit.personal_data)
    pairs, notes = confirming(pairs) if confirming else (pairs, [])
    stale: Collection[str] = ()
    if not (confirming or {"sources", "corpus_commit"} & fields.keys()):
        # A new answer does not by itself say that it was written against today's docs.
        answered = (old.id for old, new in pairs if old.hash_of("expected") != new.hash_of("expected"))
        if stale := sorted(stale_among(catalog.require(answered)).ids):
            notes.append(f"Still stale until `evalsuite confirm` ties it to today's docs: {listed(stale)}.")
    if "sources" not in fields:
        pairs, link_notes = with_new_answers_linked(catalog, pairs, corpus, set(stale))
        notes += link_notes
    result, changes = revise(catalog, guard.revised(pairs), "edit", signature)
    result.notes += notes + guard.finish(changes, _UNCHANGED)
    return result, changes


def with_new_answers_linked(
    catalog: Catalog, pairs: list[Pair], corpus: Callable[[], Corpus | None], stale: Collection[str]
) -> tuple[list[Pair], list[str]]:
    """What was inferred from the old answer goes, unless the case is stale: only a confirmation may settle that."""
    cases = [
        new
        for old, new in pairs
        if old.hash_of("expected") != new.hash_of("expected")
        and not (new.parent or new.expected is None)
        and (old.unlinked or any(source.inferred for source in new.sources))
    ]
    try:
        docs = corpus() if cases else None
    except EvalsuiteError as error:
        return pairs, [f"The new answers were not linked to the docs. {error}"]
    if docs is None or not docs.working_tree.pages:
        return pairs, []
    from evalsuite.corpus.linking import linked_anew

    linked = {}
    for case, found in zip(cases, linked_anew(cases, docs, catalog.settings.stale), strict=True):
        kept = [source for source in case.sources if case.id in stale or not source.inferred]
        known = {source.identity for source in kept}
        sources = (*kept, *(source for source in found if source.identity not in known))
        linked[case.id] = case.model_copy(update={"sources": sources, "unlinked": not sources})
    lost = [old.id for old, _ in pairs if old.sources and old.id in linked and linked[old.id].unlinked]
    notes = [f"No passage supports the new answer, so `stale` no longer watches {listed(lost)}."] if lost else []
    return [(old, linked.get(old.id, new)) for old, new in pairs], notes


def new_answer(case: Case, edit: Edit) -> Any:
    """The expected answer that an edit would give a case."""
    try:
        return _reworded(case, edit).expected if edit.replace or edit.append else _parsed(edit.values)["expected"]
    except ValueError as error:
        raise EvalsuiteError(f'The expected answer of "{case.id}" {error}.') from None


def _reworded(case: Case, edit: Edit) -> Case:
    answer = case.expected
    if not isinstance(answer, str):
        raise ValueError("is not stored as text")
    if edit.replace:
        old, new = edit.replace
        # Whole words, so that replacing 30 leaves 300 and 1.30 alone.
        answer, count = re.subn(rf"(?<!\w)(?<!\d[.,]){re.escape(old)}(?!\w|[.,]\d)", lambda _: new, answer)
        if not (old and count):
            raise ValueError(f'does not say "{old}"')
    return case.with_fields({"expected": f"{answer} {edit.append}" if edit.append else answer})


def _parsed(values: Mapping[str, Any]) -> dict[str, Any]:
    fields = {}
    for field, value in values.items():
        if field == "id":
            raise EvalsuiteError("An id cannot change, since runs and decisions refer to it.")
        if field not in EDITABLE:
            advice = suggestion(field, EDITABLE) or f" The fields are {', '.join(EDITABLE)}."
            raise EvalsuiteError(f'There is no field "{field}".{advice}')
        try:
            fields[field] = None if is_blank(value) else PARSERS[field](value)
        except ValueError as error:
            raise EvalsuiteError(f"The new {field} cannot be used: {error}.") from None
    return fields


def _anchored(case: Case, corpus: Corpus, commit_is_given: bool) -> tuple[Case, list[str]]:
    """New sources are looked for in today's docs first, since that is where a person reads them."""
    if not commit_is_given:
        sources, causes = anchor(case.sources, corpus.working_tree)
        if not causes:
            return to_today(case, sources, corpus), []
    return at_own_commit(case, corpus)
