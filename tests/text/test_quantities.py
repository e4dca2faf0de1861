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
        ("1.500,00 €", "€1,500", True),
        ("1\u202f500\u00a0€", "EUR 1500", True),
        ("$1,500", "$1.50", False),
        ("500 mg", "0.5 g", True),
        ("50 µg", "50 mcg", True),
        ("50 mg", "50 mcg", False),
        ("100 Gbps", "100 Mbps", False),
        ("3 MW", "3 mW", False),
        ("14 Tagen", "2 Wochen", True),
        ("在３０天内", "三十天", True),
        ("1.5万元", "15000元", True),
        ("30天", "30周", False),
        ("$15", "£15", False),
        ("23 kg", "23 lbs", False),
        ("10 minutes", "10 seconds", False),
    ],
)
def test_spellings_of_a_figure(one, other, same):
    (first,), (second,) = claimed(one), claimed(other)
    assert first.equals(second) is same


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("3-5 days", [3, 5]), ("$9 a month", [9]), ("one of them", []), ("twenty-five seats", [25])],
)
def test_what_is_claimed(text, numbers):
    assert [quantity.number for quantity in claimed(text)] == numbers
