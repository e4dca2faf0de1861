"""The kinds of step that the demo has, and the walk through them."""

import io
import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import click

from evalsuite.cli.base.output import echo, width
from evalsuite.cli.base.root import BAD_INPUT, BUG, INTERRUPTED, cli
from evalsuite.cli.demo import folder as demo_folder
from evalsuite.render.terminal import wrapped


@dataclass(frozen=True)
class Chapter:
    title: str


@dataclass(frozen=True)
class Typed:
    """A real command, as it would be typed after `evalsuite`."""

    says: str
    command: str
    exits: int = 0
    paragraphs: int | None = None  # how many of its output's first paragraphs the story needs


@dataclass(frozen=True)
class Meanwhile:
    """Something that the team does to the folder without evalsuite."""

    does: Callable[[Path], None]


Step = Chapter | Typed | Meanwhile


def walk(folder: Path, opening: str, steps: Sequence[Step], closing: Sequence[tuple[str, str]], dry_run: bool) -> None:
    """`closing` holds what to try next: commands, each with its purpose."""
    demo_folder.require_unused(folder)
    if dry_run:
        _say(f"Would build the demo in {folder} and run these commands. Nothing was written.")
        _line("\n".join(f"  evalsuite {step.command}" for step in steps if isinstance(step, Typed)))
        return
    demo_folder.create(folder)
    enter = f"cd {shlex.quote(str(folder))}"
    _say(opening)
    _prompt(enter)
    with chdir(folder):
        for step in steps:
            _take(step)
    _take(Chapter("What to try next"))
    _line(f"\n  {enter}")
    for purpose, command in closing:
        _line(f"\n{click.style(wrapped(purpose, width()), fg='cyan')}\n  {command}")


def _take(step: Step) -> None:
    match step:
        case Chapter(title):
            _line("\n\n" + click.style(f"== {title} ".ljust(width(), "="), bold=True))
        case Meanwhile(does):
            does(Path.cwd())
        case Typed():
            _run(step)


class _Output(io.StringIO):
    """Holds a command's output, in colour if it is bound for a terminal."""

    def __init__(self, is_terminal: bool) -> None:
        super().__init__()
        self._is_terminal = is_terminal

    def isatty(self) -> bool:
        return self._is_terminal


def _run(step: Typed) -> None:
    if step.says:
        _line("")
        _say(step.says)
    _prompt(f"evalsuite {step.command}")
    # Notes and refusals are part of the story, so they stay in it when it is piped to a pager.
    with redirect_stdout(_Output(sys.stdout.isatty())) as output, redirect_stderr(io.StringIO()) as notes:
        code = cli.main(shlex.split(step.command), "evalsuite", standalone_mode=False) or 0
    paragraphs = (output.getvalue() + notes.getvalue()).rstrip("\n").split("\n\n")
    shown = paragraphs[: step.paragraphs] if code == step.exits else paragraphs
    _line("\n\n".join(shown) + ("\n[...]" if len(shown) < len(paragraphs) else ""))
    if code == step.exits:
        if code:
            _line(click.style(f"(exit code {code})", dim=True))
        return
    if code != INTERRUPTED:
        problem = f"`evalsuite {step.command}` exited {code}, not {step.exits}"
        click.echo(f"Error: The demo stopped, since {problem}. What it built so far is in {Path.cwd()}.", err=True)
    click.get_current_context().exit(code if code in (BAD_INPUT, INTERRUPTED) else BUG)


def _say(text: str) -> None:
    _line(click.style(wrapped(text, width()), fg="cyan"))


def _prompt(command: str) -> None:
    _line("\n" + click.style(f"$ {command}", bold=True))


def _line(text: str) -> None:
    echo(text + "\n")
