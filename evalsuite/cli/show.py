"""The command that shows one case."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.release.runs.options import FindOptions


@click.command()
@click.argument("case_id", metavar="ID")
@click.argument("runs", metavar="[RUN...]", nargs=-1)
@click.option("--series", metavar="NAME", help="Look for recorded runs in this series only.")
@options.reading_results
@options.in_suite
@reporting
def show(case_id: str, runs: tuple[str, ...], **given: Unpack["FindOptions"]) -> "Result":
    """Print one case, with what the named runs answered, side by side.

    It also gives the case's sources then and now, its decisions, and its results over time. RUN is a recorded run's
    name or a result file. With none, the answer is the newest recorded one.

    Example: evalsuite show chat-17 v2.3 v2.4
    """
    return options.open_suite().show(case_id, *runs, **given)


COMMANDS = (show,)
