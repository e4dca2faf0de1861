"""Files that could be read in a way that hides a failure."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook

from evalsuite.formats.results.result_rows import Reading
from evalsuite.formats.results.run_files import read_run
from evalsuite.formats.tables.pages import refuse_missing_pages
from evalsuite.formats.tables.reader import File
from evalsuite.model.errors import EvalsuiteError
from tests.formats.results.test_reading_results import counts
from tests.formats.tools.test_tools_results import inspect_json, junit, promptfoo_json, promptfoo_row, sample, save
from tests.helpers import add, refused, run, write_jsonl


def read(*files, **reading):
    return read_run(list(map(Path, files)), Reading(**reading))


def saved(*contents):
    return [save(f"{number}.txt", content) for number, content in enumerate(contents)]


def unsure(*files, **reading):
    found = read(*files, **reading)
    return {name: [one for one, n in zip(found.ids, ns, strict=True) if n] for name, ns in found.unsure.items()}


def doubts(*files):
    return [doubt.kind for doubt in read(*files).doubts]


@pytest.mark.parametrize(
    ("contents", "column"),
    [
        (["chat,query,passed\n1,Yes,1\n2,Yes,0\n"], "chat"),
        (["id,check,passed\na,faithful,0\na,brief,1\n"], "check"),
        (["id,check,passed\na,faithful,0\nb,faithful,1\n", "id,check,passed\na,brief,1\nb,brief,1\n"], "check"),
        (["id,trial,metric,passed\na,1,brief,1\n", "id,trial,metric,passed\na,1,faithful,0\n"], "metric"),
        (["id,expected_answer,passed\na,x,0\na,y,1\n"], "expected_answer"),
        (["id,top_p,passed\na,0.2,0\na,0.9,1\nb,0.2,1\nb,0.9,1\n"], "top_p"),
        (["id,judge,passed\na,x,0\na,y,1\n"], "judge"),
        (["id,run_id,passed\na,old,1\na,new,0\n"], "run_id"),
        (['{"id":1,"passed":1,"meta":{"ms":1,"turn":1}}\n{"id":1,"passed":0,"meta":{"ms":2,"turn":2}}'], "meta.turn"),
        (["user_input,response,chat,faithfulness\nYes,x,a,1\nYes,x,b,0\n"], "chat"),
    ],
)
def test_rows_that_differ_in_more_than_their_outcome_are_no_trials(contents, column):
    with pytest.raises(EvalsuiteError, match=f'another "{column}"'):
        counts(*contents)


def test_the_options_that_the_refusal_names_settle_it():
    file = "id,check,passed\na,faithful,0\na,brief,1\n"
    assert counts(file, mapping={"metric": "check"}, metric="faithful") == {"a": (0, 1, 0)}
    assert counts(file, mapping={"variant": "check"}, variant="brief") == {"a": (1, 0, 0)}
    assert counts(file, mapping={"trial": ""}) == counts(file, mapping={"trial": "check"}) == {"a": (1, 1, 0)}


def test_a_metrics_name_beside_a_nested_verdict_is_seen():
    file = write_jsonl("a.jsonl", [{"id": 1, "result": {"name": name, "value": name == "x"}} for name in "xy"])
    with pytest.raises(EvalsuiteError, match=r'another "result\.name"'):
        read(file, mapping={"passed": "result.value"})


def test_rows_that_differ_only_in_their_outcome_are_trials():
    header = ",id,passed,modelOutput,judge_reason,latency_ms,total_tokens,trace_id,attempt,created_at,plan\n"
    rows = "0,a,1,x,fine,10,5,t1,1,2026-01-01,team\n1,a,0,y,bad,20,6,t2,2,2026-01-02,team\n2,a,,,,,,t3,3,,\n"
    assert counts(header + rows) == {"a": (1, 1, 1)}
    recalls = "".join(f"a,1,0.{n}\n" for n in range(10, 30))
    assert counts(f"id,passed,recall\n{recalls}") == {"a": (20, 0, 0)}
    assert counts("id,passed,run_id\na,,first\n", "id,passed,run_id\na,1,second\n") == {"a": (1, 0, 0)}


def test_a_tools_results_that_differ_in_more_than_their_outcome_are_no_trials():
    tests = [{"vars": {"q": "Yes"}, "metadata": {"conversationId": chat}} for chat in "ab"]
    assert "testCase.metadata.conversationId" in refused(
        "score", promptfoo_json([promptfoo_row(None, True, testCase=test) for test in tests])
    )
    tests = [{"input": "Q", "success": True, "metricsData": [{"name": name, "success": True}]} for name in "xy"]
    assert 'another "metrics"' in refused("score", save("a.json", {"testCases": tests}))
    about = '<properties><property name="case_id" value="a"/></properties>'
    assert 'another "name"' in refused("score", junit(("test_brief", about), ("test_faithful", about)))


def test_the_totals_tell_junit_reruns_from_tests_that_share_a_name():
    tests = [("t", "<failure/>"), ("t", "<failure/>"), ("t", ""), ("u", "")]
    for reading in ({}, {"mapping": {"id": "name"}}):
        assert read(junit(*tests), **reading).failures.tolist() == [1, 1, 0, 0]
    assert read(junit(*tests)).ids == ["t::t", "t::t #2", "t::t #3", "t::u"]
    assert read(junit(*tests, total=2)).passes.tolist() == [1, 1]
    assert unsure(junit(*tests, total=2)) == {"unsure_passes": ["t::t"]}
    assert doubts(junit(*tests, total=3)) == ["unclear_reruns"]
    assert doubts(junit(*tests)) == doubts(junit(*tests, total=2)) == []
    torn = [("t", ""), ("t", ""), ("t", '<error message="failed on teardown"/>'), ("u", ""), ("u", "")]
    assert read(junit(*torn, total=4)).errors.tolist() == [1, 0]
    no_totals = '<testsuite><testcase name="t"><failure/></testcase><testcase name="t"/></testsuite>'
    assert read(save("a.xml", no_totals)).failures.tolist() == [1, 0]


def test_a_junit_exception_is_an_error_only_if_it_is_known_to_be_one():
    causes = {"a": "KeyError: 'answer'", "b": "httpx.ReadTimeout: late", "c": "AssertionError: no"}
    file = junit(*((name, f'<failure message="{cause}"/>') for name, cause in causes.items()), ("d", "<flakyFailure/>"))
    assert (read(file).failures.tolist(), read(file).errors.tolist()) == ([1, 0, 1, 0], [0, 1, 0, 0])
    assert unsure(file) == {"unsure_passes": ["t::d"], "unsure_failures": ["t::a"]}
    assert unsure(file, mapping={"error": ""}) == {"unsure_passes": ["t::d"]}


WITH_REASONS = "id,passed,error\na,false,expected 30\nb,false,timeout\nc,false,\nd,,timeout\ne,true,\n"


def test_a_failure_with_an_errors_message_is_unsure_whatever_it_says():
    assert list(counts(WITH_REASONS).values()) == [(0, 1, 0), (0, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 0)]
    assert unsure(*saved(WITH_REASONS)) == {"unsure_failures": ["a", "b"]}
    assert unsure(*saved(WITH_REASONS), mapping={"error": ""}) == {}
    assert unsure(*saved("id,score,error\na,0.1,late\n"), threshold=0.5) == {"unsure_failures": ["a"]}
    assert counts("id,passed,error,status\na,0,late,error\nb,1,late,ok\n") == dict.fromkeys("ab", (0, 0, 1))


def test_a_retry_can_confirm_an_unsure_failure_and_never_replaces_it():
    files = saved(WITH_REASONS, "id,passed\na,false\nb,true\nd,true\n")
    assert read(*files).failures.tolist() == [1, 1, 1, 0, 0]
    assert read(*files).passes.tolist() == [0, 0, 0, 1, 1]
    assert unsure(*files) == {"unsure_failures": ["b"]}
    assert "leave their verdict empty" in read(*files).notes[-1]


def test_a_later_failure_that_is_left_out_is_a_doubt():
    first = "id,passed\na,1\nb,1\nc,0\n"
    assert doubts(*saved(first, "id,passed\na,0\n")) == ["ignored_failures"]
    assert doubts(*saved(first, "id,passed\nc,0\n")) == doubts(*saved(first, first.replace("1", "0"))) == []


def test_promptfoo_passes_that_nothing_checked_are_unsure_in_every_format():
    weightless = {"description": "c", "vars": {"q": "R"}, "assert": [{"type": "equals", "weight": 0}]}
    rows = [
        promptfoo_row("a", True, gradingResult={"pass": True, "reason": "No assertions"}),
        promptfoo_row("b", True, gradingResult=None),
        promptfoo_row("c", True, testCase=weightless),
        promptfoo_row("d", True),
    ]
    assert unsure(promptfoo_json(rows)) == unsure(write_jsonl("a.jsonl", rows)) == {"unsure_passes": ["a", "b", "c"]}
    assert read("a.jsonl").passes.tolist() == [1, 1, 1, 1]
    table = "Description,q,[m] p,Status,Score,Grader Reason\na,Q,o,PASS,1,No assertions\nb,R,o,PASS,1,Fine\n"
    assert unsure(save("a.csv", table)) == {"unsure_passes": ["a"]}
    assert doubts(save("a.xml", '<testsuites name="promptfoo"><testcase name="a"/></testsuites>')) == [
        "unknown_assertions"
    ]


def test_only_promptfoos_own_messages_make_a_failure_an_error():
    def failing(name, *reasons):
        parts = [{"pass": False, "reason": reason} for reason in reasons]
        return promptfoo_row(name, False, gradingResult={"pass": False, "componentResults": parts})

    threw = "Custom function threw error: not JSON"
    rows = [failing("a", "Says it is unavailable"), failing("b", threw), failing("c", "Expected JSON", threw)]
    file = promptfoo_json([*rows, failing("d", "API call error: 500")])
    assert read(file).failures.tolist() == [1, 1, 1, 0]
    assert unsure(file) == {"unsure_failures": ["a", "b"]}


def test_a_cached_failure_is_not_left_out():
    found = read(promptfoo_json([promptfoo_row("a", n == 0, response={"cached": True}) for n in range(3)]))
    assert (found.passes[0], found.failures[0]) == (1, 2)


def test_other_tools_passes_that_nothing_checked_are_unsure():
    targets = {"a": "", "b": ["x", " "], "c": ".", "d": "x"}
    samples = [sample(name, "C", target=target) for name, target in targets.items()]
    assert unsure(inspect_json("a.json", samples)) == {"unsure_passes": ["a", "b", "c"]}
    assert unsure(inspect_json("a.json", [sample("a", None, target="", scores={"own": {"value": "C"}})])) == {}
    tests = [{"name": "a", "input": "Q", "success": True}]
    assert unsure(save("b.json", {"testCases": tests})) == {"unsure_passes": ["a"]}


def test_a_case_that_any_answer_would_pass_is_not_exported(suite):
    add({"id": "a", "input": "Q"}, {"id": "b", "input": "R", "expected": ["x", ""]})
    assert "no expected answer: a, b." in refused("export", "--to", "inspect")
    assert "no expected answer: a, b." in refused("export", "--to", "promptfoo", "--assert", "contains-any")
    assert "these have none: a." in refused("export", "--to", "pydantic-evals", "--assert", "EqualsExpected")
    assert json.loads(run("export", "--to", "inspect", "--assert", "none").stdout.splitlines()[0])["target"] == ""


def workbook(*saved_values, awaits_calculation):
    """Results whose verdicts are formulas, each with the given end of its cell's XML."""
    book, plain, ends = Workbook(), io.BytesIO(), iter(saved_values)
    book.calculation.fullCalcOnLoad = awaits_calculation
    for row in [("id", "passed"), *((f"c{n}", "=1-1") for n in range(len(saved_values)))]:
        book.active.append(row)
    book.save(plain)
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile("a.xlsx", "w") as target:
        for member in source.namelist():
            target.writestr(member, re.sub("><f>.*?</c>", lambda _: f"{next(ends)}</c>", source.read(member).decode()))
    return "a.xlsx"


ZERO, ONE = "><f>1-1</f><v>0</v>", "><f>1+0</f><v>1</v>"


@pytest.mark.parametrize(
    ("cells", "awaits_calculation", "cell"),
    [
        ((ZERO, ZERO), True, "B2"),
        ((ONE, "><f>1+0</f><v/>"), True, "B3"),
        (('><f t="shared" si="0" ref="B2:B3">1</f><v>1</v>', '><f t="shared" si="0"/>'), False, "B3"),
    ],
)
def test_formulas_that_were_never_calculated_are_refused(cells, awaits_calculation, cell):
    assert f"cell {cell}: its formula has no value" in refused(
        "score", workbook(*cells, awaits_calculation=awaits_calculation)
    )


def test_formulas_that_were_calculated_are_read():
    assert read(workbook(ZERO, ZERO, awaits_calculation=False)).failures.tolist() == [1, 1]
    assert read(workbook(ZERO, ONE, awaits_calculation=True)).passes.tolist() == [0, 1]
    assert read(workbook(ONE, ' t="str"><f>""</f><v></v>', awaits_calculation=False)).errors.tolist() == [0, 1]


def pages(*wrappers):
    return saved(
        *({"data": [{"id": f"{n}-{row}", "passed": 1} for row in "ab"]} | one for n, one in enumerate(wrappers))
    )


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ({"has_more": True}, {"has_more": False, "next_cursor": "x"}),
        ({"nextPageToken": "x"}, {}),
        ({"links": {"next": "/2"}}, {"links": {"next": None, "prev": "/1"}}),
        ({"count": 4, "next": "/2"}, {"count": 4, "next": None}),
        ({"count": 2, "next": "/2"}, {"count": 2, "next": None}),
        ({"meta": {"page": 1, "totalPages": 2}}, {"meta": {"page": 2, "totalPages": 2}}),
        ({"pagination": {"total": "4"}}, {"pagination": {"total": "4"}}),
    ],
)
def test_a_first_page_is_a_doubt_until_the_others_are_given(first, last):
    files = pages(first, last)
    assert doubts(files[0]) == ["missing_pages"]
    assert doubts(*files) == doubts(*files[::-1]) == []
    with pytest.raises(EvalsuiteError, match=r"0\.txt is part of a paged export"):
        refuse_missing_pages([File(Path(files[0]), lambda _: False).table])


@pytest.mark.parametrize(
    "wrappers",
    [
        [{"page": 1, "has_more": True}, {"page": 3, "has_more": False}],
        [{"previous": "/1", "next": None}],
        [{"total": 4}, {"total": 2}],
        [{"page": 1, "total_pages": 2}, {"page": 1, "total_pages": 2}],
    ],
)
def test_other_missing_pages(wrappers):
    assert doubts(*pages(*wrappers)) == ["missing_pages"]


def test_a_whole_export_raises_no_doubt():
    assert doubts(*pages({"total": 2, "usage": {"total": 900}, "meta": {"page": 1, "totalPages": 1}})) == []


@pytest.mark.parametrize(
    ("content", "offered"),
    [
        ("id,status,cached,correctness\na,success,0,0.0\n", "correctness, status"),
        ("id,success,latency,faithfulness\na,true,0.5,0.3\n", "faithfulness, success"),
        ("id,status,helpful\na,passed,no\n", "helpful, status"),
        ("id,result,grade\na,ok,Wrong answer\n", "grade, result"),
        ('{"id": "a", "success": true, "scores": {"exact": 0}}', "scores.exact, success"),
    ],
)
def test_a_column_that_may_only_say_that_the_call_ended_is_not_chosen_over_another(content, offered):
    with pytest.raises(EvalsuiteError, match=f"any of {offered} could be the verdict"):
        counts(content)


def test_success_is_the_verdict_where_nothing_else_can_be():
    assert counts("id,success,steps,temperature,cost\na,1,12,0,0.1\nb,0,3,0,0.2\n") == {"a": (1, 0, 0), "b": (0, 1, 0)}
    with pytest.raises(EvalsuiteError, match='"status" may only say that the call went through'):
        counts("id,status\na,success\n")
