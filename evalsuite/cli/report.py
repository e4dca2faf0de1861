"""The command that writes the report."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.report.options import ReportOptions


@click.command()
@click.option("-o", "--output", required=True, metavar="FILE", help="The HTML file to write.")
@click.option("--no-text", is_flag=True, help="Leave users' words out of the file, for wider sharing.")
@click.option(
    "--baseline",
    metavar="RUN",
    help="The live run. Default: the last that was cleared to ship, else the last with a conclusive score.",
)
@click.option("--candidate", metavar="RUN", help="The run that might ship. Default: the newest with real cases.")
@click.option(
    "--series", metavar="NAME", help="Where to look for runs. Default: main, else the newest series with real cases."
)
@click.option("--margin", type=float, metavar="POINTS", help="The drop that must be ruled out. Default: 5.")
@click.option("--subset", is_flag=True, help="The runs were meant to cover only some of the suite's real cases.")
@click.option("--history", type=int, metavar="N", help="The most runs in the score's history. Default: 20.")
@click.option("--quality", metavar="FILE", help="The output of `quality --json`. Default: the newest saved result.")
@click.option("--title", metavar="TEXT", help="The page's title. Default: the name of the suite's folder.")
@options.guarding
@options.reading_results
@options.dry_run
@options.in_suite
@reporting
def report(
    output: str,
    no_text: bool,
    baseline: str | None,
    candidate: str | None,
    quality: str | None,
    **given: Unpack["ReportOptions"],
) -> "Result":
    """Write a report as one HTML file that opens offline.

    It shows whether the candidate may ship, what covers each class, and which cases are stale or wrong.
    It exits 0 whatever the verdict. The file holds real users' words unless you pass --no-text.

    Example: evalsuite report -o report.html --baseline v2.3 --no-text
    """
    return options.open_suite().report(
        output, text=not no_text, baseline=baseline, candidate=candidate, quality=quality, **given
    )


COMMANDS = (report,)
