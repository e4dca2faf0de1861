"""Commands that grow the cases."""

import click

COMMANDS: tuple[click.Command, ...] = ()
