import pytest

from evalsuite.text.claims.grounding import ungrounded


@pytest.mark.parametrize(
    "question",
    ["", "How long do I have?", "Are returns accepted within 45 days?", "I bought it 15 days ago. Too late?"],
)
def test_a_wrong_rule_is_found_whatever_the_question(question):
    rule = "Returns are accepted within {} days."
    assert ungrounded(question, rule.format(45), [rule.format(30)]) == ["45 days"]


@pytest.mark.parametrize(
    ("answer", "source", "missing"),
    [
        ("Pass `--dry-run`.", "Pass `--plan`.", ["--dry-run"]),
        ("Due on May 15.", "Due on June 15.", ["May"]),
        ("Monday to Saturday.", "Open Monday to Friday.", ["Saturday"]),
        ("100 calls per second.", "100 calls per minute.", ["100"]),
        ("It has 10 seats.", "It has 5 seats and 10 projects.", ["10"]),
        ("Step 1: open it. Step 2: save.", "Open it and save.", []),
        ("There are 3 regions: US, EU and Asia.", "Choose US, EU or Asia.", []),
        ("23 kg (about 50 lbs).", "Up to 23 kg.", []),
        ("$9 a month, so $108.", "It is $9 a month.", []),
        (r"See `C:\ProgramData`.", r"It is in `C:\ProgramData`.", []),
    ],
)
def test_what_no_source_holds(answer, source, missing):
    assert ungrounded("", answer, [source]) == missing


@pytest.mark.parametrize(
    ("question", "answer", "source"),
    [
        ("What do 8 seats cost?", "$96.", "A seat costs $12."),
        ("I bought it 20 days ago. Can I return it?", "Yes, you have 10 days left.", "You have 30 days."),
        ("Is a 15 kg bag allowed?", "Yes, 15 kg is fine.", "The limit is 20 kg."),
    ],
)
def test_figures_that_follow_from_the_question(question, answer, source):
    assert ungrounded(question, answer, [source]) == []
