"""Coverage, stale and wrong cases, and diagnosis."""

import shutil
from pathlib import Path

import pytest
import yaml

from evalsuite import Suite
from evalsuite.report import charts
from tests.helpers import add, add_many, declare, refused, run
from tests.report.building import ids, quality_file, quality_result, record, report, section, text_of, tones

LIMIT = "The API accepts 60 requests a minute for each key."


@pytest.fixture
def sourced(docs):
    docs.commit({"api.md": f"# API\n\n{LIMIT}\n"})
    case = {"input": "What is the limit?", "expected": "60 requests a minute.", "sources": [{"quote": LIMIT}]}
    add({"id": "g1"} | case, options=("--commit", "HEAD"))
    return docs


def test_an_edit_is_shown_word_by_word(sourced):
    assert tones(report()[0])["stale"] == "good"
    sourced.commit({"api.md": f"# API\n\n{LIMIT.replace('60', '120')}\n"})
    result, page = report()
    assert tones(result)["stale"] == "bad"
    assert "The API accepts <del>60</del> <ins>120</ins> requests" in page


def test_a_missing_corpus_is_said_and_is_not_green(sourced):
    shutil.rmtree(sourced.path)
    result, page = report()
    assert (tones(result)["stale"], tones(result)["wrong"]) == ("unsure", "unsure")
    assert "Not checked" in section(page, "expectations")
    assert "Staleness was not checked" in section(page, "coverage")


def test_cases_without_sources_are_not_green(docs):
    docs.commit({"api.md": LIMIT})
    add({"input": "What is the limit?"})
    assert tones(report()[0])["stale"] == "unsure"


def test_a_slice_is_set_against_its_trigger(suite):
    add_many("g", 5)
    add_many("r", 100, "2026-01-01", 31)
    add_many("rother", 300, "2026-01-01", 31, class_="other")
    run("retire", "k", "--reason", "covered", "--as-of", "2026-02-01")
    add_many("rlate", 4, "2026-03-01", 31)
    add_many("rlateother", 196, "2026-03-01", 31, class_="other")
    text = text_of(section(report("--as-of", "2026-04-01")[1], "coverage"))
    assert "k Resurrect" in text
    assert "Trigger 12.5%, or under 50 cases (it has 104)" in text
    assert "2026-01 25.0% [21.0, 29.5] , 100 of 400 2026-03 2.0% [0.8, 5.0] , 4 of 200" in text
    run("resurrect", "k", "--reason", "traffic moved", "--as-of", "2026-04-01")
    text = text_of(section(report("--as-of", "2026-04-01")[1], "coverage"))
    assert "Resurrected on 2026-04-01" in text
    assert "traffic moved" in text


def test_declared_absences_are_listed(suite):
    declare("voice: {absence: The bot takes no calls.}")
    assert "are not covered. voice The bot takes no calls." in text_of(report()[1])


def test_the_waterfall_leads_from_one_rate_to_the_other(suite):
    add_many("g", 50)
    add_many("r", 50)
    add_many("rown", 50, class_="own")
    record(
        "v1",
        "2026-02-01",
        ids("g", 45) + ids("r", 40) + ids("rown", 20),
        ids("g", 45, 50) + ids("r", 40, 50) + ids("rown", 20, 50),
    )
    steps = charts.waterfall(Suite.open().gap("v1"))
    assert (steps[0].start, steps[-1].end) == pytest.approx((0.9, 0.6))
    text = text_of(section(report()[1], "diagnosis"))
    assert "Real-only classes" in text
    assert "+20.0 [" in text


def test_a_quality_result_comes_from_a_file_or_the_newest_saved(suite):
    assert "No result is saved" in report()[1]
    for day, word in ((2, "newer"), (1, "older")):
        name, at = f"2026010{day}T000000Z-quality-0000000{day}", f"2026-01-0{day}T00:00:00Z"
        saved = {
            "id": name,
            "action": "quality",
            "at": at,
            "written": at,
            "by": "tests",
            "result": quality_result(word),
        }
        (suite / "manifests/decisions").mkdir(exist_ok=True)
        (suite / f"manifests/decisions/{name}.yaml").write_text(yaml.safe_dump(saved))
    assert '"newer" is absent' in text_of(report()[1])
    text = text_of(section(report("--quality", quality_file())[1], "diagnosis"))
    assert "Fail: 1,000 synthetic rows fail tvd" in text
    assert "Fidelity Fail 0.250" in text
    assert "Diversity Skipped Not measured" in text
    assert "clerk 25.0% 0.0%" in text
    assert "age -0.42 job" in text


@pytest.mark.parametrize(("shares", "cause"), [("[0.3]", "differ in length"), ("[0.3, 0.5, NaN]", "holds NaN")])
def test_a_damaged_quality_result_is_refused(suite, shares, cause):
    file = Path(quality_file())
    file.write_text(file.read_text().replace("[0.3, 0.5, 0.2]", shares))
    assert cause in refused("report", "-o", "report.html", "--quality", file)


@pytest.mark.parametrize("values", [[0], [1, 1], [-0.06, 0.044], [0.724, 0.788], [0, 1546], [-1, 1], [0, 1e-9]])
def test_a_scale_holds_its_values(values):
    scale = charts.scale(values)
    assert scale.low <= min(values) <= max(values) <= scale.high
    assert 2 <= len(scale.ticks) <= 8
