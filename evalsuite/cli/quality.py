"""The command that judges synthetic data."""

from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating

if TYPE_CHECKING:
    from evalsuite.model.base import Result


@click.command()
@click.argument("synthetic", required=False)
@click.option("--train", metavar="FILE", help="The real rows that the generator saw.")
@click.option("--holdout", metavar="FILE", help="Real rows that it never saw.")
@click.option("--gates", metavar="FILE", help="Default: the suite's manifests/gates.yaml, else ./gates.yaml.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="COLUMN=KIND",
    callback=options.pairs,
    help="number, category, date, text, id or ignore. Repeatable.",
)
@click.option("--init", is_flag=True, help="Write a gates.yaml, with the kinds of --train if given.")
@click.option("--review-sheet", metavar="FILE", help="Draw rows for people to review, into a .csv or .xlsx.")
@click.option("--review-rows", type=click.IntRange(1), metavar="N", help="Rows of that sheet. Default: 200.")
@click.option("--reviewer", "reviewers", multiple=True, metavar="NAME", help="Write a sheet for each. Repeatable.")
@click.option("--reviewed", multiple=True, metavar="FILE", help="A filled sheet, for human_accept. Repeatable.")
@click.option("--save", is_flag=True, help="Keep this result in the suite, as a decision record.")
@click.option("--generation", type=click.IntRange(0), metavar="N", help="How many generators stand behind the data.")
@click.option("--synthetic-fraction", type=float, metavar="X", help="The synthetic share of the training mix, 0 to 1.")
@click.option("--history", is_flag=True, help="Show the tail of the saved results, and flag a collapse.")
@click.option("--no-suite", is_flag=True, help="Go by the files alone, even inside a suite.")
@options.may_decide
@options.in_suite
@gating
def quality(init: bool, history: bool, no_suite: bool, **all_options: Any) -> "Result":
    """Judge synthetic data by its fidelity, diversity and privacy.

    SYNTHETIC is a table or texts, and needs no suite. With no file, the suite's generated cases are judged against
    its sampled ones, class by class.

    Example: evalsuite quality batch.csv --train train.csv --holdout holdout.csv
    """
    from evalsuite.api.quality import init_gates, judge_quality
    from evalsuite.store.layout import find_root

    given = {name: value for name, value in all_options.items() if value is not False and value not in (None, (), {})}
    in_suite = not no_suite and find_root(options.current().folder) is not None
    if init:
        _only(given | ({"history": True} if history else {}), "--init", "train", "kinds", "gates", "dry_run")
        if in_suite and "gates" not in given:
            return open_suite().init_gates(**given)
        return init_gates(given.pop("gates", "gates.yaml"), **given)
    if no_suite and (history or "save" in given or "synthetic" not in given):
        raise click.UsageError("With --no-suite, name a file, and leave out --save and --history.")
    if history:
        _only(given, "--history", "gates")
        return open_suite().quality_history(**given)
    for name, needed in (("reviewers", "review_sheet"), ("review_rows", "review_sheet"), ("reason", "save")):
        if name in given and needed not in given:
            raise click.UsageError(f"{_flag(name)} goes with {_flag(needed)}.")
    if in_suite or "save" in given or not given.keys() & {"synthetic", "train", "holdout"}:
        return open_suite().quality(**given)
    files: dict[str, Any] = dict.fromkeys(("synthetic", "train", "holdout"))  # it names those that are missing
    return judge_quality(**files | given)


def _flag(name: str) -> str:
    flags = {parameter.name: parameter.opts[0] for parameter in quality.params}
    return "a file" if name == "synthetic" else flags[name]


def _only(given: dict[str, Any], mode: str, *allowed: str) -> None:
    if others := [name for name in given if name not in allowed]:
        raise click.UsageError(f"{mode} does not go with {_flag(others[0])}.")


COMMANDS = (quality,)
