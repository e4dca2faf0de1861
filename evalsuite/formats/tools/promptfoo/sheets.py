"""promptfoo's tests as they are kept in a spreadsheet: a column for each variable, and assertions in __expected."""

import csv
import re
from typing import Any

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import Table, is_blank
from evalsuite.model.errors import BadInput

_TYPES = (
    r"i?contains(-(all|any))?|(contains|is)-(html|json|sql|xml)|is-refusal|is-valid-[a-z-]+-call|equals|starts-with|"
    r"regex|similar(:(cosine|dot|euclidean))?|levenshtein|rouge-n|bleu|gleu|meteor|word-count|cost|latency|"
    r"perplexity(-score)?|(llm|agent|search)-rubric|factuality|g-eval|model-graded-(closedqa|factuality)|pi|"
    r"(answer|conversation)-relevance|context-(faithfulness|recall|relevance)|classifier|moderation|guardrails|"
    r"finish-reason|javascript|python|ruby|webhook|tool-call-f1|skill-used|trajectory:[a-z-]+|"
    r"trace-(error-spans|span-count|span-duration)"
)
_ALIASES = {"fn": "javascript", "eval": "javascript", "grade": "llm-rubric"}
_ASSERTION = re.compile(
    rf"(?P<type>(not-)?(?P<kind>{_TYPES})|(fn|eval|grade)(?=:))(\((?P<threshold>[\d.]+)\))?(:(?P<value>.*))?", re.DOTALL
)
_SCRIPT = re.compile(r"file://.*\.(?P<language>py|[cm]?[jt]s)(:\w+)?")
# The assertions that take a threshold in a sheet, and what it is where none is given.
_THRESHOLDS = {"similar": 0.8} | dict.fromkeys(
    (
        *("answer-relevance", "classifier", "context-faithfulness", "context-recall", "context-relevance", "cost"),
        *("latency", "levenshtein", "perplexity", "perplexity-score", "rouge-n", "starts-with"),
    ),
    0.75,
)
_CONFIG = re.compile(r"__config:__expected(?P<number>[1-9]\d*)?:threshold")


def is_sheet_of_tests(table: Table) -> bool:
    """Whether it has a column of promptfoo's assertions."""
    return any(re.fullmatch(r"__expected\d*", title) for title in table.columns)


def tests_in_sheet(table: Table) -> list[dict[str, Any]]:
    """Each row as the test that promptfoo makes of it."""
    tests = []
    for number, row in enumerate(table.records()):
        try:
            tests.append(_test(row))
        except (ValueError, IndexError) as error:
            raise BadInput([f"{table.place(number)}: promptfoo could not read this test either: {error}."]) from None
    return tests


def _test(row: dict[str, Any]) -> dict[str, Any]:
    special = {title[2:]: str(cell).strip() for title, cell in row.items() if title[:2] == "__" and not is_blank(cell)}
    metric = {"metric": special["metric"]} if "metric" in special else {}
    assertions = [_assertion(cell) | metric for title, cell in special.items() if title.startswith("expected")]
    metadata: dict[str, Any] = {}
    for title, cell in special.items():
        if config := _CONFIG.fullmatch(f"__{title}"):
            assertions[int(config["number"] or 1) - 1]["threshold"] = cells.number(cell)
        elif title.startswith("metadata:"):
            key = title.removeprefix("metadata:")
            items = [item.strip().replace("\\,", ",") for item in re.split(r"(?<!\\),", cell)]
            metadata[key.removesuffix("[]")] = items if key.endswith("[]") else cell
    return {
        "description": special.get("description"),
        "vars": {title: cell for title, cell in row.items() if title[:2] != "__"},
        "assert": assertions,
        "options": {key: special[key] for key in ("prefix", "suffix") if key in special},
        "providerOutput": special.get("providerOutput"),
        "threshold": cells.number(special["threshold"]) if "threshold" in special else None,
        "metadata": metadata,
    }


def _assertion(cell: str) -> dict[str, Any]:
    if script := _SCRIPT.fullmatch(cell):
        return {"type": "python" if script["language"] == "py" else "javascript", "value": cell}
    if not (match := _ASSERTION.fullmatch(cell)):
        return {"type": "equals", "value": cell}
    assertion: dict[str, Any] = {"type": _ALIASES.get(match["type"], match["type"])}
    if value := (match["value"] or "").strip():
        assertion["value"] = value
    if match["type"].endswith(("-all", "-any")):
        items = next(csv.reader([value.replace("\n", " ")], skipinitialspace=True), [])
        assertion["value"] = [item.strip() for item in items if item.strip()]
    if match["kind"] in _THRESHOLDS:
        assertion["threshold"] = float(match["threshold"] or _THRESHOLDS[match["kind"]])
    return assertion
