"""The command line: parse, call, print, pick the exit code."""

import gc
import os
import re
import sys

from evalsuite.cli import (
    audit,
    cases,
    compare,
    discover,
    expectations,
    gap,
    label,
    perturb,
    power,
    quality,
    query,
    repair,
    report,
    runs,
    screen,
    show,
)
from evalsuite.cli.base import completion
from evalsuite.cli.base.root import BAD_INPUT, cli
from evalsuite.cli.demo import command as demo

for _title, _modules in {
    "Keep the cases": (cases,),
    "Audit the coverage": (audit,),
    "Find wrong expected answers": (expectations, repair),
    "Decide a release": (runs, compare),
    "Screen and explain runs": (screen, gap, power),
    "Grow the suite": (label, perturb, discover, quality),
    "Look and share": (show, report, query, demo),
}.items():
    cli.add_section(_title, [command for module in _modules for command in module.COMMANDS])
completion.offer_names(cli)


def main() -> None:
    """Run the command line, in a process that is its own to tune."""
    # A command builds many long-lived objects and then exits, so looking for garbage only costs time.
    gc.disable()
    # In a git hook, these would point every git call at the hook's repository.
    for name in ("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"):
        os.environ.pop(name, None)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    if bad := [argument for argument in sys.argv if re.search("[\ud800-\udfff]", argument)]:
        print(f"Error: The argument {bad[0]!a} is not UTF-8 text.", file=sys.stderr)
        sys.exit(BAD_INPUT)
    try:
        cli(prog_name="evalsuite")
    finally:
        gc.freeze()  # else Python looks through them all once more as it exits
