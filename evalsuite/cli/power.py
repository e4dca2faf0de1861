"""The command that says how small a change the real cases can detect."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.release.runs.options import PowerOptions


@click.command()
@click.argument("runs", metavar="[RUN...]", nargs=-1)
@click.option("--difference", type=float, metavar="POINTS", help="The difference to detect. Default: the margin, 5.")
@click.option("--flip-rate", metavar="RATE", help="The share of cases that flip between two runs, as in 10%.")
@click.option("--cases", type=int, metavar="N", help="Suppose this many real cases.")
@click.option("--minutes", type=float, metavar="X", help="The time to label one case. Default: 4.5.")
@options.guarding
@options.judging_a_part
@options.finding_runs
@reporting
def power(runs: tuple[str, ...], no_suite: bool, **given: Unpack["PowerOptions"]) -> "Result":
    """Say how small a change the real cases can detect, and what more would cost.

    The flip rate comes from --flip-rate, else from these runs, else from the latest recorded ones.

    Example: evalsuite power --difference 3
    """
    return options.suite_or_files(no_suite).power(*runs, **given)


COMMANDS = (power,)
