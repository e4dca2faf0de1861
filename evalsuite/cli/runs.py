"""Commands that record and list runs."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.release.runs.options import ReadOptions


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--name", required=True, metavar="NAME", help="What to call the run.")
@click.option("--at", metavar="TIME", help="When the run was made. Default: as its file says, else now.")
@click.option(
    "--series", default="main", metavar="NAME", help="The branch or model whose runs it joins. Default: main."
)
@click.option("--model", metavar="NAME", help="The system that answered.")
@click.option("--judge", metavar="NAME", help="The judge that graded the answers.")
@click.option("--commit", metavar="REV_OR_DATE", help="The docs commit that the system answered from.")
@options.reading_results
@options.dry_run
@options.in_suite
@reporting
def record(
    files: tuple[str, ...],
    name: str,
    at: str | None,
    series: str,
    model: str | None,
    judge: str | None,
    commit: str | None,
    dry_run: bool,
    **reading: Unpack["ReadOptions"],
) -> "Result":
    """Keep results as a named run. No user's text goes into git.

    Several files are one run. A later file's result replaces an error with the same id and trial.

    Example: evalsuite record results.csv retries.csv --name v2.4
    """
    return open_suite().record(
        files, name=name, at=at, series=series, model=model, judge=judge, commit=commit, dry_run=dry_run, **reading
    )


@click.command()
@click.option("--series", metavar="NAME", help="Only this series.")
@click.option("--prune", is_flag=True, help="Delete the old runs that no baseline needs.")
@click.option(
    "--older-than", type=click.IntRange(0, 36_500), metavar="DAYS", help="Prune only older runs. Default: 30."
)
@click.option("--real-too", is_flag=True, help="Also prune runs with real cases, which are the record of releases.")
@click.option("--keep", multiple=True, metavar="RUN", help="Do not prune this run. Repeatable.")
@options.dry_run
@options.in_suite
@reporting
def runs(
    series: str | None, prune: bool, older_than: int | None, real_too: bool, keep: tuple[str, ...], dry_run: bool
) -> "Result":
    """List the recorded runs, oldest first, or prune them.

    Example: evalsuite runs --prune --dry-run
    """
    if prune:
        days = 30 if older_than is None else older_than
        return open_suite().prune(series=series, older_than=days, real_too=real_too, keep=keep, dry_run=dry_run)
    if older_than is not None or real_too or keep or dry_run:
        raise click.UsageError("Each of --older-than, --real-too, --keep and --dry-run goes with --prune.")
    return open_suite().runs(series=series)


COMMANDS = (record, runs)
