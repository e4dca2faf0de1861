"""What a merge stores: the cases, the record of who said what, and their comments."""

from functools import partial

from evalsuite.catalog.changes import Changes
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.curation.label.merge import Merge
from evalsuite.curation.label.results import Merged
from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard
from evalsuite.lifecycle.cases.revisions import replacements
from evalsuite.model.case import Case, digest
from evalsuite.model.decisions import Labelling
from evalsuite.model.record import Signature
from evalsuite.model.wording import counted
from evalsuite.text.stand_ins import masked


def labellings(
    merge: Merge, result: Merged, guard: PersonalDataGuard, signature: Signature, corpus: Corpus | None
) -> Changes:
    """One decision for each draw that this merge settles any row of."""
    changes, catalog = Changes(), merge.catalog
    sourced = _with_sources(merge, corpus) if corpus else {}
    for draw in merge.draws.values():
        if not (draw.cases or draw.skipped):
            continue
        new = [
            guard.new_case(catalog.storable(sourced.get(case.id, case)), partial(draw.places.__getitem__, case.id))
            for case in draw.new
        ]
        pairs = guard.revised([(old, sourced.get(old.id, case)) for old, case in draw.pairs], draw.places)
        # The record names the rows that were skipped too.
        ids = {one: guard.new_id(one, draw.places[one]) for one in (*draw.cases, *draw.skipped, *draw.left_out)}
        replaced, recorded, notes = replacements(catalog, pairs)
        result.notes += notes
        changes.replaced += replaced
        changes.batches |= {f"labelled-{draw.id}": new} if new else {}
        if draw.comments:
            comments = [row | {"id": ids[row["id"]]} for row in draw.comments]
            if guard.choice == "mask":
                comments = [row | {"comment": masked(row["comment"])} for row in comments]
            changes.private[f"comments/{draw.id}-{digest(sorted(ids.values()))[:8]}.jsonl"] = comments
        changes.decisions.append(
            Labelling(
                **signature.on("label"),
                draw=draw.id,
                drawn=draw.size,
                waiting=draw.waiting,
                cases=tuple(ids[one] for one in draw.cases),
                changes=tuple(recorded),
                skipped=tuple(ids[one] for one in draw.skipped),
                left_out=tuple(ids[one] for one in draw.left_out),
                labels=tuple(label.model_copy(update={"id": ids[label.id]}) for label in draw.labels),
            )
        )
    if unlinked := sum(case.unlinked for case in sourced.values()):
        result.notes.append(f"No passage of the docs supports the answer of {counted(unlinked, 'case')}.")
    return changes


def _with_sources(merge: Merge, corpus: Corpus) -> dict[str, Case]:
    from evalsuite.curation.label.sources import with_sources

    cases = [case for draw in merge.draws.values() for case in (*draw.new, *(new for _, new in draw.pairs))]
    cases = [case for case in cases if case.id in merge.adjudicated]
    found = with_sources(merge.catalog, corpus, cases, merge.with_chosen_sources, merge.with_only_the_bots_sources)
    return {case.id: case for case in found}
