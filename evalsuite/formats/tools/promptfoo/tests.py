"""promptfoo's tests, in and out."""

import copy
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table, column_key
from evalsuite.formats.tools.adapter import ExportedText
from evalsuite.formats.tools.datasets import as_native, case_table, lacks_an_answer, listed_table, quotes, stored_native
from evalsuite.formats.tools.labels import labelled, labels_in
from evalsuite.formats.tools.literal import refuse_literal_matches
from evalsuite.formats.tools.promptfoo.escaping import escaped, unescaped
from evalsuite.formats.tools.promptfoo.sheets import is_sheet_of_tests, tests_in_sheet
from evalsuite.formats.tools.values import as_text
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted, listed, quoted

TOOL = "promptfoo"
DEFAULT_ASSERTION = "factuality"

_INPUT_VARIABLES = ("input", "question", "query", "userinput", "message", "prompt", "text")
_EXPECTED_VARIABLES = ("expected", "expectedanswer", "expectedoutput", "reference", "groundtruth")
# Assertions whose value is the answer, most literal first.
_HOLD_THE_ANSWER = (
    *("equals", "factuality", "similar", "contains", "icontains", "starts-with", "levenshtein", "rouge-n", "bleu"),
    *("contains-all", "icontains-all", "contains-any", "icontains-any"),
    *("model-graded-closedqa", "llm-rubric", "g-eval"),
)
_LITERAL = re.compile(r"equals|i?contains(-all|-any)?|starts-with|regex|levenshtein|rouge-n|bleu|gleu|meteor")
_VARIABLE = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_ALWAYS_PASSES = "A promptfoo test with no assertion always passes"


def _named(variables: dict[str, Any], names: tuple[str, ...]) -> str | None:
    spelt = {column_key(name): name for name in variables}
    return next((spelt[name] for name in names if name in spelt), None)


def _input_variable(variables: dict[str, Any]) -> str | None:
    return next(iter(variables)) if len(variables) == 1 else _named(variables, _INPUT_VARIABLES)


def input_of(variables: dict[str, Any]) -> Any:
    """The variable that holds the question, else all of them."""
    name = _input_variable(variables)
    return unescaped(variables[name] if name else variables or None)


def metadata_of(test: dict[str, Any]) -> Any:
    """Where a test keeps its id and class."""
    return unescaped(test.get("metadata") or test.get("vars"))


def assertions_of(test: dict[str, Any]) -> list[dict[str, Any]]:
    """Its assertions, with those in sets taken out of them."""
    return [inner for one in test.get("assert") or () for inner in (assertions_of(one) or [one])]


def _answer_places(test: dict[str, Any], shared: dict[str, Any]) -> list[tuple[dict[str, Any], str]]:
    """Where a test holds its expected answer: each place is a mapping and a key in it."""
    variables, own = test.get("vars") or {}, assertions_of(test)
    candidates = [
        one for one in (*own, *assertions_of(shared)) if one.get("type") in _HOLD_THE_ANSWER and "value" in one
    ]
    for one in sorted(candidates, key=lambda one: _HOLD_THE_ANSWER.index(one["type"])):
        used = [name for name in _VARIABLE.findall(str(one["value"])) if name != _input_variable(variables)]
        if used and used[0] in variables:
            return [(variables, used[0])]
        if not used and any(one is other for other in own) and not str(one["value"]).startswith("file://"):
            return [(other, "value") for other in own if other in candidates and other["value"] == one["value"]]
    name = _named(variables, _EXPECTED_VARIABLES)
    return [(variables, name)] if name else []


def expected_of(test: dict[str, Any], shared: dict[str, Any]) -> Any:
    """The answer that its assertions, or the `shared` ones of defaultTest, look for."""
    return next((unescaped(holder[key]) for holder, key in _answer_places(test, shared)), None)


def _resolved(value: Any, config: dict[str, Any], within: tuple[str, ...] = ()) -> Any:
    """With each $ref replaced by what it points at, since an exported test has no config around it."""
    if isinstance(value, list):
        return [_resolved(item, config, within) for item in value]
    if not isinstance(value, dict):
        return value
    pointer = value.get("$ref")
    # A JSON schema has references of its own.
    own = {k: v if k == "value" and "type" in value else _resolved(v, config, within) for k, v in value.items()}
    if not isinstance(pointer, str):
        return own
    if not pointer.startswith("#/") or pointer in within:
        raise ValueError(f"the $ref {quoted(pointer)} points outside the file or at itself")
    target: Any = config
    for step in pointer[2:].split("/"):
        target = target[int(step) if isinstance(target, list) else step.replace("~1", "/").replace("~0", "~")]
    target = _resolved(target, config, (*within, pointer))
    return target | {key: item for key, item in own.items() if key != "$ref"} if isinstance(target, dict) else target


def cases(file: File) -> Table | None:
    """The tests of a config, a list or a spreadsheet."""
    config = file.document
    is_config = config.keys() & {"prompts", "providers", "defaultTest", "targets"}
    if "tests" in config and (is_config or any("vars" in test for test in config["tests"])):
        config = config | {key: _resolved(config.get(key), config) for key in ("tests", "defaultTest")}
        tests = config["tests"]
    elif file.records and all("vars" in test or "assert" in test for test in file.records):
        config, tests = {}, file.records
    elif file.syntax in ("csv", "xlsx") and is_sheet_of_tests(file.table):
        tests = tests_in_sheet(file.table)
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
                "expected": expected_of(test, shared),
                "sources": quotes(context) if not str(context).startswith("file://") else None,
                "native": as_native(TOOL, test, "metadata", shared=shared["assert"] and shared),
                **labels_in(metadata_of(test)),
            }
        )
    return case_table(file.name, rows, listed_table(file.name, tests))


def native_of(case: Case, assertion: str | None = None) -> dict[str, Any]:
    """Raises ValueError where the case's answer has no way into its test."""
    native = copy.deepcopy(stored_native(case, TOOL))
    test, shared = native["test"], native.get("shared") or {}
    is_new = not test
    if case.input is not None and case.input != input_of(test.get("vars") or {}):
        _put_input(test, case.input)
    if not lacks_an_answer(case.expected) and case.expected != expected_of(test, shared):
        _put_answer(test, shared, case.expected, assertion)
    if is_new:
        test["description"] = escaped(case.id, in_an_object=True)
    return native


def _put_input(test: dict[str, Any], value: Any) -> None:
    variables = test.get("vars") or {}
    name = _input_variable(variables)
    if isinstance(value, dict) and not name:
        test["vars"] = {key: _as_variable(item) for key, item in value.items()}
    else:
        test["vars"] = variables | {name or "input": _as_variable(value)}


def _as_variable(value: Any) -> Any:
    # promptfoo would run a list as one test an item.
    return escaped(as_text(value) if isinstance(value, list) else value)


def _put_answer(test: dict[str, Any], shared: dict[str, Any], answer: Any, assertion: str | None) -> None:
    if places := _answer_places(test, shared):
        for holder, key in places:
            holder[key] = _as_variable(answer) if holder is test.get("vars") else escaped(answer)
    elif test.get("assert") or shared:
        raise ValueError("none of its assertions holds an answer, so its expected answer would have no effect")
    elif assertion == "none":
        test["vars"] = (test.get("vars") or {}) | {"expected": _as_variable(answer)}
    else:
        kind = assertion or (DEFAULT_ASSERTION if isinstance(answer, str) else "equals")
        value = answer if isinstance(answer, dict | list) else as_text(answer)
        test["assert"] = [{"type": kind, "value": escaped(value)}]


def write(cases: Sequence[Case], assertion: str | None) -> ExportedText:
    """A list of tests, as YAML."""
    tests, problems, relying, with_escapes = [], [], 0, []
    unchecked: list[Case] = []
    literal: list[str] = []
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
            unchecked.append(case)
        if case.in_bots_words and _matches_literally(test, native.get("shared") or {}, case.expected):
            literal.append(case.id)
        if unescaped(test) != test:
            with_escapes.append(case.id)
        tests.append(test | {"metadata": (test.get("metadata") or {}) | escaped(labelled(case, None))})
    if new := [case.id for case in unchecked if not stored_native(case, TOOL)["test"]]:
        problems.append(
            f"{_ALWAYS_PASSES}, and these have no expected answer: {listed(new)}. "
            "Give them one, filter them out, or pass --assert none if your defaultTest checks them."
        )
    if problems:
        raise BadInput(problems, "Nothing was exported.")
    refuse_literal_matches(literal, "Use --assert factuality or llm-rubric.")
    return ExportedText(yaml_text.dump(tests), list(_notes(relying, unchecked, with_escapes)))


def _matches_literally(test: dict[str, Any], shared: dict[str, Any], answer: Any) -> bool:
    """Whether an assertion compares the output with the expected answer letter by letter."""
    names = {key for holder, key in _answer_places(test, shared) if holder is test.get("vars")}
    return any(
        one.get("value") == escaped(answer) or names & set(_VARIABLE.findall(str(one.get("value"))))
        for one in (*assertions_of(test), *assertions_of(shared))
        if _LITERAL.fullmatch(str(one.get("type")))
    )


def _notes(relying: int, unchecked: list[Case], with_escapes: list[str]) -> Iterator[str]:
    if relying:
        yield f"Keep your config's defaultTest, whose assertions check {counted(relying, 'test')}."
    if unchecked:
        yield f"{_ALWAYS_PASSES}, and these were imported with none: {listed(case.id for case in unchecked)}."
    if with_escapes:
        yield (
            f"Text that promptfoo would run or load is escaped in {listed(with_escapes)}. It undoes that in a text "
            "prompt and in an assertion's own value, but not in a JSON or YAML prompt, or inside an object."
        )
