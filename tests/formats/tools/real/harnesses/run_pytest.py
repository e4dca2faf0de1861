import pytest
from bot import CASES, ask


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_answer(case, record_property):
    answer = ask(case["question"])
    record_property("output", answer)
    assert answer == case["expected"]
