"""The description of a review."""

from evalsuite.lifecycle.expectations.repair.results import Repaired, RepairSheet
from evalsuite.model.wording import counted, listed
from evalsuite.render.document import Document, View, describe


@describe.register
def _sheet(result: RepairSheet, view: View) -> Document:
    if not result.rows:
        return Document("No case needs review, so no sheet was written")
    document = Document(f"{counted(result.rows, 'case')} to review in {listed(result.files)}")
    document.say("When it is filled in, run this command again with `--reviewed FILE` in place of `--review-sheet`.")
    return document


@describe.register
def _repaired(result: Repaired, view: View) -> Document:
    done = {"confirmed": result.confirmed, "edited": result.edited, "removed": result.removed}
    counts = ", ".join(f"{len(ids):,} {verb}" for verb, ids in done.items() if ids)
    document = Document(f"Saved: {counts}" if counts else "Nothing was decided")
    left = {
        "Not decided, since the case is settled already, or it or its docs have changed": result.outdated,
        "Not decided, since the sheets disagree": result.disputed,
        "Not answered": result.unanswered,
    }
    document.say(*(f"{why}: {listed(ids, view.limit or len(ids))}." for why, ids in left.items() if ids))
    return document
