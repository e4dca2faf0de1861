import pytest
from click.testing import CliRunner

from evalsuite.cli import cli
from evalsuite.cli.prompts import review
from tests.helpers import add, ask, cases, refused, run

LOGS, FAX = "Logs are kept for 30 days.", "Faxes are answered by the Leeds office."


@pytest.fixture
def stale_cases(docs):
    rows = [{"id": id, "sources": [LOGS], "expected": f"{id}: 30 days, not 300."} for id in "abc"]
    add(*rows, {"id": "fax", "sources": [FAX]}, options=["--commit", docs.commit({"a.md": f"{LOGS}\n\n{FAX}"})])
    docs.commit({"a.md": LOGS.replace("30", "90")})


@pytest.fixture
def answering(monkeypatch):
    monkeypatch.setattr(review, "is_terminal", lambda: True)
    return lambda command, *keys: CliRunner().invoke(cli, [command, "--review"], input="\n".join([*keys, ""]))


def decisions():
    return [(decision["action"], decision["cases"], decision["cause"]) for decision in ask("log")["decisions"]]


def test_each_answer_is_saved_with_its_cause(stale_cases, answering):
    confirm_one, edit_the_rest, remove = ["c", ""], ["E", "", "", "", "", "p", ""], ["r", "d", "The page went"]
    result = answering("stale", *confirm_one, *edit_the_rest, *remove)
    assert result.exit_code == 0, result.output
    assert "Logs are kept for [-30-] | Logs are kept for {+90+} | a: 30 days, not 300." in result.output
    assert decisions() == [
        ("confirm", ["a"], "docs_moved"),
        ("edit", ["b", "c"], "policy_changed"),
        ("remove", ["fax"], "docs_moved"),
    ]
    assert cases()["c"]["expected"] == "c: 90 days, not 300."


@pytest.mark.parametrize(("keys", "code"), [(["q"], 1), ([], 130)])
def test_quitting_loses_nothing(stale_cases, answering, keys, code):
    assert answering("stale", "s", "c", "g", *keys).exit_code == code
    assert decisions() == [("confirm", ["b"], "generator_error")]


def test_a_group_answer_never_confirms_a_change_that_was_not_shown(stale_cases, answering):
    run("edit", "c", "--source", LOGS, "--source", FAX, "--reason", "x")
    answering("stale", "S", "C", "", "q")
    assert {case["id"] for case in ask("stale", code=1)["cases"]} == {"c", "fax"}


def test_findings_are_dismissed_or_mended(suite, answering):
    source = {"sources": ["Logs are kept for 30 days, except on Enterprise."]}
    add(*({"id": id, "expected": "Logs are kept for 30 days."} | source for id in "abc"))
    result = answering("check", "c", "Asked on Starter", "E", "a", "Enterprise differs.", "y", "", "")
    assert result.exit_code == 0, result.output
    assert decisions() == [("dismiss", ["a"], None), ("edit", ["b", "c"], "generator_error")]


def test_without_a_terminal_the_same_is_done_by_commands(stale_cases):
    assert "needs a terminal" in refused("stale", "--review")
    assert 'does not say "3"' in refused("edit", "a", "--replace", "3", "9", "--reason", "x")
    run("edit", *"abc", "--replace", "30", "90", "--confirm", "--cause", "policy-changed", "--reason", "x")
    run("remove", "fax", "--cause", "docs-moved", "--reason", "x")
    assert ask("stale")["cases"] == []


def test_editing_a_case_whose_source_is_gone_settles_it(stale_cases, answering):
    answering("stale", "S", "e", "n", "Ask about logs.", "kept for 90 days", "y", "", "")
    assert {case["id"] for case in ask("stale", code=1)["cases"]} == set("abc")
    assert cases()["fax"]["sources"][0]["quote"] == "kept for 90 days"
