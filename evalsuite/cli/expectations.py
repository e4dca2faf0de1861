"""Commands that find wrong expectations."""

from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import gating, reporting
from evalsuite.cli.repair import reviewing, with_review

if TYPE_CHECKING:
    from evalsuite.model.base import Result

_kinds = click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Only findings of this kind. Repeatable.")


@click.command()
@click.option("--to", metavar="REV", help="The docs commit to check against. Default: the files on disk.")
@click.option("--since", metavar="REV", help="Only the cases that changes after REV made stale, as in a pull request.")
@options.models
@reviewing
@options.selecting
@options.by
@options.in_suite
@gating
def stale(**given: Any) -> "Result":
    """List the cases whose docs have changed since they were written.

    Exits 1 if any needs review, and 3 if something could not be checked, such as cases that have no source.

    Example: evalsuite stale --since origin/main
    """
    return with_review("stale", given)


@click.command()
@_kinds
@options.models
@reviewing
@options.selecting
@options.by
@options.in_suite
@gating
def check(**given: Any) -> "Result":
    """Find expected answers that were wrong from the start.

    It reports figures that no source holds, dropped conditions, placeholders, contradictions of manifests/facts.yaml or
    of real cases, duplicates, leaks, and cases that contradict their latest decision. Exits 1 on findings, and 3 if
    something could not be checked. With --models it also lists answers that their sources do not seem to support.

    Example: evalsuite check --origin generated
    """
    return with_review("check", given)


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@_kinds
@options.models
@options.deciding
@options.in_suite
@reporting
def dismiss(**given: Any) -> "Result":
    """Say that `check` is wrong about these cases.

    A finding stays dismissed until its case or its source changes.

    Example: evalsuite dismiss g-17 --kind ungrounded --reason "Adds two fees"
    """
    return open_suite().dismiss(**given)


@click.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@options.may_decide
@options.in_suite
@reporting
def reapply(**given: Any) -> "Result":
    """Put back what a decision set, and a merge lost.

    `check` reports such cases as contradicts_decision. To keep a case as it is, use `dismiss`.

    Example: evalsuite reapply g-17
    """
    return open_suite().reapply(**given)


@click.command()
@options.selecting
@options.dry_run
@options.in_suite
@reporting
def link(**given: Any) -> "Result":
    """Find the passages that stored answers rest on, so that `stale` watches them.

    `import` and `label merge` do this by themselves. Use it for cases that came in before the suite had a corpus.

    Example: evalsuite link --origin sampled
    """
    return open_suite().link(**given)


COMMANDS = (stale, link, check, dismiss, reapply)
