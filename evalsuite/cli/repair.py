"""Commands and options that settle what `stale` and `check` found."""

from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result


@click.command()
@click.argument("ids", metavar="[ID...]", nargs=-1)
@click.option("--moved", is_flag=True, help="Also every case whose sources only moved.")
@click.option("--in-doubt", is_flag=True, help="Also every case that `stale` lists as in doubt.")
@click.option("--drop-gone", is_flag=True, help="Drop the sources that are nowhere in the docs.")
@options.cause
@options.may_decide
@options.in_suite
@reporting
def confirm(**given: Any) -> "Result":
    """Say that cases are still right, and tie them to today's docs.

    Example: evalsuite confirm g-17 g-18
    """
    return open_suite().confirm(**given)


COMMANDS = (confirm,)
