import os
import subprocess
from unicodedata import east_asian_width

import pytest
from pydantic import TypeAdapter

from evalsuite.cli import cli
from evalsuite.model.decisions import Decision
from tests.helpers import PROGRAM, add, run, write_csv


def columns(line):
    return sum(1 + (east_asian_width(letter) in "WF") for letter in line)


def test_help_groups_the_commands_and_gives_each_an_example():
    text = run("--help").stdout
    assert "\nDecide a release:\n" in text and max(map(len, text.splitlines())) <= 80
    for name in cli.commands:
        assert f"  evalsuite {name}" in text


@pytest.mark.parametrize("command", [["cases"], ["audit"], ["sql", "select id, class, origin, input from cases"]])
def test_tables_fit_80_columns(suite, command):
    add({"id": "x" * 70, "class": "long_name_" * 6, "input": "word " * 40}, {"id": "y", "input": "返金について" * 20})
    lines = run(*command).stdout.splitlines()[1:]
    assert max(map(columns, lines)) <= 80 and any("long_name" in line for line in lines)


def on_a_terminal(*arguments, **environment):
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    subprocess.run([*PROGRAM, *arguments], stdout=theirs, env=os.environ | environment)
    os.write(theirs, b"\n")  # else reading would wait for ever on a command that printed nothing
    return os.read(ours, 10_000)


def test_colour_is_for_terminals_without_no_color():
    arguments = "compare", *(write_csv(name, "id,passed", [("a", 1)]) for name in ("a.csv", "b.csv"))
    assert b"\x1b[" in on_a_terminal(*arguments, NO_COLOR="")
    assert b"\x1b[" not in on_a_terminal(*arguments, NO_COLOR="1")
    assert "\x1b[" not in subprocess.run([*PROGRAM, *arguments], capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("scr", "plain,screen"), ("retire re", "plain,refunds"), ("compare v", "plain,v1"), ("score ./", "file,./")],
)
def test_the_shell_completes_commands_classes_and_runs(suite, typed, offered):
    add({"id": "a", "class": "refunds"}, {"id": "b", "class": "re$(touch x)"})
    run("record", write_csv("../r.csv", "id,passed", [("a", 1)]), "--name", "v1")
    asking = {"_EVALSUITE_COMPLETE": "bash_complete", "COMP_WORDS": f"evalsuite {typed}"}
    asking["COMP_CWORD"] = str(len(typed.split()))
    assert subprocess.check_output(PROGRAM, env=os.environ | asking, text=True).split() == [offered]


def test_the_log_can_be_asked_for_every_action(suite):
    for action in TypeAdapter(Decision).json_schema()["discriminator"]["mapping"]:
        assert run("log", "--action", action).stdout.startswith("0 decisions")
