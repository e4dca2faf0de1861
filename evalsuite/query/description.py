"""The description of a query's rows."""

from evalsuite.model.wording import counted
from evalsuite.query.results import Rows
from evalsuite.render.document import Document, Grid, View, as_text, describe

_ROOM_A_COLUMN = 10  # with less, each row becomes a table of its own


@describe.register
def _rows(result: Rows, view: View) -> Document:
    document = Document(counted(len(result.rows), "row"), records=result.rows, columns=result.columns)
    if result.private and not view.with_text:
        document.say("The query reads columns that may hold users' words. --with-text shows its rows.")
    elif (shown := view.first(result.rows)) and len(result.columns) * _ROOM_A_COLUMN > view.width:
        document.parts += (Grid(("column", "value"), [[n, as_text(v)] for n, v in row.items()], "ll") for row in shown)
        document.say(*view.rest(result.rows))
    elif shown:
        numeric = (all(not isinstance(row[name], str) for row in shown) for name in result.columns)
        rows = [list(map(as_text, row.values())) for row in shown]
        document.parts.append(Grid(result.columns, rows, "".join("r" if number else "l" for number in numeric)))
        document.say(*view.rest(result.rows))
    return document
