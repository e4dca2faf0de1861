"""The command that judges synthetic data."""

import click

COMMANDS: tuple[click.Command, ...] = ()
