import pytest

from evalsuite.text.edits import changes_a_fact
from evalsuite.text.normalise import wording


@pytest.mark.parametrize(
    ("old", "new", "is_a_fact"),
    [
        ("Data is stored in Virginia.", "Data is stored in Frankfurt.", True),
        ("FedEx delivers it.", "DHL delivers it.", True),
        ("It ships free over $50.", "It ships free at $50.", True),
        ("退款在30天内支付。", "退款在45天内支付。", True),
        ("Open the Settings page.", "Go to the settings page.", False),
        ("Also, Acme keeps logs.", "Logs are kept by Acme.", False),
        ("Exports are available to admins.", "Exports are offered to admins.", False),
    ],
)
def test_whether_an_edit_changes_a_fact(old, new, is_a_fact):
    assert changes_a_fact(wording(old), wording(new)) is is_a_fact
