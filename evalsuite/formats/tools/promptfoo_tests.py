"""promptfoo's tests, in and out."""

import copy
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

from evalsuite.formats import yaml_text
from evalsuite.formats.reader import File
from evalsuite.formats.table import Table, column_key
from evalsuite.formats.tools import common
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted, listed

TOOL = "promptfoo"
DEFAULT_ASSERTION = "factuality"

_INPUT_VARIABLES = ("input", "question", "query", "userinput", "message", "prompt", "text")
_EXPECTED_VARIABLES = ("expected", "expectedanswer", "expectedoutput", "reference", "groundtruth")
# Assertions whose value is the answer, most literal first.
_HOLD_THE_ANSWER = (
    *("equals", "factuality", "similar", "contains", "icontains", "starts-with", "levenshtein", "rouge-n", "bleu"),
    *(
        "contains-all",
        "icontains-all",
        "contains-any",
        "icontains-any",
        "model-graded-closedqa",
        "llm-rubric",
        "g-eval",
    ),
)
_VARIABLE = re.compile(r"\{\{\s*(\w+)\s*\}\}")
# promptfoo runs templates, and loads files and packages, in variables and in assertions' values.
_LIVE = re.compile(r"\{(?=[{%#])|^(?=file://|package:)")
_ESCAPES = {"{": "{{ '{' }}", "": "{{ '' }}"}
_ESCAPED = re.compile(r"\{\{ '(\{?)' \}\}")


def _inert(value: Any) -> Any:
    if isinstance(value, str):
        return _LIVE.sub(lambda live: _ESCAPES[live[0]], value)
    if isinstance(value, list):
        return list(map(_inert, value))
    return {key: _inert(item) for key, item in value.items()} if isinstance(value, dict) else value


def _typed(value: Any) -> Any:
    return _ESCAPED.sub(r"\1", value) if isinstance(value, str) else value


def _named(variables: dict[str, Any], names: tuple[str, ...]) -> str | None:
    spelt = {column_key(name): name for name in variables}
    return next((spelt[name] for name in names if name in spelt), None)


def _input_variable(variables: dict[str, Any]) -> str | None:
    return next(iter(variables)) if len(variables) == 1 else _named(variables, _INPUT_VARIABLES)


def input_of(variables: dict[str, Any]) -> Any:
    """The variable that holds the question, else all of them."""
    name = _input_variable(variables)
    return _typed(variables[name]) if name else variables or None


def _assertions(test: dict[str, Any]) -> list[dict[str, Any]]:
    return [inner for one in test.get("assert") or () for inner in (_assertions(one) or [one])]


def _answer_places(test: dict[str, Any], shared: dict[str, Any]) -> list[tuple[dict[str, Any], str]]:
    """Where a test holds its expected answer: each place is a mapping and a key in it."""
    variables, own = test.get("vars") or {}, _assertions(test)
    candidates = [one for one in (*own, *_assertions(shared)) if one.get("type") in _HOLD_THE_ANSWER and "value" in one]
    for one in sorted(candidates, key=lambda one: _HOLD_THE_ANSWER.index(one["type"])):
        used = [name for name in _VARIABLE.findall(str(one["value"])) if name != _input_variable(variables)]
        if used and used[0] in variables:
            return [(variables, used[0])]
        if not used and any(one is other for other in own) and not str(one["value"]).startswith("file://"):
            return [(other, "value") for other in own if other in candidates and other["value"] == one["value"]]
    name = _named(variables, _EXPECTED_VARIABLES)
    return [(variables, name)] if name else []


def _expected(test: dict[str, Any], shared: dict[str, Any]) -> Any:
    return next((_typed(holder[key]) for holder, key in _answer_places(test, shared)), None)


def cases(file: File) -> Table | None:
    config = file.document
    is_config = config.keys() & {"prompts", "providers", "defaultTest", "targets"}
    if "tests" in config and (is_config or any("vars" in test for test in config["tests"])):
        tests = config["tests"]
    elif file.records and all("vars" in test or "assert" in test for test in file.records):
        config, tests = {}, file.records
    elif file.syntax == "csv" and re.search(r"\b__expected\d*\b", file.text.partition("\n")[0]):
        raise BadInput(
            [f"{file.name} is promptfoo's CSV of tests, whose assertions are not read. Import the YAML form."]
        )
    else:
        return None
    if not isinstance(tests, list) or not all(
        isinstance(t, dict) and isinstance(t.get("vars", {}), dict) for t in tests
    ):
        raise BadInput([f"{file.name} loads its tests or their variables from other files. Import those."])
    if config.get("scenarios"):
        raise BadInput([f"{file.name} has scenarios, which are not read. List their tests under `tests`."])
    shared = config.get("defaultTest") or {}
    shared = {"assert": shared.get("assert")} if isinstance(shared, dict) else {"assert": [{"type": str(shared)}]}
    descriptions = Counter(test.get("description") for test in tests)
    rows = []
    for test in tests:
        variables = test.get("vars") or {}
        unique = test.get("description") if descriptions[test.get("description")] == 1 else None
        context = variables.get(_named(variables, ("context", "contexts")) or "")
        rows.append(
            {
                "id": unique,
                "input": input_of(variables),
                "expected": _expected(test, shared),
                "sources": common.quotes(context) if not str(context).startswith("file://") else None,
                "native": common.native(TOOL, test, "metadata", shared=shared["assert"] and shared),
                **common.labels_in(test.get("metadata") or variables),
            }
        )
    return common.case_table(file.name, rows, common.listed_table(file.name, tests))


def native_of(case: Case, assertion: str | None = None) -> dict[str, Any]:
    """Raises ValueError where the case's answer has no way into its test."""
    native = copy.deepcopy(common.stored_native(case, TOOL))
    test, shared = native["test"], native.get("shared") or {}
    variables = test.get("vars") or {}
    if case.input is not None and case.input != input_of(variables):
        name = _input_variable(variables)
        if isinstance(case.input, dict) and not name:
            test["vars"] = _inert(case.input)
        else:  # as text, since promptfoo would run a list as one test an item
            value = to_json(case.input).decode() if isinstance(case.input, list) else case.input
            test["vars"] = variables | {name or "input": _inert(value)}
    if case.expected is not None and case.expected != _expected(test, shared):
        places = _answer_places(test, shared)
        if not places and (test.get("assert") or shared):
            raise ValueError("none of its assertions holds an answer, so its expected answer would have no effect")
        for holder, key in places:
            holder[key] = _inert(case.expected)
        if not places and assertion != "none":
            is_text = isinstance(case.expected, str)
            value = case.expected if isinstance(case.expected, str | dict | list) else to_json(case.expected).decode()
            test["assert"] = [
                {"type": assertion or (DEFAULT_ASSERTION if is_text else "equals"), "value": _inert(value)}
            ]
        elif not places:
            test["vars"] = (test.get("vars") or {}) | {"expected": _inert(case.expected)}
    if not common.stored_native(case, TOOL)["test"]:
        test["description"] = case.id
    return native


def write(cases: Sequence[Case], assertion: str | None) -> common.Written:
    tests, problems, relying = [], [], 0
    unchecked: dict[bool, list[str]] = {True: [], False: []}  # by whether it came in like that
    for case in cases:
        try:
            native = native_of(case, assertion)
        except ValueError as error:
            problems.append(f'"{case.id}": {error}.')
            continue
        test = native["test"]
        if "shared" in native or (assertion == "none" and not test.get("assert")):
            relying += 1
        elif not test.get("assert"):
            unchecked[bool(common.stored_native(case, TOOL)["test"])].append(case.id)
        tests.append(test | {"metadata": common.labelled(case, test.get("metadata"))})
    always_pass = "A promptfoo test with no assertion always passes"
    if unchecked[False]:
        problems.append(
            f"{always_pass}, and these have no expected answer: {listed(unchecked[False])}. "
            "Give them one, filter them out, or pass --assert none if your defaultTest checks them."
        )
    if problems:
        raise BadInput(problems, "Nothing was exported.")
    notes = [
        f"Keep your config's defaultTest, whose assertions check {counted(relying, 'test')}." * bool(relying),
        f"{always_pass}, and these were imported with none: {listed(unchecked[True])}." * bool(unchecked[True]),
    ]
    return common.Written(yaml_text.dump(tests), list(filter(None, notes)))
