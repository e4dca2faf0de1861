from pathlib import Path

import pytest

from evalsuite.formats.results.result_rows import Reading
from evalsuite.formats.results.run_files import read_run
from evalsuite.model.errors import EvalsuiteError


def counts(*contents, **reading):
    """Each case's passes, failures and errors."""
    paths = [Path(f"{number}.txt") for number in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        path.write_text(content)
    run = read_run(paths, Reading(**reading))
    return {case: (run.passes[n], run.failures[n], run.errors[n]) for n, case in enumerate(run.ids)}


@pytest.mark.parametrize(
    ("yes", "no"), [("1", "0"), ("TRUE", "False"), ("yes", "No"), ("PASS", "fail"), ("1,0", "0.0")]
)
def test_usual_spellings_of_a_verdict(yes, no):
    assert counts(f"id;passed\na;{yes}\nb;{no}\n") == {"a": (1, 0, 0), "b": (0, 1, 0)}


def test_an_error_is_a_third_outcome():
    found = counts("id,passed,error\na,,\nb,,timeout\nc,skipped,\nd,0,false\ne,1,\n")
    assert found == {"a": (0, 0, 1), "b": (0, 0, 1), "c": (0, 0, 1), "d": (0, 1, 0), "e": (1, 0, 0)}
    assert counts('{"id": 1, "passed": null}\n{"id": 2}\n{"id": 3, "passed": NaN}') == dict.fromkeys("123", (0, 0, 1))


def test_a_threshold_makes_verdicts_of_scores():
    file = "id;score\na;0,5\nb;0,49\n"
    assert counts(file, threshold=0.5) == {"a": (1, 0, 0), "b": (0, 1, 0)}


def test_a_later_file_replaces_errors_and_never_a_failure():
    first = "id,trial,passed\na,0,\na,1,0\nb,0,1\n"
    assert counts(first, "id,trial,passed\na,0,1\na,1,1\n") == {"a": (1, 1, 0), "b": (1, 0, 0)}
    assert counts("id,passed\na,\nb,0\n", "id,passed\na,1\n") == {"a": (1, 0, 0), "b": (0, 1, 0)}


def test_rows_that_share_an_id_are_trials():
    assert counts("id,passed\na,\na,1\na,0\n") == {"a": (1, 1, 1)}


def test_systems_in_one_file_are_never_pooled():
    file = "id,model,passed\na,old,0\na,new,1\n"
    assert counts(file, variant="new") == {"a": (1, 0, 0)}
    with pytest.raises(EvalsuiteError, match=r'each of "new", "old"\. Choose one with --variant'):
        counts(file)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("passed\n1\n", "never paired by position"),
        ("id,passed\n,1\n", 'row 2, column "id": it is empty'),
        ("id,trial,passed\na,0,1\na,0,0\n", "row 3: trial 0"),
        ("id,input,passed\na,one,1\na,two,0\n", "another input"),
        ("id,passed\na,1\nb,0\nTotal,1\n", "row 4: .Total. looks like a summary"),
        ("id,flagged\na,1\n", "--metric COLUMN"),
    ],
)
def test_ambiguous_results_are_refused(content, message):
    with pytest.raises(EvalsuiteError, match=message):
        counts(content)


def test_a_status_is_not_taken_for_the_verdict():
    with pytest.raises(EvalsuiteError, match="any of score, status could be the verdict"):
        counts("id,status,score\na,success,0\n")
    assert counts("id,status,score\na,PASS,0.7\n") == {"a": (1, 0, 0)}
    assert counts("id,passed,status\na,0,error\nb,0,ok\n") == {"a": (0, 0, 1), "b": (0, 1, 0)}


def test_running_only_the_failures_again_changes_nothing():
    first = "id,passed\na,0\nb,1\n"
    assert counts(first, "id,passed\na,1\n") == {"a": (0, 1, 0), "b": (1, 0, 0)}
    assert counts(first, "id,passed\na,1\nb,1\n") == {"a": (1, 1, 0), "b": (2, 0, 0)}
    assert counts("id,trial,passed\na,0,\na,1,0\nb,0,1\n", "id,passed\na,1\n")["a"] == (1, 1, 0)


def test_stray_quotation_marks_in_a_tsv_join_no_rows():
    assert list(counts('id\tnote\tpassed\na\t"how\t1\nb\tx\t1\nc\t15"\t0\n')) == ["a", "b", "c"]


def test_no_arrangement_of_files_lets_a_retry_dilute_failures():
    failed, rest = "id,trial,passed\na,1,0\n", "id,trial,passed\nb,1,0\nc,1,1\n"
    retry = "id,trial,passed\na,2,1\nb,2,1\n"
    assert counts(failed, rest, retry) == {"a": (0, 1, 0), "b": (0, 1, 0), "c": (1, 0, 0)}
    with pytest.raises(EvalsuiteError, match="own file first"):
        counts("id,passed\na,1\n", "id,passed\na,0\nb,1\n")
    assert counts("id,trial,passed\na,1,1\nb,1,1\nb,2,0\n", "id,trial,passed\na,2,0\n")["a"] == (1, 1, 0)
