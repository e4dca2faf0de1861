"""`suite/` was written by version 0.1.0, and the JSON files are what that version said of it. Never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import ask, files_here, run

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def in_a_copy(scratch_folder, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / "suite", "suite"))


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == (pytest.approx(then) if isinstance(then, float) else then)


@pytest.mark.parametrize(("command", "code"), [("cases --all", 0), ("log", 0), ("compare v1 v2", 3)])
def test_it_opens_whole_and_unchanged(command, code):
    before, then = files_here(), json.loads((HERE / f"{command.split()[0]}.json").read_bytes())
    assert holds(ask(*command.split(), code=code), {k: v for k, v in then.items() if k != "notes"})
    assert files_here() == before


def test_its_runs_are_a_baseline_and_its_decisions_still_hold():
    statuses = {row["class"]: row["status"] for row in ask("screen", "v2", "--subset", code=1)["classes"]}
    assert statuses == {"permission": "alarm", "logs": "ok"}
    assert "g1" not in [finding["id"] for finding in ask("check")["findings"]]
    run("restore", "g4", "--reason", "x")
    assert ask("cases", "--id", "g4")["cases"][0]["input"] == "Can logs be faxed?"
