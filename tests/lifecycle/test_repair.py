"""Settling what `stale` and `check` found: by command, in a terminal and in a sheet."""

import csv
from pathlib import Path

import pytest
from click.testing import CliRunner

from evalsuite.cli import cli
from evalsuite.cli.prompts import review
from evalsuite.lifecycle.expectations.repair.swaps import swaps_between, with_swaps
from tests.helpers import add, ask, cases, refused, run, said

LOGS, FAX = "Logs are kept for 30 days.", "Faxes are answered by the Leeds office."
POST = "Letters, like faxes, go to the Leeds office, which answers within a week of their arrival by post."
INSTALL = "Install the client with the package manager of your system."
LITE = "Old phones can use the lite build, which has no video calls."


@pytest.fixture
def stale_cases(docs):
    rows = [{"id": id, "sources": [LOGS], "expected": f"{id}: 30 days, not 300."} for id in "abc"]
    fax = {"id": "fax", "class": "mail", "input": "Who answers faxes?", "expected": "The Leeds office."}
    docs.commit({"a.md": f"{LOGS}\n\n{FAX}", "post.md": POST})
    add(*rows, fax | {"sources": [FAX]}, options=["--commit", "HEAD"])
    docs.commit({"a.md": LOGS.replace("30", "90")})


@pytest.fixture
def typing(monkeypatch):
    monkeypatch.setattr(review, "is_terminal", lambda: True)
    return lambda command, keys, *options: CliRunner().invoke(cli, [command, "--review", *options], input=keys)


def decisions():
    return [(decision["action"], decision["cases"], decision["cause"]) for decision in ask("log")["decisions"]]


def still_stale():
    return {case["id"] for case in ask("stale", code=1)["cases"]}


def fill(name, answers):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    with Path(name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(row | answers.get(row["id"], {}) for row in rows)
    return name


@pytest.mark.parametrize("source", ["a.md", {"path": "a.md", "quote": f"{INSTALL}\n\n{LITE}"}])
def test_confirm_drops_no_paragraph_that_the_answer_rests_on(docs, source):
    docs.commit({"a.md": f"{INSTALL}\n\n{LITE}\n"})
    lite = {"id": "lite", "input": "What can old phones use?", "expected": "The lite build."}
    other = {"id": "other", "input": "How do I install it?", "expected": INSTALL}
    add(*(case | {"sources": [source]} for case in (lite, other)), options=["--commit", "HEAD"])
    docs.commit({"a.md": f"{INSTALL}\n"})
    assert 'A paragraph that "lite" rests on is nowhere in the docs. It stood at a.md:3' in refused("confirm", "lite")
    run("confirm", "other")
    assert "Dropped what is nowhere in the docs" in said("confirm", "lite", "--drop-gone")
    run("stale")


def test_confirm_takes_a_class(stale_cases):
    run("confirm", "--class", "k", "--moved")
    assert still_stale() == {"a", "b", "c", "fax"}
    run("confirm", "--class", "k")
    assert still_stale() == {"fax"}
    assert "mail" in refused("confirm", "--class", "mial")


def test_two_keys_settle_a_case_and_each_answer_is_saved_with_its_cause(stale_cases, typing):
    result = typing("stale", "c\n" + "Ap", "--class", "k")
    assert result.exit_code == 0, result.output
    assert "Logs are kept for [-30-] {+90+} days." in result.output
    assert decisions() == [("confirm", ["a"], "docs_moved"), ("edit", ["b", "c"], "policy_changed")]
    assert cases()["c"]["expected"] == "c: 90 days, not 300."


@pytest.mark.parametrize(("keys", "code"), [("q", 1), ("", 130), ("r\x1bq", 1)])
def test_quitting_loses_nothing(stale_cases, typing, keys, code):
    assert typing("stale", f"scg{keys}", "--class", "k").exit_code == code
    assert decisions() == [("confirm", ["b"], "generator_error")]


def test_a_group_answer_never_confirms_a_change_that_was_not_shown(stale_cases, docs, typing):
    run("edit", "c", "--source", LOGS, "--source", FAX, "--reason", "x")
    typing("stale", "sC\nq", "--class", "k")
    assert still_stale() == {"c", "fax"}


def test_a_source_that_is_gone_is_replaced_by_a_suggested_passage(stale_cases, typing):
    result = typing("stale", "1\n", "--id", "fax")
    assert result.exit_code == 0, result.output
    assert result.output.index("Who answers faxes?") < result.output.index("GONE") < result.output.index("[1] post.md")
    assert [source["quote"] for source in cases()["fax"]["sources"]] == [POST]


def test_a_new_answer_to_a_source_that_is_gone_finds_its_own_source(stale_cases, typing):
    assert typing("stale", "enLogs are kept for 90 days.\n\nwIt moved\n\n", "--id", "fax").exit_code == 0
    assert [source["quote"] for source in cases()["fax"]["sources"]] == ["Logs are kept for 90 days."]
    assert ask("log")["decisions"][-1]["reason"] == "It moved"


def test_one_recurring_edit_is_accepted_everywhere(docs, typing):
    steps = {"test": "Run `python -m pytest` to test.", "serve": "Start the server with `python app.py`."}
    docs.commit({f"{name}.md": text for name, text in steps.items()})
    answers = {"t": ("test", "Use `python -m pytest`."), "s": ("serve", "python app.py"), "p": ("test", "With pytest.")}
    add(*({"id": id, "expected": text, "sources": [steps[name]]} for id, (name, text) in answers.items()))
    docs.commit({f"{name}.md": text.replace("python", "uv run python") for name, text in steps.items()})
    assert typing("stale", "A\n").exit_code == 0
    expected = {"t": "Use `uv run python -m pytest`.", "s": "uv run python app.py", "p": "With pytest."}
    assert {id: case["expected"] for id, case in cases().items()} == expected


@pytest.mark.parametrize(("new", "answer"), [("kept for 90 days", "A month."), ("not kept for 30 days", "Yes.")])
def test_accepting_everywhere_leaves_an_answer_that_says_it_in_other_words(docs, typing, new, answer):
    docs.commit({"a.md": LOGS})
    add({"id": "same", "expected": LOGS, "sources": [LOGS]}, {"id": "other", "expected": answer, "sources": [LOGS]})
    docs.commit({"a.md": f"Logs are {new}."})
    typing("stale", "A\nq")
    assert still_stale() == {"other"}


@pytest.mark.parametrize(
    ("old", "new", "answer", "suggested"),
    [
        ("Kept 30 days.", "Kept 90 days.", "30 days, for 30 seats or 1.30.", "90 days, for 30 seats or 1.30."),
        ("Kept 30 days.", "Kept 90 days.", "You get 30 seats.", "You get 30 seats."),
        ("Free: 5 seats. Pro: 5 GB.", "Free: 5 seats. Pro: 9 GB.", "5 seats.", "5 seats."),
        ("Run python x.", "Run uv run python x.", "Try uv run python x.", "Try uv run python x."),
        ("It costs $10.", "It costs $12.", "$10 a month", "$12 a month"),
        ("Pass --fast to it.", "Pass --quick to it.", "Use `--fast`; it is fast.", "Use `--quick`; it is fast."),
    ],
)
def test_the_docs_edit_is_made_in_an_answer_only_where_it_fits(old, new, answer, suggested):
    assert with_swaps(answer, swaps_between(old, new)) == suggested


@pytest.fixture
def flawed_cases(suite):
    source = {"sources": ["Logs are kept for 30 days, except on Enterprise."]}
    add(*({"id": id, "expected": LOGS} | source for id in "abc"))


def test_findings_are_dismissed_or_mended(flawed_cases, typing):
    result = typing("check", "c\n" + "EaEnterprise differs.\n\n")
    assert result.exit_code == 0, result.output
    assert decisions() == [("dismiss", ["a"], None), ("edit", ["b", "c"], "generator_error")]


def test_without_a_terminal_the_same_is_done_by_commands(stale_cases):
    assert "needs a terminal" in refused("stale", "--review")
    assert 'does not say "3"' in refused("edit", "a", "--replace", "3", "9", "--reason", "x")
    run("edit", *"abc", "--replace", "30", "90", "--confirm", "--cause", "policy-changed", "--reason", "x")
    run("remove", "fax", "--cause", "docs-moved", "--reason", "x")
    assert ask("stale")["cases"] == []


def test_a_sheet_settles_stale_cases(stale_cases):
    run("stale", "--review-sheet", "../s.csv", code=1)
    answers = {
        "a": {"action": "accept", "cause": "policy_changed"},
        "b": {"correction": "Three months."},
        "c": {"action": "Remove", "reason": "Asked twice"},
        "fax": {"action": "1"},
    }
    assert "Saved: 1 confirmed, 2 edited, 1 removed" in said("stale", "--reviewed", fill("../s.csv", answers))
    expected = {"a": "a: 90 days, not 300.", "b": "Three months.", "fax": "The Leeds office."}
    assert {id: case["expected"] for id, case in cases().items()} == expected
    assert "Nothing was decided" in said("stale", "--reviewed", "../s.csv")


def test_a_sheet_settles_findings(flawed_cases):
    run("check", "--review-sheet", "../s.csv", code=1)
    fill("../s.csv", {"a": {"action": "confirm"}, "b": {"action": "remove"}})
    assert "did not draw this row" in refused("stale", "--reviewed", "../s.csv")
    assert [flaw["id"] for flaw in ask("check", "--reviewed", "../s.csv", code=1)["findings"]] == ["c"]


def test_a_row_whose_case_or_docs_changed_since_the_draw_decides_nothing(stale_cases, docs):
    run("stale", "--review-sheet", "../s.csv", code=1)
    fill("../s.csv", {"a": {"action": "confirm"}, "b": {"action": "confirm"}, "fax": {"action": "1"}})
    run("edit", "a", "--expected", "For ever.", "--reason", "x")
    docs.write({"a.md": LOGS.replace("30", "7"), "post.md": POST.replace("Leeds", "York")})
    assert "Nothing was decided" in said("stale", "--reviewed", "../s.csv", code=1)
    docs.write({"a.md": LOGS.replace("30", "90")})
    run("stale", "--reviewed", "../s.csv", code=1)
    assert still_stale() == {"a", "c", "fax"}


def test_sheets_that_disagree_decide_nothing_for_that_row(stale_cases):
    for name, action in (("../ann.csv", "confirm"), ("../bo.csv", "remove")):
        run("stale", "--review-sheet", name, code=1)
        fill(name, {"a": {"action": action}, "b": {"action": "accept"}})
    assert "the sheets disagree: a." in said("stale", "--reviewed", "../ann.csv", "--reviewed", "../bo.csv", code=1)
    assert still_stale() == {"a", "c", "fax"}


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        ({"action": "edit"}, "needs the right answer"),
        ({"action": "confirm", "correction": "Other."}, 'must be "edit"'),
        ({"action": "2"}, "no passage 2"),
        ({"action": "maybe"}, "is none of"),
    ],
)
def test_an_unclear_row_stops_the_whole_sheet(stale_cases, answer, problem):
    run("stale", "--review-sheet", "../s.csv", code=1)
    assert problem in refused("stale", "--reviewed", fill("../s.csv", {"a": answer, "b": {"action": "accept"}}))


def test_stale_cases_are_settled_in_a_browser(stale_cases, browser):
    run("stale", "--review-sheet", "../s.html", code=1)
    browser.open("../s.html")
    assert "Who answers faxes?" in browser.text("body")
    browser.press("1", "Enter")
    assert (browser.text("del"), browser.text("ins")) == ("30", "90")
    browser.press("a", "p", "r", "Enter", "e")
    browser.rewrite("Three months.")
    browser.press("Control+Enter", "Enter")
    run("stale", "--reviewed", browser.save())
    expected = {"a": "a: 90 days, not 300.", "c": "Three months.", "fax": "The Leeds office."}
    assert {id: case["expected"] for id, case in cases().items()} == expected
    assert ("edit", ["a"], "policy_changed") in decisions()


def test_findings_are_settled_in_a_browser(flawed_cases, browser):
    run("check", "--review-sheet", "../s.html", code=1)
    browser.open("../s.html")
    assert "except on Enterprise" in browser.text("body")
    browser.press("c", "r", "Enter")
    assert [flaw["id"] for flaw in ask("check", "--reviewed", browser.save(), code=1)["findings"]] == ["c"]
    assert sorted(decisions()) == [("dismiss", ["a"], None), ("remove", ["b"], "generator_error")]


def test_the_log_keeps_the_reviewers_name_and_a_second_merge_changes_nothing(stale_cases, monkeypatch):
    monkeypatch.setenv("EVALSUITE_USER", "Bo")
    for name in ("one.csv", "two.csv"):
        run("stale", "--review-sheet", name, code=1)
    fill("one.csv", {"a": {"action": "accept", "labeller": "Ana"}})
    fill("two.csv", {"b": {"action": "accept"}})
    for _ in range(2):
        run("stale", "--reviewed", "one.csv", "--reviewed", "two.csv", code=1)
        signed = sorted((decision["cases"], decision["by"]) for decision in ask("log")["decisions"])
        assert signed == [(["a"], "Ana, merged by Bo"), (["b"], "Bo")]


@pytest.mark.parametrize(("column", "action"), [("expected", "confirm"), ("suggested", "accept")])
def test_an_answer_that_was_typed_over_is_not_lost(stale_cases, column, action):
    run("stale", "--review-sheet", "s.csv", code=1)
    fill("s.csv", {"a": {"action": action, column: "Three months."}})
    assert f'"{column}" was changed' in refused("stale", "--reviewed", "s.csv")
    assert decisions() == []


def test_a_note_beside_a_changed_source_is_shown_and_outdates_an_earlier_sheet(stale_cases, docs, typing):
    run("stale", "--review-sheet", "s.csv", code=1)
    docs.commit({"a.md": f"{LOGS.replace('30', '90')}\n\n> Note: Free projects keep none."})
    run("stale", "--reviewed", fill("s.csv", {"a": {"action": "accept"}}), code=1)
    assert decisions() == []
    assert "Free projects keep none" in typing("stale", "q", "--id", "a").output


def test_a_sheet_confirms_no_later_version_of_a_file_without_text(docs):
    docs.commit({"prices.csv": "10"})
    add({"id": "a", "sources": ["prices.csv"]})
    docs.commit({"prices.csv": "10.0"})
    run("stale", "--review-sheet", "s.csv", code=1)
    docs.commit({"prices.csv": "99"})
    run("stale", "--reviewed", fill("s.csv", {"a": {"action": "confirm"}}), code=1)


@pytest.mark.parametrize(
    ("old", "typed", "new"),
    [(30, "90", 90), (["30 days"], '["90 days"]', ["90 days"]), ({"days": 30}, "90", "90"), ("30", "90", "90")],
)
def test_a_correction_keeps_the_answers_type(docs, old, typed, new):
    docs.commit({"a.md": LOGS})
    add({"id": "a", "expected": old, "sources": [LOGS]})
    docs.commit({"a.md": LOGS.replace("30", "90")})
    run("stale", "--review-sheet", "s.csv", code=1)
    run("stale", "--reviewed", fill("s.csv", {"a": {"correction": typed}}))
    assert cases()["a"]["expected"] == new
