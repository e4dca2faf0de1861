"""Which rows of a tool's log are one case, and which files are one run."""

import json
import shutil

import pytest

from tests.formats.tools.test_tools_results import (
    REAL,
    inspect_eval,
    inspect_header,
    inspect_json,
    junit,
    promptfoo_json,
    promptfoo_row,
    sample,
    save,
    tally,
)
from tests.helpers import add, ask, refused, run, said, write_jsonl


def test_numbered_samples_with_one_question_are_told_apart():
    differences = [{"choices": ["x"]}, {"choices": ["y"]}, {"metadata": {"repo": "a"}}, {"metadata": {"repo": "b"}}]
    samples = [sample(n, "C", "Which?") | more for n, more in enumerate(differences, 1)]
    assert tally(inspect_json("log.json", samples))[0] == 4


def test_what_a_solver_writes_to_the_metadata_splits_no_case():
    samples = [sample("a", "CI"[n], epoch=n + 1, metadata={"took": n}) for n in range(2)]
    assert tally(inspect_json("log.json", samples, epochs=2)) == (1, 0, 0.5)


def test_images_that_a_summary_leaves_out_tell_samples_apart():
    def asking(**part):
        return [{"role": "user", "content": [{"type": "text", "text": "What is it?"}, part]}]

    summary = {"input": asking(type="text", text="(Image)")}
    samples = [sample(n, "C", asking(type="image", image=f"{n}.png"), summary=summary) for n in (1, 2)]
    assert tally(inspect_eval("log.eval", samples))[0] == 2


def test_a_reply_with_no_grade_is_an_error():
    ungraded = {"match": {"value": "I", "explanation": "Grade not found in model output: hm"}}
    assert tally(inspect_json("log.json", [sample("a", "C"), sample("b", "I", scores=ungraded)])) == (2, 1, 1)


def test_samples_that_never_ran_stay_in_a_score_of_real_cases():
    log = inspect_json("log.json", [sample("a", "C", metadata={"origin": "sampled"})], ids=["a", "b", "c"])
    assert tally(log) == (3, 2, 1)


def test_metadata_that_is_no_label_is_no_obstacle():
    assert tally(inspect_json("log.json", [sample("a", "C", metadata={"category": ["x"], "id": {}})])) == (1, 0, 1)


def test_a_log_that_inspect_retried_counts_once():
    header = inspect_header([1, 2])
    header["eval"]["task_id"] = "job"
    save("logs/1.json", header | {"samples": [sample(1, "I"), sample(2, None, error="down")]})
    save("logs/2.json", header | {"samples": [sample(1, "I"), sample(2, "C")]})
    assert tally("logs") == (2, 0, 0.5)
    assert "is its retry" in said("score", "logs", code=0)
    save("logs/2.json", header | {"samples": [sample(1, "C"), sample(2, "C")]})
    assert "more than one run" in refused("score", "logs")


def test_an_error_does_not_join_two_runs_in_a_folder():
    save("logs/1.csv", "id,passed\na,0\nb,\n")
    save("logs/2.csv", "id,passed\nb,1\n")
    assert tally("logs") == (2, 0, 0.5)
    save("logs/2.csv", "id,passed\na,1\nb,1\n")
    assert "more than one run" in refused("score", "logs")


def test_two_tasks_on_a_suites_cases_are_not_trials(suite):
    add({"id": "a", "input": "Qa", "date": "2026-01-01"} | REAL)
    inspect_json("../logs/1.json", [sample("a", "C")], task="one")
    inspect_json("../logs/2.json", [sample("a", "I")], task="two")
    assert "Choose a task with --variant" in refused("score", "../logs")
    assert tally("../logs", "--variant", "two") == (1, 0, 0)


def test_each_task_can_have_its_own_metric():
    for task, metrics in (("one", {"acc": 1, "acc_norm": 0}), ("two", {"em": 0, "f1": 1})):
        write_jsonl(f"samples_{task}.jsonl", [{"doc_id": 0, "doc": {"q": task}, "resps": []} | metrics])
    assert tally(".", "--metric", "acc,em") == (2, 0, 0.5)


def test_a_fingerprint_vouches_for_an_id_whose_input_looks_like_anothers(suite):
    add({"id": "a", "input": "Q"} | REAL, {"id": "b", "input": {"question": "Q", "plan": "team"}} | REAL)
    fingerprints = {case["id"]: case["fingerprint"] for case in map(json.loads, run("export").stdout.splitlines())}
    rows = [{"id": one, "input": "Q", "passed": one == "a", "fingerprint": fingerprints[one]} for one in "ab"]
    assert tally(write_jsonl("../run.jsonl", rows)) == (2, 0, 0.5)


def test_promptfoo_tests_with_the_same_variables_are_not_repeats():
    def row(success, **test):
        return promptfoo_row(None, success, testCase={"vars": {"q": "Q"}} | test, response={"cached": True})

    by_assertion = [row(value == "x", **{"assert": [{"type": "equals", "value": value}]}) for value in "xy"]
    by_id = [row(name == "x", metadata={"case_id": name}) for name in "xy"]
    assert tally(promptfoo_json(by_assertion)) == tally(promptfoo_json(by_id)) == (2, 0, 0.5)


def test_promptfoos_own_metadata_hides_no_class_in_the_variables():
    row = promptfoo_row("a", True, variables={"question": "Q", "class": "k"}, metadata={"_internal": {}})
    assert [one["class"] for one in ask("score", promptfoo_json([row]))["classes"]] == ["k"]


def test_a_plain_table_with_ragas_column_names_stays_plain():
    assert tally(save("a.csv", "user_input,response,correct\nQ,x,yes\nR,x,no\n")) == (2, 0, 0.5)
    assert "--variant" in refused("score", save("b.csv", "user_input,response,model,m\nQ,x,a,1\nQ,x,b,0\n"))


@pytest.mark.parametrize("names", [("t[gpt-row0]", "t[gpt-row1]"), ("t[0]", "t[1]")])
def test_a_position_among_other_parameters_is_not_paired(names):
    file = junit(*((name, "") for name in names))
    assert "by their position" in refused("compare", file, shutil.copy(file, "copy.xml"))


def test_pytest_repeats_are_trials():
    repeats = [("t[a-1-2]", ""), ("t[a-2-2]", "<failure/>"), ("u[1-2]", ""), ("u[2-2]", "")]
    assert tally(junit(*repeats)) == (2, 0, 0.75)
    assert tally(junit(("add[1-2]", ""), ("add[2-2]", ""), ("add[5-3]", "")))[0] == 3


def test_namesakes_in_two_junit_suites_are_no_rerun():
    suites = '<testsuite name="a"><testcase name="t"><failure/></testcase></testsuite>'
    suites += '<testsuite name="b"><testcase name="t"/></testsuite>'
    assert tally(save("junit.xml", f"<testsuites>{suites}</testsuites>")) == (2, 0, 0.5)


def test_junit_errors_and_failures():
    teardown = [("a", ""), ("a", '<error message="failed on teardown"/>')]
    messages = [("b", "Error: expect(received).toBe(expected)"), ("c", "Failed: Timeout (>1s)")]
    assert tally(junit(*teardown, *((name, f'<failure message="{text}"/>') for name, text in messages))) == (3, 2, 0)


def test_malformed_logs_are_refused():
    assert "plans more than the limit" in refused("score", inspect_json("a.json", [sample("a", "C")], epochs=10**9))
    assert "is not text" in refused("score", promptfoo_json([promptfoo_row(["a"], True)]))
