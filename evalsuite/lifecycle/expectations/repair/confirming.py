"""Tying reviewed cases to today's docs."""

from collections.abc import Sequence

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.lifecycle.cases.anchoring import successors, to_today
from evalsuite.lifecycle.cases.personal_data import Pair
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.cases.revisions import revise
from evalsuite.lifecycle.expectations.stale.stale import find_stale
from evalsuite.model.case import Entry
from evalsuite.model.errors import BadInput
from evalsuite.model.record import Signature
from evalsuite.model.wording import counted

_UNCHANGED = "Nothing was changed."


def to_confirm(
    catalog: Catalog, ids: Sequence[str], moved: bool, in_doubt: bool, tracker: SourceTracker
) -> list[Entry]:
    """The named cases and, if asked for, those that only moved and those in doubt."""
    chosen = list(ids)
    if moved or in_doubt:
        found = find_stale(catalog, catalog.visible().entries, tracker)
        doubted = set(found.in_doubt)
        # Confirming a move must not settle a doubt that nobody looked at.
        chosen += [c.id for c in found.cases if moved and c.status == "moved" and c.id not in doubted]
        chosen += found.in_doubt if in_doubt else []
    return catalog.require(chosen)


def confirm_cases(
    catalog: Catalog, entries: Sequence[Entry], tracker: SourceTracker, drop_gone: bool, signature: Signature
) -> tuple[Revised, Changes]:
    pairs, notes = tied_to_today([(case, case) for case in catalog.read(entries)], tracker, drop_gone)
    result, changes = revise(catalog, pairs, "confirm", signature)
    result.notes += notes
    return result, changes


def tied_to_today(edits: list[Pair], tracker: SourceTracker, drop_gone: bool) -> tuple[list[Pair], list[str]]:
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
