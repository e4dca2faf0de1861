"""The command that finds what no generated case covers."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.curation.discover.options import DiscoverOptions
    from evalsuite.model.base import Result


@click.command()
@options.traffic
@click.option("--apply", is_flag=True, help="Give the unsorted cases their suggested classes.")
@click.option(
    "--min-confidence",
    type=float,
    metavar="X",
    help="The confidence that a suggestion needs, from 0 to 1. Default: 0.6.",
)
@options.models
@options.seed
@options.reading_tables
@options.may_decide
@options.in_suite
@reporting
def discover(traffic: tuple[str, ...], **given: Unpack["DiscoverOptions"]) -> "Result":
    """Find what users ask that no generated case covers.

    It lists groups of similar real questions that hardly any generated case resembles, and suggests classes for
    unsorted cases. TRAFFIC files are read together with the suite's real cases, and are not stored.

    Example: evalsuite discover traffic.csv
    """
    return open_suite().discover(traffic or None, **given)


COMMANDS = (discover,)
