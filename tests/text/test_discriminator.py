import random

import pytest

from evalsuite.text.similarity.discriminator import discriminate

WORDS = [f"w{n}" for n in range(200)]


def texts(seed, count, opening=""):
    draw = random.Random(seed)
    return [opening + " ".join(draw.choices(WORDS, k=8)) for _ in range(count)]


def test_a_stock_opening_tells():
    found = discriminate(texts(1, 100), texts(2, 400, "Kindly "))
    # One common word among eight random ones weighs little in TF-IDF, and must still pass the usual limit of 0.70.
    assert found.auc > 0.7 and found.generated_words[0] == "kindly"
    assert found.real_scores.mean() < 0.5 < found.generated_scores.mean()


def test_copies_and_groups_do_not_leak_across_folds():
    real, generated = texts(1, 150), texts(2, 150)
    assert discriminate(real * 4, generated * 4).auc == pytest.approx(0.5, abs=0.1)
    reworded = [f"{text} {WORDS[(row + 50 * n) % 200]}" for n in range(4) for row, text in enumerate(generated)]
    assert discriminate(real, reworded).auc > 0.8
    assert discriminate(real, reworded, generated_groups=list(range(150)) * 4).auc == pytest.approx(0.5, abs=0.1)


def test_scripts_without_spaces_or_with_vowel_signs():
    found = discriminate([f"我的卡丢了{n}" for n in range(30)], [f"कृपया बताइए {n}" for n in range(30)])
    assert found.auc == 1 and "कृपया" in found.generated_words and "卡" in "".join(found.real_words)


@pytest.mark.parametrize(("real", "generated"), [([], []), (["a"], []), (["a"], ["b"]), ([""] * 9, [""] * 9)])
def test_too_little_to_judge(real, generated):
    found = discriminate(real, generated)
    assert (found.auc, list(found.real_scores)) == (None, [0.5] * len(real))


def test_the_seed_fixes_the_scores():
    first, second, other = (discriminate(texts(1, 50), texts(2, 50), seed=seed).real_scores for seed in (1, 1, 2))
    assert list(first) == list(second) != list(other)
