"""What a gate could not check is on the page, with its remedy, and the part is not green."""

import re

import pytest

from tests.helpers import add, add_many, ask, declare
from tests.report.building import report, section, text_of, tones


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
