import json

import pytest

from evalsuite import Suite
from tests.faults.looking import everything_shown, files_holding
from tests.helpers import add, ask, cases, configure, run, write_csv

WHY = ("--reason", "x")


@pytest.fixture(autouse=True)
def stored_with_text(suite):
    words = {
        "expected": "Zebra",
        "native": {"ask": "Zebra"},
        "metadata": {"name": "Zebra"},
        "sources": [{"quote": "Zebra"}],
    }
    real = {"origin": "sampled", "adjudicated": True, "date": "2026-01-01"}
    add(*({"id": name, "input": f"Is {name}  Zebra here?"} | words | real for name in ("r", "gone")))
    add({"id": "plain", "input": "I am Jane Zebra. Where is it?"} | real, {"id": "g", "input": "Okapi?"})
    run("perturb", "--id", "plain", "--kind", "casing")
    run("edit", "r", "gone", "--expected", "Dear Zebra", *WHY)
    run("edit", "r", "--set", 'metadata={"name": "J. Zebra"}', *WHY)
    run("edit", "g", "--expected", "Okapi", *WHY)
    run("remove", "gone", *WHY)


def fingerprints(*options):
    return {case["id"]: case["fingerprint"] for case in map(json.loads, run("export", *options).stdout.splitlines())}


def test_the_text_is_withheld_at_once_and_every_command_names_the_remedy():
    configure("store_text: false")
    shown = everything_shown()
    assert "zebra" not in shown and "okapi" in shown
    results = write_csv("../r.csv", "id,passed", [("r", 1), ("plain", 1)])
    for command in (
        ["audit"],
        ["log"],
        ["score", results],
        ["record", results, "--name", "a"],
        ["report", "-o", "../r.html"],
    ):
        (note,) = (note for note in ask(*command)["notes"] if "store_text" in note)
        assert "4 cases" in note and "evalsuite reconcile" in note
    assert "store_text" in Suite.open().export().notes[-1]


def test_reconcile_removes_it_and_keeps_fingerprints_and_pairing():
    before, earlier = fingerprints(), fingerprints("--as-of", "2026-06-01")
    configure("store_text: false")
    assert ask("reconcile", *WHY)["hashed"] == 4
    assert files_holding("zebra") == []
    assert (fingerprints(), fingerprints("--as-of", "2026-06-01")) == (before, earlier)
    assert "plain~casing" in cases() and ask("cases")["notes"] == []
    assert ask("log")["decisions"][-1]["action"] == "reconcile"
    by_input = [("Is r Zebra here?", 1), ("I am Jane Zebra. Where is it?", 0)]
    assert ask("score", write_csv("../r.csv", "input,passed", by_input))["rate"] == 0.5
    run("restore", "gone", *WHY)
    assert fingerprints("--as-of", "2026-06-01")["gone"] == earlier["gone"]


def test_an_edit_in_between_leaves_nothing_for_reconcile_to_miss():
    configure("store_text: false")
    run("edit", "r", "--class", "j", *WHY)
    run("reconcile", *WHY)
    assert files_holding("zebra") == []


def test_with_the_setting_on_nothing_is_removed():
    assert ask("reconcile", *WHY)["files"] == []
    assert cases()["r"]["expected"] == "Dear Zebra"


def test_what_a_suite_without_text_stores_by_itself_needs_no_reconciling():
    configure("store_text: false")
    run("reconcile", *WHY)
    rows = [("new", "Zebra?", "Zebra", "gold")]
    run(
        "import",
        write_csv("../n.csv", "id,input,expected,plan", rows),
        "--origin",
        "sampled",
        "--adjudicated",
        "--keep",
        "plan",
    )
    run("edit", "new", "--expected", "Dear Zebra", "--set", 'metadata={"plan": "free"}', *WHY)
    run("remove", "new", *WHY)
    run("restore", "new", *WHY)
    assert ask("reconcile", *WHY)["files"] == []
    assert cases()["new"]["metadata"] == {"plan": "free"}
