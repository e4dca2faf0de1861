"""Results and tests that are easily read otherwise than their tool reads them."""

import json
from pathlib import Path

import pytest
import yaml

from evalsuite.formats.adapters import read_dataset
from evalsuite.formats.results.result_rows import Reading
from evalsuite.formats.results.run_files import read_run
from evalsuite.model.errors import BadInput
from tests.formats.tools.test_tools_results import inspect_json, junit, promptfoo_json, promptfoo_row, sample, save
from tests.helpers import write_jsonl


def read(name, **reading):
    return read_run([Path(name)], Reading(**reading))


def verdicts(name):
    """A letter for each case: pass, fail or error, in capitals where it is unsure."""
    run = read(name)
    letters = ["p" if passes else "f" if fails else "e" for passes, fails in zip(run.passes, run.failures, strict=True)]
    return "".join(one.upper() if any(u[n] for u in run.unsure.values()) else one for n, one in enumerate(letters))


def cases_in(name):
    return read_dataset(Path(name), lambda _: False, None)[1].records()


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ('<skipped type="pytest.xfail" message="known"/>', "f"),
        ('<skipped type="pytest.xfail" message="[NOTRUN] slow"/>', "e"),
        ("<failure>TypeError: x is undefined</failure>", "F"),
        ("<failure>Error: boom</failure>", "F"),
        ('<failure>Error: thrown: "Exceeded timeout of 5000 ms</failure>', "e"),
        ('<failure type="org.opentest4j.MultipleFailuresError" message="Multiple Failures"/>', "f"),
    ],
)
def test_junit_elements(body, verdict):
    assert verdicts(junit(("a", body))) == verdict


def test_junit_status_attributes():
    states = ['status="run"', 'status="failed"', 'status="notrun"', 'status="run" result="suppressed"', 'status="odd"']
    cases = "".join(f'<testcase name="t{n}" {state}/>' for n, state in enumerate(states))
    file = save("j.xml", f'<testsuite tests="5" failures="1" skipped="2">{cases}</testsuite>')
    assert (verdicts(file), read(file).doubts) == ("pfeee", ())


@pytest.mark.parametrize("totals", ['tests="9"', 'tests="1" failures="1"', 'errors="1"', 'skipped="1"'])
@pytest.mark.parametrize(
    "layout", ["<testsuite {}>{}</testsuite>", "<testsuites {}><testsuite>{}</testsuite></testsuites>"]
)
def test_junit_totals_above_the_elements_are_a_doubt(totals, layout):
    (doubt,) = read(save("j.xml", layout.format(totals, '<testcase name="a"/>'))).doubts
    assert doubt.kind == "totals_differ"


def test_pytests_subtests_account_for_its_total():
    file = save("j.xml", '<testsuite name="pytest" tests="4" failures="0"><testcase name="a"/></testsuite>')
    assert not read(file).doubts


def test_surefire_numbers_tests_by_position():
    assert read(junit(("answers(String)[1]", ""), ("answers(String)[2]", ""))).positional
    assert not read(junit(("test_answer[1]", ""), ("test_answer[2]", ""))).positional


def test_one_clear_failure_decides_a_promptfoo_test_unless_scores_are_weighed():
    def row(name, *reasons, **test):
        parts = [{"pass": False, "reason": reason, "assertion": {"type": "x"}} for reason in reasons]
        result = promptfoo_row(name, False, failureReason=1, gradingResult={"pass": False, "componentResults": parts})
        return result | {"testCase": result["testCase"] | test}

    wrong, down = "Expected output to be valid JSON", "Invalid category value: Z"
    rows = [row("a", wrong, down), row("b", down), row("c", wrong, down, threshold=0.5)]
    stripped = row("d", **{"assert": [{"type": "llm-rubric"}]}) | {"gradingResult": None, "error": "Rude"}
    assert verdicts(promptfoo_json([*rows, stripped])) == "feeF"


def test_promptfoos_csv_guard_is_no_part_of_the_input():
    file = save("out.csv", "q,[a] p,Status,Score,Grader Reason\n'-5 degrees?,'=cold,PASS,1,ok\n")
    (answer,) = read(file).answers()
    assert (answer.input, answer.output) == ("-5 degrees?", "=cold")


def test_promptfoo_tests_in_a_sheet():
    header = "question,__expected1,__expected2,__description,__metadata:class\n"
    first, second = cases_in(
        save("t.csv", header + 'Q,14 days,"not-contains-any: a, b",x,plans\nR,similar(0.6):hi,,,\n')
    )
    assert (first["id"], first["expected"], first["class"]) == ("x", "14 days", "plans")
    assert first["native"]["test"]["assert"][1] == {"type": "not-contains-any", "value": ["a", "b"]}
    assert second["native"]["test"]["assert"] == [{"type": "similar", "value": "hi", "threshold": 0.6}]


def test_promptfoo_references_are_filled_in():
    schema = {"type": "is-json", "value": {"$ref": "#/definitions/x"}}
    tests = [{"vars": {"q": "Q"}, "assert": [{"$ref": "#/assertionTemplates/days"}, schema]}]
    config = {"assertionTemplates": {"days": {"type": "contains", "value": "30 days"}}, "tests": tests}
    (case,) = cases_in(save("c.yaml", yaml.dump(config)))
    assert case["native"]["test"]["assert"] == [{"type": "contains", "value": "30 days"}, schema]
    config["assertionTemplates"]["days"] = {"$ref": "#/assertionTemplates/days"}
    with pytest.raises(BadInput, match="at itself"):
        cases_in(save("c.yaml", yaml.dump(config)))


def test_deepeval_expectations_and_spans_decide_too():
    good, bad, down = {"success": True}, {"success": False}, {"success": False, "error": "down"}
    tests = [
        good | {"expectationsData": good},
        bad | {"expectationsData": down, "metricsData": [good | {"name": "m"}]},
        bad | {"expectationsData": down, "metricsData": [bad | {"name": "m"}]},
        good | {"trace": {"llmSpans": [{"name": "draft", "metricsData": [good | {"name": "m"}]}]}},
    ]
    file = save("d.json", {"testCases": [test | {"input": f"Q{n}"} for n, test in enumerate(tests)]})
    assert verdicts(file) == "pefp"
    assert "draft.m" in read(file).measured.metrics


def test_deepevals_threshold_shows_a_metrics_direction():
    metric = {"name": "Toxicity", "score": 0.1, "threshold": 0.5, "success": True}
    run = read(save("d.json", {"testCases": [{"input": "Q", "success": True, "metricsData": [metric]}]}))
    assert run.measured.lower_is_better == {"Toxicity": True, "Toxicity.passed": False}


def test_goldens_that_share_a_scenario_keep_their_ids_in_any_order():
    goldens = [{"scenario": "S", "expected_outcome": "O", "user_description": mood} for mood in ("calm", "angry")]
    ids = [case["id"] for case in cases_in(save("g.json", goldens))]
    assert len(set(ids)) == 2
    assert [case["id"] for case in cases_in(save("g.json", goldens[::-1]))] == ids[::-1]


def test_ragas_conversations_go_by_the_users_turns():
    def run(reply):
        turns = [{"type": "human", "content": "Q"}, {"type": "ai", "content": reply}]
        return read(write_jsonl("r.jsonl", [{"user_input": turns, "agent_goal_accuracy": 1.0}]))

    assert run("one").ids == run("two").ids
    assert run("one").answers()[0].output == "one"


def amended(file, **more):
    return save(file, json.loads(Path(file).read_text()) | more)


def test_an_inspect_accuracy_that_the_samples_do_not_give_is_a_doubt():
    file = inspect_json("log.json", [sample("a", "C"), sample("b", "I")])
    for accuracy, doubts in ((0.5, 0), (0.25, 1)):
        scores = [{"name": "match", "scorer": "match", "metrics": {"accuracy": {"value": accuracy}}}]
        assert len(read(amended(file, results={"total_samples": 2, "scores": scores})).doubts) == doubts


def test_a_reduced_score_that_lacks_an_epoch_is_unsure():
    samples = [sample("a", "C"), sample("a", None, epoch=2, error={"message": "down"})]
    file = inspect_json("log.json", samples, epochs=2, epochs_reducer=["mode"])
    with pytest.raises(BadInput, match="before its epochs were reduced"):
        read(file)
    reductions = [{"scorer": "match", "reducer": "mode", "samples": [{"sample_id": "a", "value": "C"}]}]
    assert verdicts(amended(file, reductions=reductions)) == "P"
