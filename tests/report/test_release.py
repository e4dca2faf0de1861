"""Which runs a report takes, and what it says about them."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from evalsuite import Suite
from tests.helpers import add, add_many, ask, declare, files_here, refused, run, said, write_csv
from tests.report.building import ids, record, report, section, text_of, tones

REAL, GENERATED = ids("r", 100), ids("g", 40)


@pytest.fixture
def two_runs(suite):
    """12 real cases are fixed and 2 broken, and 9 generated ones break: 31 of 40 is 77.5%."""
    add_many("r", 100)
    add_many("g", 40)
    record("v1", "2026-02-01", REAL[:70] + GENERATED, REAL[70:])
    record("v2", "2026-02-10", REAL[2:82] + GENERATED[9:], REAL[:2] + REAL[82:] + GENERATED[:9])


def runs_of(*options):
    result, _ = report(*options)
    return result["baseline"], result["candidate"]


def test_an_empty_suite_is_not_green(suite):
    result, page = report()
    assert result["verdict"] is None
    assert set(tones(result).values()) == {"unsure"}
    steps = ("import FILE --origin generated", "import FILE --origin sampled", "record FILE")
    assert sorted(steps, key=page.index) == list(steps)
    assert "nothing to do" not in page
    assert 'href="#good"' not in page


def test_one_run_has_a_score_and_no_verdict(suite):
    add_many("r", 100)
    record("v1", "2026-02-01", REAL[:74], REAL[74:])
    result, page = report()
    assert (result["baseline"], result["candidate"], result["verdict"]) == (None, "v1", None)
    assert "74.0% [64.6, 81.6] on 100 real cases" in text_of(page)


def test_the_verdict_is_that_of_compare(two_runs):
    result, page = report()
    headline = run("compare", "v1", "v2").stdout.splitlines()[0]
    assert result["verdict"] == "improved"
    assert "12 fixed, 2 broken" in headline
    assert headline.removeprefix("IMPROVED  ") in text_of(section(page, "release"))


def test_it_exits_0_whatever_the_verdict(two_runs):
    assert report("--baseline", "v2", "--candidate", "v1")[0]["verdict"] == "regressed"


def test_the_generated_pass_rate_is_in_the_diagnosis_only(two_runs):
    result, page = report()
    assert "77.5" in text_of(section(page, "diagnosis"))
    assert "77.5" not in text_of(page.replace(section(page, "diagnosis"), "")) + str(result)
    release = text_of(section(page, "release"))
    assert "k -22.5 [" in release
    assert "The generated cases fell in k" in release


def test_screening_runs_are_never_taken_for_a_release(two_runs):
    for day in (5, 11, 12):
        record(f"screen{day}", f"2026-02-{day:02}", GENERATED)
    result, _ = report()
    assert (result["baseline"], result["candidate"]) == ("v1", "v2")
    assert "Passed over, for lack of real cases: 2 later runs." in result["choice"]


def test_screening_runs_alone_give_no_verdict(suite):
    add_many("r", 100)
    add_many("g", 40)
    record("a", "2026-02-01", GENERATED)
    record("b", "2026-02-02", GENERATED)
    result, page = report()
    assert (result["candidate"], result["verdict"]) == (None, None)
    assert "100.0%" not in text_of(page)


def test_a_run_that_was_cut_short_is_a_candidate_but_no_baseline(two_runs):
    record("crashed", "2026-02-11", REAL[:10])
    result, page = report()
    assert (result["candidate"], result["verdict"]) == ("crashed", "inconclusive")
    assert (tones(result)["release"], tones(result)["score"]) == ("unsure", "unsure")
    assert "Only 10 of the 100 eligible cases" in page
    record("v3", "2026-02-12", REAL)
    assert runs_of() == ("v2", "v3")


def test_ids_with_escapes_are_found(suite):
    add({"id": 'a"é\\', "origin": "sampled", "adjudicated": True, "date": "2026-01-01"})
    record("v1", "2026-02-01", ['a"é\\'])
    assert runs_of() == (None, "v1")


def test_runs_and_series_can_be_named(two_runs):
    record("x1", "2026-03-01", REAL, series="branch")
    record("x2", "2026-03-02", REAL, series="branch")
    assert runs_of() == ("v1", "v2")
    assert runs_of("--series", "branch") == runs_of("--candidate", "x2") == ("x1", "x2")
    assert runs_of("--baseline", "v1", "--candidate", "x2") == ("v1", "x2")
    assert runs_of("--as-of", "2026-02-05") == (None, "v1")
    assert runs_of("--candidate", write_csv("../new.csv", "id,passed", [(id, 1) for id in REAL]))[0] == "v2"


def test_a_series_other_than_main_is_found(suite):
    add_many("r", 100)
    add_many("g", 40)
    record("v1", "2026-02-01", REAL, series="releases")
    record("screen", "2026-02-02", GENERATED)
    assert report()[0]["series"] == "releases"


def test_the_history_follows_the_shared_cases_when_the_suite_grew(suite):
    add_many("r", 100)
    record("v1", "2026-02-01", REAL[:80], REAL[80:])
    add_many("rnew", 100, "2026-03-01")
    record("v2", "2026-04-01", REAL[:90], REAL[90:] + ids("rnew", 100))
    text = text_of(report()[1])
    assert "have results for different sets of cases" in text
    assert "v2 2026-04-01 45.0% [38.3, 51.9] 200 0 90.0% [82.6, 94.5]" in text


def test_an_edited_case_is_not_shared(two_runs):
    assert "different sets of cases" not in report()[1]
    run("edit", "r5", "--expected", "another", "--reason", "wrong", "--as-of", "2026-02-11")
    record("v3", "2026-02-12", REAL)
    assert "On the 99 cases that all share" in report()[1]


def test_a_long_history_is_thinned_and_says_so(two_runs):
    for day in range(11, 15):
        record(f"d{day}", f"2026-02-{day}", REAL)
    table = text_of(report("--history", 4)[1]).split("These are 4 of 6 runs")[1]
    assert [name for name in ("v1", "v2", "d11", "d12", "d13", "d14") if f"{name} 2026" in table] == [
        *("v1", "d11", "d13", "d14")
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--series", "mian"], 'Did you mean "main"?'),
        (["--baseline", "v9"], "neither a recorded run nor a file"),
        (["--baseline", "v2"], "Name a --candidate"),
        (["--baseline", "v2", "--candidate", "v2"], "the same run"),
        (["--history", "1"], "room for 2 runs"),
        (["--quality", "evalsuite.yaml"], "not the output of `evalsuite quality --json`"),
        (["--quality", "report.html"], "also an input"),
        (["-o", "manifests/report.html"], "among the suite's own files"),
        (["-o", "."], "is a folder"),
        (["-o", "nowhere/report.html"], "there is no folder"),
    ],
)
def test_refusals(two_runs, options, message):
    assert message in refused("report", "-o", "report.html", *options)


def test_a_dry_run_writes_nothing(two_runs):
    before = files_here()
    assert "Would write report.html" in said("report", "-o", "report.html", "--dry-run")
    assert files_here() == before


def test_python_writes_the_same_file(two_runs):
    result = Suite.open().report("../other.html")
    assert result.verdict == "improved"
    assert Path("../other.html").read_text(encoding="utf-8") == report()[1]
    assert result.size == Path("../other.html").stat().st_size


def junit(*arguments, code):
    root = ElementTree.fromstring(run(*arguments, "--format", "junit", code=code).stdout_bytes)
    return {test.get("name"): test[0].tag for test in root.iter("testcase")}


def test_only_a_critical_class_fails_a_check(suite):
    add_many("r", 300)
    add_many("rsmall", 10, class_="small")
    record("v1", "2026-02-01", ids("r", 250) + ids("rsmall", 10), ids("r", 250, 300))
    record("v2", "2026-02-02", ids("r", 300), ids("rsmall", 10))
    assert junit("compare", "v1", "v2", code=0)["class small"] == "skipped"
    declare("small: {critical: true}")
    checks = junit("compare", "v1", "v2", code=1)
    assert [name for name, tag in checks.items() if tag == "failure"] == ["verdict", "critical class small, real cases"]
    assert ask("score", "v2")["status"] == "scored"
    assert junit("score", "v2", code=0) == {"verdict": "system-out"}


def test_an_uncovered_class_fails_a_check_only_when_the_audit_gates(suite):
    declare("empty: {}")
    assert junit("audit", code=0)["class empty"] == "skipped"
    assert junit("audit", "--check", code=1)["class empty"] == "failure"
