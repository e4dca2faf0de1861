from pathlib import Path

import pytest

from tests.helpers import add, add_many, ask, cases, declare, refused, run, write_csv

pytestmark = pytest.mark.usefixtures("suite")


def results(name, failing=()):
    return write_csv(f"../{name}.csv", "id,passed", [(id, int(id not in failing)) for id in cases()])


def ids(prefix, number):
    return {f"{prefix}{n}" for n in range(number)}


def test_a_renamed_class_stays_critical_and_keeps_its_old_name_as_an_alias():
    declare("# Agreed with legal.\nfaq:\n  fidelity: low  # see the wiki\npermission:\n  critical: true\n")
    add_many("r", 100, class_="faq")
    add_many("g", 20, class_="permission")
    files = results("a"), results("b", ids("g", 20))
    run("class", "rename", "permission", "access", "--reason", "Clearer", "--dry-run")
    assert cases()["g0"]["class"] == "permission"
    run("class", "rename", "permission", "access", "--reason", "Clearer")
    assert ask("compare", *files, code=1)["critical"][0]["class"] == "access"
    assert Path("manifests/classes.yaml").read_text() == (
        "# Agreed with legal.\nfaq:\n  fidelity: low  # see the wiki\n\n"
        "access:\n  aliases:\n  - permission\n  critical: true\n"
    )
    assert add_many("g", 21, class_="permission")["added"] == 1
    assert cases()["g20"]["class"] == "access"
    assert [(d["action"], d["was"], d["reason"]) for d in ask("log")["decisions"]] == [
        ("rename", ["permission"], "Clearer")
    ]
    run("class", "rename", "access", "permission", "--reason", "Back again")
    assert ask("compare", *files, code=1)["critical"][0]["class"] == "permission"


def test_a_retirement_and_its_slice_follow():
    add_many("g", 10, class_="rare")
    add_many("r", 120, class_="common", days=30)
    day = "--as-of", "2026-03-01"
    run("retire", "rare", "--replaced-by", "common", "--reason", "x", *day)
    run("class", "rename", "rare", "seldom", "--reason", "x", *day)
    run("class", "rename", "common", "often", "--reason", "x", *day)
    actions = {row["class"]: row["action"] for row in ask("audit", "--check", *day)["classes"]}
    assert actions == {"seldom": "retired", "often": "real_only"}
    assert len(ask("resurrect", "seldom", "--reason", "x", *day)["resurrections"][0]["cases"]) == 10


@pytest.mark.parametrize("names", [("a", "--into", "b"), ("b", "a"), ("a", "b", "--into", "c")])
def test_a_merge_carries_an_acceptance_for_its_own_cases_only(names):
    add_many("a", 20, class_="a")
    add_many("b", 20, class_="b")
    run("record", results("good"), "--name", "good")
    run("record", results("bad", ids("a", 8) | ids("b", 8)), "--name", "bad")
    run("screen", "bad", "--accept", "a", "--reason", "Intended", code=1)
    run("class", "merge", *names, "--reason", "x")
    (row,) = ask("screen", results("now", ids("a", 8) | ids("b", 8)), code=1)["classes"]
    assert {case["id"] for case in row["newly_failing"]} == ids("b", 8)
    run("screen", results("now", ids("a", 8)))


def test_a_merge_takes_the_strictest_settings():
    declare("{404: {critical: true, absence: Rare.}, b: {sampleable: false, fidelity: high, aliases: [bee]}}")
    add({"id": "x", "class": "404"}, {"id": "y", "class": "b"})
    run("class", "merge", "404", "--into", "bee", "--reason", "x")
    (row,) = ask("sql", "select class, critical, sampleable, fidelity, absence from classes")["rows"]
    assert row == {"class": "b", "critical": 1, "sampleable": 0, "fidelity": "high", "absence": None}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("rename", "a", "B"), "class merge"),
        (("rename", "aa", "c"), 'Did you mean "a"'),
        (("rename", "a", " "), "one line"),
        (("rename", "a", "unsorted"), "stands for no class"),
        (("merge", "a", "--into", "bb"), 'Did you mean "b"'),
        (("merge", "a"), "another class"),
        (("merge", "a", "--into", "b"), "pinned"),
    ],
)
def test_refusals(arguments, message):
    declare("b: {pinned: true}")
    add({"id": "x", "class": "a"}, {"id": "y", "class": "b"})
    assert message in refused("class", *arguments, "--reason", "x")
