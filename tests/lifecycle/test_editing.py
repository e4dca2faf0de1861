from pathlib import Path

import pytest

from tests.helpers import add, ask, cases, refused, run

pytestmark = pytest.mark.usefixtures("suite")


def test_any_field_can_be_set_or_emptied():
    add({"id": "a", "expected": "x", "tags": ["old"]})
    options = ["--class", "new", "--origin", "real", "--adjudicated", "--set", "date=2026-02-03", "--set", "tags="]
    run("edit", "a", *options, "--reason", "sorted", "--by", "support")
    case = cases()["a"]
    assert (case["class"], case["origin"], case["date"], case["tags"]) == ("new", "sampled", "2026-02-03", [])
    (decision,) = ask("log", "--case", "a")["decisions"]
    assert (decision["by"], decision["reason"], decision["changes"][0]["before"]["class"]) == ("support", "sorted", "k")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["a", "--origin", "sampled"], 'needs "adjudicated"'),
        (["a", "--set", "id=b"], "cannot change"),
        (["a", "--set", "expectd=b"], 'Did you mean "expected"?'),
        (["a", "--set", "class="], 'field "class"'),
        (["a"], "Say what to change"),
        (["--expected", "x"], "Say which cases"),
        (["a", "b", "--expected", "x"], "no case with the id b"),
    ],
)
def test_bad_edits_are_refused(options, message):
    add({"id": "a"})
    assert message in refused("edit", *options, "--reason", "x")


def test_a_filtered_edit_shows_its_changes_first():
    add({"id": "a"}, {"id": "b"}, {"id": "c", "class": "other"})
    command = ["edit", "--where", "class=k", "--class", "renamed", "--reason", "x"]
    assert "a, class: k -> renamed b, class: k -> renamed Error" in refused(*command)
    run(*command, "--yes")
    assert [case["class"] for case in cases().values()] == ["renamed", "renamed", "other"]


def test_only_changed_lines_are_rewritten_and_unknown_fields_are_kept():
    line = '{{ "class": "k", "id": "{}", "origin": "synthetic", "date": "2026-01-01", "ours": [1] }}\r\n'.format
    file = Path("manifests/cases/typed.jsonl")
    file.parent.mkdir()
    file.write_bytes((line("a") + "\r\n" + line("b") + line("c")).encode())
    run("edit", "b", "--expected", "x", "--reason", "x")
    edited = '{"id":"b","origin":"generated","class":"k","date":"2026-01-01","expected":"x","ours":[1]}\r\n'
    assert file.read_bytes().decode() == line("a") + "\r\n" + edited + line("c")


def test_a_removed_case_is_kept_whole_and_can_return():
    add({"id": "a", "input": "no", "metadata": {"zip": "0123456"}})
    before = cases()
    run("remove", "a", "--reason", "wrong")
    assert cases("--all") == {}
    assert ask("log")["decisions"][0]["removed"][0]["case"]["metadata"] == {"zip": "0123456"}
    run("restore", "a", "--reason", "right after all")
    assert cases() == before


@pytest.mark.parametrize("removed_first", [False, True])
def test_erasing_leaves_only_the_id(suite, removed_first):
    add({"id": "a", "input": "SECRET", "expected": "SECRET old"}, {"id": "b", "expected": "other"})
    run("edit", "a", "b", "--expected", "shared", "--reason", "x")
    if removed_first:
        run("remove", "a", "--reason", "x")
    run("log")  # fills the index
    run("remove", "a", "--erase", "--reason", "asked to be forgotten")
    assert not any(b"SECRET" in path.read_bytes() for path in suite.rglob("*") if path.is_file())
    assert [change["before"] for change in ask("log")["decisions"][0]["changes"]] == [{}, {"expected": "other"}]
    assert "was erased" in refused("restore", "a", "--reason", "x")
    assert add({"id": "a", "input": "again"})["removed"] == ["a"]
