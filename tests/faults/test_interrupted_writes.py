"""Each writing command is killed at each of its file operations, and then finds the disk full at each."""

import errno
import io
import os
import shlex
import shutil
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from evalsuite import EvalsuiteError, Suite
from evalsuite.cli import cli
from tests.helpers import Repository, add, configure, run, write_csv

FILE_OPERATIONS = ("mkdir", "rename", "replace", "unlink", "rmdir", "fsync")
COMMANDS = [
    "init new",
    "import ../more.csv --origin generated",
    "import ../more.csv ../changed.csv --origin generated --update",
    "edit a b --expected new --reason x --yes",
    "link",
    "confirm a",
    "stale --reviewed ../repair.csv",
    "dismiss a --reason x",
    "remove a b --reason x",
    "remove gone b --erase --reason x",
    "restore gone --reason x",
    "reconcile --reason x",
    "retire k --force --reason x",
    "resurrect old --reason x",
    "audit --save",
    "record ../run.csv --name new",
    "runs --prune --older-than 0",
    "screen r5 --accept k --reason x",
    "label merge ../sheet-a.csv ../sheet-b.csv",
    "perturb",
    "discover --apply --min-confidence 0",
    "quality --save",
    "export -o out.txt",
    "report -o out.txt --title x",
]


@pytest.fixture
def copies(suite, monkeypatch):
    """Copy after copy of a suite on which every command has work to do."""
    docs = Repository("../docs")
    commit = docs.commit({"logs.md": "Logs are kept for 30 days.\n"})
    add({"id": "early", "input": "For how long do you keep logs?", "expected": "Logs are kept for 30 days."})
    configure("corpus: ../docs")
    Path("evalsuite.yaml").write_text(
        Path("evalsuite.yaml").read_text().replace("# baseline_runs: 20", "baseline_runs: 1")
    )
    source = {"sources": [{"quote": "Logs are kept for 30 days."}], "corpus_commit": commit}
    add({"id": "a", "input": "How long are my logs kept, please?", "expected": "45 days"} | source)
    add({"id": "b", "expected": "old"}, {"id": "gone", "input": "Secret"}, {"id": "retired", "class": "old"})
    run("remove", "gone", "--reason", "x")
    run("retire", "old", "--force", "--reason", "x")
    add({"id": "u", "class": "unsorted", "input": "Are my logs kept?", "origin": "sampled", "adjudicated": True})
    add({"id": "s", "class": "seats", "input": "What does a seat cost?"}, {"id": "t", "input": "Where are logs kept?"})
    run("label", "sample", write_csv("../asked.csv", "input,answer", [["Why?", "So."]]), "-o", "../sheet.csv")
    for sheet in Path("..").glob("sheet-*.csv"):
        sheet.write_bytes(sheet.read_bytes().replace(b"So.,,", b"So.,k,yes"))
    write_csv("../more.csv", "id", [["c"]])
    write_csv("../changed.csv", "id,expected", [["b", "new"]])
    results = [["early", 1, "A month"], ["a", 1, "Yes"], ["b", 0, "No"], ["t", 1, "Here"]]
    write_csv("../run.csv", "id,passed,output", results)
    for month in range(1, 6):
        run("record", "../run.csv", "--name", f"r{month}", "--at", f"2025-0{month}-01")
    docs.commit({"logs.md": "Logs are kept for 60 days.\n"})
    run("stale", "--review-sheet", "../repair.csv", code=1)
    Path("../repair.csv").write_bytes(Path("../repair.csv").read_bytes().replace(b",a,,", b",a,confirm,"))
    # What a merge can leave: a second copy of a case, and the line of one that was erased.
    add({"id": "twice", "class": "seats"}, {"id": "erased"})
    (batch,) = (file for file in Path("manifests/cases").iterdir() if "twice" in file.read_text())
    lines = batch.read_text()
    run("remove", "erased", "--erase", "--reason", "x")
    Path("manifests/cases/merged.jsonl").write_text(lines)
    Path("out.txt").write_text("<footer>Written by evalsuite 0.2.0.</footer>")  # only a report is overwritten by one
    run("cases")

    def each():
        for number in count():
            monkeypatch.chdir(shutil.copytree(suite, suite.parent / f"copy{number}"))
            yield number

    return each()


def state():
    """What a user can see, once the next command has opened the suite."""
    if Path("new").is_dir():
        try:
            run("init", "new") if not Path("new/evalsuite.yaml").exists() else Suite.open("new").cases()
        except EvalsuiteError as error:
            return str(error)
    opened = Suite.open()
    listed = opened.cases(all=True)
    assert not list(Path().glob(".evalsuite-[js]*"))
    return (
        [case.record() for case in listed.cases],
        listed.retired,
        listed.notes,
        [(decision.action, bool(getattr(decision, "removed", None))) for decision in opened.log().decisions],
        opened.sql("select run, case_id, passed from results").rows,
        Path("out.txt").read_text(),
        sorted(path.read_text() for path in Path(".evalsuite-private").glob("answers/*/*")),
    )


def at_operation(number, act, patch):
    """Call `act` in place of the file operation with this number."""
    calls, plain_open = count(), io.open

    def wrapped(original):
        return lambda *args, **options: act() if next(calls) == number else original(*args, **options)

    def opening(file, mode="r", *args, **options):
        return (wrapped(plain_open) if "w" in mode else plain_open)(file, mode, *args, **options)

    for name in FILE_OPERATIONS:
        patch(os, name, wrapped(getattr(os, name)))
    patch(io, "open", opening)
    return calls


def invoke(command):
    return CliRunner().invoke(cli, shlex.split(command))


def before_and_after(command, copies):
    next(copies)
    before = state()
    assert invoke(command).exit_code in (0, 1, 3)
    assert state() != before or command.startswith("init")
    return before, state()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("command", COMMANDS)
def test_a_kill_leaves_the_old_state_or_the_new(command, copies):
    (old, new), states = before_and_after(command, copies), []
    for number, _ in enumerate(copies):
        if (child := os.fork()) == 0:
            try:
                at_operation(number, lambda: os._exit(9), setattr)
                invoke(command)
            finally:
                os._exit(0)
        killed = os.waitpid(child, 0)[1]
        states.append(state())
        if not killed:
            break
    untouched = next((n for n, one in enumerate(states) if one != old), len(states))
    assert states[untouched:] == [new] * (len(states) - untouched)
    assert len(states) > 3 and untouched > 0 and states[-1] == new


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_leaves_what_the_message_says(command, copies, monkeypatch):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    (old, new), refusals = before_and_after(command, copies), 0
    for number, _ in enumerate(copies):
        with monkeypatch.context() as patch:
            calls = at_operation(number, full, patch.setattr)
            result = invoke(command)
        assert result.exit_code in (0, 1, 2, 3), result.output
        refused = result.exit_code == 2 and "the next command finishes it" not in result.output
        assert state() == (old if refused else new), result.output
        refusals += refused and "No space left on device" in result.output
        if next(calls) <= number:
            break
    assert refusals > 1
