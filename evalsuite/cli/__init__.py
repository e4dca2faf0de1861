"""The command line: parse, call, print, pick the exit code."""

import gc
import os
import re
import sys

from evalsuite.cli import audit, cases, curation, demo, docs, quality, release, report, screening
from evalsuite.cli.root import BAD_INPUT, cli

for _module in (cases, audit, docs, release, screening, curation, quality, report, demo):
    for _command in _module.COMMANDS:
        cli.add_command(_command)


def main() -> None:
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
    cli(prog_name="evalsuite")
