"""The sheet for a third look: its rows, who gets it, and where it goes."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from evalsuite.curation.label.merge import Merge
from evalsuite.curation.label.results import WHY_UNSETTLED, Unsettled
from evalsuite.curation.label.rows import AGREE_WITH, Drawn, Opinion
from evalsuite.formats.tools.values import as_text
from evalsuite.model.case import digest
from evalsuite.sheets.form import Row
from evalsuite.sheets.writing import FOLDER

# The page saves its answers as JSON.
_ENDINGS = {".xlsx": ".xlsx", ".json": ".html"}


class ThirdLook(NamedTuple):
    """A sheet that is yet to be written."""

    person: str
    path: Path
    rows: list[Row]


def third_look(merge: Merge, first_sheet: Path, person: str | None) -> ThirdLook:
    """By default it is in the format of the first sheet, and beside it if git ignores that folder."""
    rows = [_row(drawn, why) for drawn, why in merge.third_look]
    person = person or _unused_name(merge)
    folder = first_sheet.parent if first_sheet.parent.name == FOLDER.name else FOLDER
    # Named by its rows, so that a second merge finds the sheet that someone may be filling in.
    said = sorted([row.facts["draw"], row.facts["id"], row.cells["said_before"]] for row in rows)
    name = f"third-look-{digest([person, said])[:6]}"
    return ThirdLook(person, folder / (name + _ENDINGS.get(first_sheet.suffix.lower(), ".csv")), rows)


def _row(drawn: Drawn, why: Unsettled) -> Row:
    before = drawn.ticket.before or ()
    classes = {opinion.class_ for opinion in before if opinion.class_}
    row = drawn.row(classes.pop() if len(classes) == 1 else None)
    said = (f"{_said(one)} (comment: {one.comment})" if one.comment else _said(one) for one in before)
    whole = {one.by: _said(one) for one in before if _settles_it(one, drawn)}
    cells = {**row.cells, "why": WHY_UNSETTLED[why], "said_before": "\n".join(said)}
    return replace(row, cells=cells, options={**row.options, AGREE_WITH: whole})


def _settles_it(opinion: Opinion, drawn: Drawn) -> bool:
    answer = drawn.answer if opinion.verdict == "right" else opinion.correction
    return opinion.verdict == "skip" or bool(opinion.class_ and opinion.verdict and answer is not None)


def _unused_name(merge: Merge) -> str:
    """A name that nobody who has looked at these rows goes by."""
    taken = {opinion.by for drawn, _ in merge.third_look for opinion in drawn.ticket.before or ()}
    return next(name for n in range(len(taken) + 1) if (name := f"third-{n + 1}" if n else "third") not in taken)


def _said(opinion: Opinion) -> str:
    parts = (opinion.class_, opinion.verdict, as_text(opinion.correction), as_text(opinion.key_facts))
    return f"{opinion.by}: {' | '.join(filter(None, parts))}"
