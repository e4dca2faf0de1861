"""DeepEval's test runs and goldens."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from evalsuite.formats import cells
from evalsuite.formats.reader import File
from evalsuite.formats.table import Table
from evalsuite.formats.tools import common
from evalsuite.formats.tools.common import OWN, Attempt, Judgement, Log
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput

TOOL = "deepeval"

_POSITION = re.compile(r"(conversational_)?test_case_\d+")
_GOLDEN = {"retrieval_context", "source_file", "additional_metadata", "expected_outcome"}
# CSV and JSONL join chunks with a bare bar. A Markdown table's bars have a space, a dash or a line end beside them.
_CHUNK_BORDER = re.compile(r"(?<=[^\s|:-])\|(?=[^\s|:-])")
_LISTS = ("context", "retrieval_context")
_TAKEN_FROM_THE_CASE = ("name", "input", "expected_output", "scenario", "expected_outcome", "actual_output")


def results(file: File) -> Log | None:
    if "testRunLink" in file.document and "testRunData" not in file.document:
        raise BadInput([f"{file.name} holds only a link. Set DEEPEVAL_RESULTS_FOLDER, and use the file written there."])
    run = file.document.get("testRunData", file.document)
    if not run.keys() & {"testCases", "conversationalTestCases"}:
        return None
    tests = [*(run.get("testCases") or ()), *(run.get("conversationalTestCases") or ())]
    judges = {metric.get("evaluationModel") for test in tests for metric in test.get("metricsData") or ()}
    model = (run.get("hyperparameters") or {}).get("model")
    judge = ", ".join(sorted(filter(None, judges))) or None
    return Log("DeepEval", list(map(_attempt, tests)), model=model if isinstance(model, str) else None, judge=judge)


def _attempt(test: dict[str, Any]) -> Attempt:
    data = test.get("metricsData") or []
    metrics = {m["name"]: Judgement() if m.get("error") else Judgement(m.get("success"), m.get("score")) for m in data}
    deciding = [metric for metric in data if not metric.get("flaky")]
    crashed = any(metric.get("error") for metric in deciding)
    metrics[OWN] = Judgement(None if crashed or not deciding else test.get("success"))
    turns = [
        turn.get("content") or turn.get("input") for turn in test.get("turns") or () if turn.get("role") != "assistant"
    ]
    name = test.get("name")
    return Attempt(
        name=None if not name or _POSITION.fullmatch(name) else name,
        input=test.get("input") or test.get("scenario") or turns or None,
        metrics=metrics,
        metadata=test.get("metadata") or test.get("additionalMetadata"),
        detail=test.get("expectedOutput"),
        called_a_failure=crashed,
        raw=test,
    )


def cases(file: File) -> Table | None:
    if file.syntax in ("zip", "xml"):
        return None
    columns = file.table.columns.keys()
    is_golden = columns & _GOLDEN or {"expected_output", "context"} <= columns
    if not (is_golden and columns & {"input", "scenario"} and columns & {"expected_output", "expected_outcome"}):
        return None
    rows: list[dict[str, Any]] = []
    for golden in file.table.records():
        own: dict[str, Any] = {
            key: golden.pop(key) for key in ("id", "class", "origin", "date", "adjudicated") if key in golden
        }
        for key in golden.keys() & _LISTS:
            chunks = cells.structured(golden[key])
            golden[key] = _CHUNK_BORDER.split(chunks) if isinstance(chunks, str) and chunks else chunks
        test = {key: cells.structured(value) for key, value in golden.items() if key not in _TAKEN_FROM_THE_CASE}
        native = common.native(TOOL, test, "additional_metadata", conversational="scenario" in golden)
        rows.append(
            {
                "id": golden.get("name"),
                "input": golden.get("input") or golden.get("scenario"),
                "expected": golden.get("expected_output") or golden.get("expected_outcome"),
                "sources": common.quotes(golden.get("context"), [golden.get("source_file")]),
                "native": native,
                **common.labels_in(golden.get("additional_metadata")),
                **own,
            }
        )
    return common.case_table(file.name, rows, file.table)


def native_of(case: Case) -> dict[str, Any]:
    """With the context that the case's sources are now, which a confirmation may have changed."""
    native = common.stored_native(case, TOOL)
    context = list(dict.fromkeys(source.quote for source in case.sources if source.quote))
    return native | {"test": native["test"] | ({"context": context} if context else {})}


def write(cases: Sequence[Case], assertion: str | None) -> common.Written:
    goldens = []
    for case in cases:
        native = native_of(case)
        keys = ("scenario", "expected_outcome") if native.get("conversational") else ("input", "expected_output")
        texts = dict(zip(keys, map(common.as_text, (case.input, case.expected)), strict=True))
        metadata = common.labelled(case, native["test"].get("additional_metadata"))
        goldens.append({"name": case.id} | texts | native["test"] | {"additional_metadata": metadata})
    return common.Written(to_json(goldens, indent=2).decode() + "\n")
