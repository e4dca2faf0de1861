"""A suite's methods that have people label real cases."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from evalsuite.api.base import arguments
from evalsuite.api.base.arguments import File, Files
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.curation.label.results import Merged, Sampled
from evalsuite.formats.tables.dates import DateOrder
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.names import Names, as_list

if TYPE_CHECKING:
    from evalsuite.corpus.pages.snapshot import Corpus
    from evalsuite.sheets.form import Form, Row


class DrawOptions(TypedDict, total=False):
    size: int | None
    seed: int
    thin: bool
    classes: Names
    labellers: Names  # by default a and b
    output: File | None
    to: str | None  # csv, xlsx or html
    format: str | None
    mapping: Mapping[str, str] | None
    keep: Names  # columns to store as metadata
    dates: DateOrder | None
    dry_run: bool


class MergeOptions(TypedDict, total=False):
    new_classes: Names
    output: File | None  # the sheet for a third look
    third: str | None
    reason: str | None
    personal_data: str | None
    dry_run: bool


class LabellingMethods(InWorkspace):
    def label_sample(self, traffic: Files | None = None, **options: Unpack[DrawOptions]) -> Sampled:
        """Write a sheet for each labeller, drawn from `traffic` or else the unadjudicated cases. No case changes.

        The draw is a fair sample. With `thin` or `classes` it is aimed, and its cases will be targeted.
        """
        from evalsuite.curation import pool
        from evalsuite.curation.label import answers, draw, forms
        from evalsuite.formats.cases.case_rows import Layout
        from evalsuite.sheets.writing import FOLDER

        catalog, people = (
            self._workspace.read(),
            [name.strip() for name in as_list(options.get("labellers", ("a", "b")))],
        )
        size, output, to = options.get("size"), options.get("output"), options.get("to")
        keep = as_list(options.get("keep", ()))
        if len(people) < 2:
            raise EvalsuiteError("It takes two labellers to adjudicate a case. Name both.")
        if size is not None and size < 1:
            raise EvalsuiteError("The size must be 1 or more.")
        if output and to and Path(output).suffix.lower() != f".{to}":
            raise EvalsuiteError(f"{output} does not end in .{to}.")
        if keep and traffic is None:
            raise EvalsuiteError("--keep names a column of a traffic file, and none is given.")
        aim = draw.aimed_at(catalog, as_list(options.get("classes", ())), options.get("thin", False))
        if traffic is None:
            found = pool.unadjudicated(catalog, fair=not aim)
        else:
            layout = Layout(options.get("format"), options.get("mapping") or {}, keep, options.get("dates"))
            found = pool.read_traffic(catalog, arguments.as_paths(traffic), layout, fair=not aim)
            found.required("No row is left to draw")
        (corpus, no_docs), seed = _docs(self._workspace.corpus(catalog)), options.get("seed", 0)
        result, cases, drawn = draw.draw(catalog, corpus, found, size or catalog.settings.label.size, seed, aim)
        result.classes, result.dry_run = answers.known_classes(catalog), options.get("dry_run", False)
        name = Path(output) if output else FOLDER / f"{result.draw}.{to or 'csv'}"
        likely = draw.likely_classes(catalog, cases) if name.suffix.lower() == ".html" else {}
        rows = [row.row(likely.get(row.ticket.id)) for row in drawn]
        result.files, notes = self._write_sheets(name, people, forms.labelling(result.classes), rows, result.dry_run)
        result.notes += [*no_docs, *notes]
        return result

    def label_merge(self, sheets: Files, **options: Unpack[MergeOptions]) -> Merged:
        """Adjudicate the rows that the labellers agree on, and write the rest to a sheet for a `third` person.

        Sheets that were made by hand, with an id and a class or verdict, give their kappa and change nothing.
        """
        from evalsuite.curation.label import answers, forms, plain_sheets
        from evalsuite.curation.label.merge import Merge
        from evalsuite.curation.label.recording import labellings
        from evalsuite.curation.label.third_look import third_look
        from evalsuite.lifecycle.cases.personal_data import PersonalDataGuard
        from evalsuite.sheets.reading import read_filled

        space, paths, catalog = self._workspace, arguments.as_paths(sheets), self._workspace.read()
        output, dry_run = options.get("output"), options.get("dry_run", False)
        try:
            if (plain := plain_sheets.agreement(paths, catalog.settings)) is not None:
                return plain
            filled = read_filled(paths, answers.form_to_read(catalog, as_list(options.get("new_classes", ()))))
        except BadInput as error:
            raise BadInput(error.problems, "Nothing was merged.") from None

        def job(catalog: Catalog) -> tuple[Merged, Changes]:
            merge = Merge(catalog, filled)
            result = merge.result()
            corpus, signature = space.corpus(catalog), space.signature(catalog, options.get("reason"))
            guard = PersonalDataGuard(catalog, corpus, options.get("personal_data"))
            docs, no_docs = _docs(corpus)
            changes = labellings(merge, result, guard, signature, docs)
            result.notes += no_docs
            result.notes += guard.finish(changes, "Nothing was merged.")
            if merge.third_look:  # before the commit, so that a sheet in the way leaves the suite as it was
                look = third_look(merge, Path(str(paths[0])), options.get("third"))
                path, form = Path(output or look.path), forms.third_look(answers.known_classes(catalog))
                result.third_look_sheet = str(path)
                if output or not path.exists():
                    result.notes += self._write_sheets(path, [look.person], form, look.rows, dry_run)[1]
            return result, changes

        return space.change(job, dry_run)

    def _write_sheets(
        self, name: Path, people: list[str], form: "Form", rows: "list[Row]", dry_run: bool
    ) -> tuple[list[str], list[str]]:
        """The files, and notes."""
        from evalsuite.curation.label.forms import fitted
        from evalsuite.sheets.writing import paths_for, write_sheets

        self._workspace.store.write_outside(name, b"", dry_run=True)  # refuses the suite's own folders
        paths = paths_for(name, people)
        return list(map(str, paths.values())), write_sheets(paths, fitted(form, rows), rows, dry_run=dry_run)


def _docs(corpus: Callable[[], "Corpus | None"]) -> tuple["Corpus | None", list[str]]:
    """The docs, or a note: people can label in a clone that lacks them."""
    try:
        return corpus(), []
    except EvalsuiteError as error:
        return None, [f"The docs were not searched. Once they are here, `evalsuite link` finds the sources. {error}"]
