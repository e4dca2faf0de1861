"""Commands that rename and merge classes."""

from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base import options
from evalsuite.cli.base.output import reporting

if TYPE_CHECKING:
    from evalsuite.model.base import Result


@click.group("class")
def class_() -> None:
    """Rename or merge classes, with their settings and history.

    Example: evalsuite class rename perms access --reason "Clearer"
    """


@class_.command()
@click.argument("old")
@click.argument("new")
@options.deciding
@options.in_suite
@reporting
def rename(**given: Any) -> "Result":
    """Give a class another name.

    Its settings, retirements and baselines go with it, and the old name stays as an alias.

    Example: evalsuite class rename perms access --reason "Clearer"
    """
    return options.open_suite().rename_class(**given)


@class_.command()
@click.argument("classes", metavar="CLASS...", nargs=-1, required=True)
@click.option("--into", metavar="CLASS", help="The class that they become part of. Default: the last one named.")
@options.deciding
@options.in_suite
@reporting
def merge(classes: tuple[str, ...], into: str | None, **given: Any) -> "Result":
    """Make several classes one.

    It gets the strictest of their settings, and their retirements and baselines. The old names stay as aliases.

    Example: evalsuite class merge complaint rant --into feedback --reason "One is enough"
    """
    return options.open_suite().merge_classes(classes, into=into or classes[-1], **given)


COMMANDS = (class_,)
