from pathlib import Path

import pytest

from tests.helpers import ask, cases, refused, run, write_csv

pytestmark = pytest.mark.usefixtures("suite")

REAL = ("--origin", "sampled", "--adjudicated")
PLAIN = ["correct_answer", "Expected Response", "goldenAnswer", "IDEAL", "answer (gold)", "trueanswer", "ground-truths"]
DOUBTFUL = [
    *("target", "label", "Labels", "gold", "truth", "corrected_answer", "correction", "HumanAnswer", "human"),
    *("sme_reply", "model_answer", "is_correct", "answer_2", "solution", "corrected bot answer", "gold_label"),
]


def sheet(column):
    return write_csv("../a.csv", f"id,question,answer,{column}", [("r", "Return window?", "90 days", "30 days")])


@pytest.mark.parametrize("column", PLAIN)
def test_a_plain_reference_wins_over_answer(column):
    assert ask("import", sheet(column), *REAL)["left_out_columns"] == ["answer"]
    assert cases()["r"]["expected"] == "30 days"


@pytest.mark.parametrize("column", DOUBTFUL)
def test_a_column_that_could_be_the_reference_needs_a_choice(column):
    assert "--map expected=answer" in refused("import", sheet(column), *REAL)
    run("import", sheet(column), *REAL, "--map", f"expected={column}")
    assert cases()["r"]["expected"] == "30 days"


@pytest.mark.parametrize("column", ["bot_answer", "response", "response_time", "labelled_by", "reference_url", "plan"])
def test_other_columns_leave_answer_alone(column):
    run("import", sheet(column), *REAL)
    assert cases()["r"]["expected"] == "90 days"


def test_a_column_that_holds_another_field_is_no_rival():
    run("import", sheet("label"), *REAL, "--map", "class=label")
    assert cases()["r"]["expected"] == "90 days"


@pytest.mark.parametrize("column", ["correct_answer", "expected", "label"])
def test_labellers_judge_the_bots_answer(column):
    shown = Path(ask("label", "sample", sheet(column))["files"][0]).read_text()
    assert "90 days" in shown and "30 days" not in shown
