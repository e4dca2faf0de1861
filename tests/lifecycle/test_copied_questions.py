import pytest

from evalsuite.lifecycle.cases.copied_questions import copied_questions
from evalsuite.model.clock import Clock
from evalsuite.store.store import Store
from tests.helpers import add, configure, run

EDIT, REMOVE = ["edit", "r", "--input", "Where is it?"], ["remove", "r"]


@pytest.mark.parametrize("steps", [[], [EDIT], [REMOVE], [[*REMOVE, "--erase"]], [EDIT, REMOVE]])
def test_a_copy_is_known_whatever_became_of_the_real_case(suite, steps):
    add(
        {"id": "r", "origin": "sampled", "adjudicated": True, "input": "Where is the zebra?"},
        {"id": "copy", "input": "Where is  the zebra?"},
        {"id": "variant", "parent": "copy", "input": "where is teh zebra"},
        {"id": "own", "input": "How do refunds work?"},
        {"id": "bare"},
    )
    for step in steps:
        run(*step, "--reason", "x")
    assert copied_questions(Store(suite).read(Clock(None))) == {"copy", "variant"}


@pytest.mark.parametrize("steps", [[], [EDIT], [REMOVE]])
def test_a_copy_of_a_question_that_was_masked_is_known(suite, steps):
    configure("personal_data: mask")
    asked = {"input": "Write to jane.zebra@gmail.com about it"}
    add({"id": "r", "origin": "sampled", "adjudicated": True} | asked, {"id": "copy"} | asked)
    for step in steps:
        run(*step, "--reason", "x")
    assert copied_questions(Store(suite).read(Clock(None))) == {"copy"}
