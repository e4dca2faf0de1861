"""People's review of a judge, from the draw to the verdict."""

import csv
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from evalsuite.stats import reviewed
from evalsuite.stats.sampling import spread
from tests.helpers import add_many, ask, declare, refused, run, said, write_csv


def side(name, rows):
    """Each row is (the judge's verdict, people's). An answer says which it is, so that a test can review it."""
    cells = [
        (f"r{n}", f"Q{n}?", f"{name} {n} {'good' if right else 'bad'}", judged)
        for n, (judged, right) in enumerate(rows)
    ]
    return write_csv(f"{name}.csv", "id,input,output,passed", cells)


def fill(path, wrongly=0, leaving=0):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    for number, row in enumerate(rows[leaving:]):
        row["answer_is_right"] = "yes" if row["answer"].endswith("good") != (number < wrongly) else "no"
    write_csv(path, ",".join(rows[0]), [row.values() for row in rows])
    return rows


@pytest.fixture
def blind():
    """The candidate is wrong on a fifth of the cases, and the judge passes everything."""
    return side("one", [(1, 1)] * 1000), side("two", [(1, n % 5) for n in range(1000)])


@pytest.mark.parametrize(
    ("strata", "ties", "expected"),
    [
        ([(2000, 80, 2, 3), (700, 28, 1, 1), (180, 14, 10, 0), (120, 10, 0, 7)], 0, (0.006524, -0.047022, 0.060079)),
        ([(400, 50, 0, 0), (100, 12, 0, 0)], 0, (0, -0.042054, 0.042054)),
        ([(400, 50, 0, 0), (100, 12, 0, 0)], 500, (0, -0.021030, 0.021030)),
    ],
)
def test_the_interval_matches_values_worked_out_separately(strata, ties, expected):
    columns = np.array(strata).T
    found = reviewed.change(*columns, columns[0].sum() + ties, 0.05)
    assert (found.difference, *found.interval) == pytest.approx(expected, abs=1e-6)


def test_the_interval_of_a_score():
    rate, interval = reviewed.rate(*np.array([(800, 80, 76), (200, 20, 5)]).T, 0.05)
    assert (rate, *interval) == pytest.approx((0.81, 0.751372, 0.867637), abs=1e-6)


def test_people_catch_what_the_judge_cannot_see(blind):
    assert ask("compare", *blind, "--review-sheet", "s.csv")["review_sheets"] == ["s.csv"]
    rows = fill("s.csv")
    assert len(rows) == 300 and {"input", "expected", "answer", "answer_is_right", "key"} <= rows[0].keys()
    wrong = sum(row["answer"].endswith("bad") for row in rows)
    result = ask("compare", *blind, "--reviewed", "s.csv", code=1)
    assert (result["reviewed"], result["difference"]) == (150, pytest.approx(-wrong / 150))
    judge = result["judge"]
    assert (judge["verdict"], judge["agreement"]) == ("no_worse", pytest.approx(1 - wrong / 300))
    assert [(one["false_passes"], one["false_pass_rate"]) for one in judge["runs"]] == [(0, None), (wrong, 1)]
    assert {(one["run"], one["judge_passed"]) for one in judge["disagreements"]} == {("two.csv", True)}
    assert "The judge alone said NO WORSE" in said("compare", *blind, "--reviewed", "s.csv", code=1)


def test_flips_are_drawn_at_twice_the_rate_and_identical_answers_not_at_all():
    def rows(name, verdicts):
        return write_csv(
            name, "id,output,passed", [(n, "same" if n >= 900 else f"{name} {n}", v) for n, v in enumerate(verdicts)]
        )

    files = rows("a.csv", [1] * 800 + [0] * 100 + [1] * 500), rows("b.csv", [1] * 1400)
    run("compare", *files, "--review-sheet", "s.csv", "--review-rows", 100)
    drawn = {int(row["answer"].split()[1]) for row in fill("s.csv")}
    assert (sum(n < 800 for n in drawn), sum(n >= 800 for n in drawn)) == (80, 20)


def test_a_full_review_is_the_comparison_of_peoples_verdicts():
    before, after = [(n % 2, n % 7) for n in range(200)], [(n % 3 > 0, n % 7 or n < 100) for n in range(200)]
    files = side("one", before), side("two", after)
    run("compare", *files, "--review-sheet", "s.csv", "--review-rows", 5000)
    fill("s.csv")
    by_people = ask(
        "compare",
        *(side(name, [(bool(right), right) for _, right in rows]) for name, rows in (("a", before), ("b", after))),
    )
    result = ask("compare", *files, "--reviewed", "s.csv")
    assert (result["verdict"], result["interval"]) == ("improved", pytest.approx(by_people["interval"]))


def test_a_half_filled_sheet_or_one_from_other_runs_decides_nothing(blind):
    run("compare", *blind, "--review-sheet", "s.csv")
    fill("s.csv", leaving=7)
    assert "7 of the 300" in refused("compare", *blind, "--reviewed", "s.csv")
    assert "other runs" in refused("compare", *blind[::-1], "--reviewed", "s.csv")
    run("compare", *blind, "--reviewed", "s.csv", "--review-sheet", "rest.csv", code=3)
    assert len(fill("rest.csv")) == 7
    run("compare", *blind, "--reviewed", "s.csv", "--reviewed", "rest.csv", code=1)
    side("two", [(1, 1)] * 1000)
    assert "other runs" in refused("compare", *blind, "--reviewed", "s.csv", "--reviewed", "rest.csv")


def test_two_reviewers_get_their_kappa_and_a_third_look(blind):
    run("compare", *blind, "--review-sheet", "s.csv", "--reviewer", "ann", "--reviewer", "bo")
    fill("s-ann.csv")
    fill("s-bo.csv", wrongly=4)
    both = "--reviewed", "s-ann.csv", "--reviewed", "s-bo.csv"
    assert "disagree about 4 answers" in said(
        "compare", *blind, *both, "--review-sheet", "t.csv", "--reviewer", "cy", code=3
    )
    assert len(fill("t.csv")) == 4
    agreements = ask("compare", *blind, *both, "--reviewed", "t.csv", code=1)["judge"]["reviewers"]
    assert (agreements[0]["people"], agreements[0]["agreed"]) == (["ann", "bo"], 296)


def test_a_review_that_passes_no_answer_clears_nothing():
    files = side("one", [(1, 0)] * 1000), side("two", [(1, 0)] * 1000)
    run("compare", *files, "--review-sheet", "s.csv")
    fill("s.csv")
    doubts = ask("compare", *files, "--reviewed", "s.csv", code=3)["doubts"]
    assert [doubt["kind"] for doubt in doubts] == ["nothing_passed"]


def test_people_cannot_overrule_the_clock():
    files = [write_csv(f"{ms}.csv", "id,output,latency_ms", [(n, ms, ms) for n in range(99)]) for ms in (100, 5000)]
    options = "--metric", "latency_ms", "--threshold", 2000, "--review-sheet", "s.csv"
    assert "Make that a guard" in refused("compare", *files, *options)


def test_runs_with_the_same_answers_say_why_there_is_no_sheet(blind):
    Path("same.csv").write_text(Path(blind[0]).read_text().replace(",1\n", ",0\n", 1))
    assert "no sheet to review" in said("compare", blind[0], "same.csv", "--review-sheet", "s.csv")


def test_a_sheet_without_questions_says_so():
    file = write_csv("a.csv", "id,output,passed", [(n, f"A{n}", 1) for n in range(20)])
    assert "shows no questions" in said("score", file, "--review-sheet", "s.csv")


def test_a_score_by_people(blind):
    run("score", blind[1], "--review-sheet", "s.csv")
    right = sum(row["answer"].endswith("good") for row in fill("s.csv"))
    result = ask("score", blind[1], "--reviewed", "s.csv")
    assert (result["rate"], result["judge"]["rate"]) == (pytest.approx(right / 150), 1)
    assert result["interval"][0] < 0.8 < result["interval"][1]


@pytest.mark.parametrize(
    ("header", "cells", "cause"),
    [
        ("id,passed", lambda n: (n, 1), "no answers"),
        ("id,output,passed", lambda n: (n // 2, f"A{n}", 1), "several trials"),
        ("id,cluster,output,passed", lambda n: (n, n // 2, f"A{n}", 1), "clusters"),
        ("id,output,score", lambda n: (n, f"A{n}", 0.5), "--threshold"),
    ],
)
def test_runs_that_the_method_does_not_fit_are_refused(header, cells, cause):
    assert cause in refused("score", write_csv("a.csv", header, map(cells, range(20))), "--review-sheet", "s.csv")


def test_critical_classes_still_decide_and_a_verdict_can_be_saved(suite, monkeypatch):
    add_many("r", 400)
    run("edit", *(f"r{n}" for n in range(10)), "--class", "permission", "--reason", "x")
    declare("permission: {critical: true}")
    for name, judged in (("v1", 1), ("v2", 1), ("v3", 0), ("v4", 1)):
        run("record", side(name, [(judged or n >= 10, 1) for n in range(400)]), "--name", name)
    run("compare", "v2", "v3", "--review-sheet", "s.csv", code=1)
    fill("s.csv")
    shutil.rmtree(".evalsuite-private")  # as in a colleague's clone
    assert ask("compare", "v2", "v3", "--reviewed", "s.csv", "--save", code=1)["difference"] == 0
    assert "not a recorded run" in refused("compare", "v1", "v2.csv", "--save")
    run("compare", "v1", "v2", "--save", "--reason", "Spring release")
    saved = [(one["run"], one["verdict"], one["reviewed"]) for one in ask("log", "--action", "release")["decisions"]]
    assert saved == [("v3", "regressed", 150), ("v2", "no_worse", 0)]
    assert ask("report", "-o", "../report.html")["baseline"] == "v2"


def test_a_release_that_people_refused_does_not_pass_without_the_sheets(suite, blind):
    add_many("r", 1000)
    for name, file in zip(("v1", "v2"), blind, strict=True):
        run("record", file, "--name", name)
    run("compare", "v1", "v2", "--review-sheet", "s.csv")
    fill("s.csv")
    run("compare", "v1", "v2", "--reviewed", "s.csv", "--save", code=1)
    assert [doubt["kind"] for doubt in ask("compare", "v1", "v2", code=3)["doubts"]] == ["overruled_by_people"]
    assert ask("report", "-o", "../report.html")["verdict"] == "inconclusive"
    assert [doubt["kind"] for doubt in ask("compare", *blind, code=3)["doubts"]] == ["overruled_by_people"]
    run("compare", "v1", side("mended", [(1, 1)] * 1000))


def test_people_clear_only_the_cases_that_they_could_be_shown(suite):
    add_many("r", 400)  # the other 200 ids are no case's, and all broke
    files = side("one", [(1, 1)] * 600), side("two", [(int(40 <= n < 400), n < 400) for n in range(600)])
    run("compare", *files, "--review-sheet", "s.csv", code=1)
    fill("s.csv")
    doubts = ask("compare", *files, "--reviewed", "s.csv", code=3)["doubts"]
    assert [doubt["kind"] for doubt in doubts] == ["unknown_cases"]


def test_a_page_from_the_draw_to_the_verdict(browser):
    file = side("one", [(1, 1)] * 4)
    run("score", file, "--review-sheet", "s.html")
    browser.open("s.html")
    assert "good" in browser.text("body")
    browser.press("y", "n", "y", "y")
    assert ask("score", file, "--reviewed", browser.save())["rate"] == 0.75


def test_every_case_is_equally_likely_at_every_place_of_a_draw():
    ids = list("abcdefg")
    orders = [spread(ids, str(seed)) for seed in range(3500)]
    assert all(sorted(order) == ids for order in orders)
    for place in zip(*orders, strict=True):
        assert all(430 < place.count(one) < 570 for one in ids)  # 500, give or take 3.4 standard deviations


def in_classes(name, class_of):
    rows = [
        (f"r{n}", class_of(n), f"{name} {n} {'bad' if name == 'two' and n % 16 == 3 else 'good'}", 1)
        for n in range(1600)
    ]
    return write_csv(f"{name}.csv", "id,class,output,passed", rows)


def test_no_class_is_missed_by_the_draw():
    files = [in_classes(name, lambda n: f"k{n % 16}") for name in ("one", "two")]
    run("compare", *files, "--review-sheet", "s.csv", "--review-rows", 64)
    drawn = Counter(int(row["answer"].split()[1]) % 16 for row in fill("s.csv") if row["answer"].startswith("two"))
    assert len(drawn) == 16 and set(drawn.values()) == {4}
    assert ask("compare", *files, "--reviewed", "s.csv", code=3)["lost"] == drawn[3]


def test_a_sheet_from_some_classes_does_not_decide_for_all():
    files = [in_classes(name, lambda n: "hard" if n % 16 == 3 else "easy") for name in ("one", "two")]
    run("compare", *files, "--class", "easy", "--review-sheet", "s.csv")
    fill("s.csv")
    assert "have no verdict" in refused("compare", *files, "--reviewed", "s.csv")


def test_a_change_to_the_suite_during_a_review_wastes_few_verdicts(suite, blind):
    add_many("r", 1000)
    run("edit", *(f"r{n}" for n in range(300)), "--class", "other", "--yes", "--reason", "Another subject")
    run("compare", *blind, "--review-sheet", "before.csv")
    run("remove", "r1", "r500", "--reason", "Spam")
    run("edit", "r2", "--class", "k", "--reason", "Misplaced")
    run("class", "rename", "other", "billing", "--reason", "A better name")
    run("compare", *blind, "--review-sheet", "after.csv")
    before, after = ({row["answer"] for row in fill(name)} for name in ("before.csv", "after.csv"))
    assert len(after) == 300 and len(after - before) <= 8
