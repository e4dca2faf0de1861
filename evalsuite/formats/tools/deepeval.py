"""DeepEval's test runs and goldens."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table, is_blank
from evalsuite.formats.tools.adapter import Adapter, ExportedText
from evalsuite.formats.tools.datasets import as_native, case_table, quotes, respelt, stored_native
from evalsuite.formats.tools.labels import LABELS, labelled, labels_in
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog
from evalsuite.formats.tools.values import as_text, joined
from evalsuite.model.case import Case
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
    if "testRunLink" in file.document and "testRunData" not in file.document:
        raise BadInput([f"{file.name} holds only a link. Set DEEPEVAL_RESULTS_FOLDER, and use the file written there."])
    run = file.document.get("testRunData", file.document)
    if not run.keys() & {"testCases", "conversationalTestCases"}:
        return None
    tests = [*(run.get("testCases") or ()), *(run.get("conversationalTestCases") or ())]
    judges = {metric.get("evaluationModel") for test in tests for metric in test.get("metricsData") or ()}
    model = (run.get("hyperparameters") or {}).get("model")
    judge = joined(judges)
    return ToolLog("DeepEval", list(map(_attempt, tests)), model=model if isinstance(model, str) else None, judge=judge)


def _attempt(test: dict[str, Any]) -> Attempt:
    data = test.get("metricsData") or []
    metrics = {m["name"]: Judgement() if m.get("error") else Judgement(m.get("success"), m.get("score")) for m in data}
    deciding = [metric for metric in data if not metric.get("flaky")]
    crashed = any(metric.get("error") for metric in deciding)
    metrics[OWN] = Judgement(None if crashed else test.get("success"), unsure=not deciding)
    turns = [
        turn.get("content") or turn.get("input") for turn in test.get("turns") or () if turn.get("role") != "assistant"
    ]
    name = test.get("name")
    metadata = test.get("metadata") or test.get("additionalMetadata")
    return Attempt(
        name=None if not name or _POSITION.fullmatch(name) else name,
        input=test.get("input") or test.get("scenario") or turns or None,
        metrics=metrics,
        metadata=metadata,
        detail=test.get("expectedOutput"),
        called_a_failure=crashed,
        raw=test,
        setting={"metadata": metadata, "context": test.get("context"), "metrics": sorted(metrics)},
    )


def cases(file: File) -> Table | None:
    if file.syntax in ("zip", "xml"):
        return None
    table = respelt(file.table, (*_TAKEN_FROM_THE_CASE, *_IN_THE_TEST, *LABELS))
    columns = table.columns.keys()
    is_golden = columns & _GOLDEN or {"expected_output", "context"} <= columns
    if not (is_golden and columns & {"input", "scenario"} and columns & {"expected_output", "expected_outcome"}):
        return None
    return case_table(file.name, list(map(_case, table.records())), table)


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
    goldens = []
    for case in cases:
        native = native_of(case)
        keys = ("scenario", "expected_outcome") if native.get("conversational") else ("input", "expected_output")
        texts = dict(zip(keys, map(as_text, (case.input, case.expected)), strict=True))
        metadata = labelled(case, native["test"].get("additional_metadata"))
        goldens.append({"name": case.id} | texts | native["test"] | {"additional_metadata": metadata})
    return ExportedText(to_json(goldens, indent=2).decode() + "\n")


ADAPTER = Adapter(results, cases, write, native_of)
