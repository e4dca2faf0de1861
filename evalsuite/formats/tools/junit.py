"""JUnit XML, as pytest and others write it."""

import re
from collections import Counter, defaultdict
from xml.etree.ElementTree import Element, ParseError

from evalsuite.formats.reader import File
from evalsuite.formats.tools.common import OWN, Attempt, Judgement, Log, labels_in, time_of
from evalsuite.formats.tools.promptfoo_results import GRADED_BY_A_MODEL
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

_PARAMETERS = re.compile(r"(?P<function>.*?)\[(?P<id>.*)\]", re.DOTALL)
_NUMBERED = re.compile(r"(?:^|-)([A-Za-z_]{3,}|^(?=\d+$))(0|[1-9]\d*)(?=-|$)")
_REPEAT = re.compile(r"(?P<test>.*?)[-\[](?P<trial>\d+)-(?P<trials>\d+)\]", re.DOTALL)
# pytest calls any exception in a test's body a failure, a lost connection included.
_EXCEPTION = re.compile(
    r"(?![\w.]*(Assert|Comparison|Expectation|TestFailed|Xunit))"
    r"([\w.]+Error|[\w.]*(Exception|Timeout|Unavailable|Exhausted))(:|$)|Failed: Timeout"
)

Place = tuple[str | None, ...]  # a test's suite, file, class and name


def results(file: File) -> Log | None:
    if file.syntax != "xml":
        return None
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(file.text.lstrip())
    except ParseError as error:
        raise BadInput([f"{file.name} is not valid XML: {error}."]) from None
    except DefusedXmlException:
        raise BadInput([f"{file.name} declares XML entities, which no test report needs."]) from None
    tests, reruns = _last_attempts(root)
    of_promptfoo = root.get("name") == "promptfoo"
    attempts = [_of_promptfoo(test, file) for test in tests.values()] if of_promptfoo else _identified(tests)
    started = (time_of(suite.get("timestamp")) for suite in root.iter("testsuite"))
    log = Log("JUnit", attempts, at=min(filter(None, started), default=None), positional=_by_position(attempts))
    if reruns:
        log.notes.append(f"{file.name}: a test that ran again counts by its last attempt ({counted(reruns, 'rerun')}).")
    return log


def _last_attempts(root: Element) -> tuple[dict[Place, Element], int]:
    # The last element wins: pytest writes a retried failure as an empty test case.
    suite_of = {test: parent.get("name") for parent in root.iter() for test in parent.iterfind("testcase")}
    tests: dict[Place, Element] = {}
    reruns = 0
    for test in root.iter("testcase"):
        place = (suite_of.get(test), test.get("file"), test.get("classname"), test.get("name"))
        on_teardown = any("on teardown" in error.get("message", "") for error in test.iterfind("error"))
        if on_teardown and place in tests and len(tests[place].findall("failure") + tests[place].findall("error")):
            continue  # a second element for a test that had already failed
        reruns += place in tests
        tests[place] = test
    return tests, reruns


def _attempt(test: Element, name: str) -> Attempt:
    properties = {item.get("name", ""): item.get("value", item.text) for item in test.iterfind("*/property")}
    failure = test.find("failure")
    crashed = failure is not None and any(_EXCEPTION.match(failure.get(key, "")) for key in ("type", "message"))
    unjudged = crashed or (failure is None and any(test.find(tag) is not None for tag in ("error", "skipped")))
    metrics = {key: Judgement(score=value) for key, value in properties.items() if not labels_in({key: "x"})}
    metrics[OWN] = Judgement() if unjudged else Judgement(failure is None, properties.get("score"))
    raw = test.attrib | {"properties": properties}
    return Attempt(name, properties.get("input"), metrics, properties, called_a_failure=crashed, raw=raw)


def _identified(tests: dict[Place, Element]) -> list[Attempt]:
    namesakes = Counter(place[2:] for place in tests)
    names = ["::".join(filter(None, place if namesakes[place[2:]] > 1 else place[2:])) for place in tests]
    attempts = list(map(_attempt, tests.values(), _without_repeats(names)))
    matches = [_PARAMETERS.fullmatch(attempt.name or "") for attempt in attempts]
    parametrised = [(attempt, match) for attempt, match in zip(attempts, matches, strict=True) if match]
    named_by_parameter = {m["function"] for a, m in parametrised if labels_in(a.metadata).get("id") == m["id"]}
    for attempt, match in parametrised:
        if match["function"] in named_by_parameter:  # a test whose setup fails records no properties
            attempt.name = match["id"]
        if match["function"] in named_by_parameter or "id" in labels_in(attempt.metadata):
            attempt.variant = (match["function"].rpartition("::")[2],)
            attempt.variant += tuple(filter(None, [attempt.metadata.get("evalsuite_variant")]))
    return attempts


def _without_repeats(names: list[str]) -> list[str]:
    """pytest-repeat ends a test's names in 1-3, 2-3 and 3-3. With the ending off, they are trials."""
    matches = [match for name in names if (match := _REPEAT.fullmatch(name))]
    trials = defaultdict(set)
    for match in matches:
        trials[match["test"], int(match["trials"])].add(int(match["trial"]))
    broken = {
        test.partition("[")[0]
        for (test, count), found in trials.items()
        if not (len(found) == count == max(found) > 1 and min(found) == 1)
    }
    plain = {m[0]: m["test"] + "]" * ("[" in m["test"]) for m in matches if m["test"].partition("[")[0] not in broken}
    return [plain.get(name, name) for name in names]


def _by_position(attempts: list[Attempt]) -> bool:
    """pytest names parameters that are objects after their argument: row0, row1, and so on. Or it is an index."""
    positions = defaultdict(set)
    for attempt in attempts:
        if (match := _PARAMETERS.fullmatch(attempt.name or "")) and "id" not in labels_in(attempt.metadata):
            for argument, position in _NUMBERED.findall(match["id"]):
                positions[match["function"], argument].add(int(position))
    unnamed = any(attempt.name and re.fullmatch(r"test \d+", attempt.name) for attempt in attempts)
    return unnamed or any(len(numbers) > 1 and numbers == set(range(len(numbers))) for numbers in positions.values())


def _of_promptfoo(test: Element, file: File) -> Attempt:
    if GRADED_BY_A_MODEL.search(test.findtext("failure") or ""):
        cause = "promptfoo's JUnit output does not tell a judge that was down from a wrong answer"
        raise BadInput([f"{file.name}: {cause}. Use its JSON output."])
    attempt = _attempt(test, re.sub(r"^test \d+: ", "", test.get("name", "")))
    attempt.variant = (test.get("classname", ""),)
    return attempt
