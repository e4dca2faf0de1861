"""pydantic-evals' reports and datasets."""

import re
from collections.abc import Sequence
from typing import Any

from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table
from evalsuite.formats.tools.adapter import Adapter, ExportedText
from evalsuite.formats.tools.datasets import as_native, case_table, listed_table, quotes, stored_native
from evalsuite.formats.tools.labels import labelled, labels_in
from evalsuite.formats.tools.literal import refuse_literal_matches
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog, milliseconds
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted, listed

TOOL = "pydantic-evals"

_POSITION = re.compile(r"Case \d+")
_REPEAT = re.compile(r"(?P<name>.*) \[(?P<trial>\d+)/\d+\]", re.DOTALL)


def _listed_cases(file: File) -> list[dict[str, Any]]:
    found = file.document.get("cases")
    return found if isinstance(found, list) and all(isinstance(c, dict) and "inputs" in c for c in found) else []


def results(file: File) -> ToolLog | None:
    """The cases of a report, and those whose task raised."""
    judged, crashed = _listed_cases(file), file.document.get("failures") or []
    if not any("assertions" in case for case in judged) and not ("cases" in file.document and crashed):
        return None
    model = (file.document.get("experiment_metadata") or {}).get("model")
    log = ToolLog(TOOL, list(map(_attempt, [*judged, *crashed])), model=model if isinstance(model, str) else None)
    if partly := sum(bool(case.get("evaluator_failures")) and not _failed(case) for case in judged):
        errors = counted(partly, "result")
        log.notes.append(
            f"{file.name}: an evaluator crashed on {errors}. The tool averages the rest; here they are errors."
        )
    return log


def _failed(case: dict[str, Any]) -> dict[str, Any]:
    return {name: one for name, one in (case.get("assertions") or {}).items() if not one["value"]}


def _attempt(case: dict[str, Any]) -> Attempt:
    assertions, scores, failed = case.get("assertions") or {}, case.get("scores") or {}, _failed(case)
    metrics = {name: Judgement(one["value"], reason=one.get("reason")) for name, one in assertions.items()}
    metrics |= {name: Judgement(score=one["value"], reason=one.get("reason")) for name, one in scores.items()}
    if failed:
        reasons = (f"{name}: {one.get('reason') or 'failed'}" for name, one in failed.items())
        metrics[OWN] = Judgement(False, reason="\n".join(reasons))
    elif assertions:  # an evaluator that raised leaves its assertions out, so the others prove nothing
        metrics[OWN] = Judgement(None if case.get("evaluator_failures") else True)
    counters = case.get("metrics") or {}
    tokens = [counters[key] for key in ("input_tokens", "output_tokens") if key in counters]
    repeat = _REPEAT.fullmatch(case["name"]) if case.get("source_case_name") else None
    name = case.get("source_case_name") or case["name"]
    return Attempt(
        name=None if _POSITION.fullmatch(name) else name,
        input=case["inputs"],
        metrics=metrics,
        metadata=case.get("metadata"),
        detail=case.get("expected_output"),
        trial=repeat["trial"] if repeat else None,
        raw=case,
        setting={"metadata": case.get("metadata")},
        latency_ms=milliseconds(case.get("task_duration")),
        tokens=sum(tokens) if tokens else None,
        cost=counters.get("cost"),
        counters=counters,
        output=case.get("output"),
        expected=case.get("expected_output"),
    )


def cases(file: File) -> Table | None:
    """The cases of a dataset."""
    entries = _listed_cases(file)
    if not entries:
        return None
    whole = {key: file.document[key] for key in ("evaluators", "report_evaluators") if file.document.get(key)}
    rows = []
    for case in entries:
        test = {key: case.get(key) for key in ("metadata", "evaluators")}
        metadata = case.get("metadata") if isinstance(case.get("metadata"), dict) else {}
        rows.append(
            {
                "id": case.get("name"),
                "input": case["inputs"],
                "expected": case.get("expected_output"),
                "sources": quotes((metadata or {}).get("context")),
                "native": as_native(TOOL, test, "metadata", shared=whole),
                **labels_in(metadata),
            }
        )
    return case_table(file.name, rows, listed_table(file.name, entries))


def native_of(case: Case) -> dict[str, Any]:
    """The evaluators and metadata that the case came with."""
    return stored_native(case, TOOL)


def write(cases: Sequence[Case], assertion: str | None) -> ExportedText:
    """A dataset, as YAML."""
    natives = [native_of(case) for case in cases]
    shared = [native.get("shared") or {} for native in natives]
    whole = shared[0] if shared and all(one == shared[0] for one in shared) else {}
    entries, unanswered, literal = [], [], []
    for case, native, own in zip(cases, natives, shared, strict=True):
        # Cases from datasets with different evaluators each take theirs along.
        evaluators = [*native["test"].get("evaluators", ()), *(() if whole else own.get("evaluators", ()))]
        if not (evaluators or whole.get("evaluators")) and assertion not in (None, "none"):
            evaluators = [assertion]
            if assertion == "EqualsExpected" and case.expected is None:
                unanswered.append(case.id)
        if case.in_bots_words and "EqualsExpected" in (*evaluators, *whole.get("evaluators", ())):
            literal.append(case.id)
        metadata = labelled(case, native["test"].get("metadata"))
        fields = {"name": case.id, "inputs": case.input, "expected_output": case.expected}
        entries.append(fields | {"metadata": metadata, "evaluators": evaluators})
    if unanswered:
        cause = f"EqualsExpected checks nothing without an expected answer, and these have none: {listed(unanswered)}."
        raise BadInput([f"{cause} Give them one, or filter them out."], "Nothing was exported.")
    refuse_literal_matches(literal, "Leave out --assert, and add an LLMJudge in code.")
    bare = sum(not (case["evaluators"] or whole.get("evaluators")) for case in entries)
    note = f"There is no evaluator for {counted(bare, 'case')}. Add one in code, or with --assert EqualsExpected."
    return ExportedText(yaml_text.dump({"name": "evalsuite", "cases": entries} | whole), [note] if bare else [])


ADAPTER = Adapter(results, cases, write, native_of)
