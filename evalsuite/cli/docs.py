"""Commands that set cases against the docs."""

from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli import options
from evalsuite.cli.options import open_suite
from evalsuite.cli.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result


@click.command()
@click.option("--to", metavar="REV", help="The docs to check against. Default: the corpus's working tree.")
@options.selecting
@options.in_suite
@reporting
def stale(**given: Any) -> "Result":
    """List the cases whose docs have changed since they were written.

    Exits 1 if any needs review, and 3 if no case has a source.

    Example: evalsuite stale --origin generated
    """
    return open_suite().stale(**given)


@click.command()
@click.argument("ids", metavar="[ID...]", nargs=-1)
@click.option("--moved", is_flag=True, help="Also every case whose sources only moved.")
@click.option("--drop-gone", is_flag=True, help="Drop the sources that are nowhere in the docs.")
@options.may_decide
@options.in_suite
@reporting
def confirm(**given: Any) -> "Result":
    """Say that cases are still right, and tie them to today's docs.

    Example: evalsuite confirm g-17 g-18
    """
    return open_suite().confirm(**given)


COMMANDS = (stale, confirm)
