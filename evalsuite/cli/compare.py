"""Commands that score a run and decide a release."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Unpack, cast

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.release.runs.options import CompareOptions, ScoreOptions


_judging = options.together(
    options.retry,
    options.subset,
    options.judging_a_part,
    options.guarding,
    click.option("--review-sheet", metavar="FILE", help="Draw answers for people to check, into .csv, .xlsx or .html."),
    click.option(
        "--review-rows", type=click.IntRange(1), metavar="CASES", help="How many cases to draw. Default: 150."
    ),
    click.option("--reviewer", "reviewers", multiple=True, metavar="NAME", help="Write a sheet for each. Repeatable."),
    click.option("--reviewed", multiple=True, metavar="FILE", help="Decide by this filled sheet. Repeatable."),
    options.finding_runs,
    click.option("--origin", metavar="generated|sampled", help="The origin of every row, when there is no suite."),
)


@click.command()
@click.argument("run")
@_judging
@gating
def score(run: str, retry: tuple[str, ...], no_suite: bool, **given: Unpack["ScoreOptions"]) -> "Result":
    """Give the pass rate on adjudicated real cases.

    RUN is a recorded run's name, a result file or a folder. Exits 3 if too few cases have a result.

    Example: evalsuite score v2.4
    """
    return options.suite_or_files(no_suite).score([run, *retry] if retry else run, **given)


@click.command()
@click.argument("baseline")
@click.argument("candidate", metavar="[CANDIDATE...]", nargs=-1)
@click.option("--margin", type=float, metavar="POINTS", help="The drop that must be ruled out. Default: 5.")
@click.option("--perturbed", is_flag=True, help="Within one run, compare the variants with their original cases.")
@click.option(
    "--accept", multiple=True, metavar="CLASS", help="Ship despite the doubts about this critical class. Repeatable."
)
@click.option("--save", is_flag=True, help="Keep the verdict as a decision. The candidate must be a recorded run.")
@click.option("--reason", help="Why, for the record. --accept needs one.")
@options.by
@options.dry_run
@_judging
@gating
def compare(
    baseline: str,
    candidate: tuple[str, ...],
    retry: tuple[str, ...],
    perturbed: bool,
    no_suite: bool,
    **given: Unpack["CompareOptions"],
) -> "Result":
    """Decide whether CANDIDATE may ship, from the cases that flipped.

    Each run is a recorded run's name, a result file or a folder. Files need no suite. To compare two systems in one
    file, give that file and --variant twice. Several candidates are shown in one table.

    Exits 0 if the candidate improved or is no worse, 1 if it regressed, and 3 if the result is inconclusive.

    Example: evalsuite compare old.csv new.csv
    """
    from evalsuite.release.runs.options import FindOptions, MarginOptions

    if perturbed:
        if candidate or no_suite:
            raise click.UsageError("--perturbed takes one run of a suite.")
        finding = cast(FindOptions, _only(FindOptions, given, "--perturbed"))
        return open_suite().compare_perturbed([baseline, *retry] if retry else baseline, **finding)
    suite = options.suite_or_files(no_suite)
    if len(candidate) > 1 or len(tuple(given.get("variant") or ())) > 2:
        several = cast(MarginOptions, _only(MarginOptions, {**given, "retry": retry}, "several candidates"))
        return suite.compare_several(baseline, *candidate, **several)
    files = candidate[0] if candidate else None
    return suite.compare(baseline, [files or baseline, *retry] if retry else files, **given)


def _only(kind: type, given: Mapping[str, object], mode: str) -> dict[str, object]:
    """The options that a mode takes. Any other that was given is refused."""
    for parameter in compare.params:
        if given.get(str(parameter.name)) and parameter.name not in kind.__annotations__:
            raise click.UsageError(f"{parameter.opts[0]} does not go with {mode}.")
    return {name: value for name, value in given.items() if name in kind.__annotations__}


COMMANDS = (score, compare)
