"""A large import is stored in parts, and a large suite's files are read as they are needed."""

from pathlib import Path

import pytest

from evalsuite import EvalsuiteError
from evalsuite.model.clock import Clock
from evalsuite.store import contents, manifests
from evalsuite.store.store import Store
from tests.helpers import ask, cases, files_here, run, write_csv

IDS = [f"c{n}" for n in range(30, 0, -1)]


def sheet(ids):
    return write_csv("../golden.csv", "id,input", [(one, f"Question {one}") for one in ids]), "--origin", "generated"


@pytest.fixture(autouse=True)
def in_parts(suite, monkeypatch):
    monkeypatch.setattr(manifests, "PART_BYTES", 250)
    monkeypatch.setattr(contents, "HELD_BYTES", 500)
    run("import", *sheet(IDS))


def test_the_parts_keep_the_order_of_the_rows():
    sizes = [file.stat().st_size for file in Path("manifests/cases").iterdir()]
    assert len(sizes) > 10 and max(sizes) < 400
    assert [(case["id"], case["input"]) for case in cases().values()] == [(one, f"Question {one}") for one in IDS]


def test_an_edit_rewrites_one_part():
    before = files_here()
    run("edit", "c2", "--expected", "Yes", "--reason", "Settled")
    assert len([name for name, content in before.items() if files_here()[name] != content]) == 1
    assert cases()["c2"]["expected"] == "Yes"


def test_the_parts_are_one_version_of_their_file_even_after_one_was_emptied():
    run("remove", *IDS[-6:], "--reason", "By mistake")
    run("restore", *IDS[-6:], "--reason", "Wanted after all")
    assert sorted(ask("import", *sheet(IDS[1:-1]), "--update")["missing"]) == ["c1", "c30"]


def test_cases_are_read_in_any_order_however_often(suite):
    catalog = Store(suite).read(Clock(None))
    for _ in range(contents.MOST_READS + 1):
        assert [catalog.read(catalog.require([one]))[0].input for one in IDS] == [f"Question {one}" for one in IDS]
    assert [case.id for case in catalog.read(catalog.require(sorted(IDS)))] == sorted(IDS)


def test_a_file_that_changes_under_a_command_is_never_misread(suite):
    catalog = Store(suite).read(Clock(None))
    run("edit", "c10", "--expected", "Yes", "--reason", "Settled")
    with pytest.raises(EvalsuiteError, match="changed while this command ran"):
        catalog.read(catalog.require(["c10"]))
