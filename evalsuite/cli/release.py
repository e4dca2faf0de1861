"""Commands that record and judge runs."""

from types import ModuleType
from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli import options
from evalsuite.cli.options import open_suite
from evalsuite.cli.output import reporting

if TYPE_CHECKING:
    from evalsuite.api import Suite
    from evalsuite.model.base import Result

_judging = options.together(
    click.option(
        "--retry", multiple=True, metavar="FILE", help="Later results, which replace errors in the (candidate's) file."
    ),
    click.option("--subset", is_flag=True, help="The run was meant to cover only some of the suite's real cases."),
    click.option("--series", metavar="NAME", help="Look for named runs in this series only."),
    click.option("--no-suite", is_flag=True, help="Go by the files alone, even inside a suite."),
    click.option("--origin", metavar="generated|sampled", help="With no suite: the origin of every row."),
    options.reading_results,
    options.in_suite,
)


def _judge(given: dict[str, Any]) -> "Suite | ModuleType":
    """The suite if there is one, else the functions that need none. Takes the other's options out of `given`."""
    from evalsuite import api
    from evalsuite.store.layout import find_root

    if given.pop("no_suite") or not find_root(options.current().folder):
        del given["subset"], given["series"]
        return api
    if given.pop("origin"):
        raise click.UsageError("The suite knows each case's origin. Leave out --origin, or add --no-suite.")
    return open_suite()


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
@options.in_suite
@reporting
def runs(series: str | None) -> "Result":
    """List the recorded runs, oldest first.

    Example: evalsuite runs --series main
    """
    return open_suite().runs(series=series)


@click.command()
@click.argument("run")
@_judging
@reporting
def score(run: str, retry: tuple[str, ...], **given: Any) -> "Result":
    """Give the pass rate on adjudicated real cases.

    RUN is a recorded run's name, a result file or a folder. Exits 3 if too few cases were judged.

    Example: evalsuite score v2.4
    """
    return _judge(given).score([run, *retry] if retry else run, **given)


@click.command()
@click.argument("baseline")
@click.argument("candidate", required=False)
@click.option("--margin", type=float, metavar="POINTS", help="The drop that must be ruled out. Default: 5.")
@_judging
@reporting
def compare(baseline: str, candidate: str | None, retry: tuple[str, ...], **given: Any) -> "Result":
    """Decide whether CANDIDATE may ship, from the cases that flipped.

    Each is a recorded run's name, a result file or a folder; files need no suite. One file and --variant twice
    compares two of its variants. Exits 0 on improved or no worse, 1 on regressed and 3 on inconclusive.

    Example: evalsuite compare old.csv new.csv
    """
    return _judge(given).compare(baseline, [candidate or baseline, *retry] if retry else candidate, **given)


COMMANDS = (record, runs, score, compare)
