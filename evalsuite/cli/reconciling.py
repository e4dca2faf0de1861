"""The command that brings a suite's files in line with its decisions and settings."""

from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result


@click.command()
@click.argument("ids", metavar="[ID...]", nargs=-1)
@click.option(
    "--keep",
    multiple=True,
    metavar="FILE[:LINE]",
    help="Where copies of a case differ, keep the one in this file. Repeatable.",
)
@options.deciding
@options.in_suite
@reporting
def reconcile(**given: Any) -> "Result":
    """Tidy the files after a merge, or after turning store_text off.

    It leaves one line for each case, takes out erased text that a merge brought back, and replaces the text of real
    cases by hashes if store_text is false. With ids, --keep applies to those cases only.

    Example: evalsuite reconcile --reason "Merged Ann's labels"
    """
    return open_suite().reconcile(**given)


COMMANDS = (reconcile,)
