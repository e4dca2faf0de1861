"""Each folder has a suite as that version wrote it, and what that version said of it. Never rewrite them."""

import json
import shutil
from pathlib import Path

import pytest

from tests.helpers import ask, files_here, still_holds

STORED = Path(__file__).parent / "0.3.0"


@pytest.mark.parametrize(("command", "code"), [("cases --all", 0), ("log", 0), ("compare v1 v2", 3), ("stale", 0)])
def test_it_opens_whole_and_unchanged(monkeypatch, command, code):
    monkeypatch.chdir(shutil.copytree(STORED / "suite", "suite"))
    before, then = files_here(), json.loads((STORED / f"{command.split()[0]}.json").read_bytes())
    assert still_holds(ask(*command.split(), code=code), then, reworked=("notes", "reasons", "cause", "remedy"))
    assert files_here() == before
