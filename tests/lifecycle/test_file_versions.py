from pathlib import Path

import pytest

from evalsuite import Suite
from tests.helpers import ask, cases, refused, run, said, write_csv

pytestmark = pytest.mark.usefixtures("suite")


def sheet(ids, name="golden.csv"):
    return write_csv(f"../{name}", "id,input", [(one, f"Question {one}") for one in ids]), "--origin", "generated"


def missing(ids, name="golden.csv"):
    return ask("import", *sheet(ids, name), "--update")["missing"]


def test_cases_that_left_are_listed_and_removed_only_when_asked():
    run("import", *sheet("abc"))
    run("import", *sheet("xy", "other.csv"))
    assert "No longer in the file: 1 case, still active: c." in said("import", *sheet("ab"), "--update")
    assert set(cases()) == set("abcxy")
    assert "needs --update" in refused("import", *sheet("ab"), "--remove-missing")
    assert ask("import", *sheet("abd"), "--update", "--remove-missing")["missing_removed"]
    assert set(cases()) == set("abdxy")
    assert [(one["cases"], one["reason"]) for one in ask("log")["decisions"]] == [(["c"], "No longer in golden.")]
    assert missing("abd") == []
    run("restore", "c", "--reason", "It is back")
    assert missing("abd") == ["c"]


def test_a_mended_typo_leaves_one_wording_where_ids_are_hashes():
    def version(last):
        return write_csv("../q.csv", "input", [("One",), ("Two",), (last,)]), "--origin", "generated"

    run("import", *version("Trhee"))
    run("import", *version("Three"), "--update", "--remove-missing")
    assert {case["input"] for case in cases().values()} == {"One", "Two", "Three"}


def test_cases_are_followed_over_batches_and_new_names():
    run("import", *sheet("abcd"))
    assert missing("abcde") == []
    assert missing("abcdef", "a-very-long-name-for-the-very-same-golden-set-of-questions.csv") == []
    assert sorted(missing("abcd")) == ["e", "f"]
    assert sorted(missing("abc", "golden_v2.csv")) == ["d", "e", "f"]


def test_monthly_files_of_one_name_are_no_versions_of_each_other():
    run("import", *sheet("abcde", "traffic.csv"))
    assert missing("efghi", "traffic.csv") == []
    assert missing("efgh", "traffic.csv") == ["i"]


def test_corrections_exports_and_records_are_no_versions():
    Suite.open(".").import_cases([{"id": one, "input": one} for one in "vwxyz"], origin="generated")
    assert Suite.open(".").import_cases([{"id": "v", "input": "V"}], update=True).missing == []
    run("import", *sheet("abcde"))
    assert missing("ab", "fixes.csv") == []
    run("export", "-o", "../some.csv", *(f"--id={one}" for one in "abcd"))
    assert ask("import", "../some.csv", "--update")["missing"] == []


def test_files_of_one_name_in_two_folders_stay_apart():
    for folder in "pq":
        Path("..", folder).mkdir()
    run("import", sheet("ab", "p/cases.csv")[0], *sheet("cd", "q/cases.csv"))
    assert missing("ab", "p/cases.csv") == []
    assert missing("c", "q/cases.csv") == ["d"]
    assert ask("import", sheet("a", "p/cases.csv")[0], *sheet("bcd", "q/cases.csv"), "--update")["missing"] == []
