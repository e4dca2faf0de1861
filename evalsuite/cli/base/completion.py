"""What the shell offers for class and run names."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_PLAIN = re.compile(r"[\w.+/-]+")

Completer = Callable[[click.Context, str], list["CompletionItem"]]


def _offering(query: str, files_too: bool = False) -> Completer:
    def complete(ctx: click.Context, typed: str) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        from evalsuite.api.suite import Suite
        from evalsuite.model.errors import EvalsuiteError

        names: Iterable[str] = ()
        with suppress(EvalsuiteError):
            rows = Suite.open(ctx.find_root().params.get("folder") or Path()).sql(query).rows
            names = (row["name"] for row in rows)
        # Bash puts a name on the command line unquoted, so only plain ones are offered.
        found = [CompletionItem(name) for name in names if name.startswith(typed) and _PLAIN.fullmatch(name)]
        return found or [CompletionItem(typed, "file")] * files_too

    return complete


classes = _offering("select class as name from classes")
runs = _offering("select distinct name from runs", files_too=True)
series = _offering("select distinct series as name from runs")

_BY_PARAMETER = {
    **dict.fromkeys(("classes", "class_", "accept", "replaced_by"), classes),
    **dict.fromkeys(("run", "runs", "baseline", "candidate"), runs),
    "series": series,
}


def offer_names(command: click.Command) -> None:
    """One word means one thing in every command, so a parameter's name says what completes it."""
    for parameter in command.params:
        if completer := _BY_PARAMETER.get(parameter.name or ""):
            parameter.shell_complete = completer  # type: ignore[method-assign, assignment]
    for inner in getattr(command, "commands", {}).values():
        offer_names(inner)
