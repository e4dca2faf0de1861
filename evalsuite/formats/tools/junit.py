"""JUnit XML, as pytest and others write it."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError

from evalsuite.formats.tables.reader import File
from evalsuite.formats.tools.adapter import Adapter
from evalsuite.formats.tools.junit_reruns import Test, tests_in
from evalsuite.formats.tools.labels import labels_in
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog, milliseconds
from evalsuite.formats.tools.promptfoo.outputs import GRADED_BY_A_MODEL
from evalsuite.formats.tools.values import time_of
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

_PARAMETERS = re.compile(r"(?P<function>.*?)\[(?P<id>.*)\]", re.DOTALL)
_NUMBERED = re.compile(r"(?:^|-)([A-Za-z_]{3,}|^(?=\d+$))(0|[1-9]\d*)(?=-|$)")
_REPEAT = re.compile(r"(?P<test>.*?)[-\[](?P<trial>\d+)-(?P<trials>\d+)\]", re.DOTALL)
# pytest calls any exception in a test's body a failure. These are raised, by Python, Node, the usual HTTP and model
# clients and the test runners' timeouts, only when a call got no answer.
_NO_ANSWER = re.compile(
    r"([\w.]+\.)?(Connection(Refused|Reset|Aborted)?Error|TimeoutError|(Connect|Read|Write|Pool)(Timeout|Error)|"
    r"API(Connection|Timeout)Error|(RateLimit|InternalServer|Overloaded|ServiceUnavailable)Error|ServiceUnavailable|"
    r"ResourceExhausted|DeadlineExceeded|ThrottlingException|(Connect|SocketTimeout)Exception)(:|$)|Failed: Timeout|"
    r"TypeError: fetch failed|(Error: )?(connect ECONN|read ECONNRESET|thrown: .Exceeded timeout|Test timed out)"
)
# Any other exception may be an outage too, or what a wrong answer did to the test's code.
_EXCEPTION = re.compile(
    r"(?![\w.]*(Assert|Comparison|Expectation|TestFailed|MultipleFailures|Xunit))"
    r"([\w.]+Error|[\w.]*(Exception|Timeout|Unavailable|Exhausted))(:|$)"
)
_THROWN_IN_JEST = re.compile(r"Error: (?!expect|assert)")
_POSITION = re.compile(r"test \d+|.*[)}]\[\d+\]")  # as promptfoo and Surefire number their tests
# CTest, GoogleTest, Bazel and others say in an attribute what became of a test. With any other word, it was not judged.
_RAN = {"", "run", "completed", "pass", "passed", "success", "successful", "ok", "0"}
_FAILED = {"fail", "failed", "failure"}
_NOT_METRICS = {"score", "trial", "input", "output", "expected", "reason", "evalsuite_variant"}
_UNCLEAR_TOTALS = Doubt(
    kind="unclear_reruns",
    cause="Tests in a JUnit file share a name, and its totals fit neither reruns nor separate tests.",
    remedy="Give each test a name of its own.",
)
_HIDDEN_ASSERTIONS = Doubt(
    kind="unknown_assertions",
    cause="promptfoo's JUnit output does not tell a test that passed from one that had no assertion.",
    remedy="Use its JSON output.",
)


def results(file: File) -> ToolLog | None:
    """The tests of a report."""
    if file.syntax != "xml":
        return None
    from defusedxml import DefusedXmlException, ElementTree

    try:
        root = ElementTree.fromstring(file.text.lstrip())
    except ParseError as error:
        raise BadInput([f"{file.name} is not valid XML: {error}."]) from None
    except DefusedXmlException:
        raise BadInput([f"{file.name} declares XML entities, which no test report needs."]) from None
    tests, accounted_for = tests_in(root)
    of_promptfoo = root.get("name") == "promptfoo"
    attempts = [_of_promptfoo(test, file) for test in tests] if of_promptfoo else _identified(tests)
    started = (time_of(suite.get("timestamp")) for suite in root.iter("testsuite"))
    log = ToolLog("JUnit", attempts, at=min(filter(None, started), default=None), positional=_by_position(attempts))
    if reruns := sum(test.reruns for test in tests):
        log.notes.append(f"{file.name}: a test that ran again counts by its last attempt ({counted(reruns, 'rerun')}).")
    if namesakes := sum(test.occurrence > 1 for test in tests):
        log.notes.append(f"{file.name}: numbered {counted(namesakes, 'test')} whose name an earlier test has too.")
    if not accounted_for:
        log.doubts.append(_UNCLEAR_TOTALS)
    if of_promptfoo:
        log.doubts.append(_HIDDEN_ASSERTIONS)
    _check_totals(log, root)
    return log


def _check_totals(log: ToolLog, root: Element) -> None:
    """Only a total above its elements can hide anything. Reruns add elements that no total counts."""
    for suite in (one for one in root.iter() if one.tag in ("testsuites", "testsuite")):
        elements = list(suite.iter("testcase"))
        marks = Counter(child.tag for element in elements for child in element)
        # Runners disagree on whether an exception is a failure or an error, so those are counted together.
        faults = sum(
            marks[tag] for tag in ("failure", "error", "flakyFailure", "flakyError", "rerunFailure", "rerunError")
        )
        by_attribute = sum(not _states(element) <= _RAN for element in elements)
        # pytest counts a subtest that passed and gives it no element. Its other totals still show any that did not.
        counts_subtests = suite.get("name") == "pytest" or root.get("name") == "pytest tests"
        for what, keys, found in (
            ("tests", [] if counts_subtests and "failures" in suite.attrib else ["tests"], len(elements)),
            ("failures and errors", ["failures", "errors"], faults + by_attribute),
            ("skipped tests", ["skipped"], marks["skipped"] + by_attribute),
        ):
            stated = sum(int(total) for key in keys if (total := suite.get(key, "")).isdecimal())
            if stated > found:
                log.check_total(f"the number of {what}", stated, found)
                return


def _states(element: Element) -> set[str]:
    return {element.get(key, "").strip().lower() for key in ("status", "result")}


def _verdict(element: Element) -> tuple[Judgement, bool]:
    """The test's own verdict, and whether it is an error that the file calls a failure."""
    failure, skipped, states = element.find("failure"), element.find("skipped"), _states(element)
    if failure is not None:
        text = (failure.text or "").strip()
        causes = [failure.get(key, "") for key in ("type", "message")] if failure.attrib else [text]  # as in Jest
        if any(map(_NO_ANSWER.match, causes)):
            return Judgement(), True
        unsure = any(map(_EXCEPTION.match, causes)) or (not failure.attrib and bool(_THROWN_IN_JEST.match(text)))
        return Judgement(False, unsure=unsure, reason=failure.get("message") or text), False
    if element.find("error") is not None:
        return Judgement(), False
    if skipped is not None:
        # An expected failure ran and gave a wrong answer, unless it was marked not to run.
        failed = skipped.get("type") == "pytest.xfail" and "[NOTRUN]" not in skipped.get("message", "")
        return Judgement(False, reason=skipped.get("message")) if failed else Judgement(), False
    return Judgement(False if states & _FAILED else True if states <= _RAN else None), False


def _attempt(test: Test, name: str) -> Attempt:
    element = test.element
    properties = {item.get("name", ""): item.get("value", item.text) for item in element.iterfind("*/property")}
    own, crashed = _verdict(element)
    # Only failures are run again, so a pass at a later attempt may be luck. Surefire marks it with flakyFailure.
    unsure = own.unsure or bool(own.passed and (test.reruns or element.find("flakyFailure") is not None))
    named = (key for key in properties if key not in _NOT_METRICS and not labels_in({key: "x"}))
    metrics = {key: Judgement(None, properties[key], unsure) for key in named}
    reason = properties.get("reason") or own.reason
    metrics[OWN] = own if own.passed is None else Judgement(own.passed, properties.get("score"), unsure, reason)
    raw = element.attrib | {"name": _numbered(element.get("name", ""), test), "properties": properties}
    # Tests with one case's id are its trials only if they say so, or our pytest plugin has sorted their parameters.
    setting = None if properties.keys() & {"evalsuite_id", "trial"} else {"name": name}
    return Attempt(
        name,
        properties.get("input"),
        metrics,
        properties,
        called_a_failure=crashed,
        raw=raw,
        setting=setting,
        latency_ms=None if own.passed is None else _duration(element),
        output=properties.get("output"),
        expected=properties.get("expected"),
    )


def _duration(element: Element) -> float | None:
    with suppress(ValueError):
        return milliseconds(float(element.get("time", "")))
    return None


def _numbered(name: str, test: Test) -> str:
    return name if test.occurrence == 1 else f"{name} #{test.occurrence}"


def _identified(tests: list[Test]) -> list[Attempt]:
    namesakes = Counter(test.place[2:] for test in tests if test.occurrence == 1)
    places = (test.place if namesakes[test.place[2:]] > 1 else test.place[2:] for test in tests)
    names = [_numbered("::".join(filter(None, place)), test) for place, test in zip(places, tests, strict=True)]
    attempts = list(map(_attempt, tests, _without_repeats(names)))
    matches = [_PARAMETERS.fullmatch(attempt.name or "") for attempt in attempts]
    parametrised = [(attempt, match) for attempt, match in zip(attempts, matches, strict=True) if match]
    named_by_parameter = {m["function"] for a, m in parametrised if labels_in(a.metadata).get("id") == m["id"]}
    for attempt, match in parametrised:
        if match["function"] in named_by_parameter:  # a test whose setup fails records no properties
            attempt.name = match["id"]
        if match["function"] in named_by_parameter or "id" in labels_in(attempt.metadata):
            attempt.system = (match["function"].rpartition("::")[2],)
            attempt.system += tuple(filter(None, [attempt.metadata.get("evalsuite_variant")]))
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
    plain = {
        m[0]: m["test"] + ("]" if "[" in m["test"] else "")
        for m in matches
        if m["test"].partition("[")[0] not in broken
    }
    return [plain.get(name, name) for name in names]


def _by_position(attempts: list[Attempt]) -> bool:
    """pytest names parameters that are objects after their argument: row0, row1, and so on. Or it is an index."""
    positions = defaultdict(set)
    for attempt in attempts:
        if (match := _PARAMETERS.fullmatch(attempt.name or "")) and "id" not in labels_in(attempt.metadata):
            for argument, position in _NUMBERED.findall(match["id"]):
                positions[match["function"], argument].add(int(position))
    names = (attempt.name or "" for attempt in attempts if "id" not in labels_in(attempt.metadata))
    unnamed = any(_POSITION.fullmatch(name) for name in names)
    return unnamed or any(len(numbers) > 1 and numbers == set(range(len(numbers))) for numbers in positions.values())


def _of_promptfoo(test: Test, file: File) -> Attempt:
    if GRADED_BY_A_MODEL.search(test.element.findtext("failure") or ""):
        cause = "promptfoo's JUnit output does not tell a judge that was down from a wrong answer"
        raise BadInput([f"{file.name}: {cause}. Use its JSON output."])
    attempt = _attempt(test, re.sub(r"^test \d+: ", "", test.element.get("name", "")))
    attempt.system = (test.element.get("classname", ""),)
    return attempt


ADAPTER = Adapter(results)
