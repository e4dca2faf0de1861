"""Blank sheets, one for each person. They hold users' words, and soon hours of work."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from evalsuite import git
from evalsuite.formats.tables.delimited import write_csv
from evalsuite.formats.tables.workbook import LONGEST_CELL, write_workbook
from evalsuite.model.errors import EvalsuiteError
from evalsuite.sheets import KEY, PERSON, keys
from evalsuite.sheets.form import Form, Row
from evalsuite.sheets.reading import is_unanswered
from evalsuite.sheets.showing import cell_text

FOLDER = Path("review-sheets")  # ignores itself in git
SUFFIXES = (".csv", ".xlsx", ".html")


def paths_for(output: Path, people: Sequence[str]) -> dict[str, Path]:
    """`batch.csv` for one person; `batch-ann.csv` and `batch-bo.csv` for two."""
    if output.suffix.lower() not in SUFFIXES:
        raise EvalsuiteError(f"{output}: a sheet's name must end in .csv, .xlsx or .html.")
    names = [re.sub(r"\W+", "-", person).strip("-").casefold() for person in people]
    if not all(names) or len(set(names)) < len(names):
        raise EvalsuiteError("Each labeller needs a name of their own.")
    if len(people) == 1:
        return {people[0]: output}
    return {person: output.with_stem(f"{output.stem}-{name}") for person, name in zip(people, names, strict=True)}


def write_sheets(paths: Mapping[str, Path], form: Form, rows: Sequence[Row], *, dry_run: bool = False) -> list[str]:
    """Write the same rows for each person, in the format of each path's ending, and return notes for the user.

    A file in the way is replaced only if it is a sheet that nobody has answered.
    """
    for path in paths.values():
        if path.exists() and not is_unanswered(path, form):
            raise EvalsuiteError(f"{path} exists, and is not a blank sheet. Choose another name, or move it away.")
    pages = {person: path for person, path in paths.items() if path.suffix.lower() == ".html"}
    keyed = [(row, _key(form, row)) for row in rows] if len(pages) < len(paths) else []
    contents = {path: _spreadsheet(form, keyed, person, path) for person, path in paths.items() if person not in pages}
    if pages:
        from evalsuite.sheets.page import as_page, page_rows

        described = page_rows(form, rows)
        contents |= {path: as_page(form, described, person, path) for person, path in pages.items()}
    if dry_run:
        return []
    for path, content in contents.items():
        _save(path, content)
    notes = [
        f"Git does not ignore {path}, which may hold users' words. Keep it out of your commits."
        for path in contents
        if _git_would_add(path)
    ]
    if any(len(key) > LONGEST_CELL for _, key in keyed):
        notes.append("A row is too long for Excel, which would cut its key. Make the sheet an HTML page instead.")
    return notes


def _key(form: Form, row: Row) -> str:
    return keys.pack(row.facts, [keys.mark(column, cell_text(row.cells.get(column))) for column in form.shown])


def _spreadsheet(form: Form, keyed: Sequence[tuple[Row, str]], person: str, path: Path) -> bytes:
    columns = [*form.shown, *(question.column for question in form.questions)]
    header = [*columns, PERSON, KEY]
    cells = [[*(cell_text(row.cells.get(column)) for column in columns), person, key] for row, key in keyed]
    if path.suffix.lower() == ".xlsx":
        return write_workbook(header, cells, {one.column: one.options for one in form.questions if one.options})
    return write_csv(header, cells).encode("utf-8-sig", "replace")  # without the mark, Excel reads it as Latin-1


def _save(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.parent.name == FOLDER.name and not (ignore := path.parent / ".gitignore").exists():
            ignore.write_text("# These sheets hold users' words.\n*\n")
        path.write_bytes(content)
    except OSError as error:
        raise EvalsuiteError(f"{path} cannot be written: {error.strerror}.") from None


def _git_would_add(path: Path) -> bool:
    try:
        folder = git.Folder.find(path.resolve().parent)
    except EvalsuiteError:
        return False
    return folder is not None and folder.attempt("check-ignore", "-q", "--", path.name) is None
