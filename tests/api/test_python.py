import gc
import subprocess
import sys
from datetime import date
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import evalsuite
from evalsuite import EvalsuiteError, Suite
from tests.helpers import add, ask, write_csv

BEFORE = [{"id": f"c{n}", "passed": n >= 20} for n in range(100)]
AFTER = [{"id": f"c{n}", "passed": n >= 5} for n in range(100)]


@pytest.mark.parametrize(
    "given",
    [list, iter, pd.DataFrame, pa.Table.from_pylist, lambda rows: pd.DataFrame(rows).set_index("id").convert_dtypes()],
)
def test_records_and_frames_give_what_the_command_gives_on_files(given):
    for name, rows in (("a.csv", BEFORE), ("b.csv", AFTER)):
        write_csv(name, "id,passed", [row.values() for row in rows])
    names = ("baseline_run", "candidate_run")
    printed = {key: value for key, value in ask("compare", "a.csv", "b.csv").items() if key not in names}
    result = evalsuite.compare(given(BEFORE), given(AFTER))
    assert (result.verdict, result.gained) == ("improved", 15)
    assert result.model_dump(mode="json", exclude=set(names)) == printed


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_a_missing_verdict_is_an_error_and_a_frame_can_retry_it(missing):
    frame = pd.DataFrame({"id": np.arange(3), "passed": [np.True_, np.False_, missing]})
    assert (evalsuite.score(frame).errors, evalsuite.score(frame).rate) == (1, 0.5)
    assert evalsuite.score([frame, [{"id": np.int64(2), "passed": np.True_}]]).errors == 0


def test_cases_come_in_from_a_frame_and_go_round_unchanged(suite):
    opened = Suite.open()
    frame = pd.DataFrame(
        {"id": ["007", "NA"], "input": [{"q": [1]}, "Why?"], "date": pd.to_datetime(["2026-01-02"] * 2)}
    )
    assert opened.import_cases(frame, origin="generated", class_="k").added == 2
    cases = opened.cases().cases
    assert [(c.id, c.input, c.date) for c in cases] == [
        ("007", {"q": [1]}, date(2026, 1, 2)),
        ("NA", "Why?", date(2026, 1, 2)),
    ]
    assert opened.import_cases(cases).unchanged == 2
    assert opened.record([{"id": case.id, "passed": True} for case in cases], name="v1").run.cases == 2
    assert opened.screen([{"id": case.id, "passed": False} for case in cases]).verdict == "alarm"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([{"id": "a", "passed": 1}, {"id": "b", "passed": "maybe"}], 'records, line 2, field "passed"'),
        ([{"id": "a", "passed": object()}], "records, line 1"),
        ({"id": "a"}, "not dict"),
        ([], "No file or record"),
        ([1, 2], "not int"),
        (pd.DataFrame([[1, 2]], columns=["id", "id"]), "twice"),
        (pd.DataFrame(), "empty"),
    ],
)
def test_bad_records_name_their_cause(given, cause):
    with pytest.raises(EvalsuiteError, match=cause):
        evalsuite.score(given)


EVALS = """
import pytest
from evalsuite import Suite

@pytest.fixture
def bot(case):
    if case.input == "down":
        raise ConnectionError
    return str.upper

@Suite.open().parametrize()
def test_answer(case, bot):
    assert bot(case.input) == case.expected
"""


def test_pytest_runs_the_active_cases_and_record_takes_its_report(suite):
    real = {"origin": "sampled", "adjudicated": True}
    add(
        real | {"id": "größe [1]", "input": "a", "expected": "A"},
        real | {"id": "wrong", "input": "b", "expected": "C"},
        real | {"id": "crash", "input": "down"},
        {"id": "retired", "class": "old"},
    )
    opened = Suite.open()
    opened.retire("old", reason="x", force=True)
    Path("test_evals.py").write_text(EVALS)
    subprocess.run([sys.executable, "-m", "pytest", "--strict-markers", "--junitxml=r.xml"], capture_output=True)
    assert opened.record("r.xml", name="v1").notes == []
    rows = opened.sql("select case_id, passed from results join cases c on c.id = case_id order by 1").rows
    assert [tuple(row.values()) for row in rows] == [("crash", None), ("größe [1]", 1), ("wrong", 0)]
    assert opened.cases(ids="wrong").cases[0].fingerprint in Path("r.xml").read_text(encoding="utf-8")
    with pytest.raises(EvalsuiteError, match="No case is selected"):
        opened.parametrize(origin="generated")


def test_another_parameter_makes_variants_and_not_trials(suite):
    add({"id": "a", "origin": "sampled", "adjudicated": True})
    Path("test_evals.py").write_text(
        "import pytest, evalsuite\n"
        "@pytest.mark.parametrize('model', ['good', 'bad'])\n"
        "@evalsuite.Suite.open().parametrize()\n"
        "def test_answer(case, model): assert model == 'good'\n"
    )
    subprocess.run([sys.executable, "-m", "pytest", "--junitxml=r.xml"], capture_output=True)
    with pytest.raises(EvalsuiteError, match='"bad", "good"'):
        Suite.open().score("r.xml")
    assert Suite.open().score("r.xml", variant="good").rate == 1


def test_a_misspelt_keyword_is_never_ignored(suite):
    with pytest.raises(TypeError, match='Did you mean "text"'):
        Suite.open().report("report.html", no_text=True)
    with pytest.raises(TypeError, match="margn"):
        evalsuite.compare(BEFORE, AFTER, margn=1)
    assert not Path("report.html").exists() and gc.isenabled()
