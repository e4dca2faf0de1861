"""Where a report may be written, and what to say of one that was."""

from collections.abc import Iterable
from pathlib import Path

from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.errors import EvalsuiteError
from evalsuite.report.choice import Chosen
from evalsuite.report.overview import statuses
from evalsuite.report.results import Contents, Reported

_SIGNATURE, _FOOTER_BYTES = b"<footer>Written by evalsuite ", 1_000


def check_place(path: Path, inputs: Iterable[object]) -> None:
    """Refuse a place where the report cannot go, or would destroy something."""
    if path.is_dir():
        raise EvalsuiteError(f"{path} is a folder. Name a file, such as {path / 'report.html'}.")
    if not path.parent.is_dir():
        raise EvalsuiteError(f"{path} cannot be written: there is no folder {path.parent}.")
    if any(isinstance(given, str | Path) and Path(given).resolve() == path.resolve() for given in inputs):
        raise EvalsuiteError(f"{path} is also an input of the report. Choose another place.")
    if path.is_file() and (content := read_bytes(path)) and _SIGNATURE not in content[-_FOOTER_BYTES:]:
        raise EvalsuiteError(f"{path} exists and is not a report, so it was left alone. Choose another name.")


def reported(output: str, size: int, contents: Contents, chosen: Chosen, dry_run: bool) -> Reported:
    """The report at a glance."""
    comparison = contents.release.comparison
    return Reported(
        path=output,
        size=size,
        with_text=contents.with_text,
        series=chosen.series,
        baseline=chosen.baseline.name if chosen.baseline else None,
        candidate=chosen.candidate.name if chosen.candidate else None,
        choice=chosen.why,
        verdict=comparison.verdict if comparison else None,
        parts=statuses(contents),
        dry_run=dry_run,
        files=[output],
    )
