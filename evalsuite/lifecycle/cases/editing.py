"""Edit cases, and confirm those that were reviewed against today's docs."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.findings import StaleAmong
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.formats.cases.case_rows import PARSERS
from evalsuite.formats.tables.table import is_blank
from evalsuite.lifecycle.cases.anchoring import anchor, at_own_commit, full_commit, successors, to_today
from evalsuite.lifecycle.cases.personal_data import Pair, PersonalDataGuard
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.model.case import FIELDS, Case, Entry
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid, suggestion
from evalsuite.model.record import Signature
from evalsuite.model.wording import counted, listed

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
    confirming: SourceTracker | None,
    signature: Signature,
) -> tuple[Revised, Changes]:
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
    if confirming:
        pairs, notes = _confirmed(pairs, confirming, drop_gone=False)
    else:
        notes = []
    result, changes = revise(catalog, guard.revised(pairs), "edit", signature)
    result.notes += notes + guard.finish(changes, _UNCHANGED)
    return result, changes


def still_stale(catalog: Catalog, result: Revised, stale_among: StaleAmong) -> list[str]:
    """A new answer does not by itself say that it was written against today's docs."""
    answered = (
        c.id for c in result.changes if "expected" in c.after and not {"sources", "corpus_commit"} & c.after.keys()
    )
    stale = sorted(stale_among(catalog.require(answered)).ids)
    return [f"Still stale until `evalsuite confirm` ties it to today's docs: {listed(stale)}."] if stale else []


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


def confirm_cases(
    catalog: Catalog, entries: Sequence[Entry], tracker: SourceTracker, drop_gone: bool, signature: Signature
) -> tuple[Revised, Changes]:
    pairs, notes = _confirmed([(case, case) for case in catalog.read(entries)], tracker, drop_gone)
    result, changes = revise(catalog, pairs, "confirm", signature)
    result.notes += notes
    return result, changes


def _confirmed(edits: list[Pair], tracker: SourceTracker, drop_gone: bool) -> tuple[list[Pair], list[str]]:
    """The edits with their sources tied to today's docs, and notes."""
    pairs, problems = [], []
    for old, edited in edits:
        renewed = [successors(source, edited.corpus_commit, tracker) for source in edited.sources]
        if not edited.sources:
            problems.append(f'"{old.id}" has no sources to confirm.')
        elif not all(renewed) and not drop_gone:
            problems.append(f'A source of "{old.id}" is nowhere in the docs.')
        else:
            sources = {source.model_dump_json(): source for group in renewed for source in group}
            pairs.append((old, to_today(edited, list(sources.values()), tracker.today.corpus)))
    if problems:
        raise BadInput(
            problems, f"Use `edit --source`, `remove`, or `confirm --drop-gone`, or leave these cases out. {_UNCHANGED}"
        )
    notes = []
    if tracker.today.corpus.repository and (uncommitted := sum(not new.corpus_commit for _, new in pairs)):
        notes.append(
            f"The pages of {counted(uncommitted, 'case')} have uncommitted edits, so only the quotes will be checked. "
            "Commit the docs and confirm again to have the text around them checked too."
        )
    return pairs, notes
