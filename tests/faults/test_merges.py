import re
import subprocess

import pytest

from tests.helpers import Repository, add, add_many, ask, cases, refused, run, write_csv


@pytest.fixture
def on_two_branches(suite):
    """Does something on each of two branches, and merges them."""
    repository = Repository(suite)
    add_many("g", 3, expected="old")
    repository.commit()

    def merge(work):
        for branch in ("one", "two"):
            repository.git("switch", "-qc", branch, "main")
            work(branch)
            repository.commit()
        repository.git("merge", "-q", "--no-edit", "one")
        assert repository.git("status", "--porcelain") == ""

    return merge


def test_imports_retirements_and_runs_merge_cleanly(on_two_branches):
    def work(branch):
        add_many(f"r-{branch}", 1)
        run("retire", "k", "--force", "--reason", branch)
        run("record", write_csv("../r.csv", "id,passed", [(f"r-{branch}0", 1)]), "--name", branch)
        if branch == "two":
            run("resurrect", "k", "--reason", "x")

    on_two_branches(work)
    assert set(cases()) == {"r-one0", "r-two0"}  # nothing undid the first branch's retirement
    assert [ask("score", name, "--subset")["rate"] for name in ("one", "two")] == [1, 1]
    run("resurrect", "k", "--reason", "x")
    assert len(cases()) == 5


def test_edits_to_neighbouring_lines_conflict_and_the_message_says_where(on_two_branches):
    with pytest.raises(subprocess.CalledProcessError):
        on_two_branches(lambda b: run("edit", "g1" if b == "one" else "g2", "--expected", b, "--reason", "x"))
    assert re.search(r"manifests/cases/cases-\w+\.jsonl, line 2: this is a merge conflict marker", refused("cases"))


def test_an_id_that_both_branches_imported_is_named_with_both_places(on_two_branches):
    on_two_branches(lambda branch: add({"id": "same", "expected": branch}))
    assert re.search(r'\.jsonl, line 1: the id "same" is also in manifests/cases/\S+, line 1', refused("audit"))


def test_a_name_that_both_branches_gave_a_run_is_never_guessed(on_two_branches):
    on_two_branches(
        lambda b: run("record", write_csv("../r.csv", "id,passed", [("g0", int(b == "one"))]), "--name", "v1")
    )
    assert 'Several runs are named "v1"' in refused("screen", "v1")
