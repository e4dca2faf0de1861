import csv
import re
import subprocess
from pathlib import Path

import pytest

from evalsuite.model.case import input_digest
from tests.faults.looking import everything_shown, files_holding
from tests.helpers import add, add_many, ask, cases, configure, files_here, refused, run, said, write_csv

REAL = {"origin": "sampled", "adjudicated": True}
WHY = ("--reason", "x")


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


def test_a_name_that_both_branches_gave_a_run_is_never_guessed(on_two_branches):
    on_two_branches(
        lambda b: run("record", write_csv("../r.csv", "id,passed", [("g0", int(b == "one"))]), "--name", "v1")
    )
    assert 'Several runs are named "v1"' in refused("screen", "v1")


def lines_of(case_id):
    files = Path("manifests/cases").iterdir()
    return [(file, line) for file in files for line in file.read_text().splitlines() if f'"id":"{case_id}"' in line]


def file_with(text):
    (file,) = (file for file in Path("manifests/cases").iterdir() if text in file.read_text())
    return file.as_posix()


def overlapping(branch, **fields):
    """An import of the case that both branches have, and of one of its own."""
    add({"id": "same", "input": "Why?", "expected": "old"} | fields, {"id": branch})


def label(branch, answer="k,yes", correction=""):
    rows = [["same", "Why?", "old"], [branch, f"And {branch}?", "So."]]
    traffic = [] if "same" in cases() else [write_csv("../t.csv", "id,input,answer", rows)]
    run("label", "sample", *traffic, "-o", f"../{branch}.csv")
    sheets = sorted(Path("..").glob(f"{branch}-*.csv"))
    for sheet in sheets:
        header, *rows = csv.reader(sheet.read_text(encoding="utf-8-sig").splitlines())
        at = header.index("class")
        for row in rows:
            row[at : at + 3] = [*answer.split(","), correction]
        write_csv(sheet, ",".join(header), rows)
    run("label", "merge", *sheets)


@pytest.mark.parametrize(
    ("one", "two", "merged"),
    [
        ({}, {}, {}),
        ({"date": "2026-03-01"}, {"date": "2026-02-01"}, {"date": "2026-02-01"}),
        ({"class": None}, {"class": "billing"}, {"class": "billing"}),
        ({"tags": ["a"]}, {"cluster": "c", "class": "K"}, {"tags": ["a"], "cluster": "c"}),
    ],
)
def test_copies_that_agree_are_one_case(on_two_branches, one, two, merged):
    on_two_branches(lambda branch: overlapping(branch, **(one if branch == "one" else two)))
    before = ask("cases")
    assert sorted(case["id"] for case in before["cases"]) == ["g0", "g1", "g2", "one", "same", "two"]
    assert merged.items() <= cases()["same"].items()
    assert (len(lines_of("same")), ask("reconcile", *WHY)["folded"], len(lines_of("same"))) == (2, 1, 1)
    assert ask("cases") == before
    assert ask("reconcile", *WHY)["files"] == []


def test_edits_and_removals_reach_every_copy(on_two_branches):
    repository = on_two_branches(overlapping)
    run("edit", "same", "--expected", "new", *WHY)
    assert ['"new"' in line for _, line in lines_of("same")] == [True]
    repository.git("checkout", "-q", ".")
    run("remove", "same", *WHY)
    assert lines_of("same") == []


def test_each_copy_follows_the_decisions_on_the_other(on_two_branches):
    def work(branch):
        overlapping(branch)
        for change in [("--expected", "newer"), ("--expected", "newest")] if branch == "one" else [("--class", "j")]:
            run("edit", "same", *change, *WHY)

    on_two_branches(work)
    assert (cases()["same"]["expected"], cases()["same"]["class"]) == ("newest", "j")


def test_a_restored_case_has_the_edit_from_the_other_branch(on_two_branches):
    def work(branch):
        overlapping(branch)
        run(*(("remove", "same") if branch == "one" else ("edit", "same", "--expected", "new")), *WHY)

    on_two_branches(work)
    assert "same" not in cases()
    run("restore", "same", *WHY)
    assert (cases()["same"]["expected"], len(lines_of("same"))) == ("new", 1)


@pytest.mark.parametrize("edits", [{"one": "--expected", "two": "--expected"}, {"one": "--input", "two": "--expected"}])
def test_two_edits_of_the_text_are_never_mixed(on_two_branches, edits):
    on_two_branches(lambda branch: (overlapping(branch), run("edit", "same", edits[branch], f"by {branch}", *WHY)))
    assert re.search('"by one".*"by two"|"by two".*"by one"', refused("export"))


def test_copies_that_differ_are_shown_and_settled_on_record(on_two_branches):
    start = "The same long opening, which would fill the whole of a shortened answer, and then "
    on_two_branches(lambda branch: add(*({"id": name, "expected": f"{start}by {branch}"} for name in "ab")))
    one, two = file_with("by one"), file_with("by two")
    for command in (["audit"], ["remove", "g0", *WHY], ["reconcile", *WHY]):
        message = refused(*command)
        assert re.search(rf'{one}, line 1: expected "[^"]*by one"', message)
        assert re.search(rf'{two}, line 2: expected "[^"]*by two"', message)
        assert "evalsuite reconcile --keep FILE" in message
    assert "more than one" in refused("reconcile", "--keep", one, "--keep", two, *WHY)
    assert "holds none of the copies" in refused("reconcile", "--keep", "other.jsonl", *WHY)
    assert ask("reconcile", "a", "--keep", Path(one).resolve(), *WHY)["unsettled"] == ["b"]
    run("reconcile", "--keep", Path(two).name, *WHY)
    assert [cases()[name]["expected"].removeprefix(start) for name in "ab"] == ["by one", "by two"]
    (change,) = ask("log", "--case", "a")["decisions"][0]["changes"]
    assert (change["before"], change["after"]) == ({"expected": f"{start}by two"}, {"expected": f"{start}by one"})
    assert "settled the differing copies of 1 case" in said("log")
    assert add({"id": "a", "expected": f"{start}by two"})["kept"] == [{"id": "a", "fields": ["expected"]}]


def test_a_masked_copy_still_knows_its_original_input(on_two_branches):
    configure("personal_data: mask")
    asked = REAL | {"input": "Write to jane@zebra.org"}

    def work(branch):
        overlapping(branch, **asked)
        run("edit", "same", *(("--expected", "new") if branch == "one" else ("--class", "j")), *WHY)

    on_two_branches(work)
    case = cases()["same"]
    assert (case["expected"], case["masked_from"]) == ("new", input_digest(asked["input"]))


def test_keeping_both_sides_of_a_conflict_loses_no_edit(on_two_branches):
    Path(".git/info/attributes").write_text("*.jsonl merge=union\n")
    edits = {"one": ("g1", "--expected", "new"), "two": ("--where", "class=k", "--class", "j", "--yes")}
    on_two_branches(lambda branch: run("edit", *edits[branch], *WHY))
    assert [(case["class"], case["expected"]) for _, case in sorted(cases().items())] == [
        ("j", "old"),
        ("j", "new"),
        ("j", "old"),
    ]


def test_a_copy_is_named_by_its_line_where_both_are_in_one_file(on_two_branches):
    Path(".git/info/attributes").write_text("*.jsonl merge=union\n")
    on_two_branches(lambda branch: run("edit", "g0", "--expected", branch, *WHY))
    assert "FILE:LINE" in refused("reconcile", "--keep", file_with("g0"), *WHY)
    run("reconcile", "--keep", f"{file_with('g0')}:2", *WHY)
    assert cases()["g0"]["expected"] == "one"


def test_variants_from_both_branches_follow_todays_parent(on_two_branches):
    add({"id": "p", "input": "How do I reset my forgotten password?", "expected": "old"})

    def work(branch):
        if branch == "one":
            run("edit", "p", "--input", "How do I change my Password?", "--expected", "new", "--class", "j", *WHY)
        run("perturb", "--kind", "casing", "--as-of", "2099-01-01" if branch == "one" else "2098-01-01")

    on_two_branches(work)
    variant = cases()["p~casing"]
    assert (variant["input"], variant["expected"], variant["class"]) == ("how do i change my password", "new", "j")


def test_two_people_who_label_the_same_traffic_alike_make_one_case(on_two_branches):
    on_two_branches(label)
    assert sorted(cases("--adjudicated")) == ["one", "same", "two"]


def test_a_labelled_copy_stands_against_the_bots_own_answer(on_two_branches):
    unsettled = REAL | {"adjudicated": False, "class": None}
    on_two_branches(lambda b: label(b, "k,no", "right") if b == "one" else overlapping(b, **unsettled))
    assert {"adjudicated": True, "expected": "right", "class": "k"}.items() <= cases()["same"].items()


@pytest.mark.parametrize("imported_first", [False, True])
@pytest.mark.parametrize("correcting", ["one", "two"])
def test_one_labelling_never_overrules_another(on_two_branches, imported_first, correcting):
    def work(branch):
        if imported_first:
            overlapping(branch, **REAL | {"adjudicated": False})
        label(branch, *(("k,no", "right") if branch == correcting else ()))

    on_two_branches(work)
    assert re.search('"right".*"old"|"old".*"right"', refused("cases"))


SECRET = {"id": "r", "date": "2026-01-01", "input": "I am Jane Zebra, where is my Parcel?", "expected": "Zebra"} | REAL
ON_THE_OTHER_BRANCH = {
    "removal": [("remove", "r", *WHY)],
    "restoration": [("remove", "r", *WHY), ("restore", "r", *WHY)],
    "edit": [("edit", "r", "--expected", "Dear Zebra", "--set", 'metadata={"name": "Zebra"}', *WHY)],
    "variants": [("perturb", "--id", "r"), ("edit", "r~casing", "--expected", "Hi Zebra", *WHY)],
    "removed variants": [("perturb", "--id", "r"), ("remove", "r~casing", *WHY)],
}


@pytest.mark.parametrize("erasing", ["one", "two"])
@pytest.mark.parametrize("other", ON_THE_OTHER_BRANCH)
@pytest.mark.parametrize("finish", [["reconcile"], ["remove", "r", "--erase"]])
def test_an_erasure_wins(on_two_branches, erasing, other, finish):
    Path(".git/info/attributes").write_text("*.jsonl merge=union\n")
    add(SECRET, {"id": "stays"})

    def work(branch):
        for command in [("remove", "r", "--erase", *WHY)] if branch == erasing else ON_THE_OTHER_BRANCH[other]:
            run(*command)

    on_two_branches(work)
    assert "zebra" not in everything_shown()
    assert files_holding("zebra")
    assert re.search("erased case.*evalsuite reconcile", ask("audit")["notes"][-1])
    assert "was erased" in refused("restore", "r", *WHY)
    assert "reconcile" not in " ".join(ask(*finish, *WHY)["notes"])
    assert files_holding("zebra") == []
    assert (ask("cases")["notes"], sorted(cases("--all"))) == ([], ["g0", "g1", "g2", "stays"])


def test_an_erasure_wins_over_an_import_and_a_labelling(on_two_branches):
    def work(branch):
        overlapping(branch, **REAL | {"adjudicated": False})
        run("remove", "same", "--erase", *WHY) if branch == "one" else label(branch, "k,no", "Zebra")

    on_two_branches(work)
    assert "same" not in cases()
    assert ask("reconcile", *WHY)["erased"] == ["same"]
    assert files_holding("why?") == []
    assert [label["id"] for one in ask("log")["decisions"] for label in one.get("labels", ())] == []


def test_text_from_a_branch_that_still_stored_it_is_withheld(on_two_branches):
    def work(branch):
        if branch == "one":
            configure("store_text: false")
        add(SECRET, {"id": branch})

    on_two_branches(work)
    before = files_here()
    assert "zebra" not in everything_shown()
    assert (ask("reconcile", *WHY, "--dry-run")["hashed"], files_here()) == (1, before)
    run("reconcile", *WHY)
    assert files_holding("zebra") == []
