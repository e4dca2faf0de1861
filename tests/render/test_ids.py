from uuid import UUID

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evalsuite.model.case import hashed_id, input_digest
from evalsuite.model.ids import public_id

LABELS = """
r17 chat-10002 10002 g-refunds-003 refund-policy-edge-case-3 card_arrival_17 HumanEval/12 größe-12 退款-3
refund-policy-edge-3~typos-7
2026-01-05-0001 20260105T101500Z-17 chatcmpl-9xKz4QwErTy81 01ARZ3NDEKTSV4RRFFQ69G5FAV 507f1f77bcf86cd799439011
tests.test_api::test_refund tests/test_api.py::TestRefunds::test_a_refund_is_refused_after_30_days
t::test_answer[r17] test_answer[en-refund-3] com.acme.RefundTest::refundsAreRefusedAfterThirtyDays()
"""
WORDS = r"""
where-is-my-parcel cancel_my_order jane-zebra-elm-road WhereIsTheParcel wo-ist-mein-paket-3 где-моя-посылка-сейчас
whereistheparcelthatiorderedlastweek Refund? where+is+it where%20is%20it 我的包裹在哪里 พัสดุของฉันอยู่ที่ไหน
jane@example.com +447700900123 555-010-4477 tel5550104477 4111111111111111 4111-1111-1111-1111 c4111111111111111
t::test_answer[where-is-the-parcel] t::test_answer[\u6211\u7684] t::test_answer[5550104477] t::test_answer[a@b.example]
t::test_answer_0_where_is_the_parcel test_how_do_i_cancel
"""


@pytest.mark.parametrize("label", [*LABELS.split(), "Case 12", "r17 #0a1b2c3d", "r17 (0123456789012345)"])
def test_a_label_stays(label):
    assert public_id(label) == label


@pytest.mark.parametrize("words", [*WORDS.split(), "Jane Zebra", "t::test_answer[late parcel]", "a\nb", "a\u00a0b"])
def test_words_get_a_stand_in_which_itself_stays(words):
    stand_in = public_id(words)
    assert stand_in.startswith("id-") and public_id(stand_in) == stand_in


def test_the_stand_in_never_changes():
    # printf 'sJane Zebra' | sha256sum
    assert public_id("Jane Zebra") == "id-4a69eca449884209"


@given(st.integers(0, 2**128 - 1), st.text(min_size=1))
def test_uuids_and_hashed_ids_stay_whatever_their_digits(number, question):
    for label in (str(UUID(int=number)), f"chat_{UUID(int=number)}", hashed_id(input_digest(question))):
        assert public_id(label) == label
