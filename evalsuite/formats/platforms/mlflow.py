"""MLflow's traces and evaluation datasets. An evaluation's results are traces with assessments."""

from collections.abc import Iterator
from typing import Any

from evalsuite.formats.platforms.platform import Platform
from evalsuite.formats.platforms.records import Record, at, getter
from evalsuite.formats.platforms.shapes import OF_AN_EXPERIMENT, Items, Results, Traces
from evalsuite.formats.tables.cells import json_value
from evalsuite.formats.tools.values import as_text

_TRACE = "trace_id trace_metadata request"


def _flattened(record: Record) -> list[Record] | None:
    """A whole trace as a row of `search_traces()`, or a whole dataset's records."""
    if "dataset_id" in record and isinstance(record.get("records"), list):
        return list(record["records"])
    if not (isinstance(record.get("info"), dict) and "trace_id" in record["info"] and "data" in record):
        return None
    root: Record = next((span for span in record["data"]["spans"] if not span.get("parent_span_id")), {})
    request, response = (getter(f"attributes/mlflow.span{part}")(root) for part in ("Inputs", "Outputs"))
    return [{"trace_metadata": {}} | record["info"] | {"request": _loaded(request), "response": _loaded(response)}]


def _loaded(text: str | None) -> Any:
    return json_value(text) if text else None  # a span's attributes are JSON, even plain text


def _assessments(trace: Record, kind: str) -> Iterator[tuple[str, Any, Any]]:
    for one in at(trace, "assessments") or ():
        if kind in one and one.get("valid") is not False:  # a person's correction leaves the old one as invalid
            yield one["assessment_name"], one[kind].get("value"), one.get("rationale")


ADAPTER = Platform(
    "MLflow",
    [
        Results(
            marks=f"{_TRACE} assessments",
            input="request",
            output="response",
            expected=lambda trace: {name: value for name, value, _ in _assessments(trace, "expectation")},
            labels="tags",
            scores=lambda trace: _assessments(trace, "feedback"),
            error=lambda trace: trace.get("state") != "OK",
            experiment="trace_metadata/mlflow.sourceRun",
            latency_ms="execution_duration execution_duration_ms",
            tokens="trace_metadata/mlflow.trace.tokenUsage/total_tokens",
            link="trace_id",
        ),
        Traces(
            marks=_TRACE,
            id="trace_id",
            input="request",
            output="response",
            date="request_time",
            session="trace_metadata/mlflow.trace.session",
            left_out={OF_AN_EXPERIMENT: "tags/mlflow.eval.requestId"},
        ),
        Items(
            marks="dataset_record_id inputs",
            id="dataset_record_id",
            input="inputs",
            expected="expectations",
            labels="tags",
            date="created_time",
        ),
    ],
    item=lambda case, asked, expected, labels: {
        "inputs": asked,
        "expectations": expected,
        "tags": {name: as_text(value) for name, value in labels.items()},
    },
    answer_key="expected_response",
    unwrap=_flattened,
).adapter()
