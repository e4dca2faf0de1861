"""What a reader does with the page, from disk, in Chromium and in Firefox."""

import json
from contextlib import chdir
from pathlib import Path

import pytest

from tests.browsers import eventually
from tests.helpers import add, add_many, run, write_csv
from tests.report.building import ids, quality_result, report

LONG = " ".join(f"word{n}" for n in range(400))


def build():
    add_many("r", 30)
    add_many("rb", 30, class_="billing")
    add({"id": "long", "origin": "sampled", "adjudicated": True, "date": "2026-01-01", "input": f"{LONG} needle"})
    for name, passed in (*((f"release-candidate-{n}", 1) for n in range(5)), ("v2", 0)):
        rows = [(one, passed, f"It takes {passed} days.") for one in (*ids("r", 30), "long")]
        rows += [(one, 1 - passed, "Ask us.") for one in ids("rb", 30)]
        run("record", write_csv("../r.csv", "id,passed,output", rows), "--name", name)
    run("edit", *ids("r", 5), "--expected", "Two weeks", "--reason", "Policy")
    run("edit", "rb1", "--expected", "Never", "--reason", "Typo")
    columns = [f"column{n}" for n in range(9)]
    wide = {"columns": columns, "real": [[0.5] * 9] * 9, "synthetic": [[0.1] * 9] * 9, "left_out": 3}
    Path("../quality.json").write_text(json.dumps(quality_result() | {"associations": wide}))
    report("--quality", "../quality.json")


@pytest.fixture
def page(browser, tmp_path_factory):
    folder = tmp_path_factory.getbasetemp() / "both"
    if not folder.exists():
        run("init", folder / "suite")
        with chdir(folder / "suite"):
            build()
    browser.resize(1100, 800)
    browser.open(folder / "report.html")
    return browser


def go_to(page, section):
    page.click(f"nav a[href='#{section}']")
    eventually(lambda: page.count(f"#{section}.shown"))


def search(page, place, words):
    page.click(f"{place} input")
    page.type(words)


def test_a_long_text_is_searched_to_its_end_and_opens(page):
    search(page, "#flips", "needle")
    assert page.text("#flips output") == "Showing 1 of 1 that match, among 61"
    is_cut = "(text => text.scrollHeight > text.clientHeight)(document.querySelector('#flips .shown .clipped'))"
    assert page.evaluate(is_cut)
    page.click("#flips .shown .long summary")
    assert not page.evaluate(is_cut)


def test_a_decision_is_found_by_a_cases_id_and_opens(page):
    go_to(page, "coverage")
    search(page, "#decisions", "r3,")
    assert page.count("#decisions .shown") == 1
    assert "Two weeks" not in page.text("#decisions .shown")
    page.click("#decisions .shown summary")
    assert "Two weeks" in page.text("#decisions .shown")


def test_the_list_follows_its_filters_after_going_back(page):
    for name, letters in (("change", "Fixed"), ("class", "billing")):
        page.evaluate(f"document.querySelector('#flips [name={name}]').focus()")
        page.type(letters)
    filtered = "Showing 10 of 30 that match, among 61"
    eventually(lambda: page.text("#flips output") == filtered, 10)
    Path("other.html").write_text(
        "<!doctype html><meta charset=utf-8><link rel=icon href='data:,'><title>Other</title>"
    )
    address = page.address
    page.open("other.html")
    page.address = address
    page.back()
    assert page.evaluate("document.querySelector('#flips [name=change]').value") == "Fixed"
    eventually(lambda: page.text("#flips output") == filtered, 10)


def test_a_narrow_phone_loses_nothing(page):
    page.resize(320, 700)
    for section in ("coverage", "expectations", "release", "diagnosis"):
        go_to(page, section)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), section
    assert page.evaluate("(nav => nav.scrollWidth <= nav.clientWidth)(document.querySelector('nav'))")
    assert "0.250, needs < 0.05" in page.text("#quality [data-status=fail]")
    assert "9 of 12 columns" in page.text("#associations")
    eventually(lambda: page.count("#associations .overflows"), 10)


@pytest.mark.parametrize(("width", "labels"), [(320, 2), (500, 3)])
def test_the_names_of_runs_do_not_overlap(page, width, labels):
    page.resize(width, 700)
    boxes = "[...document.querySelectorAll('#score .frame text.strong')].map(name => name.getBoundingClientRect())"
    edges = page.evaluate(f"{boxes}.filter(box => box.width).flatMap(box => [box.left, box.right])")
    assert len(edges) == 2 * labels and edges == sorted(edges)
