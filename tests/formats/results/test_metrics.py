"""A run keeps every metric and answer of the rows that count."""

import json
from math import isnan
from pathlib import Path

import pytest

import evalsuite
from evalsuite.formats.results.result_rows import Reading
from evalsuite.formats.results.run_files import read_run
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Answer


def read(*contents, **reading):
    paths = [Path(f"{number}.txt") for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(content if isinstance(content, str) else json.dumps(content))
    return read_run(paths, Reading(**reading))


def metrics(run):
    return {name: [None if isnan(one) else one for one in values] for name, values in run.measured.metrics.items()}


def test_numbers_and_verdicts_are_metrics_but_ids_settings_and_answers_are_not():
    run = read(
        "id,passed,recall,grounded,latency_ms,run_id,temperature,max_tokens,start_time,output,expected,note\n"
        "a,1,0.5,yes,120,7,0.2,99,1700000000,42,42,fine\n"
        "b,0,,no,80,7,0.2,99,1700000001,41,40,3\n"
    )
    assert metrics(run) == {"passed": [1, 0], "recall": [0.5, None], "grounded": [1, 0], "latency_ms": [120, 80]}
    assert run.measured.primary == "passed"


def test_nested_values_are_metrics():
    rows = [{"id": "a", "passed": True, "scores": {"f1": 0.25}, "usage": {"total_tokens": 30}}, {"id": "b"}]
    assert metrics(read(rows)) == {"passed": [1, None], "scores.f1": [0.25, None], "usage.total_tokens": [30, None]}


def test_numbers_as_spreadsheets_write_them():
    run = read("id;passed;f1;tokens;cost;recall\na;1;0,875;1,200;$0.02;70.1%\nb;1;1,000;950;$1.50;5%\n")
    expected = {"f1": [0.875, 1], "tokens": [1200, 950], "cost": [0.02, 1.5], "recall": [0.701, 0.05]}
    assert metrics(run) == expected | {"passed": [1, 1]}
    assert metrics(read("id;score\na;4,500\nb;3,250\n")) == {"score": [4.5, 3.25]}


@pytest.mark.parametrize("reading", [{}, {"metric": "recall"}, {"threshold": 0.5}])
def test_the_primary_score_keeps_its_values(reading):
    run = read("id,recall,latency_ms\na,0.75,3\nb,1,4\nc,,5\n", **reading)
    assert (run.measured.primary, metrics(run)["recall"]) == ("recall", [0.75, 1, None])
    assert list(run.judged) == [1, 1, 0]


def test_one_of_several_scores_must_be_named():
    with pytest.raises(EvalsuiteError, match="--metric"):
        read("id,recall,rubric\na,0.75,3\n")
    with pytest.raises(EvalsuiteError, match=r'row 2, column "passed": "11" is neither a pass nor a fail'):
        read("id,passed\na,11\n")


def test_a_row_for_each_metric():
    rows = "a,f1,0.5\nb,safe,0\na,safe,1\nb,f1,0.25\na,f1,0.75\na,safe,0\nb,latency_ms,90\n"
    run = read("id,metric,score\n" + rows, metric="f1")
    assert metrics(run) == {"f1": [0.5, 0.25, 0.75], "safe": [1, 0, 0], "latency_ms": [None, 90, None]}
    assert (run.measured.primary, list(run.measured.cases)) == ("f1", [0, 1, 0])


def test_a_retry_replaces_the_metrics_and_answer_of_an_error():
    run = read("id,score,Cost,output\na,,9,\nb,0.5,2,two\n", "id,score,cost,output\na,1,3,one\n")
    assert metrics(run) == {"score": [0.5, 1], "Cost": [2, 3]}
    assert run.answers() == [Answer("b", "two"), Answer("a", "one")]


def test_a_second_file_of_scores_adds_trials():
    assert metrics(read("id,score\na,0.2\nb,0.4\n", "id,score\na,0.6\nb,0.8\n")) == {"score": [0.2, 0.4, 0.6, 0.8]}


def test_the_parts_of_an_answer():
    row = {"id": "a", "passed": 0, "question": "Q", "answer": "right", "response": "said", "explanation": "why"}
    row |= {"retrieved_contexts": ["c"], "trace_url": "https://example.com/t", "ground_truth": "G", "mine": "M"}
    assert read([row]).answers() == [Answer("a", "said", "why", ["c"], "https://example.com/t", "Q", "G")]
    assert read([row], mapping={"output": "mine", "reason": ""}).answers()[0][1:3] == ("M", None)
    assert read("id,passed\na,1\n").answers() == []


def test_verdicts_in_words():
    file = "id,label\na,Correct Answer\nb,correct  answer\nc,Refusal\nd,ok\ne,\nf,error\n"
    assert metrics(read(file, metric="label", pass_words=["Correct Answer"])) == {"label": [1, 1, 0, 0, None, None]}
    with pytest.raises(EvalsuiteError, match="name the passing one with --pass"):
        read(file, metric="label")
    with pytest.raises(EvalsuiteError, match=r'no verdict "Corect"\. --pass can be "Correct Answer"'):
        read(file, metric="label", pass_words=["Corect"])


def test_a_repeated_problem_is_told_once():
    with pytest.raises(EvalsuiteError) as raised:
        read("id,passed\n" + "".join(f"c{n},WAHR\n" for n in range(30)))
    assert str(raised.value).count("WAHR") == 1
    assert "29 more rows: 3, 4, 5, 6, 7 and 24 more" in str(raised.value)


@pytest.mark.parametrize("title", ["error_message", "exception", "errors", "err", "Error Type", "judgeError"])
def test_an_error_under_another_name(title):
    file = f"id,passed,f1,{title}\na,1,1,Timeout\nb,0,0,Timeout\nc,1,1,\n"
    run = read(file)
    assert (list(run.errors), list(run.unsure["unsure_failures"])) == ([1, 0, 0], [0, 1, 0])
    assert metrics(run) == {"passed": [None, 0, 1], "f1": [None, 0, 1]}
    assert not read(file, mapping={"error": ""}).errors.any()


def test_a_metric_named_after_errors_marks_none():
    run = read("id,passed,error_rate,spelling_errors\na,1,0.1,2\n")
    assert metrics(run) == {"passed": [1], "error_rate": [0.1], "spelling_errors": [2]}


@pytest.mark.parametrize(("f1", "latency"), [("0,75", [1200, 850]), ("0.75", [1.2, 850])])
def test_the_files_decimal_mark_says_whether_a_point_groups_thousands(f1, latency):
    assert metrics(read(f"id;passed;f1;latency_ms\na;1;{f1};1.200\nb;1;1;850\n"))["latency_ms"] == latency
    assert metrics(read("id;passed;latency_ms\na;1;1.200\nb;1;850,5\n"))["latency_ms"] == [1200, 850.5]


def with_a_bad_cell(cell, good="0.5", row=2, rows=4):
    return "id;passed;recall\n" + "".join(f"c{n};1;{cell if n == row else good}\n" for n in range(rows))


@pytest.mark.parametrize(
    ("content", "reading", "place"),
    [
        (with_a_bad_cell("0.7x"), {}, 'row 4, column "recall": "0.7x"'),
        (with_a_bad_cell("#DIV/0!", row=150, rows=200), {}, 'row 152, column "recall": "#DIV/0!"'),
        (with_a_bad_cell("gave up after 30 s", good="0,5"), {}, 'row 4, column "recall": "gave up after 30 s"'),
        (
            [{"id": n, "passed": True, "recall": value} for n, value in enumerate([0.5, "?", 1])],
            {},
            'item 2, field "recall": "?"',
        ),
        (
            "id,metric,score\na,f1,1\nb,f1,1\nc,f1,0\nc,recall,1\na,recall,?\nb,recall,0\n",
            {"metric": "f1"},
            'row 6: "?"',
        ),
    ],
)
def test_a_note_names_the_cell_that_keeps_a_column_from_being_a_metric(content, reading, place):
    run = read(content, **reading)
    assert "recall" not in run.metric_names
    assert run.notes == (f'0.txt, {place} is neither a number nor a verdict, so "recall" is not read as a metric.',)


def test_a_column_of_text_with_some_numbers_gets_no_note():
    assert read("id,passed,topic\na,1,billing\nb,1,404\nc,0,login\n").notes == ()


def test_a_bad_cell_does_not_make_another_metric_the_primary_one():
    with pytest.raises(EvalsuiteError, match="Choose with --metric"):
        read("id,recall,f1\na,0.5,0.25\nb,0.7x,0.5\nc,0.9,0.75\n")
    with pytest.raises(EvalsuiteError, match=r'row 3, column "recall": "0.7x"'):
        read("id,recall\na,0.5\nb,0.7x\nc,0.9\n")


@pytest.mark.parametrize("baseline", ["0.5", "?"])
def test_a_guard_names_the_cell_that_cannot_be_read(baseline):
    Path("old.csv").write_text(with_a_bad_cell(baseline))
    Path("new.csv").write_text(with_a_bad_cell("0.7x"))
    with pytest.raises(EvalsuiteError, match=r'no metric "Recall".* new.csv, row 4, column "recall": "0.7x"'):
        evalsuite.compare("old.csv", "new.csv", guard="Recall")


def test_problems_in_a_log_are_told_in_its_own_terms():
    test = {"name": "a", "input": "Why?", "metricsData": [{"name": "Recall", "score": "high"}]}
    with pytest.raises(EvalsuiteError, match='result 1, field "Recall": "high" is neither'):
        read({"testCases": [test]}, metric="recall")
    with pytest.raises(EvalsuiteError, match="result 1: it has neither an id nor an input"):
        read({"testCases": [{"success": True}]})
