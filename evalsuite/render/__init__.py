"""A result is described once, as a document, and that becomes a terminal table, Markdown, CSV or JUnit."""

from evalsuite.model.base import Result, Written
from evalsuite.model.doubts import GateResult
from evalsuite.render.document import Check, Document, Lines, View, describe
from evalsuite.render.markdown import as_markdown
from evalsuite.render.spreadsheet import as_csv
from evalsuite.render.terminal import as_terminal


def render(result: Result, format: str, view: View, command: str = "") -> str:
    """A result as text in this format."""
    if format == "json":
        return result.model_dump_json(indent=2) + "\n"
    document = _document(result, view)
    if format == "junit":
        from evalsuite.render.junit import as_junit

        return as_junit(document, result.notes, command, result.exit_code)
    if format == "csv":
        return as_csv(document)
    return as_markdown(document, result.notes) if format == "markdown" else as_terminal(document, view.width)


def _document(result: Result, view: View) -> Document:
    document = describe(result, view)
    if isinstance(result, GateResult) and result.doubts:
        _add_doubts(document, result)
    if isinstance(result, Written) and result.dry_run:
        document.headline = f"Dry run, nothing written: {document.headline}"
        document.say(
            *(f"Would {document.does_to_files} {name}" for name in view.first(result.files)), *view.rest(result.files)
        )
    return document


def _add_doubts(document: Document, result: GateResult) -> None:
    """Every gate shows its doubts in one way: right under the headline, and as test cases of their own."""
    if result.outcome == "inconclusive":
        document.tone = "unsure"
        document.headline = "INCONCLUSIVE  " + document.headline.removeprefix("INCONCLUSIVE  ")
    document.parts[:0] = [Lines([str(doubt)]) for doubt in result.doubts]
    names = (" in ".join(filter(None, [f"doubt {doubt.kind}", doubt.class_])) for doubt in result.doubts)
    checks = [Check(name, "inconclusive", str(doubt)) for name, doubt in zip(names, result.doubts, strict=True)]
    document.checks = [*checks, *document.checks]
