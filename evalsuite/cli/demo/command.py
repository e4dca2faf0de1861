"""The command that shows all the others."""

from pathlib import Path

import click

from evalsuite.cli.base import options

DEFAULT_FOLDER = "evalsuite-demo"


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@options.dry_run
def demo(folder: Path | None, dry_run: bool) -> None:
    """Build an invented suite, and walk through the commands on it.

    DIR must be new or empty. Default: evalsuite-demo, or the next free name.

    Example: evalsuite demo
    """
    from evalsuite.cli.demo.folder import free_name
    from evalsuite.cli.demo.steps import walk
    from evalsuite.cli.demo.story import CLOSING, OPENING, STEPS

    walk(folder or free_name(options.current().folder / DEFAULT_FOLDER), OPENING, STEPS, CLOSING, dry_run)


COMMANDS = (demo,)
