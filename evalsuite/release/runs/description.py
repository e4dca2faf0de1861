"""Descriptions of recorded runs."""

from evalsuite.model.wording import counted
from evalsuite.release.runs.results import Recorded, RunList
from evalsuite.render.document import Document, Grid, View, describe

RUN_COLUMNS = ("name", "series", "at", "cases", "errors", "model", "judge", "corpus_commit")


@describe.register
def _recorded(result: Recorded, view: View) -> Document:
    run = result.run
    verb = "Already recorded" if result.already_recorded else "Recorded"
    errors = f", {run.errors:,} with no judged result" if run.errors else ""
    return Document(f'{verb} "{run.name}": {counted(run.cases, "case")}{errors}', records=[run], columns=RUN_COLUMNS)


@describe.register
def _runs(result: RunList, view: View) -> Document:
    document = Document(counted(len(result.runs), "run"), records=result.runs, columns=RUN_COLUMNS)
    if shown := view.first(result.runs[::-1])[::-1]:
        if len(shown) < len(result.runs):
            document.headline += f", the last {len(shown):,} shown (--limit 0 shows all)"
        rows = [
            [r.name, r.series, f"{r.at:%Y-%m-%d %H:%M}", f"{r.cases:,}", f"{r.errors:,}", r.model or ""] for r in shown
        ]
        document.parts.append(Grid(("name", "series", "at (UTC)", "cases", "errors", "model"), rows, "lllrr~"))
    return document
