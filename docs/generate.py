"""Write the files that are derived from the code: the command reference and the JSON Schemas.

Usage: python docs/generate.py
"""

import json
from pathlib import Path

import click
from pydantic import TypeAdapter

from evalsuite.cli import cli
from evalsuite.model.case import Case
from evalsuite.model.classes import ClassInfo
from evalsuite.model.decisions import Decision
from evalsuite.model.facts import Fact
from evalsuite.model.run import RunHeader, RunLine
from evalsuite.model.settings import Settings
from evalsuite.quality.settings import Gates

ROOT = Path(__file__).parent.parent
SCHEMAS = {
    "evalsuite": Settings,
    "classes": dict[str, ClassInfo | None],
    "facts": dict[str, Fact],
    "gates": Gates,
    "case": Case,
    "decision": Decision,
    "run": RunHeader | RunLine,
}


def command_reference():
    root = click.Context(cli, info_name="evalsuite", terminal_width=110, help_option_names=["-h", "--help"])
    parts = [
        "# Commands",
        "Written from `--help` by `./run python docs/generate.py`.",
        f"```\n{cli.get_help(root)}\n```",
    ]
    return "\n\n".join([*parts, *sections(root)]) + "\n"


def sections(parent):
    for name, command in getattr(parent.command, "commands", {}).items():
        context = click.Context(command, parent, name)
        yield f"## {context.command_path.removeprefix('evalsuite ')}"
        yield f"```\n{command.get_help(context)}\n```"
        yield from sections(context)


def derived_files():
    schemas = {
        f"manifests/{name}.schema.json": json.dumps(TypeAdapter(model).json_schema(), indent=2) + "\n"
        for name, model in SCHEMAS.items()
    }
    return {"docs/commands.md": command_reference(), **schemas}


if __name__ == "__main__":
    for name, content in derived_files().items():
        (ROOT / name).write_text(content, encoding="utf-8")
