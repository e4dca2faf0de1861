"""Cases that moved to another class. Moving them must not take away a protection, nor dilute an alarm."""

from datetime import datetime
from typing import NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import UNSORTED
from evalsuite.model.decisions import Changing, Renaming


class Move(NamedTuple):
    former_class: str
    at: datetime


def moves(catalog: Catalog) -> dict[str, Move]:
    """By id, each case's last move, whether by an edit, an import or a merge of classes."""
    found: dict[str, Move] = {}
    for decision in catalog.history.decisions:
        if isinstance(decision, Renaming) and decision.action == "merge":
            found |= dict.fromkeys(decision.cases, Move(decision.was[0], decision.at))
        for change in decision.changes if isinstance(decision, Changing) else ():
            if (former := change.before.get("class")) not in (None, UNSORTED):
                found[change.id] = Move(catalog.classes.name(str(former)), decision.at)
    known = catalog.by_id
    return {one: move for one, move in found.items() if one in known and known[one].class_ != move.former_class}
