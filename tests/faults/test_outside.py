"""Names never reach outside the suite, and what surrounds a command cannot make it noisy."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

from tests.helpers import PROGRAM, add, add_many, ask, run, write_csv

NAMES = ["../x", "../../../x", "a/b", "/x", "CON", "nul.txt", "..", "C:\\x", "x" * 400, ".git"]


@pytest.mark.parametrize("name", NAMES)
def test_a_class_run_or_series_name_is_never_a_path(suite, name):
    add({"id": name, "class": name})
    results = write_csv("../r.csv", "id,passed", [(name, 1)])
    outside = set(suite.parent.iterdir())
    run("record", results, "--name", name, "--series", name)
    run("screen", name if name != ".." else "../..", "--series", name, "--accept", name, "--reason", name, code=3)
    run("retire", name, "--force", "--reason", name)
    assert set(suite.parent.iterdir()) == outside
    (file,) = (path for path in Path("runs").rglob("*") if path.is_file())
    assert len(file.parts) == 3 and file.parts[1].split(".")[0].upper() not in ("CON", "NUL", "")
    assert [(one["name"], one["series"]) for one in ask("runs")["runs"]] == [(name, name)]


@pytest.mark.parametrize("path", ["../secret.md", "{folder}/secret.md", "a/../../secret.md", "link.md", "CON"])
def test_a_source_is_never_read_from_outside_the_corpus(docs, path):
    secret = docs.path.parent / "secret.md"
    secret.write_text("The password is swordfish.")
    (docs.path / "link.md").symlink_to(secret)
    commit = docs.commit({"a/page.md": "Hello."})
    source = {"path": path.format(folder=secret.parent), "start_line": 1, "end_line": 1}
    assert add({"id": "a", "sources": [source], "corpus_commit": commit})["anchored"] == 0
    assert "swordfish" not in run("stale", "--json", code=1).output + run("cases", "--json").output


@pytest.mark.parametrize("command", ["export", "cases --limit 0", "cases --json"])
def test_a_closed_pipe_ends_quietly(suite, command):
    add_many("g", 3000)
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, *command.split()], stdout=writing, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs a named pipe")
def test_ctrl_c_ends_quietly_and_is_no_verdict(suite):
    os.mkfifo("../slow.csv")
    command = [*PROGRAM, "import", "../slow.csv", "--origin", "generated"]
    child = subprocess.Popen(
        command, stderr=subprocess.PIPE, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler)
    )
    with Path("../slow.csv").open("w"):  # returns once the command is reading
        child.send_signal(signal.SIGINT)
        assert (child.communicate()[1], child.returncode) == (b"", 130)
