import json
from pathlib import Path

import pytest

from tests.helpers import add, add_many, ask, cases, declare, files_here, refused, run, said, write_csv, write_jsonl

pytestmark = pytest.mark.usefixtures("suite")


def results(name, failing=(), errors=(), only=""):
    rows = [(id, "" if id in errors else int(id not in failing)) for id in cases("--all") if id.startswith(only)]
    return write_csv(f"../{name}.csv", "id,passed", rows)


def ids(prefix, number):
    return {f"{prefix}{n}" for n in range(number)}


def test_only_adjudicated_real_cases_count():
    add_many("r", 100)
    add_many("g", 50)
    add_many("r-raw", 20, adjudicated=False)
    add_many("r-aimed", 10, targeted=True)
    before = results("a", failing=ids("g", 50) | ids("r-raw", 20) | ids("r-aimed", 10))
    result = ask("compare", before, results("b", failing=ids("r", 10)), code=1)
    assert (result["paired"], result["gained"], result["lost"], result["candidate"]["rate"]) == (100, 0, 10, 0.9)
    assert result["left_out"] == {"generated": 50, "targeted": 10, "not adjudicated": 20}
    assert ask("score", before)["rate"] == 1


def test_generated_cases_alone_give_no_verdict_and_no_rate():
    add_many("g", 200)
    assert "100" not in said("compare", results("a"), results("b"), code=3)
    assert ask("score", results("a"), code=3)["rate"] is None


def test_a_run_must_cover_the_real_cases_of_its_time():
    add_many("ra", 80)
    add_many("rb", 20, "2026-06-01")
    partial = results("a", only="ra")
    again = results("b", only="ra")
    assert "Only 80 of the 100 eligible cases" in said("compare", partial, again, code=3)
    assert ask("compare", partial, again, "--subset")["eligible"] == 80
    run("record", partial, "--name", "may", "--at", "2026-05-31T12:00Z")
    assert ask("score", "may")["eligible"] == 80


@pytest.mark.parametrize("prefix", ["g", "r-critical"])
def test_a_critical_class_blocks_by_itself(prefix):
    declare("permission: {critical: true}\nunused: {critical: true, absence: Nobody asks.}")
    add_many("r", 1000)
    add_many(prefix, 12, class_="permission")
    before = results("a", failing=ids("r", 50))
    result = ask("compare", before, results("b", failing=ids(prefix, 6)), code=1)
    assert (result["difference"] > 0, result["unseen_critical"]) == (True, ["unused"])
    assert ask("compare", before, results("b", failing=ids(prefix, 1)))["verdict"] == "improved"
    assert 'critical class "permission"' in said("compare", before, results("b", errors=ids(prefix, 2)), code=3)


def test_a_case_that_changed_between_the_runs_is_not_paired():
    add_many("r", 100, expected="old")
    run("record", results("a", failing={"r0"}), "--name", "before", "--as-of", "2026-02-01")
    run("edit", "r0", "--expected", "new", "--reason", "x", "--as-of", "2026-03-01")
    run("record", results("b"), "--name", "after", "--at", "2026-04-01")
    run("record", results("a"), "--name", "backdated", "--at", "2026-02-15")
    result = ask("compare", "before", "after")
    assert (result["paired"], result["gained"], result["changed_cases"]) == (99, 0, ["r0"])
    assert ask("compare", "before", "backdated")["paired"] == 100


def test_an_exported_fingerprint_that_comes_back_wins():
    add_many("r", 100, expected="old")
    exported = [json.loads(line) for line in run("export").stdout.splitlines()]
    run("edit", "r0", "--expected", "new", "--reason", "x", "--as-of", "2026-03-01")
    echoed = write_jsonl(
        "../a.jsonl", [{"id": c["id"], "fingerprint": c["fingerprint"], "passed": 1} for c in exported]
    )
    assert ask("compare", echoed, results("b"))["changed_cases"] == ["r0"]


def test_results_without_ids_find_their_cases_by_input():
    add(*({"id": f"r{n}", "input": f"Q{n}", "origin": "real", "adjudicated": True} for n in range(4)))
    assert ask("score", write_csv("../a.csv", "question,passed", [(f"Q{n}", n > 0) for n in range(4)]))["rate"] == 0.75


def test_clusters_come_from_the_suite():
    for cluster in range(4):
        add_many(f"r{cluster}-", 50, cluster=str(cluster))
    assert ask("compare", results("a"), results("b", failing=ids("r0-", 50)), code=3)["p_exact"] is None


def test_a_recorded_run_holds_no_text_and_never_changes():
    add_many("r", 2)
    file = write_csv(
        "../a.csv", "id,input,output,passed,error", [("r0", "SECRET", "SECRET", "", "SECRET"), ("r1", "x", "", 1, "")]
    )
    run("record", file, "--name", "../v1", "--series", "a/b", "--judge", "big")
    assert not any(b"SECRET" in content for content in files_here().values())
    assert [path.parent.as_posix() for path in Path("runs").rglob("*.jsonl")] == ["runs/a-b"]
    assert ask("record", file, "--name", "../v1", "--series", "a/b")["already_recorded"]
    assert "choose a new name" in refused("record", results("b"), "--name", "../v1", "--series", "a/b")
    run("record", results("b"), "--name", "v2", "--judge", "small")
    assert [(r["name"], r["errors"]) for r in ask("runs")["runs"]] == [("../v1", 1), ("v2", 0)]
    assert "The judge differs (big, then small)" in said("compare", "../v1", "v2", code=3)


def test_a_run_is_never_guessed():
    add_many("r", 2)
    for series in ("main", "other"):
        run("record", results("a"), "--name", "nightly", "--series", series, "--at", "2026-05-01")
    assert "Several runs" in refused("score", "nightly")
    assert ask("score", "other/nightly")["cases"] == 2
    assert 'Did you mean "nightly"?' in refused("score", "nigthly")
    assert "as of that date" in refused("score", "main/nightly", "--as-of", "2026-04-30")
    assert "None of the ids" in refused("record", write_csv("../x.csv", "id,passed", [("x", 1)]), "--name", "x")


def test_a_truncated_run_is_refused():
    add_many("r", 3)
    run("record", results("a"), "--name", "a")
    (file,) = Path("runs").rglob("*.jsonl")
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:-1]))
    assert "should hold 3 distinct cases" in refused("score", "a")


def test_an_id_that_comes_with_another_cases_input_is_not_believed():
    add(*({"id": str(n), "input": f"Q{n}", "class": f"c{n}", "origin": "real", "adjudicated": True} for n in range(2)))
    score = ask("score", write_csv("../a.csv", "id,input,passed", [(0, "Q1", 1), (1, "Q0", 0)]))
    assert [(row["class"], row["rate"]) for row in score["classes"]] == [("c0", 0), ("c1", 1)]


def test_a_files_clusters_hold_where_the_suite_has_none():
    add_many("r", 200)
    add_many("g", 1, cluster="x")
    file = write_csv("../a.csv", "id,cluster,passed", [(f"r{n}", n // 50, n < 150) for n in range(200)])
    assert ask("score", file)["design_effect"] == pytest.approx(50)


@pytest.mark.parametrize("fields", [{}, {"targeted": True}])
def test_a_candidate_cannot_pass_by_crashing_on_a_critical_class(fields):
    declare("permission: {critical: true}")
    add_many("r", 1000)
    add_many("r-critical", 100, class_="permission", **fields)
    result = ask("compare", results("a"), results("b", errors=ids("r-critical", 10)), code=3)
    assert set(result["retry"]) == ids("r-critical", 10)


def test_an_edit_after_both_runs_unpairs_nothing():
    add_many("r", 100, expected="old")
    run("record", results("a"), "--name", "a", "--at", "2026-02-01")
    run("record", results("b", failing=ids("r", 10)), "--name", "b", "--at", "2026-03-01")
    run("edit", "--where", "class=k", "--expected", "new", "--yes", "--reason", "x")
    for options in ((), ("--as-of", "2026-05-01")):
        assert ask("compare", "a", "b", *options, code=1)["paired"] == 100


def test_a_critical_class_is_not_passed_on_the_few_cases_that_still_pair():
    declare("permission: {critical: true}")
    add_many("r", 100)
    add_many("g", 20, class_="permission", expected="No.")
    run("record", results("a"), "--name", "a", "--at", "2026-02-01")
    run("edit", *ids("g", 17), "--append", "Sorry.", "--reason", "x", "--as-of", "2026-03-01")
    run("record", results("b", failing=ids("g", 20)), "--name", "b", "--at", "2026-04-01")
    assert set(ask("compare", "a", "b", code=3)["changed_cases"]) == ids("g", 17)


def test_an_early_time_does_not_excuse_a_partial_run():
    add_many("ra", 80)
    add_many("rb", 20)
    run("record", results("a", only="ra"), "--name", "a", "--at", "2025-01-01")
    assert ask("score", "a", code=3)["eligible"] == 100


def test_an_unknown_id_that_reads_like_text_is_not_recorded():
    add_many("r", 1)
    run("record", write_csv("../a.csv", "id,passed", [("r0", 1), ("test[my SECRET card]", 1)]), "--name", "a")
    assert not any(b"SECRET" in content for content in files_here().values())


def test_two_variants_that_a_run_lacks_are_not_compared_as_the_run_against_itself():
    add_many("r", 100)
    run("record", file := results("a"), "--name", "a")
    for arguments in (["a"], [file], [file, file], [file, "--no-suite"]):
        assert 'variant "old"' in refused("compare", *arguments, "--variant", "old", "--variant", "new")
