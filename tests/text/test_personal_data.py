import re
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalsuite.text.personal_data import find
from evalsuite.text.stand_ins import masked

BODY = "Zq7" * 12
# The personal part stands between « and ».
PERSONAL = {
    "card number": [
        "«4111 1111 1111 1111» was declined",
        "«5555-5555-5555-4444» 12/29 123",
        "amex «3782 822463 10005».",
        "«4111111111111111»",
        "«4111 1111\n1111 1111»",
        "the card for this order is «4111 1111 1111 1111»",
        "my card number is «4111 1111 1111 1112»",
        "卡号«４１１１１１１１１１１１１１１１»。",
    ],
    "email address": [
        "I am «jane.doe@example.com».",
        "<«O'Neil+x@mail.example.co.uk»>",
        "«jo [at] example.com»",
        r'{"text": "Regards\n«jo@example.com»"}',
        "it is...«jo@example.com»",
        "https://example.com/?u=«jo%40example.com»&x=1",
        "请联系 «jo@example.com»谢谢",
        "«jo at gmail dot com»",
    ],
    "phone number": [
        "call «+1 202 555 0143»",
        "«+44 20 7946 0958» 5 times",
        "«(202) 555-0143».",
        "(«202-555-0143»)",
        "«202.555.0143»x12",
        "«020 7946 0958»",
        "after 5 «202-555-0143» «202-555-0144»",
        "«06 12 34 56 78»",
        "«07700900123»",
        "Cancel my order.\n«202-555-0143»",
        "chat-«+12025550143»",
        "my number is «2025550143», thanks",
        "«+1\u00a0202\u00a0555\u00a00143»",
        "«+44 20 7946 0958» «+44 20 7946 0959»",
        "«020 7946 0958» / «020 7946 0959»",
    ],
    "secret key": [
        f"key sk-proj-«{BODY}» fails",
        f"ghp_«{BODY}»",
        f"Authorization: Bearer «{BODY}»",
        f'{{"api_key": "«{BODY}»"}}',
        "my password is «hunter2x».",
        "postgres://app:«s3cr3t»@db.example.com/x",
        f"-----BEGIN PRIVATE KEY-----\n«{BODY}\n{BODY}\nab==»\n-----END PRIVATE KEY-----",
    ],
}
ORDINARY = [
    "order 112-3456789-1234567, order 4111111111111111, ticket 202-555-0143, #2025550143",
    "on 2026-03-14, 01.02.2026 10:30, 03/04/2026 or 2026-03-14T10:30:00+02:00",
    "call on 03-04-2026, or call 0900-1700",
    "v10.0.19045.3803, 1.2.3, react@18.2.0, icon@2x.png, git@github.com:a/b.git",
    "$1,234,567.89, 1 234 567 €, +1 000 000 000, +12345678.90, 0.4111111111111111",
    "error 0x80070005, ERR-2025550143, the API call 12345678 failed",
    "123e4567-e89b-42d3-a456-426614174000 and 41111111-1111-1111-1111-111111111111",
    "192.168.100.200, ZIP 20500-0003, 1Z999AA10123456784, 1767225600000",
    "my password is expired, the token is YOUR_ACCESS_TOKEN_2, sk-learn-is-a-library-for-python",
    "meet @ noon. Then see me at example.com",
]


@pytest.mark.parametrize(("kind", "marked"), [(kind, text) for kind, texts in PERSONAL.items() for text in texts])
def test_it_is_found_and_its_stand_in_is_not(kind, marked):
    text, parts = re.sub("[«»]", "", marked), re.findall("«(.*?)»", marked, re.DOTALL)
    assert [(one.kind, text[one.start : one.end]) for one in find(text)] == [(kind, part) for part in parts]
    assert not any(part in masked(text) for part in parts)
    assert find(masked(text)) == []


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_figures_are_left_alone(text):
    assert masked(text) == text


def test_stand_ins_keep_the_form_and_never_change():
    assert masked("jane@example.com, 4111 1111 1111 1111, +1 (202) 555-0143") == (
        "user-99dce3ca4450@masked.invalid, 0002 5897 6155 7816, +0 (002) 027-7784"
    )


def test_keys_say_what_a_bare_number_is():
    value = masked(
        {"phone": 2025550143, "order_id": "4111111111111111", "jo@example.com": [4111111111111111.0], "n": True}
    )
    (phone, order, cards, flag), address = value.values(), list(value)[2]
    assert (phone[:3], order, cards[0][:3], flag) == ("000", "4111111111111111", "000", True)
    assert address.endswith("@masked.invalid")


def test_names_stay_distinct():
    assert len({masked(f"202-555-{n:04}", is_name=True) for n in range(10_000)}) == 10_000


PIECES = [re.sub("[«»]", "", text) for texts in PERSONAL.values() for text in texts] + ORDINARY


@given(st.lists(st.sampled_from(PIECES), max_size=4), st.sampled_from([" ", ", ", "\n"]))
def test_masking_twice_is_masking_once(pieces, gap):
    once = masked(gap.join(pieces))
    assert masked(once) == once


@pytest.mark.parametrize("piece", ["a", "1", "1 ", "a.", "a@", "sk-", "token ", "-", "(1", "call no ", "eyJ-", "://a:"])
def test_long_odd_text_takes_no_time(piece):
    start = time.process_time()
    find(piece * 50_000 + " @ 1234567")
    assert time.process_time() - start < 3
