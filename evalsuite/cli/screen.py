"""Commands that screen and explain runs."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.output import gating, reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.release.runs.options import FindOptions, ScreenOptions


@click.command()
@click.argument("run")
@click.option("--at", metavar="TIME", help="When the run was made. Default: as its file says, else now.")
@click.option("--series", metavar="NAME", help="The series whose runs are the baseline. Default: the run's, or main.")
@click.option("--accept", multiple=True, metavar="CLASS", help="Accept this class's drop from RUN on. Repeatable.")
@click.option("--reason", help="Why the change is accepted, for the record.")
@options.by
@options.dry_run
@options.retry
@options.subset
@options.judging_a_part
@options.reading_results
@options.in_suite
@gating
def screen(run: str, retry: tuple[str, ...], **given: Unpack["ScreenOptions"]) -> "Result":
    """Look for a class of generated cases that broke.

    RUN is a recorded run or a result file. A file is not added to the baseline. Exits 1 on an alarm, and 3 if there
    is no baseline or too few cases have a result. Passing the screen does not approve a release.

    Example: evalsuite screen results.csv
    """
    return options.open_suite().screen([run, *retry] if retry else run, **given)


@click.command()
@click.argument("runs", metavar="[RUN...]", nargs=-1)
@options.finding_runs
@reporting
def flaky(runs: tuple[str, ...], no_suite: bool, **given: Unpack["FindOptions"]) -> "Result":
    """List the cases that flip, and those that never pass.

    By default it reads the runs of the last 7 days, or the last 20 runs if that is more. Result files need no suite.

    Example: evalsuite flaky
    """
    return options.suite_or_files(no_suite).flaky(*runs, **given)


COMMANDS = (screen, flaky)
