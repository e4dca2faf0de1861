"""What a merge stores: the cases, and the record of who said what."""

from functools import partial

from evalsuite.catalog.changes import Changes
from evalsuite.curation.label.merge import Merge
from evalsuite.curation.label.results import Merged
from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard
from evalsuite.lifecycle.cases.revisions import replacements
from evalsuite.model.decisions import Labelling
from evalsuite.model.record import Signature


def labellings(merge: Merge, result: Merged, guard: PersonalDataGuard, signature: Signature) -> Changes:
    """One decision for each draw that this merge settles any row of."""
    changes = Changes()
    for draw in merge.draws.values():
        if not (draw.cases or draw.skipped):
            continue
        new = [guard.new_case(case, partial(draw.places.__getitem__, case.id)) for case in draw.new]
        pairs = guard.revised(draw.pairs, draw.places)
        # The record names the rows that were skipped too.
        ids = {one: guard.new_id(one, draw.places[one]) for one in (*draw.cases, *draw.skipped, *draw.left_out)}
        replaced, recorded, notes = replacements(merge.catalog, pairs)
        result.notes += notes
        changes.replaced += replaced
        changes.batches |= {f"labelled-{draw.id}": new} if new else {}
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
    return changes
