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
@click.option("--apply", is_flag=True, help="File the unsorted cases as suggested, on record.")
@click.option("--min-confidence", type=float, metavar="X", help="What a suggestion needs, from 0 to 1. Default: 0.6.")
@options.models
@options.seed
@options.reading_tables
@options.may_decide
@options.in_suite
@reporting
def discover(traffic: tuple[str, ...], **given: Unpack["DiscoverOptions"]) -> "Result":
    """Find what users ask that no generated case covers.

    A group of real inputs with hardly any generated one near it is a candidate class. It also suggests classes for
    unsorted cases. TRAFFIC files are read beside the suite's real cases, and not stored.

    Example: evalsuite discover traffic.csv
    """
    return open_suite().discover(traffic or None, **given)


COMMANDS = (discover,)
