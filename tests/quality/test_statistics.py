"""Each statistic against a published value, or a slow and obvious method."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import f1_score

from evalsuite.quality.gates.downstream import macro_f1
from evalsuite.quality.gates.findings import status_of
from evalsuite.stats import gower, marginals
from evalsuite.stats.associations import Variables
from evalsuite.text.similarity import shingles
from tests.quality.data import gate, questions


def shingle_similarity(*texts):
    one, other = ({text[n : n + 5] for n in range(max(1, len(text) - 4))} for text in texts)
    return len(one & other) / len(one | other)


def regions(counts):
    return pd.DataFrame(
        {"region": np.repeat(list("abcde"), counts), "n": np.random.default_rng(sum(counts)).random(sum(counts))}
    )


def test_known_tvd_and_chi_square():
    train, holdout = regions([3400, 2800, 2100, 1100, 600]), regions([340, 280, 210, 110, 60])
    found = gate("tvd", regions([820, 660, 320, 140, 60]), train, holdout, "fail")
    detail = found["detail"]["columns"]["region"]
    assert (found["value"], detail["goodness_of_fit"]) == (approx(0.12), approx(129.58, abs=0.005))
    assert detail["parts"]["e"] == approx(60**2 / 120)
    assert '"a" is 41.0% against 34.0% real' in found["said"]


def correlated(ab, ac, bc, seed):
    noise = np.random.default_rng(seed).normal(size=(1000, 3))
    white, _ = np.linalg.qr(noise - noise.mean(axis=0))
    return pd.DataFrame(white @ np.linalg.cholesky([[1, ab, ac], [ab, 1, bc], [ac, bc, 1]]).T, columns=list("abc"))


def test_known_mean_correlation_gap():
    real = (-0.18, 0.62, -0.31)
    found = gate("correlation", correlated(-0.05, 0.11, -0.09, 0), correlated(*real, 1), correlated(*real, 2), "fail")
    assert (found["value"], found["threshold"]) == (approx(0.287, abs=0.0005), 0.1)
    assert found["causes"][0].startswith('"a" and "c" go together at 0.62 in real rows, and at 0.11')


def loans(first, second, seed, rows=1000):
    approved = [number < round(rate * rows) for rate in (first, second) for number in range(rows)]
    income = np.random.default_rng(seed).random(2 * rows)
    return pd.DataFrame({"sex": ["m"] * rows + ["f"] * rows, "approved": approved, "income": income})


PARITY = "protected: sex\noutcome: approved"


def test_known_parity_gaps_and_ratios():
    found = gate("parity", loans(0.68, 0.41, 0), loans(0.62, 0.55, 1), loans(0.62, 0.55, 2), "fail", PARITY)
    real, made = (found["detail"]["columns"]["sex"][side] for side in ("real", "synthetic"))
    assert (real["gap"], made["gap"], found["value"]) == approx((0.07, 0.27, 0.20))
    assert (real["ratio"], made["ratio"]) == approx((0.887, 0.603), abs=0.0005)


@pytest.mark.parametrize(
    ("made", "real", "status"),
    [
        ((0.62, 0.56), (0.62, 0.55), "pass"),
        ((0.50, 0.50), (0.62, 0.40), "pass"),  # a gap that closed
        ((0.40, 0.62), (0.62, 0.40), "fail"),  # the same gap, turned round
        ((0.10, 0.06), (0.10, 0.10), "fail"),  # under the limit, and under four fifths
    ],
)
def test_parity(made, real, status):
    gate("parity", loans(*made, 0, 4000), loans(*real, 1, 4000), loans(*real, 2), status, PARITY)


@pytest.mark.parametrize(
    ("value", "chance", "p", "higher", "status"),
    [
        (0.06, 0.01, 0.001, False, "fail"),
        (0.06, 0.08, 0.2, False, "inconclusive"),
        (0.04, 0.07, 0.5, False, "inconclusive"),
        (0.04, 0.01, 0.001, False, "pass"),
        (0.04, 0.07, 0.001, True, "fail"),
        (0.06, 0.03, 0.5, True, "inconclusive"),
        (0.06, 0.05, 0.5, True, "pass"),
    ],
)
def test_the_rule_for_a_sampled_statistic(value, chance, p, higher, status):
    assert status_of(marginals.Tested(value, chance, p), 0.05, 0.01, higher) == status


def test_associations_equal_those_of_scipy_and_pandas():
    random = np.random.default_rng(0)
    a, b = random.integers(3, size=500), random.integers(4, size=500)
    b[:200] = a[:200]
    x = 1e6 + a + random.normal(size=500)
    y = np.where(random.random(500) < 0.2, np.nan, random.normal(size=500) - x)
    matrix = Variables([x, y], [a, b]).matrix(np.arange(500))
    known = pd.DataFrame({"y": y, "a": a}).dropna()
    assert matrix[0, 1] == approx(pd.Series(x).corr(pd.Series(y)))
    assert matrix[1, 2] == approx(known.groupby("a").y.transform("mean").std() / known.y.std())
    assert matrix[2, 3] == approx(stats.contingency.association(pd.crosstab(a, b).to_numpy()))


@pytest.mark.parametrize(
    ("measures", "categories", "levels"), [(3, 4, 3), (4, 0, 1), (0, 6, 4), (8, 2, 300), (40, 0, 1), (35, 9, 3)]
)
def test_the_gower_search_equals_brute_force(measures, categories, levels):
    random = np.random.default_rng(1)
    numbers, codes = 1.5 * random.random((400, measures)), random.integers(levels, size=(400, categories))
    numbers[:, :2][random.random(numbers[:, :2].shape) < 0.2] = np.nan
    mine, theirs = numbers[:100, None], numbers[None, 100:]
    apart = np.where(np.isnan(mine) | np.isnan(theirs), np.isnan(mine) != np.isnan(theirs), np.abs(mine - theirs))
    slow = (apart.sum(-1) + (codes[:100, None] != codes[None, 100:]).sum(-1)) / (measures + categories)
    distances, closest = gower.nearest(numbers, codes, np.arange(100), np.arange(100, 400), "")
    assert distances == approx(slow.min(axis=1))
    assert slow[np.arange(100), closest - 100] == approx(distances)


def test_near_copies_equal_those_of_comparing_every_pair():
    texts = list(questions(60, 0).text)
    texts += [text + " please"[: n % 8] for n, text in enumerate(texts[:40])] + ["hi", "ho", "hi"]
    texts = [text.strip() for text in texts]
    similar = {pair: shingle_similarity(texts[pair[0]], texts[pair[1]]) for pair in combinations(range(len(texts)), 2)}
    matrix = shingles.shingled(texts, 10**6)
    found = np.flatnonzero(shingles.earlier_near_copy(matrix, 0.9))
    assert set(found) == {later for (_, later), value in similar.items() if value >= 0.9}
    assert 10 < len(found) < 40
    slow = [1 - max(similar[earlier, later] for earlier in range(60)) for later in range(60, len(texts))]
    assert shingles.nearest(matrix[60:], matrix[:60], "")[0] == approx(slow, abs=1e-6)


def test_macro_f1_equals_that_of_scikit_learn():
    truth, guessed = np.random.default_rng(0).integers(4, size=(2, 200))
    assert macro_f1(truth, guessed) == approx(f1_score(truth, guessed, average="macro"))
