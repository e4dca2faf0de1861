import pytest

from evalsuite.model.facts import Fact
from evalsuite.text.claims.conflicts import against_fact, disagreement, is_no_answer


@pytest.mark.parametrize(
    ("question", "one", "other", "how"),
    [
        ("How long?", "30 days.", "45 days.", "30 days against 45 days"),
        ("How long?", "30 days.", "One month.", None),
        ("How long?", "4 to 6 weeks.", "5 weeks.", None),
        ("How long?", "Usually 10 minutes.", "Up to 24 hours.", None),
        ("What does a seat cost?", "$8.", "It is free.", "no cost against $8"),
        ("Can I pause?", "Yes.", "No.", "yes against no"),
        ("Are pets allowed?", "Pets are not allowed.", "Yes.", "no against yes"),
        ("Is there a fee?", "No.", "It is free.", None),
        ("Can I return it?", "Yes, if it is sealed.", "No, unless it is sealed.", None),
        ("Who approves expenses?", "Your manager.", "Your supervisor.", None),
        ("Where is my data?", "It is in Virginia.", "In Frankfurt.", "they name different things"),
        ("How do I export?", "Yes, from the menu.", "No need, it is mailed to you.", None),
        ("What do I need?", "You need version 3.", "You need 2 keys.", None),
        ("退款要多久？", "45天。", "三十天。", "45天 against 三十天"),
        ("Who approves leave?", "Human Resources.", "HR.", None),
        ("How do I reach you?", "Send an email.", "Use the chat.", None),
    ],
)
def test_two_answers_to_one_question(question, one, other, how):
    assert disagreement((question, question), (one, other)) == how


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("The setup fee is $80.", "$80"),
        ("There is no setup fee.", "no setup fee"),
        ("The setup fee is refundable.", "refundable"),
        ("The setup fee is not refundable.", None),
        ("The setup fee is not $80, but forty dollars.", None),
        ("The setup fee is $80 on Enterprise.", None),
    ],
)
def test_an_answer_against_a_fact(answer, said):
    fact = Fact(about=("setup fee",), value="$40", never=("refundable",), unless=("Enterprise",))
    assert against_fact("", answer, fact) == said


@pytest.mark.parametrize(
    ("answer", "quotes", "is_none"),
    [
        ("nan", "", True),
        ("N/A", "Logs are kept.", True),
        ("The answer to given question is not present in context", "Logs are kept.", True),
        ("The provided context does not mention backups.", "Logs are kept.", True),
        ("I don't know.", "", False),
        ("None", "", False),
        ("None.", "There is no fee.", False),
        ("null", "It returns null for a missing key.", False),
        ("Export is not available in the mobile app.", "Export needs a desktop.", False),
    ],
)
def test_placeholders_and_stock_refusals(answer, quotes, is_none):
    assert is_no_answer(answer, quotes) is is_none
