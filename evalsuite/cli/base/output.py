"""Printing a result, and exiting with its code."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from evalsuite.cli.base.options import Command, current, together
from evalsuite.model import progress
from evalsuite.model.wording import inert

if TYPE_CHECKING:
    from evalsuite.model.base import Result
    from evalsuite.render.sharing import Sharing

WIDEST = 120

_FORMATS = ("table", "markdown", "csv", "json")


def _printing(formats: Sequence[str]) -> Callable[[Callable[..., "Result | None"]], Command]:
    options = together(
        click.option(
            "--format", "shown_as", type=click.Choice(formats), default="table", help="How to print the result."
        ),
        click.option("--json", "as_json", is_flag=True, help="Short for --format json."),
        click.option(
            "--limit",
            type=click.IntRange(0),
            default=20,
            metavar="N",
            help="Rows of a long list; 0 for all. JSON and CSV are never cut.",
        ),
        click.option(
            "--with-text",
            is_flag=True,
            help="Withhold nothing from Markdown and JUnit. With a table, list the ids behind their stand-ins.",
        ),
    )

    def decorate(command: Callable[..., "Result | None"]) -> Command:
        @wraps(command)
        def run(shown_as: str, as_json: bool, limit: int, with_text: bool, **arguments: Any) -> None:
            with _progress_on_a_terminal():
                result = command(**arguments)
            if result is not None:
                show(result, "json" if as_json else shown_as, limit, with_text)
                click.get_current_context().exit(result.exit_code)

        return options(run)

    return decorate


reporting = _printing(_FORMATS)
gating = _printing((*_FORMATS, "junit"))


@contextmanager
def _progress_on_a_terminal() -> Iterator[None]:
    def bar(items: Collection[Any], doing: str) -> Iterable[Any]:
        from tqdm import tqdm

        layout = "{desc} {percentage:3.0f}%|{bar}| {n:,}/{total:,} [{elapsed}]"
        return tqdm(items, doing, leave=False, delay=1, ncols=width(), bar_format=layout)

    token = progress.display.set(bar if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        progress.display.reset(token)


def show(result: "Result", format: str = "table", limit: int = 20, with_text: bool = False, err: bool = False) -> None:
    """Print a result in the format that was asked for."""
    from evalsuite.render import render
    from evalsuite.render.document import View

    to_post = format in ("markdown", "junit") and not with_text
    if to_post:
        result = _sharing(result).shared()
    view = View(not to_post, limit, width())
    text = render(result, format, view, click.get_current_context().info_name or "")
    if format == "table":
        echo(text, err)
    else:
        write_data(text)
    show_notes(result)
    if with_text and format == "table":
        _show_stand_ins(result, limit)


def _sharing(result: "Result") -> "Sharing[Result]":
    from evalsuite.api.report import whole_catalog
    from evalsuite.render.sharing import Sharing

    suite = current().suite
    return Sharing(result, lambda: whole_catalog(suite) if suite else None)


def _show_stand_ins(result: "Result", limit: int) -> None:
    """The key to those that the same command shows in Markdown."""
    from evalsuite.render import render
    from evalsuite.render.document import View

    sharing = _sharing(result)
    if behind := sharing.stand_ins():
        posted = "".join(render(sharing.shared(), format, View(False, limit)) for format in ("markdown", "junit"))
        for stand_in in dict.fromkeys(re.findall(r"id-[0-9a-f]{16}", posted)):
            if stand_in in behind:
                echo(f"{stand_in} stands for {inert(' '.join(behind[stand_in].split()))}\n")


def width() -> int:
    """The number of columns to wrap output at."""
    return max(40, min(shutil.get_terminal_size().columns, WIDEST))


def show_notes(result: "Result") -> None:
    """Print a result's notes to standard error."""
    from evalsuite.render.terminal import wrapped

    for note in result.notes:
        echo(wrapped(f"Note: {note}", width()) + "\n", err=True)


def write_data(text: str) -> None:
    """For other programs: UTF-8, whatever the locale."""
    echo((inert(text) if sys.stdout.isatty() else text).encode(errors="backslashreplace"))


def echo(content: str | bytes, err: bool = False) -> None:
    """Print content as it is, and go on if the reader has closed the pipe."""
    try:
        click.echo(content, nl=False, err=err, color=False if os.environ.get("NO_COLOR") else None)
    except BrokenPipeError:
        # `| head` must not turn a gate's exit code into another.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
