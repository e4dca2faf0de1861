"""Asking once what a suite does with personal data."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from evalsuite.cli.base.options import Command
from evalsuite.model.wording import inert

_CHOICE = click.Choice(["mask", "keep"])
_option = click.option(
    "--personal-data",
    type=_CHOICE,
    help="Mask or keep real cases' card numbers, keys, email addresses and phone numbers. Saved as a setting.",
)


def asking_about_personal_data(command: Callable[..., Any]) -> Command:
    """Adds --personal-data. On a terminal, a command that stopped for lack of it asks, and runs again."""

    @wraps(command)
    def run(**given: Any) -> Any:
        from evalsuite.lifecycle.cases.personal_data import PersonalDataFound

        try:
            return command(**given)
        except PersonalDataFound as stop:
            if not sys.stdin.isatty():
                raise
            click.echo(inert(stop.found), err=True)
        question = "Git never forgets. From now on, mask personal data with stand-ins, or keep it as it is?"
        return command(**given | {"personal_data": click.prompt(question, type=_CHOICE, err=True)})

    return _option(run)
