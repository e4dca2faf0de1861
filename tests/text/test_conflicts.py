import pytest

from evalsuite.model.facts import Fact
from evalsuite.text.claims.answers import disagreement
from evalsuite.text.claims.conflicts import against_fact


@pytest.mark.parametrize(
    ("question", "one", "other", "how"),
    [
        ("How long?", "30 days.", "45 days.", "30 days against 45 days"),
        ("How long?", "30 days.", "One month.", None),
        ("How long?", "4 to 6 weeks.", "5 weeks.", None),
        ("How long?", "Usually 10 minutes.", "Up to 24 hours.", None),
        ("How often are backups made?", "Daily.", "Every hour.", "1 day against 1 hour"),
        ("How many users?", "Unlimited.", "25 users.", "no limit against 25"),
        ("What does a seat cost?", "$8.", "It is free.", "no cost against $8"),
        ("Can I pause?", "Yes.", "No.", "yes against no"),
        ("Are pets allowed?", "Pets are not allowed.", "Yes.", "no against yes"),
        ("Do you ship to Canada?", "Yes.", "We only ship to Mexico.", "yes against no"),
        ("Is there a fee?", "No.", "It is free.", None),
        ("Can I return it?", "Yes, if it is sealed.", "No, unless it is sealed.", None),
        ("Who approves expenses?", "Your manager.", "The finance team.", "they name different things"),
        ("Who approves expenses?", "Your manager.", "Your supervisor.", None),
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
