"""Commands that record and judge runs."""

from types import ModuleType
from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating, reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result

_judging = options.together(
    options.retry,
    options.subset,
    options.finding_runs,
    click.option("--origin", metavar="generated|sampled", help="With no suite: the origin of every row."),
)


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--name", required=True, metavar="NAME", help="What to call the run.")
@click.option("--at", metavar="TIME", help="When the run was made. Default: as its file says, else now.")
@click.option("--series", default="main", metavar="NAME", help="Keeps branches or models apart. Default: main.")
@click.option("--model", metavar="NAME", help="The system that answered.")
@click.option("--judge", metavar="NAME", help="What judged the answers.")
@click.option("--commit", metavar="REV_OR_DATE", help="The docs commit that the system answered from.")
@options.reading_results
@options.dry_run
@options.in_suite
@reporting
def record(**given: Any) -> "Result":
    """Keep results as a named run, without any user's text.

    Several files are one run. A later file's result replaces an error with the same id and trial.

    Example: evalsuite record results.csv retries.csv --name v2.4
    """
    return open_suite().record(**given)


@click.command()
@click.option("--series", metavar="NAME", help="Only this series.")
@click.option("--prune", is_flag=True, help="Delete the old runs that no baseline needs.")
@click.option("--older-than", type=click.IntRange(0, 36_500), metavar="DAYS", help="What is old. Default: 30.")
@click.option("--real-too", is_flag=True, help="Also prune runs with real cases, which are the record of releases.")
@click.option("--keep", multiple=True, metavar="RUN", help="Do not prune this run. Repeatable.")
@options.dry_run
@options.in_suite
@reporting
def runs(series: str | None, prune: bool, **pruning: Any) -> "Result":
    """List the recorded runs, oldest first, or prune them.

    Example: evalsuite runs --prune --dry-run
    """
    given = {name: value for name, value in pruning.items() if value is not None and value is not False and value != ()}
    if given and not prune:
        raise click.UsageError(f"--{next(iter(given)).replace('_', '-')} goes with --prune.")
    return open_suite().prune(series=series, **given) if prune else open_suite().runs(series=series)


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


COMMANDS = (record, runs, score, compare)
