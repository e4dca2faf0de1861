"""The command that runs SQL."""

from typing import TYPE_CHECKING

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result


@click.command()
@click.argument("query", required=False)
@options.in_suite
@reporting
def sql(query: str | None) -> "Result":
    """Query cases, runs and decisions, read-only.

    With no QUERY, it lists the views and their columns.

    Example: evalsuite sql "select class, count(*) from cases group by class"
    """
    return options.open_suite().sql(query)


COMMANDS = (sql,)
