"""Commands and options that settle what `stale` and `check` found."""

from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting, show

if TYPE_CHECKING:
    from evalsuite.model.base import Result

reviewing = options.together(
    click.option("--review", is_flag=True, help="Go through them one by one, and save each answer at once."),
    click.option("--review-sheet", metavar="FILE", help="Write them as a sheet to fill in: .csv, .xlsx or .html."),
    click.option("--reviewed", multiple=True, metavar="FILE", help="First apply this filled sheet. Repeatable."),
)


def with_review(gate: Literal["stale", "check"], given: dict[str, Any]) -> "Result":
    """Run a gate, with the review that the options of `reviewing` ask for."""
    in_terminal, sheet, filled = (given.pop(name) for name in ("review", "review_sheet", "reviewed"))
    if given.get("to") and (in_terminal or sheet or filled):
        raise click.UsageError("A review ties cases to the docs on disk, so it cannot be used with --to.")
    suite = open_suite()
    find = partial(suite.stale if gate == "stale" else suite.check, **given)
    if filled:
        show(suite.repair(gate, *filled), err=True)
    if in_terminal:
        from evalsuite.cli.prompts.review import review

        review(suite, suite.review_tasks(find()))
    found = find()
    if sheet:
        show(suite.repair_sheet(found, sheet), err=True)
    return found


@click.command()
@click.argument("ids", metavar="[ID...]", nargs=-1)
@click.option(
    "--class",
    "classes",
    multiple=True,
    metavar="CLASS",
    help="Confirm this class's cases that need review. With --moved or --in-doubt, only those. Repeatable.",
)
@click.option("--moved", is_flag=True, help="Also every case whose sources only moved.")
@click.option("--in-doubt", is_flag=True, help="Also every case that `stale` lists as in doubt.")
@click.option("--drop-gone", is_flag=True, help="Drop the sources and paragraphs that are nowhere in the docs.")
@options.cause
@options.may_decide
@options.in_suite
@reporting
def confirm(**given: Any) -> "Result":
    """Record that cases are still right for today's docs.

    Example: evalsuite confirm g-17 g-18
    """
    return open_suite().confirm(**given)


COMMANDS = (confirm,)
