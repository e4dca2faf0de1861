"""Logs that the tools themselves wrote, on five cases: three right, one wrong, and one outage. See real/make.sh."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from evalsuite.formats.results.result_rows import Reading
from evalsuite.formats.results.run_files import read_run
from tests.helpers import ask

LOGS = Path(__file__).parent / "real" / "logs"
WHOLE = [
    *("inspect.eval", "deepeval.json", "pydantic-evals.json", "ragas.csv", "pytest.xml", "jest.xml"),
    *("promptfoo.json", "promptfoo.csv", "promptfoo-stripped.jsonl"),
]


def read(name, **reading):
    return read_run([LOGS / name], Reading(**reading))


def totals(run):
    return run.passes.sum(), run.failures.sum(), run.errors.sum()


@pytest.mark.parametrize("name", WHOLE)
def test_every_tool_gives_the_same_verdicts(name):
    run = read(name)
    assert totals(run) == (3, 1, 1)
    assert not run.doubts
    assert not run.unsure


@pytest.mark.parametrize("name", [name for name in WHOLE if name != "jest.xml"])
def test_the_wrong_answer_stands_beside_its_failure(name):
    run = read(name)
    (failed,) = np.flatnonzero(run.measured.metrics[run.measured.primary] == 0)
    assert run.answers()[failed].output == "a year"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("inspect.eval", {"tokens": 12}),
        ("pydantic-evals.json", {"tokens": 12, "input_tokens": 8}),
        ("promptfoo.json", {"tokens": 12, "cost": 0.002, "right": 0.75}),
        ("deepeval.json", {"tokens": 12, "cost": 0.002, "latency_ms": 250, "Correct": 0.725, "Correct.passed": 0.75}),
    ],
)
def test_other_metrics_are_kept(name, expected):
    metrics = read(name).measured.metrics
    assert {metric: np.nanmean(metrics[metric]) for metric in expected} == pytest.approx(expected)
    assert "latency_ms" in metrics


def test_a_judges_reason_and_the_context_are_kept():
    answer = next(one for one in read("deepeval.json").answers() if one.id == "trial")
    assert (answer.reason, answer.expected) == ("Correct: It differs.", "14 days")
    assert answer.context == ["Plans are billed monthly."]


def test_a_scorer_is_read_by_its_score_or_its_verdict():
    def rate(*options):
        return ask("score", str(LOGS / "deepeval.json"), *options, code=3)["rate"]

    assert rate("--metric", "Correct") == pytest.approx(0.725)
    assert rate("--metric", "Correct.passed") == 0.75
    assert rate("--metric", "Correct", "--threshold", "0.1") == 1


def test_an_invalidated_sample_is_an_error():
    assert totals(read("inspect-invalidated.eval"))[2] == 2


def test_inspects_reducer_makes_one_result_of_the_epochs():
    run = read("inspect-reducer.eval")
    assert dict(zip(run.ids, run.passes, strict=True)) == {"refund": 0, "seats": 1, "trial": 0, "upload": 1}
    assert (totals(run), run.doubts) == ((2, 2, 0), ())
    assert run.answers()[run.ids.index("refund")].output == "no idea"


def test_lm_evals_totals_are_found_under_any_name():
    run = read("lm-eval")
    assert (totals(run), run.doubts, run.measured.lower_is_better) == ((3, 2, 0), (), {"exact_match": False})


def doubts_of(path):
    return [doubt.kind for doubt in read_run([Path(path)], Reading()).doubts]


@pytest.mark.parametrize(
    ("name", "rows"),
    [("promptfoo.json", lambda log: log["results"]["results"]), ("deepeval.json", lambda log: log["testCases"])],
)
def test_a_log_whose_failures_were_taken_out_is_in_doubt(name, rows):
    log = json.loads((LOGS / name).read_text())
    rows(log)[:] = [row for row in rows(log) if row["success"]]
    Path(name).write_text(json.dumps(log))
    assert doubts_of(name) == ["totals_differ"]
    assert ask("score", name, code=3)["rate"] == 1


def test_lm_eval_samples_that_do_not_give_its_mean_are_in_doubt():
    (samples,) = Path(shutil.copytree(LOGS / "lm-eval", "run")).glob("samples_*")
    samples.write_text(samples.read_text().replace('"exact_match": 0.0', '"exact_match": 1.0'))
    assert doubts_of("run") == ["totals_differ"]
