import random
from itertools import combinations

import pytest

from evalsuite.text.similarity.near_copies import ask_the_same, candidates, is_reworded


def test_candidates_hold_what_a_search_of_all_pairs_finds():
    chance = random.Random(0)
    vocabulary = [f"w{n}" for n in range(500)]
    originals = [chance.sample(vocabulary, 8) for _ in range(100)]
    sets = [{*chance.sample(words, 7), chance.choice(vocabulary)} for words in originals for _ in range(3)]
    chance.shuffle(sets)
    similarity = {(i, j): len(a & b) / len(a | b) for (i, a), (j, b) in combinations(enumerate(sets), 2)}
    close = {pair for pair, share in similarity.items() if share >= 0.75}
    found = set(candidates([" ".join(sorted(words)) for words in sets]))
    assert len(close) > 20
    assert close <= found <= {pair for pair, share in similarity.items() if share >= 0.4}


def test_many_copies_do_not_give_all_pairs():
    pairs = list(candidates(["Where is my parcel?"] * 1000))
    assert {later for _, later in pairs} == set(range(1, 1000))
    assert len(pairs) <= 5000


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("How much is the late payment fee?", "hi whats the fee for late payment", True),
        ("Do gift cards expire?", "does my giftcard expire", True),
        ("How long does shipping take?", "how long does express shipping take", False),
        ("How long does shipping take?", "how long does shipping take to hawaii", False),
        ("How long are logs kept?", "We are on Enterprise. How long are logs kept?", False),
        ("How much is a new card?", "how long for a new card", False),
        ("How long is the flight to Rome?", "how long is the flight from Rome", False),
        ("Can I return an opened game?", "can i return an unopened game", False),
    ],
)
def test_the_same_question(one, other, same):
    assert ask_the_same((one, other), ("", ""), 0.6) is same


@pytest.mark.parametrize(
    ("one", "other", "copy"),
    [
        ("How do I enable backups?", "Is it possible to enable a backup?", True),
        ("How do I convert CSV to JSON?", "How do I convert JSON to CSV?", False),
        ("Why was my card declined?", "Where was my card declined?", False),
    ],
)
def test_a_reworded_copy(one, other, copy):
    assert is_reworded(one, other, 0.8) is copy
