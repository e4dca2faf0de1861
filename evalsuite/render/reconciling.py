"""The description of a reconciliation."""

from evalsuite.model.decisions import Reconciliation
from evalsuite.model.results.reconciling import Reconciled
from evalsuite.model.wording import counted, listed
from evalsuite.render.decisions import what
from evalsuite.render.document import Document, View, describe


def _done(settled: int, folded: int, erased: int, hashed: int) -> str:
    counts = {
        "settled the differing copies of {}": settled,
        "joined the copies of {}": folded,
        "finished the erasure of {}": erased,
        "removed the text of {}": hashed,
    }
    return ", ".join(words.format(counted(number, "case")) for words, number in counts.items() if number)


@what.register
def _reconciliation(decision: Reconciliation) -> str:
    return _done(len(decision.cases) - decision.erased, decision.folded, decision.erased, decision.hashed)


@describe.register
def _reconciled(result: Reconciled, view: View) -> Document:
    done = _done(len(result.settled), result.folded, len(result.erased), result.hashed)
    document = Document(
        done.capitalize() or "The files already agree with the decisions and settings",
        records=[result],
        columns=("settled", "unsettled", "folded", "erased", "hashed"),
    )
    if result.unsettled:
        document.say(
            f"The copies of {counted(len(result.unsettled), 'case')} still differ: {listed(result.unsettled)}.",
            "No other command opens the suite until `evalsuite reconcile --keep FILE` has settled them.",
        )
    return document
