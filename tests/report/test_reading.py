"""What a reader must be able to tell from the page."""

import csv
from pathlib import Path

import pytest

from evalsuite.report.charts import both_ends_and_between
from evalsuite.report.words import short_names
from tests.helpers import add, add_many, ask, declare, refused, run, write_csv
from tests.report.building import ids, record, report, section, text_of


def test_the_verdict_says_whether_to_ship_and_names_a_class_that_fell(suite):
    add_many("r", 300)
    add_many("rb", 30, class_="billing")
    record("v1", "2026-02-01", [*ids("r", 150), *ids("rb", 30)], ids("r", 150, 300))
    record("v2", "2026-02-02", [*ids("r", 300), *ids("rb", 12, 30)], ids("rb", 12))
    result, page = report()
    assert "Look before you ship: the real cases of billing did worse." in result["parts"][0]["detail"]
    words = text_of(section(page, "release"))
    assert "May ship Improved:" in words
    assert "1 class of real cases fell billing : -40.0 points" in words
    assert "None of these blocks the release" in words
    declare("billing:\n  critical: true\n")
    assert "May not ship Regressed:" in text_of(section(report()[1], "release"))


def test_only_a_report_is_overwritten(suite):
    Path("api.md").write_text("# API\n")
    assert "is not a report" in refused("report", "-o", "api.md")
    for _ in range(2):
        run("report", "-o", "report.html")


def test_a_change_at_the_end_of_a_long_paragraph_is_shown(docs):
    paragraph = " ".join(f"word{n}" for n in range(400)) + " and refunds take 10 days."
    docs.commit({"help.md": f"# Help\n\n{paragraph}\n"})
    add({"id": "g", "expected": "10 days", "sources": [{"quote": paragraph}]}, options=("--commit", "HEAD"))
    docs.commit({"help.md": f"# Help\n\n{paragraph.replace('10 days', '14 days')}\n"})
    page = section(report()[1], "expectations")
    assert "word399 and refunds take <del>10</del> <ins>14</ins>" in page
    assert "word200" in page


def test_the_shared_report_keeps_unrelated_findings_apart(docs):
    sources = [f"Plan {name} allows {n}0 seats." for n, name in enumerate(("Alpha", "Beta", "Gamma"), 1)]
    docs.commit({"help.md": "# Help\n\n" + "\n\n".join(sources) + "\n"})
    real = {"origin": "sampled", "adjudicated": True}
    rows = (
        {"id": f"r{n}", "expected": f"It allows {n}77 seats.", "sources": [{"quote": one}]}
        for n, one in enumerate(sources, 1)
    )
    add(*(real | row for row in rows), options=("--commit", "HEAD"))
    assert [report(*options)[1].count("<article data-item data-kind") for options in ((), ("--no-text",))] == [3, 3]


@pytest.mark.parametrize(
    "names",
    [
        ["release-candidate-1", "release-candidate-2"],
        ["release-2026-01-nightly-build", "release-2026-02-nightly-build"],
        ["v1", "release-candidate-1", "release-candidate-2"],
        ["live", "release-candidate-12-01-gpt-large", "release-candidate-12-02-gpt-large"],
        [f"{model}-nightly-build-of-day-{day}" for model in ("small", "large") for day in (1, 2)],
    ],
)
def test_run_names_stay_apart_when_they_are_cut(names):
    short = short_names(names)
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= 11


def test_a_cut_name_shows_the_part_that_tells_it_apart():
    names = ["live", "4f2a9c1d5e7b8a60", "release-candidate-12-01-gpt-large", "release-candidate-12-02-gpt-large"]
    assert short_names(names) == ["live", "4f2a9c1d5e…", "…-12-01-gp…", "…-12-02-gp…"]


@pytest.mark.parametrize(("runs", "labelled"), [(1, {0}), (4, {0, 1, 2, 3}), (6, {0, 3, 5}), (20, {0, 9, 14, 19})])
def test_the_first_and_the_last_run_are_always_named(runs, labelled):
    assert both_ends_and_between(runs) == labelled


def test_an_opened_decision_reads_as_words(docs):
    docs.commit({"logs.md": "# Logs\n\nLogs are kept for 30 days.\n\nExports are kept for 7 days.\n"})
    add({"id": "g", "class": "logs", "date": "2026-01-01", "sources": ["Logs are kept for 30 days."]})
    add_many("r", 3, class_="logs")
    run("edit", "g", "--source", "logs.md:5", "--reason", "Wrong passage")
    run("audit", "--save")
    run("retire", "logs", "--force", "--reason", "Enough", "--as-of", "2026-01-02")
    log = section(report()[1], "coverage").partition('id="decisions"')[2]
    assert "logs.md: <del>Logs</del> <ins>Exports</ins> are kept for" in log
    assert "Replaced by logs Real cases 3 Share of all real cases 3 of 3" in text_of(log)
    assert log.count('data-name="Why"') == 2  # a phone has no column headers, and the audit has no reason
    assert "logs: keep" in log and "{" not in log
    assert "logs: (withheld)" not in report("--no-text")[1]


def test_an_empty_suite_says_plainly_that_nothing_was_checked(docs):
    docs.commit({"logs.md": "# Logs\n"})
    page = report()[1]
    assert text_of(section(page, "expectations")).count("Not checked 1 doubt") == 2
    assert "pinned" not in page and "0 of 0" not in page


def record_metrics(name, day, grade, latency):
    rows = [(f"{kind}{n}", grade + n % 2, latency + n) for kind in "rg" for n in range(200)]
    file = write_csv("../r.csv", "id,grade,latency_ms", rows)
    run("record", file, "--name", name, "--at", day, "--metric", "grade", "--range", "grade=1:5")


@pytest.mark.parametrize(
    ("options", "code", "shown"),
    [
        ((), 0, ["May ship", "Baseline 3.50", "Candidate 4.50", "Better +1.00"]),
        (("--guard", "latency_ms=10%"), 1, ["May not ship", "Breached (10%)"]),
        (("--metric", "latency_ms"), 1, ["May not ship", "Baseline 1,100", "Candidate 2,100", "Worse 2.00x"]),
    ],
)
def test_metrics_are_shown_in_their_own_units_and_decide_as_in_compare(suite, options, code, shown):
    add_many("r", 200)
    add_many("g", 200)
    record_metrics("v1", "2026-02-01", 3, 1000)
    record_metrics("v2", "2026-02-02", 4, 2000)
    result, page = report(*options)
    assert result["verdict"] == ask("compare", "v1", "v2", *options, code=code)["verdict"]
    assert [words for words in shown if words not in text_of(section(page, "release"))] == []


def test_the_terminal_and_the_page_give_the_verdict_in_the_same_words(suite):
    add_many("r", 300)
    record("v1", "2026-02-01", ids("r", 150), ids("r", 150, 300))
    record("v2", "2026-02-02", ids("r", 300))
    for options, words in (
        ((), "May ship. Improved:"),
        (("--baseline", "v2", "--candidate", "v1"), "May not ship. Regressed:"),
    ):
        assert f"Release: {words}" in run("report", "-o", "../report.html", *options).stdout
        assert words.replace(".", "") in text_of(Path("../report.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("options", [[], ["--no-text"]])
def test_peoples_saved_verdict_is_shown_whatever_the_baseline(suite, options):
    add_many("r", 400)
    for name in ("v1", "v2", "v3"):
        rows = [(one, 1, f"{name} answers {one}") for one in ids("r", 400)]
        run("record", write_csv("../r.csv", "id,passed,output", rows), "--name", name)
    run("compare", "v2", "v3", "--review-sheet", "../sheet.csv")
    with Path("../sheet.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [row | {"answer_is_right": "no" if "v3 answers" in str(row) else "yes"} for row in csv.DictReader(file)]
    write_csv("../sheet.csv", ",".join(rows[0]), [row.values() for row in rows])
    run("compare", "v2", "v3", "--reviewed", "../sheet.csv", "--save", code=1)
    words = text_of(section(report(*options)[1], "release"))
    assert "May not ship" in words and words.count("on record as regressed") == 1
    result, page = report("--baseline", "v1", *options)
    for words in (text_of(section(page, "release")), result["parts"][0]["detail"]):
        assert "People reviewed 150 cases, and their verdict against main/v2 is on record as regressed" in words


@pytest.mark.parametrize("options", [[], ["--no-text"]])
def test_statuses_and_origins_are_in_the_readers_words(docs, options):
    text = "# Logs\n\nAudit logs are kept for 30 days.\n\nThe office in Leeds opens at 9 on weekdays.\n"
    docs.commit({"logs.md": text})
    asked = {"input": "How long are audit logs kept?", "expected": "30 days.", "sources": [{"path": "logs.md"}]}
    add(
        {"id": "near"} | asked,
        {"id": "blank", "input": "When do you open?", "expected": "nan", "sources": [{"path": "logs.md"}]},
        {"id": "lost", "origin": "sampled", "adjudicated": True, "input": "Zebras?", "sources": ["They graze alone."]},
        options=("--commit", "HEAD"),
    )
    docs.commit({"logs.md": text.replace("at 9", "at 10")})
    html = section(report(*options)[1], "expectations")
    assert '<option value="not found">' in html and 'data-status="not found"' in html
    assert [words for words in ("Not found", "Nearby", "No answer", ", real") if words not in text_of(html)] == []
    assert "unanchored" not in html and "sampled" not in html
