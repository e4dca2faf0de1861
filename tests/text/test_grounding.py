import pytest

from evalsuite.text.claims.grounding import ungrounded, ungrounded_figures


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
        ("It offers three regions.", "Choose US, EU or Asia.", []),
        ("It offers three regions.", "There are five regions.", ["three"]),
        ("It scored over 50.", "It scored 72.", []),
        ("It scored over 80.", "It scored 72.", ["80"]),
        ("Orders over $50 ship free.", "Orders over $75 ship free.", ["$50"]),
        ("Orders over $50 ship free.", "Orders of $75 or more ship free.", ["$50"]),
        ("Use at least 8 characters.", "Use 12 characters.", ["8"]),
        ('{"backup_days": 30}', "Backups are kept for 30 days.", []),
        ('{"backup_days": 45}', "Backups are kept for 30 days.", ["45"]),
        ("Inflate to 50 psi.", "Inflate to 50 bar.", ["50"]),
        ("在45天内退款。", "退款将在购买后30天内支付。", ["45天"]),
        ("Es kostet 1.500 €.", "Der Preis ist 1.500,00 €.", []),
        ("Due on 11 June 2003.", "Due: 2003-06-11.", []),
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


@pytest.mark.parametrize(
    ("answer", "missing"),
    [
        ("Return it within 45 days.", ["45 days"]),
        ("Return it within 30 days, for $4, at help@shop.com.", []),
        ("Return it within 30 days. The money takes 5 days.", []),
    ],
)
def test_only_another_value_is_a_conflict(answer, missing):
    assert ungrounded_figures("", answer, ["Items can be returned within 30 days."], only_conflicts=True) == missing
