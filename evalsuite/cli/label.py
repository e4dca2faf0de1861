"""Commands that have people label real cases."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting
from evalsuite.cli.prompts.personal_data import asking_about_personal_data

if TYPE_CHECKING:
    from evalsuite.api.label import DrawOptions, MergeOptions
    from evalsuite.model.base import Result


@click.group()
def label() -> None:
    """Have two people label real cases, and merge what they say.

    Example: evalsuite label sample traffic.csv
    """


@label.command()
@options.traffic
@click.option("-n", "--size", type=click.IntRange(1), metavar="N", help="How many rows to draw. Default: 100.")
@options.seed
@click.option(
    "--thin",
    is_flag=True,
    help="Draw for the classes with too few real cases. These cases are targeted, so they count in no score.",
)
@click.option(
    "--class", "classes", multiple=True, metavar="CLASS", help="Draw targeted cases for this class. Repeatable."
)
@click.option(
    "--labeller",
    "labellers",
    multiple=True,
    default=("a", "b"),
    metavar="NAME",
    help="A labeller's name. Repeatable. Default: a and b.",
)
@click.option(
    "--to",
    type=click.Choice(["csv", "xlsx", "html"]),
    help="html opens in a browser. Default: by FILE's ending, else csv.",
)
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="The sheets' name, to which each labeller's is added. Default: in review-sheets/, which git ignores.",
)
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 03/04/2026.")
@click.option("--keep", multiple=True, metavar="COLUMN", help="Store this column as metadata. Repeatable.")
@options.reading_tables
@options.dry_run
@options.in_suite
@reporting
def sample(traffic: tuple[str, ...], **given: Unpack["DrawOptions"]) -> "Result":
    """Draw a sheet for each labeller.

    The rows are a random sample of the TRAFFIC files or, with no file, of the unadjudicated cases. The suite does not
    change. --map answer=COLUMN names the bot's answer.

    Example: evalsuite label sample traffic.csv -n 200 --labeller ann --labeller bo
    """
    return open_suite().label_sample(traffic or None, **given)


@label.command()
@click.argument("sheets", metavar="SHEET...", nargs=-1, required=True)
@click.option("--new-class", "new_classes", multiple=True, metavar="CLASS", help="Allow this new class. Repeatable.")
@click.option("-o", "--output", metavar="FILE", help="The sheet for a third look. Default: in review-sheets/.")
@click.option("--third", metavar="NAME", help="Who takes the third look.")
@options.may_decide
@options.in_suite
@reporting
@options.encoding
@asking_about_personal_data
def merge(sheets: tuple[str, ...], **given: Unpack["MergeOptions"]) -> "Result":
    """Adjudicate the rows that the labellers agree on.

    It reports Cohen's kappa, and writes the other rows to a sheet for a third look. Merge that too, once it is
    filled in. For an HTML sheet, give the .answers.json file that it saves. Merging a sheet again is safe. Sheets made
    by hand, with the columns id, class and verdict, give their kappa alone.

    Example: evalsuite label merge batch-ann.csv batch-bo.csv
    """
    return open_suite().label_merge(sheets, **given)


COMMANDS = (label,)
