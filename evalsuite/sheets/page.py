"""A sheet as one HTML file, which opens from disk and fetches nothing."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from evalsuite import web
from evalsuite.formats.tools.values import as_text
from evalsuite.model.case import digest
from evalsuite.sheets import keys
from evalsuite.sheets.form import Form, Question, Row
from evalsuite.sheets.showing import cell_html, cell_text

_SCRIPTS = ("work.js", "files.js", "questions.js", "page.js")


def page_rows(form: Form, rows: Sequence[Row]) -> list[dict[str, Any]]:
    """The rows as the script takes them. They are the same for each person."""
    described = []
    for row in rows:
        texts = {column: text for column in form.shown if (text := cell_text(row.cells.get(column)))}
        html = {} if form.is_data else {column: cell_html(row.cells[column]) for column in texts}
        # A text is edited in the form in which it is stored.
        starts = {one.column: as_text(row.cells.get(one.starts_from)) for one in form.questions if one.starts_from}
        options = {column: list(captions.items()) for column, captions in row.options.items()}
        described.append(
            {
                "key": keys.pack(row.facts),
                "text": texts,
                "html": html,
                "starts": starts,
                "offers": dict(row.offers),
                "options": options,
            }
        )
    return described


def as_page(form: Form, rows: list[dict[str, Any]], person: str, path: Path) -> bytes:
    """One person's page."""
    environment = Environment(loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    sheet = {
        # The browser keeps the work under this, so that no other sheet or person gets it.
        "id": digest([person, [one.column for one in form.questions], [[row["key"], row["text"]] for row in rows]]),
        "person": person,
        "file": f"{path.stem}.answers.json",
        "shown": list(form.shown.items()),
        "returned": list(form.returned),
        "questions": list(map(_described, form.questions)),
        "rows": rows,
    }
    parts = web.embedded(__package__, ("sheet.css",), _SCRIPTS)
    return environment.get_template("sheet.html").render(parts, form=form, sheet=sheet).encode(errors="replace")


def _described(question: Question) -> dict[str, Any]:
    return {
        "column": question.column,
        "prompt": question.prompt,
        "kind": question.kind,
        "options": [[option, option] for option in question.options],
        "keys": question.keys,
        "optional": question.optional,
        "when": list(question.when.items()),
    }
