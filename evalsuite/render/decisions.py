"""The description of the decision log."""

from functools import singledispatch

from evalsuite.lifecycle.cases.results import Log
from evalsuite.model.decisions import (
    Decision,
    Removal,
    Resurrection,
    Retirement,
    Revision,
    SavedAudit,
)
from evalsuite.model.record import Record
from evalsuite.model.wording import counted, listed
from evalsuite.render.document import Document, Grid, View, describe


@describe.register
def _log(result: Log, view: View) -> Document:
    document = Document(counted(len(result.decisions), "decision"))
    document.records = (d.model_dump(mode="json") | {"what": what(d)} for d in result.decisions)
    document.columns = ("id", "at", "action", "by", "what", "reason", "cause")
    if shown := view.first(result.decisions[::-1])[::-1]:
        if len(shown) < len(result.decisions):
            document.headline += f", the last {len(shown):,} shown (--limit 0 shows all)"
        rows = [[f"{d.at:%Y-%m-%d}", d.action, d.by, what(d)] for d in shown]
        document.parts.append(Grid(("date", "action", "by", "what"), rows, "llll", list(map(why, shown))))
    return document


def why(decision: Decision) -> str:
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
