"""The options of a report, declared once for the API and the command line."""

from evalsuite.release.runs.options import FindOptions


class ReportOptions(FindOptions, total=False):
    margin: float | None
    subset: bool
    history: int | None  # the most runs in the score's history
    title: str | None
    dry_run: bool
