"""DeepEval's test runs and goldens."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from statistics import fmean
from typing import Any

from pydantic_core import to_json

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table, is_blank
from evalsuite.formats.tools.adapter import Adapter, ExportedText
from evalsuite.formats.tools.datasets import as_native, case_table, quotes, respelt, stored_native
from evalsuite.formats.tools.labels import LABELS, labelled, labels_in
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog, milliseconds
from evalsuite.formats.tools.values import as_text, joined
from evalsuite.model.case import Case, digest, hashed_id, input_digest
from evalsuite.model.errors import BadInput

TOOL = "deepeval"

_POSITION = re.compile(r"(conversational_)?test_case_\d+")
_GOLDEN = {"retrieval_context", "source_file", "additional_metadata", "expected_outcome"}
# CSV and JSONL join chunks with a bare bar. A Markdown table's bars have a space, a dash or a line end beside them.
_CHUNK_BORDER = re.compile(r"(?<=[^\s|:-])\|(?=[^\s|:-])")
_LISTS = ("context", "retrieval_context")
_TAKEN_FROM_THE_CASE = ("name", "input", "expected_output", "scenario", "expected_outcome", "actual_output")
_IN_THE_TEST = (
    *(*_LISTS, "additional_metadata", "comments", "source_file", "custom_column_key_values", "tools_called"),
    *("expected_tools", "expectations", "expected_labels", "token_cost", "input_token_count", "output_token_count"),
    *("turns", "persona", "user_description", "multimodal", "images_mapping"),
)


def results(file: File) -> ToolLog | None:
    """The test cases of a test run."""
    if "testRunLink" in file.document and "testRunData" not in file.document:
        raise BadInput([f"{file.name} holds only a link. Set DEEPEVAL_RESULTS_FOLDER, and use the file written there."])
    run = file.document.get("testRunData", file.document)
    if not run.keys() & {"testCases", "conversationalTestCases"}:
        return None
    tests = [*(run.get("testCases") or ()), *(run.get("conversationalTestCases") or ())]
    by_test = list(map(_metrics_data, tests))
    data = list(chain.from_iterable(by_test))
    model = (run.get("hyperparameters") or {}).get("model")
    log = ToolLog("DeepEval", list(map(_attempt, tests, by_test)), model=model if isinstance(model, str) else None)
    log.judge, log.lower_is_better = joined(metric.get("evaluationModel") for metric in data), _directions(data)
    for key, what, verdict in (("testPassed", "passes", True), ("testFailed", "failures", False)):
        log.check_total(f"the number of {what}", run.get(key), sum(test.get("success") is verdict for test in tests))
    return log


def _metrics_data(test: dict[str, Any]) -> list[dict[str, Any]]:
    """The test's own metrics, its expectations, and the metrics of its trace and of each span, as SPAN.METRIC."""
    data, trace = list(test.get("metricsData") or ()), test.get("trace") or {}
    if expectations := test.get("expectationsData"):
        data.append({"name": "Expectations", **expectations})
    if not trace:
        return data
    data += [metric for metric in trace.get("metricsData") or () if metric not in data]
    for span in (span for key, spans in trace.items() if key.endswith("Spans") for span in spans or ()):
        data += [metric | {"name": f"{span['name']}.{metric['name']}"} for metric in span.get("metricsData") or ()]
    return data


def _directions(data: list[dict[str, Any]]) -> dict[str, bool]:
    """A score that passes under its threshold, or fails over it, shows that lower is better."""
    shown = defaultdict(set)
    for metric in data:
        score, threshold, success = map(metric.get, ("score", "threshold", "success"))
        if None not in (score, threshold, success) and score != threshold and not metric.get("error"):
            shown[metric["name"]].add((metric["score"] < metric["threshold"]) == success)
    return {name: lower.pop() for name, lower in shown.items() if len(lower) == 1}


def _judgements(data: list[dict[str, Any]]) -> dict[str, Judgement]:
    """By metric. One has several results where a span ran several times."""
    by_name = defaultdict(list)
    for call in data:
        said = Judgement(call.get("success"), call.get("score"), False, call.get("reason"))
        by_name[call["name"]].append(None if call.get("error") else said)
    return {name: calls[0] if len(calls) == 1 and calls[0] else _together(calls) for name, calls in by_name.items()}


def _together(calls: list[Any]) -> Judgement:
    if None in calls:
        return Judgement()
    scores = [call.score for call in calls if call.score is not None]
    worst: Judgement = min(calls, key=lambda call: call.passed is not False)
    return worst._replace(score=fmean(scores) if scores else None)


def _attempt(test: dict[str, Any], data: list[dict[str, Any]]) -> Attempt:
    metrics = _judgements(data)
    deciding = [metric for metric in data if not metric.get("flaky")]
    failed = [metric for metric in deciding if metric.get("success") is False and not metric.get("error")]
    # One metric that failed decides the test, whatever the one that crashed would have said.
    crashed = not failed and any(metric.get("error") for metric in deciding)
    reason = "\n".join(f"{metric['name']}: {metric['reason']}" for metric in failed or deciding if metric.get("reason"))
    metrics[OWN] = Judgement(None if crashed else test.get("success"), unsure=not deciding, reason=reason)
    replies = [turn.get("content") for turn in test.get("turns") or () if turn.get("role") == "assistant"]
    counts = [test[key] for key in ("inputTokenCount", "outputTokenCount") if test.get(key) is not None]
    turns = [
        turn.get("content") or turn.get("input") for turn in test.get("turns") or () if turn.get("role") != "assistant"
    ]
    name = test.get("name")
    own = {metric["name"] for metric in test.get("metricsData") or ()}  # which spans run may differ between trials
    metadata = test.get("metadata") or test.get("additionalMetadata")
    return Attempt(
        name=None if not name or _POSITION.fullmatch(name) else name,
        input=test.get("input") or test.get("scenario") or turns or None,
        metrics=metrics,
        metadata=metadata,
        detail=test.get("expectedOutput"),
        called_a_failure=crashed,
        raw=test,
        setting={"metadata": metadata, "context": test.get("context"), "metrics": sorted(own)},
        latency_ms=milliseconds(test.get("completionTime")),  # runDuration is the judge's time
        tokens=sum(counts) if counts else None,
        cost=test.get("tokenCost"),
        output=test.get("actualOutput") or (replies[-1] if replies else (test.get("trace") or {}).get("output")),
        expected=test.get("expectedOutput") or test.get("expectedOutcome"),
        context=test.get("retrievalContext"),
    )


def cases(file: File) -> Table | None:
    """The goldens of a dataset."""
    if file.syntax in ("zip", "xml"):
        return None
    table = respelt(file.table, (*_TAKEN_FROM_THE_CASE, *_IN_THE_TEST, *LABELS))
    columns = table.columns.keys()
    is_golden = columns & _GOLDEN or {"expected_output", "context"} <= columns
    if not (is_golden and columns & {"input", "scenario"} and columns & {"expected_output", "expected_outcome"}):
        return None
    return case_table(file.name, _told_apart(list(map(_case, table.records()))), table)


def _told_apart(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Unnamed goldens may share an input and differ in their persona, turns or context. Those get ids from both."""
    sharing = defaultdict(list)
    for row in rows:
        if not row["id"] and row["input"]:
            sharing[input_digest(row["input"])].append(row)
    for hashed, twins in sharing.items():
        tests = [digest(row["native"]) for row in twins] if len(twins) > 1 else []
        if len(set(tests)) > 1:
            for row, test in zip(twins, tests, strict=True):
                row["id"] = f"{hashed_id(hashed)}-{test[:8]}"
    return rows


def _case(golden: dict[str, Any]) -> dict[str, Any]:
    test = {key: cells.structured(value) for key, value in golden.items() if key in _IN_THE_TEST}
    for key in test.keys() & _LISTS:
        if isinstance(test[key], str) and test[key]:
            test[key] = _CHUNK_BORDER.split(test[key])
    # Columns that are not DeepEval's are read as in any table.
    others = {key: value for key, value in golden.items() if key not in (*_IN_THE_TEST, *_TAKEN_FROM_THE_CASE)}
    return {
        "id": golden.get("name") or None,
        "input": golden.get("input") or golden.get("scenario"),
        "expected": golden.get("expected_output") or golden.get("expected_outcome"),
        "sources": quotes(test.get("context"), [golden.get("source_file")]),
        "native": as_native(TOOL, test, "additional_metadata", conversational="scenario" in golden),
        **labels_in(golden.get("additional_metadata")),
        **{key: value for key, value in others.items() if not is_blank(value)},
    }


def native_of(case: Case) -> dict[str, Any]:
    """With the context that the case's sources are now, which a confirmation may have changed."""
    native = stored_native(case, TOOL)
    context = list(dict.fromkeys(source.quote for source in case.sources if source.quote))
    return native | {"test": native["test"] | ({"context": context} if context else {})}


def write(cases: Sequence[Case], assertion: str | None) -> ExportedText:
    """Goldens, as JSON."""
    goldens = []
    for case in cases:
        native = native_of(case)
        keys = ("scenario", "expected_outcome") if native.get("conversational") else ("input", "expected_output")
        texts = dict(zip(keys, map(as_text, (case.input, case.expected)), strict=True))
        metadata = labelled(case, native["test"].get("additional_metadata"))
        goldens.append({"name": case.id} | texts | native["test"] | {"additional_metadata": metadata})
    return ExportedText(to_json(goldens, indent=2).decode() + "\n")


ADAPTER = Adapter(results, cases, write, native_of)
