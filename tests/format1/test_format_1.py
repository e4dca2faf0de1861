"""Each folder has a suite as that version wrote it, and what that version said of it. Never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import ask, files_here, run, still_holds

HERE = Path(__file__).parent
# Wording, and the interval for trials, which is another one now.
REWORKED = ("notes", "reasons", "interval", "p_value", "p_adjusted")


@pytest.fixture(params=["0.1.0", "0.2.0"])
def version(request, monkeypatch):
    monkeypatch.chdir(shutil.copytree(HERE / request.param / "suite", "suite"))
    return request.param


@pytest.mark.parametrize(("command", "code"), [("cases --all", 0), ("log", 0), ("compare v1 v2", 3)])
def test_it_opens_whole_and_unchanged(version, command, code):
    before, then = files_here(), json.loads((HERE / version / f"{command.split()[0]}.json").read_bytes())
    assert still_holds(ask(*command.split(), code=code), then, REWORKED)
    assert files_here() == before


def test_its_runs_are_a_baseline_and_its_decisions_still_hold(version):
    status, code = {"0.1.0": ("alarm", 1), "0.2.0": ("ok", 0)}[version]  # the later one has accepted the drop
    statuses = {row["class"]: row["status"] for row in ask("screen", "v2", "--subset", code=code)["classes"]}
    assert statuses == {"permission": status, "logs": "ok"}
    assert ask("check", "--kind", "ungrounded")["dismissed"] == 1
    run("restore", "g4", "--reason", "x")
    assert ask("cases", "--id", "g4")["cases"][0]["input"] == "Can logs be faxed?"
