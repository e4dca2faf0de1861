"""Files that Phoenix and MLflow wrote. recorded/make.py has the cases and the bot, and makes the files again."""

from pathlib import Path

import pytest

import evalsuite
from evalsuite.formats.cases.case_rows import Layout, read_sheets
from evalsuite.formats.results.result_rows import Reading, read_results
from tests.helpers import said

RECORDED = Path(__file__).parent / "recorded"
CASES = {f"c{n}": (f"When does parcel {n} arrive?", f"In {n + 2} days.") for n in range(4)}


@pytest.mark.parametrize("name", ["phoenix-dataset.json", "mlflow-dataset.json"])
def test_the_dataset_followed_a_removal_and_a_repair(name):
    (sheet,) = read_sheets([RECORDED / name], Layout())
    assert {row["id"]: (row["input"], row["expected"]) for row in sheet.rows} == CASES


@pytest.mark.parametrize("name", ["phoenix-traces.json", "phoenix-traces.csv", "mlflow-traces.jsonl"])
def test_traffic_holds_neither_inner_steps_nor_experiments(name):
    (sheet,) = read_sheets([RECORDED / name], Layout(traffic=True))
    assert sorted((row["input"], row["cluster"], row["expected"]) for row in sheet.rows) == [
        ("And the toaster?", "chat-1", "Let me check."),
        ("Do you ship to Malmö?", "chat-2", "Let me check."),
        ("Where is my kettle?", "chat-1", "Let me check."),
    ]


@pytest.mark.parametrize(
    "name", ["phoenix-results.csv", "phoenix-results.json", "mlflow-results.csv", "mlflow-results.jsonl"]
)
def test_results_find_their_cases_and_the_crash_is_an_error(tmp_path, name):
    evalsuite.Suite.init(tmp_path)
    suite = evalsuite.Suite.open(tmp_path, by="tester")
    cases = [{"id": key, "input": asked, "expected": answer} for key, (asked, answer) in CASES.items()]
    suite.import_cases(cases, origin="sampled", adjudicated=True)
    text = said("-C", tmp_path, "score", RECORDED / name, "--metric", "correct", code=3)
    assert "66.7%" in text
    assert "on 3 real cases" in text
    assert "To retry (1): c3" in text
    assert all(attempt.trace for attempt in read_results(RECORDED / name, Reading()).log.attempts)


def test_a_title_above_the_header_is_skipped(tmp_path):
    path = tmp_path / "spans.csv"
    path.write_bytes(b"Spans of May\n\n" + (RECORDED / "phoenix-traces.csv").read_bytes())
    titled, plain = read_sheets([path, RECORDED / "phoenix-traces.csv"], Layout())
    assert titled.rows == plain.rows
