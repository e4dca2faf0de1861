"""Commands that screen and explain runs."""

import click

COMMANDS: tuple[click.Command, ...] = ()
