"""The command that writes the report."""

import click

COMMANDS: tuple[click.Command, ...] = ()
