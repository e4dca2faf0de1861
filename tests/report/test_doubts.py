"""What a gate could not check is on the page, with its remedy, and the part is not green."""

import re

import pytest

from tests.helpers import add, add_many, ask, declare
from tests.report.building import ids, record, report, section, text_of, tones


def assert_shown(doubts, html):
    assert doubts
    text = text_of(html).replace(" ", "")
    for doubt in doubts:
        for sentence in (doubt["cause"], doubt["remedy"]):
            assert text.count(re.sub("[` ]", "", sentence)) == 1, sentence


@pytest.mark.parametrize("options", [[], ["--no-text"]])
def test_stale_and_check_show_their_doubts(docs, options):
    docs.commit({"api.md": "The limit is 60 requests a minute."})
    add({"id": "g"})
    result, page = report(*options)
    stale, wrong = section(page, "expectations").split('<div id="wrong">')
    assert_shown(ask("stale", code=3)["doubts"], stale)
    assert_shown(ask("check", code=3)["doubts"], wrong)
    assert tones(result)["stale"] == tones(result)["wrong"] == "unsure" and 'href="#good"' not in stale + wrong


@pytest.mark.parametrize("options", [[], ["--no-text"]])
def test_the_audit_shows_a_critical_class_that_has_no_case(suite, options):
    add_many("g", 3, class_="refunds")
    declare("refund: {critical: true}\n")
    result, page = report(*options)
    doubts = ask("audit", "--check", code=1)["doubts"]
    assert_shown(doubts, section(page, "coverage"))
    (coverage,) = (part for part in result["parts"] if part["part"] == "coverage")
    assert (coverage["tone"], coverage["doubts"]) == ("bad", doubts)


@pytest.mark.parametrize("options", [[], ["--no-text"]])
def test_a_gain_with_missing_results_shows_its_doubts_and_no_tick(suite, options):
    add_many("r", 300)
    record("v1", "2026-02-01", ids("r", 60, 300), ids("r", 60))
    record("v2", "2026-02-02", ids("r", 200), errors=ids("r", 200, 300))
    result, page = report(*options)
    verdict, rest = section(page, "release").split('<div id="score">')
    assert_shown(ask("compare", "v1", "v2", code=3)["doubts"], verdict)
    assert_shown(ask("score", "v2", code=3)["doubts"], rest)
    assert tones(result)["release"] == tones(result)["score"] == "unsure"
    assert 'href="#good"' not in verdict.split('<div class="tiles">')[0] + rest
