"""Platforms that do not run locally. These records are invented, with the fields that each SDK's source declares."""

import csv
import json

import pytest

import evalsuite
from evalsuite.formats.cases.case_rows import Layout, read_sheets
from tests import helpers

ASKED, REPLY, WHEN = "How long are logs kept?", "Seven days.", "2026-03-01T10:00:00Z"
NANOS = 1772359200 * 10**9


def said(role, content):
    return {"role": role, "content": content}


def otlp_span(span_id, start, end, **attributes):
    pairs = [{"key": f"gen_ai.{k.replace('_', '.')}", "value": {"stringValue": v}} for k, v in attributes.items()]
    times = {"startTimeUnixNano": str(NANOS + start * 10**9), "endTimeUnixNano": str(NANOS + end * 10**9)}
    return {
        "traceId": "t1",
        "spanId": span_id,
        "parentSpanId": "" if span_id == "a" else "a",
        "attributes": pairs,
    } | times


def parts(role, text):
    return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])


TRACE = {"id": "t1", "timestamp": WHEN, "input": ASKED, "output": REPLY, "sessionId": "s1", "htmlPath": "/t1"}
STEP = {"id": "o1", "traceId": "t1", "type": "SPAN", "startTime": WHEN, "projectId": "p", "sessionId": "s1"}
RUN = {"id": "t1", "run_type": "chain", "start_time": WHEN, "session_id": "project", "parent_run_id": None}
LOG = {"id": "t1", "log_id": "g", "root_span_id": "r", "created": WHEN, "metadata": {"session_id": "s1"}}
SPANS = [
    otlp_span("c", 2, 3, input_messages=parts("user", "Use these passages"), output_messages=parts("assistant", REPLY)),
    otlp_span("b", 1, 2, input_messages=parts("user", ASKED), output_messages=parts("assistant", "log retention")),
    otlp_span("a", 0, 4, conversation_id="s1"),
]
TRAFFIC = {
    "langfuse download": {"trace": TRACE, "observations": [STEP | {"input": "log retention"}]},
    "langfuse trace": TRACE | {"observations": [STEP], "scores": [{"name": "x"}]},
    "langfuse page": {"data": [TRACE, TRACE | {"id": "t2", "environment": "sdk-experiment"}], "meta": {"page": 1}},
    "langfuse observations": [
        STEP | {"id": "o2", "parentObservationId": "o1", "input": "log retention"},
        STEP | {"input": json.dumps({"args": [ASKED], "kwargs": {}}), "output": json.dumps(said("assistant", REPLY))},
    ],
    "langsmith": [
        RUN | {"id": "t2", "parent_run_id": "t1", "inputs": {"query": "log retention"}},
        RUN | {"id": "t3", "reference_example_id": "e1", "inputs": {"question": "A test's question"}},
        RUN
        | {"inputs": {"messages": [said("user", ASKED)]}, "extra": {"metadata": {"thread_id": "s1"}}}
        | {"outputs": {"choices": [{"index": 0, "message": said("assistant", REPLY)}]}},
    ],
    "braintrust": {
        "events": [LOG | {"input": ASKED, "output": REPLY}, LOG | {"id": "t2", "span_parents": ["r"], "input": "x"}]
    },
    "opentelemetry": {"resourceSpans": [{"scopeSpans": [{"spans": SPANS}]}]},
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="export.json"):
        (tmp_path / name).write_text(json.dumps(content))
        return tmp_path / name

    return save


@pytest.fixture
def empty(tmp_path):
    evalsuite.Suite.init(tmp_path / "suite")
    return evalsuite.Suite.open(tmp_path / "suite", by="tester")


@pytest.mark.parametrize("export", TRAFFIC.values(), ids=TRAFFIC)
def test_a_trace_is_one_case_with_the_users_question(saved, export):
    ((row,),) = (sheet.rows for sheet in read_sheets([saved(export)], Layout(traffic=True)))
    assert (row["id"], row["input"], row["expected"], row["cluster"]) == ("t1", ASKED, REPLY, "s1")
    assert str(row["date"]) == "2026-03-01"


def test_the_bots_answer_is_never_taken_for_a_settled_one(saved):
    def row(**layout):
        return read_sheets([saved([TRACE])], Layout(**layout))[0].rows[0]

    assert "expected" not in row()
    assert row()["metadata"] == {"trace": "/t1"}
    assert row(unadjudicated=True)["expected"] == row(mapping={"expected": "bot_answer"})["expected"] == REPLY


def test_one_page_of_several_is_refused(saved):
    with pytest.raises(evalsuite.EvalsuiteError, match="paged export"):
        read_sheets([saved({"data": [TRACE], "meta": {"page": 1, "totalPages": 2}})], Layout())


ITEM = {"id": "e1", "input": ASKED, "expectedOutput": REPLY, "status": "ACTIVE", "datasetId": "d", "datasetName": "d"}
DATASETS = {
    "langfuse": [ITEM, ITEM | {"id": "e2", "status": "ARCHIVED"}],
    "langsmith": [
        {
            "id": "e1",
            "inputs": {"question": ASKED},
            "outputs": {"answer": REPLY},
            "dataset_id": "d",
            "modified_at": WHEN,
        }
    ],
    "braintrust": [{"id": "e1", "input": ASKED, "expected": REPLY, "dataset_id": "d", "root_span_id": "r"}],
    "openai": [{"item": {"id": "e1", "question": ASKED, "ideal": REPLY}}],
}


@pytest.mark.parametrize("export", DATASETS.values(), ids=DATASETS)
def test_a_dataset_gives_its_active_items(saved, export):
    assert read_sheets([saved(export)], Layout())[0].rows == [{"id": "e1", "input": ASKED, "expected": REPLY}]


def langfuse(run, n, passed, down):
    scores = [{"name": "correct", "value": passed, "dataType": "BOOLEAN"}, {"name": "n", "dataType": "TEXT"}]
    ids = {"id": f"{run}{n}", "traceId": f"{run}{n}", "experimentItemId": f"e{n}", "experimentName": run}
    return [ids | {"input": f"Q{n}", "level": "ERROR" if down else "DEFAULT", "scores": scores}]


def langsmith(run, n, passed, down):
    row = {"inputs.question": f"Q{n}", "feedback.correct": passed, "error": "Timeout" if down else None}
    return [row | {"execution_time": 1.5, "example_id": f"e{n}", "id": f"{run}{n}"}]


def braintrust(run, n, passed, down):
    span = {"id": f"{run}{n}", "root_span_id": f"{run}{n}", "experiment_id": run}
    root = {"input": f"Q{n}", "origin": {"object_type": "dataset", "id": f"e{n}"}, "error": "Timeout" if down else None}
    return [span | {"span_parents": ["r"], "input": {}, "scores": {"correct": int(passed)}}, span | root]


def openai(run, n, passed, down):
    item = {"datasource_item": {"id": f"e{n}", "question": f"Q{n}"}, "datasource_item_id": n, "id": f"{run}{n}"}
    results = [{"name": "correct", "passed": passed, "score": float(passed)}]
    sample = {"error": {"code": "timeout", "message": "Timeout"} if down else None}
    return [item | {"status": "pass" if passed else "fail", "results": results, "sample": sample, "run_id": run}]


@pytest.mark.parametrize("rows", [langfuse, langsmith, braintrust, openai])
def test_experiments_pair_on_the_item_and_a_crash_is_an_error(saved, rows):
    old = [row for n in range(20) for row in rows("old", n, True, False)]
    new = [row for n in reversed(range(20)) for row in rows("new", n, n >= 10, n == 0)]
    result = evalsuite.compare(saved(old, "old.json"), saved(new, "new.json"), metric="correct")
    assert result.verdict == "regressed"
    assert {flip.id for flip in result.flipped} == {f"e{n}" for n in range(1, 10)}


def test_two_experiments_in_one_file_are_not_pooled(saved):
    with pytest.raises(evalsuite.EvalsuiteError, match="--variant"):
        evalsuite.score(saved([*langfuse("old", 1, True, False), *langfuse("new", 1, False, False)]))


def test_scores_of_one_name_that_disagree_are_no_pass(saved):
    (row,) = langfuse("old", 1, False, False)
    row["scores"].append({"name": "correct", "value": True})
    assert evalsuite.score(saved([row, *langfuse("old", 2, False, False)])).exit_code == 3


def test_a_csv_export_spells_its_objects_as_json(tmp_path):
    row = TRACE | {"input": json.dumps([said("system", "Be brief."), said("user", ASKED)]), "tags": '["web"]'}
    with (tmp_path / "traces.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row, row.values()])
    (case,) = read_sheets([tmp_path / "traces.csv"], Layout())[0].rows
    assert (case["input"], case["tags"]) == (json.loads(row["input"]), ["web"])


# What each platform adds to an uploaded item.
STORED = {
    "langfuse": {"id": "x", "status": "ACTIVE", "dataset_id": "d", "dataset_name": "d", "created_at": WHEN},
    "langsmith": {"id": "x", "dataset_id": "d", "modified_at": WHEN},
    "phoenix": {"node_id": "x"},
    "mlflow": {"dataset_record_id": "x"},
}


@pytest.mark.parametrize("platform", STORED)
def test_an_export_comes_back_unchanged(empty, saved, platform):
    inputs = [ASKED, {"question": ASKED}, [said("user", ASKED)], {"topic": "logs", "plan": "team"}, '{"a": 1}']
    cases = [{"id": f"c{n}", "input": one, "expected": one, "cluster": "7"} for n, one in enumerate(inputs)]
    empty.import_cases(cases, origin="sampled", adjudicated=True)
    items = [json.loads(line) | STORED[platform] for line in empty.export(platform).content.splitlines()]
    assert empty.import_cases(saved(items)).unchanged == len(cases)


@pytest.mark.parametrize("platform", STORED)
def test_the_bots_own_answer_is_not_exported_as_the_right_one(empty, saved, platform):
    empty.import_cases(saved([TRACE]), origin="sampled", adjudicated=False)
    exported = empty.export(platform, ids=["t1"]).content
    assert ASKED in exported
    assert REPLY not in exported


def test_columns_that_the_team_added_are_read(saved):
    added = {"Category": "logs", "expected_answer": "A week.", "adjudicated": True}
    (row,) = read_sheets([saved([TRACE | added])], Layout())[0].rows
    assert (row["class"], row["expected"], row["adjudicated"]) == ("logs", "A week.", True)
    results = [row | {"passed": n < 1} for n in range(4) for row in langsmith("old", n, True, False)]
    assert "25.0%" in helpers.said("score", saved(results))


def test_a_bad_record_is_named(saved):
    results = [row | {"execution_time": took} for took in ("N/A", "slow") for row in langsmith("a", took, True, False)]
    with pytest.raises(evalsuite.EvalsuiteError, match=r'item 2: .*"slow" is not a number'):
        evalsuite.score(saved(results))


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ({"trace": {"id": "t1"}, "observations": [STEP | {"input": "log retention"}]}, "no record has an input"),
        ([RUN | {"parent_run_id": "t0", "inputs": {"query": "log retention"}}], "inside a trace"),
        ([{"context": {}, "span_kind": "LLM", "attributes": {"input.value": ASKED}}], "lacks 'trace_id'"),
    ],
)
def test_inner_steps_never_stand_in_for_a_question(saved, export, cause):
    with pytest.raises(evalsuite.EvalsuiteError, match=cause):
        read_sheets([saved(export)], Layout())


def test_only_the_latest_version_of_a_braintrust_row_counts(saved):
    old, new = ([row | {"_xact_id": str(n)} for row in braintrust("run", 1, n == 9, False)] for n in (9, 10))
    for rows in (old, new):
        rows[0]["id"] = "scorer"
    assert " 0.0%" in " " + helpers.said("score", saved([*new, *old]))
    versions = [DATASETS["braintrust"][0] | {"_xact_id": str(n), "expected": f"v{n}"} for n in (10, 9)]
    assert [row["expected"] for row in read_sheets([saved(versions)], Layout())[0].rows] == ["v10"]
