import time

import pytest

from evalsuite.text.claims.conditions import dropped_conditions
from evalsuite.text.claims.conflicts import disagreement
from evalsuite.text.claims.grounding import ungrounded
from evalsuite.text.similarity.near_copies import ask_the_same, candidates, is_reworded
from evalsuite.text.similarity.shingles import are_near_copies

PLAIN = "Yes, it is free for 30 days if you ask."


def apply_every_rule(text):
    for other in (text, PLAIN):
        for one, two in ((text, other), (other, text)):
            ungrounded(one, one, [two])
            dropped_conditions(one, one, [two])
            disagreement((one, one), (one, two))
            ask_the_same((one, two), (one, two), 0.6)
            is_reworded(one, two, 0.8)
            are_near_copies([(one, two)], 0.8)
    list(candidates([text, text, PLAIN]))


# Some of these letters match ASCII ones when case is ignored, and are in no table.
@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "?",
        "\0",
        "\n\n|",
        "5 thouſand",
        "2 to sıx",
        "fİve days",
        "$5 per mınute",
        "٣ days",
        "²",
        "ſign in",
        "😀",
    ],
)
def test_odd_characters_raise_nothing(text):
    apply_every_rule(text)


@pytest.mark.parametrize("piece", ["a", "a-", "a.", "1,", "1 ", " ", "(", "if ", "only ", "A b. ", "/a", "a_", "\n"])
def test_a_long_repetition_takes_no_long_time(piece):
    started = time.process_time()
    apply_every_rule(piece * 3000)
    assert time.process_time() - started < 5
