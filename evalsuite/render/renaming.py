"""The description of a renaming."""

from evalsuite.model.decisions import Renaming
from evalsuite.model.results.renaming import Renamed
from evalsuite.model.wording import counted, listed
from evalsuite.render.decisions import what
from evalsuite.render.document import Document, View, describe


@what.register
def _renaming(decision: Renaming) -> str:
    return f"{listed(decision.was)} to {decision.class_}: {counted(len(decision.cases), 'case')}"


@describe.register
def _renamed(result: Renamed, view: View) -> Document:
    headline = f"Moved {counted(result.cases, 'case')} from {listed(result.was)} to {result.class_}"
    document = Document(headline, records=[result], columns=("class", "was", "cases"))
    document.say(
        f"{result.class_} is critical." if result.critical else "",
        "Retirements and baselines follow. Files and commands may still use the old names, which are now aliases.",
    )
    return document
