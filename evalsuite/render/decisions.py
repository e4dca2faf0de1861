"""The description of the decision log."""

from functools import singledispatch

from evalsuite.model.decisions import (
    Acceptance,
    Decision,
    Labelling,
    Reconciliation,
    Release,
    ReleaseAcceptance,
    Removal,
    Renaming,
    Resurrection,
    Retirement,
    Revision,
    SavedAudit,
    SavedQuality,
)
from evalsuite.model.record import Record
from evalsuite.model.wording import counted, listed
from evalsuite.render.document import (
    points,
)


def why(decision: Decision) -> str:
    """A decision's reason and cause."""
    cause = f"({decision.cause.replace('_', ' ')})" if decision.cause else ""
    return f"{decision.reason or ''} {cause}".strip()


@singledispatch
def what(decision: Record) -> str:
    """A decision in a few words."""
    cases = getattr(decision, "cases", ())
    return listed(cases) if len(cases) < 3 else counted(len(cases), "case")


@what.register
def _audit(decision: SavedAudit) -> str:
    return counted(len(decision.classes), "class")


@what.register
def _retirement(decision: Retirement) -> str:
    forced = ", forced" if decision.forced else ""
    return f"{decision.class_}: {len(decision.cases):,} replaced by {decision.slice_size:,} real{forced}"


@what.register
def _resurrection(decision: Resurrection) -> str:
    return f"{decision.class_}: {counted(len(decision.cases), 'case')}"


@what.register
def _revision(decision: Revision) -> str:
    cases = what.dispatch(Record)(decision)
    fields = listed(dict.fromkeys(field for change in decision.changes for field in change.after))
    return cases if decision.action == "confirm" else f"{cases}: {fields or 'erased'}"


@what.register
def _removal(decision: Removal) -> str:
    return what.dispatch(Record)(decision) + (" (erased)" if decision.erased else "")


@what.register
def _renaming(decision: Renaming) -> str:
    return f"{listed(decision.was)} to {decision.class_}: {counted(len(decision.cases), 'case')}"


def what_was_reconciled(settled: int, folded: int, erased: int, hashed: int) -> str:
    """What `reconcile` did, in words."""
    counts = {
        "settled the differing copies of {}": settled,
        "joined the copies of {}": folded,
        "finished the erasure of {}": erased,
        "removed the text of {}": hashed,
    }
    return ", ".join(words.format(counted(number, "case")) for words, number in counts.items() if number)


@what.register
def _reconciliation(decision: Reconciliation) -> str:
    return what_was_reconciled(len(decision.cases) - decision.erased, decision.folded, decision.erased, decision.hashed)


@what.register
def _labelling(decision: Labelling) -> str:
    people = listed(dict.fromkeys(label.by for label in decision.labels), 3)
    waiting = f", {decision.waiting:,} waiting" if decision.waiting else ""
    return f"{len(decision.cases):,} of {decision.drawn:,} drawn{waiting}" + (f" ({people})" if people else "")


@what.register
def _acceptance(decision: Acceptance) -> str:
    return f"{decision.class_}: {points(decision.change)} points at {decision.run}"


@what.register
def _release_acceptance(decision: ReleaseAcceptance) -> str:
    return f"{decision.class_}: {decision.candidate} against {decision.baseline}"


@what.register
def _saved(decision: SavedQuality) -> str:
    result = decision.result
    generation = "" if result.generation is None else f", generation {result.generation}"
    return f"{result.verdict}: {result.synthetic.name}{generation}"


@what.register
def _release(decision: Release) -> str:
    return f"{decision.run} against {decision.baseline}: {decision.verdict.replace('_', ' ')}"
