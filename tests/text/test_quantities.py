import pytest

from evalsuite.text.claims.quantities import claimed


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("24 hours", "one day", True),
        ("2 years", "24 months", True),
        ("$0.67", "67 cents", True),
        ("$2M", "2 million dollars", True),
        ("14,99 €", "€14.99", True),
        ("1 MB", "1024 KB", True),
        ("2:30 p.m.", "14:30", True),
        ("noon", "12 pm", True),
        ("an hour and a half", "90 minutes", True),
        ("$10 a month", "$120 per year", True),
        ("$10 a month", "$10 a year", False),
        ("$15", "£15", False),
        ("23 kg", "23 lbs", False),
        ("10 minutes", "10 seconds", False),
    ],
)
def test_spellings_of_a_figure(one, other, same):
    (first,), (second,) = claimed(one), claimed(other)
    assert first.restates(second) is same


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("3-5 days", [3, 5]), ("$9 a month", [9]), ("one of them", []), ("two things", []), ("twenty-five seats", [25])],
)
def test_what_is_claimed(text, numbers):
    assert [quantity.number for quantity in claimed(text)] == numbers
