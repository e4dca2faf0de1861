"""The sheet for a third look: its rows, who gets it, and where it goes."""

from pathlib import Path
from typing import NamedTuple

from evalsuite.curation.label.merge import Merge
from evalsuite.curation.label.results import WHY_UNSETTLED
from evalsuite.curation.label.rows import Opinion
from evalsuite.formats.tools.values import as_text
from evalsuite.model.case import digest
from evalsuite.sheets import keys
from evalsuite.sheets.form import Row
from evalsuite.sheets.writing import FOLDER

# The page saves its answers as JSON.
_ENDINGS = {".xlsx": ".xlsx", ".json": ".html"}


class ThirdLook(NamedTuple):
    person: str
    path: Path
    rows: list[Row]


def third_look(merge: Merge, first_sheet: Path, person: str | None) -> ThirdLook:
    """By default it is in the format of the first sheet, and beside it if git ignores that folder."""
    rows = [
        drawn.row({"why": WHY_UNSETTLED[why], "said_before": "\n".join(map(_said, drawn.ticket.before or ()))})
        for drawn, why in merge.third_look
    ]
    person = person or _unused_name(merge)
    folder = first_sheet.parent if first_sheet.parent.name == FOLDER.name else FOLDER
    # Named by its rows, so that a second merge finds the sheet that someone may be filling in.
    name = f"third-look-{digest([person, sorted(keys.pack(row.facts) for row in rows)])[:6]}"
    return ThirdLook(person, folder / (name + _ENDINGS.get(first_sheet.suffix.lower(), ".csv")), rows)


def _unused_name(merge: Merge) -> str:
    """A name that nobody who has looked at these rows goes by."""
    taken = {opinion.by for drawn, _ in merge.third_look for opinion in drawn.ticket.before or ()}
    return next(name for n in range(len(taken) + 1) if (name := f"third-{n + 1}" if n else "third") not in taken)


def _said(opinion: Opinion) -> str:
    parts = (opinion.class_, opinion.verdict, as_text(opinion.correction))
    return f"{opinion.by}: {' | '.join(filter(None, parts))}"
