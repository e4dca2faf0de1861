import pytest

from evalsuite.text.claims.conditions import dropped_conditions

LOGS = "Logs are kept for 30 days"


@pytest.mark.parametrize("rest", [", except on Enterprise plans.", ". This does not apply to Enterprise."])
@pytest.mark.parametrize(
    "question",
    [
        "",
        "q1",
        "How long are logs kept?",
        "How do I find old logs?",
        "How long does Acme keep logs for my app?",
        "How long are logs kept in Acme?",
        "What does my plan say about logs?",
        "I am a developer. Are logs kept on your servers?",
        "How long are logs kept on Enterprise?",
    ],
)
def test_an_exception_is_found_whatever_the_question(question, rest):
    (condition,) = dropped_conditions(question, f"{LOGS}.", [LOGS + rest])
    assert "Enterprise" in condition


@pytest.mark.parametrize(
    ("source", "condition"),
    [
        ("Delivery is free if you collect points.", "if you collect points"),
        ("Delivery is free on orders over $50.", "over $50"),
        ("Delivery is free (Premium only).", "Premium only"),
        ("Delivery is free. Sofas are excluded.", "Sofas are excluded"),
        ("Delivery is free if:\n- you live in town", "you live in town"),
        ("| Delivery | Free | Only for members |\n| Pickup | $2 | Only on Sundays |", "Only for members"),
    ],
)
def test_ways_to_state_a_condition(source, condition):
    assert dropped_conditions("Is delivery free?", "Yes, delivery is free.", [source]) == [condition]


@pytest.mark.parametrize(
    ("question", "answer", "source"),
    [
        ("How long are logs kept on Starter?", f"{LOGS}.", f"{LOGS}, except on Enterprise."),
        ("", f"{LOGS} by default.", f"{LOGS}, except on Enterprise."),
        ("", f"{LOGS}, or longer on Enterprise.", f"{LOGS}, except on Enterprise."),
        ("", f"{LOGS}.", f"{LOGS}, even if you leave."),
        ("", f"{LOGS}.", f"{LOGS}. The sauna is for members only."),
        ("Is my $120 order free?", "Yes, it ships free.", "It ships free if the total is over $75."),
        ("Can I cancel?", "Yes, until it leaves the depot.", "You can cancel provided it has not been dispatched."),
        ("What does it compare?", "It compares two answers.", "It compares two answers, and if that is clear, nod."),
        ("Can I claim?", "No.", "You can claim if you live abroad."),
        (
            "I moved abroad last year. Can I claim?",
            "Yes.",
            "You can claim if:\n- you live abroad, or\n- you are at sea",
        ),
        ("How do I leave?", "Click Leave group.", "If you are done, click Leave group."),
    ],
)
def test_nothing_is_dropped(question, answer, source):
    assert dropped_conditions(question, answer, [source]) == []


def test_a_story_settles_only_the_conditions_that_it_touches():
    source = "You can claim the grant if:\n\n* you live abroad\n* your employer has paid national insurance"
    question = "I have lived abroad since May. Can I claim the grant?"
    assert dropped_conditions(question, "Yes.", [source]) == ["your employer has paid national insurance"]
