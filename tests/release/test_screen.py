import math
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from evalsuite import Suite
from tests.helpers import add, add_many, ask, declare, refused, run, said, write_csv

START = datetime(2026, 5, 1)
IDS = [f"{name}{n}" for name, size in (("a", 50), ("b", 10)) for n in range(size)]


@pytest.fixture(autouse=True)
def two_classes(suite):
    add(*({"id": one, "class": one[0], "date": "2026-01-01", "input": f"Question {one}?"} for one in IDS))


def some(name, number):
    return [f"{name}{n}" for n in range(number)]


def results(failing=(), errors=(), ids=IDS):
    return write_csv("../run.csv", "id,passed", [(i, "" if i in errors else int(i not in failing)) for i in ids])


def at(hours):
    return "--at", (START + timedelta(hours=hours)).isoformat()


def record(hours, failing=(), *options, **how):
    run("record", results(failing, **how), "--name", f"r{hours}", *at(hours), *options)


def screen(hours, failing=(), *options, code=0, **how):
    found = ask("screen", results(failing, **how), *at(hours), *options, code=code)
    return {row["class"]: row for row in found["classes"]}


def steady_history(runs=20):
    for hours in range(runs):
        record(hours)


def test_a_broken_class_alarms_with_its_cases_and_the_run_that_began_it():
    steady_history()
    record(30, some("b", 4))
    record(31, some("b", 4))
    row = screen(32, some("b", 4), code=1)["b"]
    assert (row["status"], row["change"], row["baseline"]) == ("alarm", -0.4, "anchor")
    assert [case["id"] for case in row["newly_failing"]] == some("b", 4)
    assert (row["began"]["run"], row["began"]["after"]) == ("r30", "r19")
    text = said("screen", "r31", code=1)
    assert "b -40.0 points" in text and "Question b0?" in text and "%" not in text


def test_a_drop_older_than_the_rolling_baseline_is_dated_too():
    steady_history()
    for day in range(2, 30):
        record(24 * day, some("b", 4))
    assert screen(24 * 31, some("b", 4), code=1)["b"]["began"]["run"] == "r48"


def test_exactly_ten_points_is_a_drop_and_less_is_not():
    steady_history(2)
    assert screen(3, some("a", 5), code=1)["a"]["status"] == "alarm"
    assert screen(3, some("a", 4))["a"]["status"] == "ok"


def test_known_flaky_cases_are_watched_and_the_evidence_is_the_stated_product():
    for hours in range(20):
        record(hours, () if hours % 2 else some("b", 3))
    row = screen(21, some("b", 3))["b"]
    assert (row["status"], row["change"]) == ("watch", -0.15)
    assert row["evidence"] == pytest.approx((0.8 + 0.2 * 21 / 11) ** 3)
    assert screen(21, ["b0"])["b"]["evidence"] == pytest.approx((0.8 + 0.2 * 21 / 11) * 0.8**2)
    # With fewer runs, nobody knows yet which cases are flaky.
    assert screen(17.5, some("b", 3), code=1)["b"]["ground"] == "young_baseline"


def test_rarely_flaky_cases_that_all_fail_at_once_are_evidence():
    for hours in range(20):
        record(hours, [f"b{hours}"])
    row = screen(21, some("b", 4), code=1)["b"]
    assert row["ground"] == "evidence"
    assert row["evidence"] == pytest.approx((0.8 + 0.2 * 21 / 2) ** 4 * 0.8**6)


def test_trials_average_their_factors():
    for hours in range(20):
        record(hours, ["b0"] if hours < 4 else ())
    rows = [(one, trial, int(one != "b0" or trial > 0)) for one in IDS for trial in range(4)]
    found = ask("screen", write_csv("../trials.csv", "id,trial,passed", rows), *at(21))["classes"]
    row = next(row for row in found if row["class"] == "b")
    assert math.isclose(row["evidence"], (0.8 + 0.2 * 21 / 5 + 3 * 0.8) / 4)
    assert row["change"] == pytest.approx((0.75 - 0.8) / 10)


def test_one_steady_case_is_an_alarm_in_a_critical_class():
    steady_history(3)
    assert screen(4, ["a0"])["a"]["status"] == "ok"
    declare("a: {critical: true}")
    assert screen(4, ["a0"], code=1)["a"]["ground"] == "critical"


def test_too_little_evidence_is_never_clear():
    assert screen(0, code=3)["a"]["status"] == "inconclusive"
    steady_history(2)
    assert screen(3, errors=some("a", 4))["a"]["status"] == "ok"
    assert screen(3, errors=some("a", 5), code=3)["a"]["status"] == "inconclusive"
    assert screen(3, errors=["b0", "b1"], code=3)["b"]["status"] == "inconclusive"
    assert screen(3, ids=some("a", 50), code=3)["b"]["unjudged"] == 10
    assert list(screen(3, (), "--subset", ids=some("a", 50))) == ["a"]
    assert screen(3, some("b", 5), errors=["b8", "b9"], code=1)["b"]["status"] == "alarm"


def test_runs_without_generated_results_are_no_baseline():
    add_many("r", 5)
    record(0, ids=some("r", 5))
    record(1, errors=IDS)
    assert "No earlier run" in said("screen", results(), *at(2), code=3)


def test_a_new_class_is_new_and_later_has_an_anchor_of_its_own():
    steady_history(25)
    add_many("c", 10, class_="c")
    with_c = [*IDS, *some("c", 10)]
    assert screen(26, ids=with_c)["c"]["status"] == "new"
    for hours in range(30, 50):
        record(hours, ids=with_c)
    for hours in range(1000, 1020):
        record(hours, some("c", 3), ids=with_c)
    assert screen(1021, some("c", 3), ids=with_c, code=1)["c"]["change"] == -0.3


def test_an_edited_case_starts_a_new_baseline():
    steady_history(3)
    run("edit", *some("b", 3), "--expected", "new", "--reason", "policy", "--yes")
    found = ask("screen", results())
    assert [(row["class"], row["compared"]) for row in found["classes"]] == [("a", 50), ("b", 7)]


@pytest.mark.parametrize("edited", [3, 10])
def test_an_edit_does_not_wipe_out_a_drop(edited):
    steady_history(3)
    run("edit", *some("b", edited), "--expected", "new", "--reason", "policy", "--yes")
    for name in ("first", "second", "third"):
        row = ask("screen", results(some("b", edited)), code=1)["classes"][0]
        assert (row["class"], row["change"], row["baseline"]) == ("b", -edited / 10, "before_alarm")
        run("record", results(some("b", edited)), "--name", name)
    run("screen", "third", "--accept", "b", "--reason", "The bot is not updated yet")
    run("screen", results(some("b", edited)))


@pytest.mark.parametrize("healthy_runs", [1, 5])
def test_an_alarm_in_a_young_series_stands_until_its_cases_pass_again(healthy_runs):
    steady_history(healthy_runs)
    for day in range(1, 30):
        row = screen(24 * day, some("a", 6), code=1)["a"]
        assert row["began"]["after"] == f"r{healthy_runs - 1}"
        record(24 * day, some("a", 6), errors=some("a", 6) if day == 9 else ())
    assert (row["change"], row["baseline"], row["baseline_runs"]) == (-0.12, "before_alarm", healthy_runs)
    assert screen(24 * 30)["a"]["status"] == "ok"


def test_a_break_of_what_was_fixed_after_the_anchor_stands_and_survives_pruning():
    for day in range(100):
        record(24 * day, () if 20 <= day < 45 else some("b", 4))
    row = screen(24 * 100, some("b", 4), code=1)["b"]
    assert (row["change"], row["began"]["run"]) == (-0.4, f"r{24 * 45}")
    assert ask("runs", "--prune")["pruned"]
    assert screen(24 * 100, some("b", 4), code=1)["b"]["change"] == -0.4


def test_one_case_of_a_critical_class_keeps_its_alarm_and_cannot_go_missing():
    declare("a: {critical: true}")
    steady_history(3)
    for hours in range(4, 8):
        record(hours, ["a0", f"a{hours}"])
    assert screen(9, ["a0"], code=1)["a"]["ground"] == "critical"
    assert screen(9, errors=["a0"], code=3)["a"]["status"] == "inconclusive"


def test_a_class_in_which_nothing_ever_passed_is_a_doubt_until_it_is_accepted():
    record(0)
    add_many("c", 10, class_="c")
    everything = {"ids": [*IDS, *some("c", 10)]}
    assert screen(1, some("c", 5), **everything)["c"]["status"] == "new"
    assert screen(1, some("c", 6), **everything, code=3)["c"]["status"] == "inconclusive"
    record(1, some("c", 10), **everything)
    assert [doubt["kind"] for doubt in ask("screen", "r1", code=3)["doubts"]] == ["nothing_passed"]
    run("screen", "r1", "--accept", "c", "--reason", "Not built yet")
    assert screen(2, some("c", 10), **everything)["c"]["status"] == "ok"


def test_a_judge_that_no_baseline_run_had_is_a_doubt():
    record(0, (), "--judge", "strict")
    record(1, (), "--judge", "mild")
    record(2, (), "--judge", "mild")
    assert [doubt["kind"] for doubt in ask("screen", "r1", code=3)["doubts"]] == ["other_judge"]
    run("screen", "r2")


def test_real_retired_and_variant_cases_are_not_screened():
    add_many("r", 10, class_="a")
    add({"id": "v", "class": "a", "parent": "a0"})
    ids = [*IDS, *some("r", 10), "v"]
    record(0, ids=ids)
    run("retire", "b", "--force", "--reason", "x")
    found = screen(1, [*some("r", 10), *some("b", 10), "v"], ids=ids)
    assert [(name, row["cases"], row["change"]) for name, row in found.items()] == [("a", 50, 0)]


def test_series_are_kept_apart_and_later_runs_are_ignored():
    record(0)
    record(1, some("b", 9), "--series", "small")
    record(5, some("b", 10))
    assert screen(2, some("b", 10), code=1)["b"]["change"] == -1
    assert screen(2, some("b", 9), "--series", "small")["b"]["change"] == 0
    assert 'Did you mean "small"' in said("screen", results(), "--series", "smal", code=3)


def test_a_file_that_was_just_recorded_is_not_its_own_baseline():
    declare("a: {critical: true}")
    record(0)
    file = results(["a0"])
    run("record", file, "--name", "now")
    assert ask("screen", file, code=1)["classes"][0]["began"]["run"] == "now"
    record(1, ["a0"])
    assert 'is the recorded run "r1"' in said("screen", file, *at(1), code=1)


def test_an_acceptance_restarts_one_class_on_record():
    steady_history(3)
    failing = [*some("a", 10), *some("b", 4)]
    record(4, failing)
    assert "not a recorded run" in refused("screen", results(), *at(5), "--accept", "b", "--reason", "x")
    assert "go together" in refused("screen", "r4", "--accept", "b")
    run("screen", "r4", "--accept", "b", "--reason", "x", "--dry-run", code=1)
    assert ask("log")["decisions"] == []
    run("screen", "r4", "--accept", "b", "--reason", "Intended", code=1)
    (decision,) = ask("log")["decisions"]
    assert (decision["action"], decision["change"], decision["cases"]) == ("accept", -0.4, some("b", 4))
    assert {name: row["status"] for name, row in screen(5, failing, code=1).items()} == {"a": "alarm", "b": "ok"}
    assert screen(5, some("b", 6), code=1)["b"]["change"] == -0.2
    assert screen(3.5, some("b", 4), code=1)["b"]["change"] == -0.4


def test_a_run_that_judged_little_cannot_be_accepted():
    record(0)
    record(1, errors=some("b", 5))
    assert "cannot be the start" in refused("screen", "r1", "--accept", "b", "--reason", "x")


def test_pruning_keeps_what_the_screen_and_releases_need():
    add_many("r", 5)
    for day in range(70):
        record(24 * day, some("b", 4) * (day >= 22), ids=[*IDS, *some("r", 5) * (day == 25)])
    before = screen(24 * 70, some("b", 4), code=1)["b"]
    assert len(ask("runs", "--prune", "--dry-run")["pruned"]) == 25
    assert len(list(Path("runs/main").iterdir())) == 70
    assert "goes with --prune" in refused("runs", "--older-than", "0")
    assert "No recorded run is named" in refused("runs", "--prune", "--keep", "r1")
    assert ask("runs", "--prune", "--keep", "r720")["kept"] == {"in a baseline": 44, "with real cases": 1, "named": 1}
    days = [int(header["name"][1:]) // 24 for header in ask("runs")["runs"]]
    assert days == [*range(23), 25, 30, *range(49, 70)]
    assert screen(24 * 70, some("b", 4), code=1)["b"] | {"began": None} == before | {"began": None}
    assert len(ask("runs", "--prune", "--real-too")["pruned"]) == 2


def test_flaky_tells_flakiness_from_a_change_and_from_never_passing():
    assert "INCONCLUSIVE" in said("flaky", code=3)
    for hours, failing in enumerate([["a0"], ["a0", "a1"], ["a0", "a2"], ["a0", "a2"]]):
        record(hours, failing, errors=["a3"] * (hours == 1))
    found = ask("flaky")
    kinds = {kind: [(c["id"], c["history"]) for c in found[kind]] for kind in ("flaky", "flipped_once", "never_pass")}
    assert kinds == {"flaky": [("a1", "+-++")], "flipped_once": [("a2", "++--")], "never_pass": [("a0", "----")]}


def test_flaky_reads_trials_with_no_suite_and_keeps_users_words_out_of_markdown():
    trials = write_csv("../t.csv", "id,passed", [("r", 1), ("r", 0), ("a0", 1), ("a0", 1)])
    assert [case["id"] for case in ask("flaky", trials, "--no-suite")["flaky"]] == ["r"]
    add({"id": "r", "origin": "sampled", "adjudicated": True, "input": "My secret"})
    assert "My secret" in said("flaky", trials)
    assert "My secret" not in said("flaky", trials, "--format", "markdown")


def test_pruning_keeps_the_anchors_that_an_undo_needs():
    for day in range(60):
        record(24 * day, some("b", 5) * (day >= 25))
    run("remove", *IDS, "--reason", "x")
    assert len(ask("runs", "--prune")["pruned"]) == 39
    run("restore", *IDS, "--reason", "x")
    assert screen(24 * 60, some("b", 5), code=1)["b"]["change"] == -0.5


def test_records_that_were_just_recorded_still_alarm():
    declare("a: {critical: true}")
    record(0)
    opened, rows = Suite.open(), [{"id": one, "passed": one != "a0"} for one in IDS]
    opened.record(rows, name="now")
    assert opened.screen(rows).verdict == "alarm"


def test_a_run_dated_today_is_a_baseline_before_midnight():
    run("record", results(), "--name", "today", "--at", datetime.now(UTC).date())
    assert ask("screen", results(some("b", 5)), code=1)["verdict"] == "alarm"


def test_crashes_and_garbled_fingerprints_do_not_pass_for_clear():
    record(0)
    rows = [(one, "" if trial and one[0] == "b" else 1) for one in IDS for trial in range(5)]
    assert "40 of the 50 trials are errors" in said("screen", write_csv("../t.csv", "id,passed", rows), code=3)
    rows = [(one, int(one[0] == "a"), "v1:0" * (one[0] == "b")) for one in IDS]
    assert "neither the suite nor" in said("screen", write_csv("../f.csv", "id,passed,fingerprint", rows), code=3)
    assert "on 1 of 60 generated cases" in said("screen", results(ids=["a0"]), "--subset")


def test_an_acceptance_follows_a_renamed_class_and_markdown_holds_no_input():
    record(0)
    record(1, some("b", 4))
    assert "Question" not in said("screen", "r1", "--format", "markdown", code=1)
    run("screen", "r1", "--accept", "b", "--reason", "x")
    run("edit", "--where", "class=b", "--class", "z", "--reason", "x", "--yes")
    assert screen(2, some("b", 4))["z"]["status"] == "ok"


def test_flaky_puts_named_runs_in_order_and_takes_each_once():
    for hours in range(3):
        record(hours, ["a0"] * (hours < 2))
    assert [case["history"] for case in ask("flaky", "r0", "r2", "r1")["flipped_once"]] == ["--+"]
    assert "given twice" in refused("flaky", "r0", "main/r0")


def test_a_later_run_does_not_stand_in_for_an_accepted_one_that_was_deleted():
    record(0)
    record(1, some("b", 4))
    run("screen", "r1", "--accept", "b", "--reason", "x")
    next(Path("runs/main").glob("*-r1-*")).unlink()
    record(2, some("b", 10))
    found = ask("screen", "r2", code=3)["classes"]
    assert {row["class"]: row["status"] for row in found} == {"a": "ok", "b": "inconclusive"}


def test_merging_into_a_large_class_does_not_dilute_an_alarm():
    steady_history(3)
    record(4, some("b", 4))
    run("class", "merge", "b", "--into", "a", "--reason", "x")
    assert screen(5, some("b", 4), code=1)["b"]["cases"] == 10
    run("screen", "r4", "--accept", "a", "--reason", "Intended")
    assert list(screen(5, some("b", 4))) == ["a"]


def test_trials_that_crash_in_a_critical_class_could_be_its_failures():
    declare("a: {critical: true}")
    record(0)
    rows = [(one, trial, "" if one == "a0" and trial else 1) for one in IDS for trial in range(4)]
    assert ask("screen", write_csv("../t.csv", "id,trial,passed", rows), code=3)["doubts"][0]["class"] == "a"
    assert "no case of the critical class" in said("screen", results(ids=some("b", 10)), "--subset", code=3)
