"""What `compare` and `score` could not check never passes, and each doubt can be settled."""

import os
import shutil
from pathlib import Path

import pytest

from tests.helpers import add_many, ask, cases, declare, refused, run, said, write_csv


def results(name, failing=(), without=()):
    return write_csv(
        f"../{name}.csv", "id,passed", [(id, int(id not in failing)) for id in cases() if id not in without]
    )


def table(name, verdicts):
    return write_csv(name, "id,passed", [(f"c{n}", verdict) for n, verdict in enumerate(verdicts)])


def ids(prefix, *bounds):
    return {f"{prefix}{n}" for n in range(*bounds)}


def doubts(*arguments, code=3):
    return [(doubt["kind"], doubt["class"]) for doubt in ask(*arguments, code=code)["doubts"]]


@pytest.fixture
def guarded(suite):
    """300 real cases, and 40 generated ones in a critical class."""
    add_many("r", 300, expected="30 days")
    add_many("g", 40, class_="permission")
    declare("permission: {critical: true}")


@pytest.mark.parametrize(
    ("size", "lost", "gained", "code"),
    [
        (12, 1, 0, 0),
        (12, 2, 0, 3),
        (20, 3, 1, 3),
        (21, 2, 0, 0),  # under 10 points
        (100, 4, 0, 0),  # p = 1/16
        (100, 5, 0, 3),  # p = 1/32
        (100, 6, 0, 1),
        (100, 6, 1, 0),  # p = 8/128
        (100, 7, 1, 3),  # p = 9/256
    ],
)
@pytest.mark.parametrize("prefix", ["g", "r-critical"])
def test_a_critical_class_that_may_have_fallen(suite, prefix, size, lost, gained, code):
    add_many("r", 2000 if prefix != "g" else 100)
    add_many(prefix, size, class_="permission")
    declare("permission: {critical: true}")
    before = results("a", ids(prefix, lost, lost + gained) | ids("r", 8))
    result = ask("compare", before, results("b", ids(prefix, lost)), code=code)
    assert code != 3 or result["critical"][0]["status"] == "may_have_fallen"
    assert {flip["id"] for flip in result["broken_critical"]} == ids(prefix, lost)


@pytest.mark.parametrize(("recorded", "flaky_once", "code"), [(19, False, 0), (20, False, 3), (25, True, 0)])
def test_one_generated_case_that_never_failed(guarded, recorded, flaky_once, code):
    for n in range(recorded):
        run("record", results("n", {"g0"} if flaky_once and n == 2 else ()), "--name", n, "--series", "nightly")
    assert ask("compare", results("a"), results("b", {"g0"}), code=code)["lost"] == 0


def test_a_break_that_later_runs_have_seen_is_no_flakiness(guarded):
    for n in range(23):
        run("record", results("n", {"g0"} if n > 19 else ()), "--name", f"n{n}", "--at", f"2026-02-{n + 1:02}")
    assert doubts("compare", "n19", "n22") == [("critical_class_may_have_fallen", "permission")]


@pytest.mark.parametrize("lacking", ["a", "b", "ab"])
def test_a_critical_class_that_a_run_left_out(guarded, lacking):
    files = [results(name, without=ids("g", 40) if name in lacking else ()) for name in "ab"]
    assert doubts("compare", *files) == [("critical_class_not_run", "permission")]


def test_release_runs_may_hold_real_cases_alone_where_those_cover_the_critical_class(guarded):
    add_many("r-permission", 20, class_="permission")
    run("compare", *(results(name, without=ids("g", 40)) for name in "ab"))


def test_a_critical_class_with_no_case(guarded):
    files = results("a"), results("b", ids("g", 40))
    declare("permision: {critical: true}")
    assert 'Did you mean "permission"?' in said("compare", *files, code=3)
    declare("permission: {critical: true}")
    run("edit", "--where", "class=permission", "--class", "access", "--yes", "--reason", "x")
    assert doubts("compare", *files)[0] == ("empty_critical_class", "permission")
    run("record", files[0], "--name", "a")
    assert doubts("screen", files[0]) == [("empty_critical_class", "permission")]


def test_an_acceptance_is_on_record_and_holds_for_one_comparison(guarded):
    files, accept = (results("a"), results("b", ids("g", 5))), ("--accept", "permission", "--reason", "Known")
    assert "--accept permission --reason TEXT" in said("compare", *files, code=3)
    assert "go together" in refused("compare", *files, *accept[:2])
    assert "no doubt about" in refused("compare", *files, "--accept", "k", "--reason", "x")
    assert "is a failure" in refused("compare", files[0], results("c", ids("g", 9)), *accept)
    assert "needs a suite" in refused("compare", *files, *accept, "--no-suite")
    run("compare", *files, *accept, "--dry-run")
    run("compare", *files, code=3)
    for _ in range(2):
        assert "were accepted by tests" in said("compare", *files, *accept)
    (decision,) = ask("log")["decisions"]
    assert (decision["class"], decision["reason"], set(decision["cases"])) == ("permission", "Known", ids("g", 5))
    for name, file in zip("ab", files, strict=True):
        run("record", file, "--name", name)
    run("compare", "a", "b")
    run("compare", "a", results("c", ids("g", 1, 6)), code=3)
    run("compare", "a", results("c", ids("g", 5) | ids("r", 30)), *accept, code=1)


def test_an_undated_baseline_must_pass_without_the_edited_cases_whatever_its_file_time(guarded):
    before = results("a", ids("r", 35))
    run("edit", *ids("r", 35), "--replace", "30", "60", "--reason", "Wrong answers", "--as-of", "2026-03-01")
    after = results("b", ids("r", 100, 115))
    for moment in (0, 2**32):
        os.utime(before, (moment, moment))
        assert doubts("compare", before, after) == [("undated_baseline", None)]
    run("record", before, "--name", "undated")
    assert doubts("compare", "undated", after) == [("undated_baseline", None)]
    run("record", before, "--name", "dated", "--at", "2026-02-01")
    assert ask("compare", "dated", after, code=1)["gained"] == 0
    assert ask("compare", before, results("b"))["verdict"] == "no_worse"


def test_runs_that_are_recorded_after_an_edit_of_every_case_pass(guarded):
    run("edit", "--where", "origin=sampled", "--append", "Thanks.", "--yes", "--reason", "x")
    for name in "ab":
        run("record", results(name), "--name", name)
    assert ask("compare", "a", "b")["paired"] == 300


def test_one_run_is_never_compared_with_itself(guarded):
    file = results("a")
    run("record", file, "--name", "a")
    Path("../link.csv").symlink_to(Path(file).resolve())
    (stored,) = Path("runs").rglob("*.jsonl")
    for pair in ((file, "../suite/../a.csv"), (file, "../link.csv"), ("a", "main/a"), ("a", stored)):
        assert "given twice" in refused("compare", *pair)
    run("compare", file, shutil.copy(file, "../copy.csv"))
    run("compare", "a", file)


def test_a_baseline_that_was_cut_short():
    before = table("a.csv", [1] * 80)
    assert doubts("compare", before, table("b.csv", [1] * 80 + [1, 1, 1, 0] * 230)) == [("missing_results", None)]
    assert ask("compare", before, "b.csv", "--subset")["paired"] == 80
    run("compare", before, table("b.csv", [1] * 80 + [1] * 919 + [0]))


def test_errors_in_the_baseline_do_not_hide_the_candidates_failures():
    after = table("b.csv", [0] * 80 + [1] * 920)
    assert doubts("compare", table("a.csv", [""] * 80 + [1] * 920), after) == [("missing_results", None)]


def test_runs_in_which_nothing_passed():
    assert doubts("compare", table("a.csv", [0] * 300), table("b.csv", [0] * 300)) == [("nothing_passed", None)]


def test_rows_without_an_origin_may_be_real():
    rows = [(n, "sampled" if n < 100 else "", 1) for n in range(130)]
    assert doubts("score", write_csv("a.csv", "id,origin,passed", rows)) == [("no_origin", None)]


def test_results_whose_cases_the_suite_has_lost(guarded):
    add_many("r-lost", 30)
    files = results("a"), results("b", ids("r-lost", 30))
    run("remove", *ids("r-lost", 30), "--reason", "Wrong")
    run("compare", *files)
    shutil.rmtree("manifests/decisions")
    assert doubts("compare", *files) == [("unknown_cases", None)]


def test_a_score_does_not_rest_on_the_few_trials_that_did_not_crash():
    rows = [(n, trial, "" if trial else 1) for n in range(100) for trial in range(5)]
    assert doubts("score", write_csv("a.csv", "id,trial,passed", rows)) == [("too_few_results", None)]


def test_gains_on_stale_cases_do_not_make_up_for_losses(docs):
    page = "# Returns\n\nYou can return any item within 30 days of its delivery.\n"
    docs.commit({"returns.md": page})
    add_many("r", 300)
    add_many("r-old", 30, sources=[{"quote": "You can return any item within 30 days of its delivery."}])
    files = results("a", ids("r-old", 30)), results("b", ids("r", 15))
    assert ask("compare", *files)["verdict"] == "improved"
    docs.commit({"returns.md": page.replace("30", "60")})
    assert doubts("compare", *files) == [("stale_cases", None)]
    shutil.rmtree(docs.path)
    assert doubts("compare", *files) == [("docs_not_read", None)]


@pytest.mark.parametrize("name", ["manifests/classes.yml", "evalsuite.yml"])
def test_settings_are_read_under_either_ending(guarded, name):
    Path(name.replace(".yml", ".yaml")).rename(name)
    run("compare", results("a"), results("b", ids("g", 40)), code=1)


@pytest.mark.parametrize("name", ["classes.yaml", "manifests/class.yaml", "manifests/classes.yaml.txt"])
def test_a_settings_file_that_would_not_be_read_is_refused(guarded, name):
    files = results("a"), results("b", ids("g", 40))
    Path("manifests/classes.yaml").rename(name)
    assert f"{name} is not read" in refused("compare", *files)


def test_a_suite_without_its_settings_file_is_not_taken_for_no_suite(guarded):
    files = results("a"), results("b", ids("g", 40))
    Path("evalsuite.yaml").rename("evalsuite.yaml.bak")
    assert "no evalsuite.yaml" in refused("compare", *files)


def test_an_acceptance_covers_only_the_doubts_that_were_accepted(guarded):
    add_many("h", 12, class_="privacy")
    declare("permission: {critical: true}\nprivacy: {critical: true}")
    files = results("a"), results("b", ids("g", 5) | ids("h", 3))
    run("compare", *files, "--accept", "permission", "--reason", "Known", code=3)
    run("class", "merge", "permission", "--into", "privacy", "--reason", "x")
    run("compare", *files, code=1)


def test_an_acceptance_of_one_recorded_run_is_none_of_the_next(guarded):
    for name in ("v1", "v2", "v3"):
        run("record", results(name, without=ids("g", 40)), "--name", name)
    run("compare", "v1", "v2", "--accept", "permission", "--reason", "No time")
    run("compare", "v1", "v3", code=3)


def test_cases_that_leave_a_critical_class_keep_its_protection_for_that_release(guarded):
    run("record", results("a"), "--name", "before")
    run("edit", *ids("g", 30), "--class", "access", "--reason", "x")
    broken = results("b", ids("g", 30))
    assert doubts("compare", "before", broken) == [("left_a_critical_class", "permission")]
    run("record", results("a"), "--name", "after")
    run("compare", "after", broken)


def test_a_score_does_not_drop_many_failures_that_the_suite_has_no_case_for(guarded):
    rows = [*((f"r{n}", 1) for n in range(300)), *((f"x{n}", 0) for n in range(200))]
    assert doubts("score", write_csv("../a.csv", "id,passed", rows)) == [("unknown_cases", None)]
