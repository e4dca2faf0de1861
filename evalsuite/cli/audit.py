"""Commands for the audit and what follows from it."""

from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating, reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result


@click.command()
@click.option(
    "--check", is_flag=True, help="Exit 1 if a class should be resurrected or is uncovered, and 3 on a doubt."
)
@click.option("--docs", is_flag=True, help="Also list the pages of the docs on which no case rests.")
@click.option("--save", is_flag=True, help="Keep this audit as a decision record.")
@options.may_decide
@options.in_suite
@gating
def audit(**given: Any) -> "Result":
    """Show what covers each class, and what to retire or bring back.

    Example: evalsuite audit --save
    """
    return open_suite().audit(**given)


@click.command()
@click.argument("classes", metavar="CLASS...", nargs=-1, required=True)
@click.option(
    "--replaced-by",
    multiple=True,
    metavar="CLASS",
    help="The class, or tag:NAME, whose real cases take over. Default: the same class. Repeatable.",
)
@click.option(
    "--force", is_flag=True, help="Retire although real cases are too few, or traffic can never cover the class."
)
@options.deciding
@options.in_suite
@reporting
def retire(**given: Any) -> "Result":
    """Retire a class's generated cases in favour of real ones.

    They are no longer exported, but stay on disk.

    Example: evalsuite retire refunds --reason "Real traffic covers it"
    """
    return open_suite().retire(**given)


@click.command()
@click.argument("classes", metavar="CLASS...", nargs=-1, required=True)
@options.deciding
@options.in_suite
@reporting
def resurrect(**given: Any) -> "Result":
    """Make a class's retired cases active again.

    Example: evalsuite resurrect refunds --reason "Traffic moved on"
    """
    return open_suite().resurrect(**given)


COMMANDS = (audit, retire, resurrect)
