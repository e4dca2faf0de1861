"""Cases that differ from their latest decisions."""

from pathlib import Path

import pytest

from tests.helpers import Repository, add, ask, cases, configure, declare, refused, run, said

pytestmark = pytest.mark.usefixtures("suite")

CASE = {"id": "a", "date": "2026-01-01", "input": "Why is that?", "expected": "old"}
REAL = {"origin": "sampled", "adjudicated": True}
ONLY = ("check", "--kind", "contradicts_decision")


def contradicted(*options, code=1):
    return [finding["id"] for finding in ask(*ONLY, *options, code=code)["findings"]]


def by_hand(old, new):
    for file in Path("manifests/cases").iterdir():
        file.write_text(file.read_text().replace(old, new))


def merge_keeping_ours(theirs, ours):
    """Theirs is the later decision."""
    repository = Repository(".")
    repository.commit()
    repository.git("branch", "theirs")
    for branch, edit in (("main", ours), ("theirs", theirs)):
        repository.git("switch", "-q", branch)
        run("edit", "a", *edit, "--reason", "x")
        repository.commit()
    repository.git("switch", "-q", "main")
    repository.git("merge", "-q", "-X", "ours", "--no-edit", "theirs")


@pytest.mark.parametrize("ours", [("--class", "other"), ("--expected", "ours")])
@pytest.mark.parametrize("hashed", [False, True])
def test_a_repair_that_a_merge_lost_is_reported_and_reapplied(ours, hashed):
    configure(f"store_text: {not hashed}")
    add(CASE | REAL)
    merge_keeping_ours(("--expected", "repaired"), ours)
    assert contradicted() == ["a"]
    assert "repaired" not in said("check", "--format", "markdown", code=1)
    run("reapply", "a")
    assert contradicted(code=0) == []
    assert cases()["a"]["expected"] == (None if hashed else "repaired")
    assert cases()["a"]["class"] == ("other" if "other" in ours else "k")
    assert "nothing to reapply" in refused("reapply", "a")


def test_the_case_can_be_kept_until_that_field_changes_again():
    add(CASE)
    run("edit", "a", "--expected", "repaired", "--reason", "x")
    by_hand("repaired", "typed")
    assert "evalsuite reapply" in said("check", code=1)
    run("dismiss", "a", "--kind", "contradicts_decision", "--reason", "The file is right")
    run("edit", "a", "--set", "tags=new", "--reason", "x")
    run("check")
    by_hand("typed", "old")
    assert contradicted() == ["a"]


def test_later_changes_that_are_in_order():
    add(CASE | REAL)
    steps = [
        lambda: run("edit", "a", "--expected", "second", "--class", "other", "--reason", "x", "--as-of", "2026-03-01"),
        lambda: run("edit", "a", "--expected", "third", "--reason", "x", "--as-of", "2026-03-02"),
        lambda: add(CASE | REAL | {"tags": ["one"]}, options=["--update"]),
        lambda: add(CASE | REAL | {"tags": ["two"]}, options=["--update"]),
        lambda: by_hand("Why is that?", "Why so?"),
        lambda: declare("renamed: {aliases: [other]}"),
        lambda: configure("store_text: false"),
        lambda: run("edit", "a", "--set", "cluster=c", "--reason", "x"),
        lambda: (run("remove", "a", "--reason", "x"), run("restore", "a", "--reason", "x")),
    ]
    for step in steps:
        step()
        for day in ("2026-01-15", "2026-02-15", "2026-03-15", "2099-01-01"):
            assert contradicted("--as-of", day, code=0) == []


def test_masking_a_case_that_was_edited_contradicts_nothing():
    configure("personal_data: keep")
    add(CASE | REAL)
    run("edit", "a", "--expected", "Write to jane.doe@gmail.com", "--reason", "x")
    settings = Path("evalsuite.yaml")
    settings.write_text(settings.read_text().replace("\npersonal_data: keep", "\npersonal_data: mask"))
    assert contradicted(code=0) == []
    run("edit", "a", "--input", "I am joe.bloggs@gmail.com", "--reason", "x")
    assert contradicted(code=0) == []
