"""Commands that score a run and decide a release."""

from types import ModuleType
from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating

if TYPE_CHECKING:
    from evalsuite.model.base import Result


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
def score(run: str, retry: tuple[str, ...], **given: Any) -> "Result":
    """Give the pass rate on adjudicated real cases.

    RUN is a recorded run's name, a result file or a folder. Exits 3 if too few cases were judged.

    Example: evalsuite score v2.4
    """
    return options.suite_or_files(given).score([run, *retry] if retry else run, **given)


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
def compare(baseline: str, candidate: str | None, retry: tuple[str, ...], perturbed: bool, **given: Any) -> "Result":
    """Decide whether CANDIDATE may ship, from the cases that flipped.

    Each is a recorded run's name, a result file or a folder; files need no suite. One file and --variant twice
    compares two of its variants. Exits 0 on improved or no worse, 1 on regressed and 3 on inconclusive.

    Example: evalsuite compare old.csv new.csv
    """
    accepting = {name: value for name in ("accept", "reason", "dry_run") if (value := given.pop(name)) or value == ""}
    if perturbed:
        if any([candidate, accepting, *(given.pop(name) for name in ("margin", "subset", "no_suite", "origin"))]):
            raise click.UsageError(
                "--perturbed takes one run of a suite, and no --margin, --subset, --origin or --accept."
            )
        return open_suite().compare_perturbed([baseline, *retry] if retry else baseline, **given)
    subset, judge = given["subset"], options.suite_or_files(given)
    if accepting and isinstance(judge, ModuleType):
        raise click.UsageError("--accept, --reason and --dry-run are for a suite's critical classes.")
    given |= accepting | {"subset": subset}
    return judge.compare(baseline, [candidate or baseline, *retry] if retry else candidate, **given)


COMMANDS = (score, compare)
