"""Which elements of a JUnit file are one test. Those that share a name are reruns only if the totals say so."""

from collections import Counter
from typing import NamedTuple
from xml.etree.ElementTree import Element

Place = tuple[str | None, ...]  # a test's suite, file, class and name


class Test(NamedTuple):
    place: Place
    element: Element  # its last attempt
    reruns: int = 0
    occurrence: int = 1  # among the tests that share its place


def tests_in(root: Element) -> tuple[list[Test], bool]:
    """The tests, and whether the totals account for every name that repeats."""
    tests, accounted_for = [], True
    for suite in root.iter():
        each = _each_element(suite)
        merged = _last_attempts(each)
        declared = suite.get("tests", "")
        # Jest counts each element. pytest counts a test once however often it ran, unless its teardown failed.
        if len(merged) < len(each) and declared.isdecimal():
            own = int(declared) - sum(len(list(inner.iter("testcase"))) for inner in suite if inner.tag != "testcase")
            torn = {_place(suite, one) for one in suite.iterfind("testcase") if _failed_on_teardown(one)}
            if own <= len(merged) + sum(test.place in torn for test in each):
                each = merged
            elif own < len(each):
                accounted_for = False
        tests += each
    seen: Counter[Place] = Counter()
    for number, test in enumerate(tests):
        seen[test.place] += 1
        if seen[test.place] > 1:
            tests[number] = test._replace(occurrence=seen[test.place])
    return tests, accounted_for


def _place(suite: Element, element: Element) -> Place:
    return suite.get("name"), element.get("file"), element.get("classname"), element.get("name")


def _each_element(suite: Element) -> list[Test]:
    tests: list[Test] = []
    latest: dict[Place, int] = {}
    for element in suite.iterfind("testcase"):
        place = _place(suite, element)
        if place in latest and _failed_on_teardown(element):  # pytest's second element for one test
            earlier = tests[latest[place]].element
            if earlier.find("failure") is None and earlier.find("error") is None:
                tests[latest[place]] = Test(place, element)
        else:
            latest[place] = len(tests)
            tests.append(Test(place, element))
    return tests


def _last_attempts(each: list[Test]) -> list[Test]:
    # The last element wins: pytest writes a retried failure as an empty test case.
    last: dict[Place, Test] = {}
    for test in each:
        last[test.place] = test._replace(reruns=last[test.place].reruns + 1) if test.place in last else test
    return list(last.values())


def _failed_on_teardown(element: Element) -> bool:
    return any("on teardown" in error.get("message", "") for error in element.iterfind("error"))
