"""Commands that score a run and decide a release."""

from typing import TYPE_CHECKING, Unpack, cast

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.release.runs.options import CompareOptions, ScopeOptions


_judging = options.together(
    options.retry,
    options.subset,
    options.finding_runs,
    click.option("--origin", metavar="generated|sampled", help="With no suite: the origin of every row."),
)


@click.command()
@click.argument("run")
@_judging
@gating
def score(run: str, retry: tuple[str, ...], no_suite: bool, **given: Unpack["ScopeOptions"]) -> "Result":
    """Give the pass rate on adjudicated real cases.

    RUN is a recorded run's name, a result file or a folder. Exits 3 if too few cases were judged.

    Example: evalsuite score v2.4
    """
    return options.suite_or_files(no_suite).score([run, *retry] if retry else run, **given)


@click.command()
@click.argument("baseline")
@click.argument("candidate", required=False)
@click.option("--margin", type=float, metavar="POINTS", help="The drop that must be ruled out. Default: 5.")
@click.option("--perturbed", is_flag=True, help="Give one run: set its variants against their parents, kind by kind.")
@click.option(
    "--accept", multiple=True, metavar="CLASS", help="Ship despite the doubts about this critical class. Repeatable."
)
@click.option("--reason", help="Why they are accepted, for the record.")
@options.by
@options.dry_run
@_judging
@gating
def compare(
    baseline: str,
    candidate: str | None,
    retry: tuple[str, ...],
    perturbed: bool,
    no_suite: bool,
    **given: Unpack["CompareOptions"],
) -> "Result":
    """Decide whether CANDIDATE may ship, from the cases that flipped.

    Each is a recorded run's name, a result file or a folder; files need no suite. One file and --variant twice
    compares two of its variants. Exits 0 on improved or no worse, 1 on regressed and 3 on inconclusive.

    Example: evalsuite compare old.csv new.csv
    """
    if not perturbed:
        retried = [candidate or baseline, *retry] if retry else candidate
        return options.suite_or_files(no_suite).compare(baseline, retried, **given)
    from evalsuite.release.runs.options import FindOptions

    finding = {name: value for name, value in given.items() if name in FindOptions.__annotations__}
    if candidate or no_suite or any(value for name, value in given.items() if name not in finding):
        raise click.UsageError("--perturbed takes one run of a suite, and no --margin, --subset, --origin or --accept.")
    return open_suite().compare_perturbed([baseline, *retry] if retry else baseline, **cast(FindOptions, finding))


COMMANDS = (score, compare)
