"""The command that explains the gap between generated and real cases."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.release.runs.options import ScopeOptions


@click.command()
@click.argument("run")
@options.subset
@options.judging_a_part
@options.finding_runs
@reporting
def gap(run: str, no_suite: bool, **given: Unpack["ScopeOptions"]) -> "Result":
    """Explain why generated and real cases pass at different rates.

    A file with origin and class columns needs no suite. Exits 3 if the gap cannot be split into its causes.

    Example: evalsuite gap v2.4
    """
    return options.suite_or_files(no_suite).gap(run, **given)


COMMANDS = (gap,)
