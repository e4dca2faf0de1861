import os
import subprocess
from pathlib import Path

import pytest

from evalsuite.store import journal
from tests.helpers import PROGRAM, add, ask, cases, configure, refused, run, write_csv

pytestmark = pytest.mark.usefixtures("suite")


def state():
    return {id: case["expected"] for id, case in cases().items()}, len(ask("log")["decisions"])


def test_a_write_that_was_cut_off_never_overwrites_a_later_hand_edit(monkeypatch):
    add({"id": "a", "expected": "old"})
    with monkeypatch.context() as patch:
        patch.setattr(journal, "_apply", lambda root: None)
        run("edit", "a", "--class", "new", "--reason", "x")
    (file,) = Path("manifests/cases").iterdir()
    file.write_text(file.read_text().replace("old", "by hand"))
    assert "has changed since" in refused("cases")


def test_writers_at_once_all_succeed():
    add(*({"id": f"e{n}"} for n in range(3)))
    imports = [["import", write_csv(f"../{n}.csv", "id", [(f"i{n}",)]), "--origin", "generated"] for n in range(3)]
    edits = [["edit", f"e{n}", "--expected", "new", "--reason", "x"] for n in range(3)]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
    writers = [subprocess.Popen([*PROGRAM, *command], **quiet) for command in imports + edits]
    assert [writer.wait() for writer in writers] == [0] * 6
    assert state() == ({"e0": "new", "e1": "new", "e2": "new", "i0": None, "i1": None, "i2": None}, 3)


def test_a_newer_format_is_refused():
    Path("evalsuite.yaml").write_text("format: 3\nunheard_of: 1\n")
    assert "format 3, and this evalsuite reads up to format 2. Upgrade" in refused("cases")


def test_a_misspelt_setting_is_an_error():
    configure("store_txt: false")
    assert 'evalsuite.yaml, field "store_txt": there is no such field' in refused("cases")


def test_the_index_is_only_a_shortcut():
    add({"id": "a", "class": "one"})
    assert cases()["a"]["class"] == "one"
    (file,) = Path("manifests/cases").iterdir()
    times = file.stat()
    file.write_text(file.read_text().replace("one", "two"))
    os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert list(cases("--class", "two")) == ["a"]
    for damage in (b"not a database", Path(".evalsuite/index.db").read_bytes()[:5000], b""):
        Path(".evalsuite/index.db").write_bytes(damage)
        assert list(cases("--class", "two")) == ["a"]
        assert Path(".evalsuite/index.db").read_bytes().startswith(b"SQLite")


def test_a_checkout_that_cannot_be_written_can_be_read():
    add({"id": "a"})
    Path(".evalsuite-lock").unlink(missing_ok=True)
    Path(".evalsuite-lock").mkdir()  # unlike permissions, this stops root too
    Path(".evalsuite").write_text("")
    assert list(cases()) == ["a"]
    assert "cannot be written" in refused("remove", "a", "--reason", "x")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "b", "origin": "generated", "class": "k", "date": "soon"}', 'line 2, field "date"'),
        ('{"id": "b", "origin": "sampled", "class": "k", "date": "2026-01-01"}', 'line 2, a real case needs "adj'),
        ('{"id": "a", "origin": "generated", "class": "j", "date": "2026-01-01"}', 'line 2: class "j"'),
        ("<<<<<<< HEAD", "line 2: this is a merge conflict marker"),
        ("{broken", "line 2, Invalid JSON"),
    ],
)
def test_a_line_that_cannot_be_read_stops_the_command(line, message):
    add({"id": "a"})
    (file,) = Path("manifests/cases").iterdir()
    file.write_text(file.read_text() + line + "\n")
    assert f"{file.name}, {message}" in refused("audit")


def test_init_keeps_what_is_there():
    assert "already a suite" in refused("init")
    Path("../project").mkdir()
    Path("../project/.gitignore").write_text("node_modules")
    run("init", "../project")
    assert Path("../project/.gitignore").read_text().startswith("node_modules\n/.evalsuite/\n")


def test_the_suite_is_found_from_below(monkeypatch):
    add({"id": "a"})
    monkeypatch.chdir("manifests/cases")
    assert list(cases()) == ["a"]


@pytest.mark.parametrize(("folder", "ending"), [("decisions", ".yml"), ("decisions", ".YAML"), ("cases", ".ndjson")])
def test_a_file_with_another_ending_of_its_format_is_read(folder, ending):
    add({"id": "a", "expected": "Secret"}, {"id": "b"})
    run("edit", "a", "--expected", "new", "--reason", "x")
    (file,) = Path("manifests", folder).iterdir()
    file = file.rename(file.with_suffix(ending))
    assert state() == ({"a": "new", "b": None}, 1)
    run("remove", "a", "--erase", "--reason", "x")
    assert "Secret" not in file.read_text() and state() == ({"b": None}, 2)


@pytest.mark.parametrize("name", ["cases/a.json", "cases/a.yaml", "cases/old/a.jsonl.bak", "decisions/a.yaml.txt"])
def test_a_file_that_would_not_be_read_is_refused(name):
    Path("manifests", name).parent.mkdir(parents=True, exist_ok=True)
    Path("manifests", name).write_text("{}")
    assert f"manifests/{name} is not read" in refused("cases")


def test_what_editors_and_merge_tools_leave_is_no_obstacle():
    add({"id": "a"})
    (file,) = Path("manifests/cases").iterdir()
    for name in (f"{file.name}.orig", f"{file.name}~", ".DS_Store", "README.md"):
        file.with_name(name).write_text("x")
    assert list(cases()) == ["a"]
