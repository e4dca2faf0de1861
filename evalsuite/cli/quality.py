"""The command that checks synthetic data."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.quality.options import QualityOptions


@click.command()
@click.argument("synthetic", required=False)
@click.option("--train", metavar="FILE", help="The real rows that the generator saw.")
@click.option("--holdout", metavar="FILE", help="Real rows that it never saw.")
@click.option(
    "--gates",
    metavar="FILE",
    help="Your rules and limits. Default: the suite's manifests/gates.yaml, else ./gates.yaml.",
)
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    metavar="COLUMN=KIND",
    callback=options.pairs,
    help="number, category, date, text, id or ignore. Repeatable.",
)
@click.option("--init", is_flag=True, help="Write a gates.yaml. With --train, it lists that file's columns.")
@click.option("--review-sheet", metavar="FILE", help="Draw rows for people to review, into a .csv, .xlsx or .html.")
@click.option("--review-rows", type=click.IntRange(1), metavar="N", help="How many rows to draw. Default: 200.")
@click.option("--reviewer", "reviewers", multiple=True, metavar="NAME", help="Write a sheet for each. Repeatable.")
@click.option("--reviewed", multiple=True, metavar="FILE", help="A filled sheet, for human_accept. Repeatable.")
@click.option("--save", is_flag=True, help="Keep this result in the suite, as a decision record.")
@click.option(
    "--generation",
    type=click.IntRange(0),
    metavar="N",
    help="1 for data made from real data, 2 for data made from that, and so on.",
)
@click.option("--synthetic-fraction", type=float, metavar="X", help="The synthetic share of the training mix, 0 to 1.")
@click.option("--history", is_flag=True, help="Show whether rare classes are vanishing across the saved results.")
@click.option("--no-suite", is_flag=True, help="Use only the files, even inside a suite.")
@options.may_decide
@options.in_suite
@options.encoding
@gating
def quality(
    synthetic: str | None,
    train: str | None,
    holdout: str | None,
    init: bool,
    history: bool,
    no_suite: bool,
    **given: Unpack["QualityOptions"],
) -> "Result":
    """Check synthetic data for fidelity, diversity and privacy.

    SYNTHETIC is a file of rows or texts, and needs no suite. With no file, the suite's generated cases are compared
    with its real ones, class by class. Exits 1 if a gate fails, and 3 if the result is inconclusive.

    Example: evalsuite quality batch.csv --train train.csv --holdout holdout.csv
    """
    from evalsuite.api.quality import init_gates
    from evalsuite.store.layout import find_root

    values = {"synthetic": synthetic, "train": train, "holdout": holdout, **given, "history": history}
    named = [name for name, value in values.items() if value is not False and value not in (None, (), {})]
    if init:
        _only(named, "--init", "train", "kinds", "gates", "dry_run")
        if given["gates"] or no_suite or not find_root(options.current().folder):
            path = given["gates"] or "gates.yaml"
            return init_gates(path, train=train, kinds=given["kinds"], dry_run=given["dry_run"])
        return open_suite().init_gates(train=train, kinds=given["kinds"], dry_run=given["dry_run"])
    if no_suite and (history or given["save"] or not synthetic):
        raise click.UsageError("With --no-suite, name a file, and leave out --save and --history.")
    if history:
        _only(named, "--history", "gates", "history")
        return open_suite().quality_history(gates=given["gates"])
    for name, needed in (("reviewers", "review_sheet"), ("review_rows", "review_sheet"), ("reason", "save")):
        if name in named and needed not in named:
            raise click.UsageError(f"{_flag(name)} goes with {_flag(needed)}.")
    needs_suite = given["save"] or not (synthetic or train or holdout)
    suite = open_suite() if needs_suite else options.suite_or_files(no_suite)
    return suite.quality(synthetic, train=train, holdout=holdout, **given)


def _flag(name: str) -> str:
    flags = {parameter.name: parameter.opts[0] for parameter in quality.params}
    return "a file" if name == "synthetic" else flags[name]


def _only(named: list[str], mode: str, *allowed: str) -> None:
    if others := [name for name in named if name not in allowed]:
        raise click.UsageError(f"{mode} does not go with {_flag(others[0])}.")


COMMANDS = (quality,)
