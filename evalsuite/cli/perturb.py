"""The command that makes rougher variants of cases."""

from typing import TYPE_CHECKING, Unpack

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.options import open_suite
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.api.base.arguments import Selection
    from evalsuite.model.base import Result


@click.command()
@click.option(
    "--kind", "kinds", multiple=True, metavar="KIND", help="typos, identifiers, casing or truncation. Default: all."
)
@click.option(
    "-n", "--size", type=click.IntRange(0), metavar="N", help="How many of each kind, or 0 for all. Default: 300."
)
@options.seed
@options.selecting
@options.dry_run
@options.in_suite
@reporting
def perturb(
    kinds: tuple[str, ...], size: int | None, seed: int, dry_run: bool, **selection: Unpack["Selection"]
) -> "Result":
    """Make variants of cases, such as copies with typos.

    Variants count in no score, audit or screen. Run them together with the original cases, and `compare RUN
    --perturbed` says how much each kind lowers the pass rate. Run `perturb` again after the originals change.

    Example: evalsuite perturb --kind typos --origin generated
    """
    return open_suite().perturb(kinds=kinds, size=size, seed=seed, dry_run=dry_run, **selection)


COMMANDS = (perturb,)
