import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, stats
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from evalsuite.stats.paired import Bounded, Flips, fewest_cases, paired
from evalsuite.stats.rates import estimate, wilson

ALPHA = 0.05


def table(gained, lost, same):
    return paired(np.repeat([1.0, -1.0, 0.0], [gained, lost, same]), None, single_flips=True)


@pytest.mark.parametrize(
    ("passed", "cases", "published"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_wilson_matches_newcombe_1998(passed, cases, published):
    assert estimate(np.repeat([1.0, 0.0], [passed, cases - passed]), None, ALPHA).interval == pytest.approx(
        published, abs=5e-5
    )


@pytest.mark.parametrize("outcomes", [[1.0] * 7 + [0.0] * 3, [1.0] * 10])
def test_clusters_of_identical_cases_count_once(outcomes):
    clustered = estimate(np.repeat(outcomes, 30), np.repeat(np.arange(10), 30), ALPHA)
    assert clustered.interval == pytest.approx(estimate(np.array(outcomes), None, ALPHA).interval)


def slow_z(gained, lost, same, d):
    """Tango's statistic, with the constrained likelihood maximised numerically."""

    def unlikelihood(q):
        return -stats.multinomial.logpmf([gained, lost, same], gained + lost + same, [q + d, q, 1 - 2 * q - d])

    q = optimize.minimize_scalar(unlikelihood, bounds=(max(0, -d), (1 - d) / 2), options={"xatol": 1e-12}).x
    n = gained + lost + same
    return (gained - lost - n * d) / np.sqrt(n * (2 * q + d * (1 - d)))


@pytest.mark.parametrize("counts", [(18, 5, 277), (6, 16, 139), (0, 4, 20), (3, 0, 1), (0, 0, 50), (7, 7, 0)])
def test_each_end_of_the_interval_is_where_the_score_test_turns(counts):
    assert [slow_z(*counts, end) for end in table(*counts).interval(ALPHA)] == pytest.approx([1.96, -1.96], abs=1e-3)


def test_known_p_values():
    assert table(18, 5, 277).p_exact == pytest.approx(2 * (1 + 23 + 253 + 1771 + 8855 + 33649) / 2**23)
    assert table(150, 86, 1364).p_value == pytest.approx(stats.chi2.sf(64**2 / 236, 1))
    assert (table(0, 0, 5).p_exact, table(0, 0, 5).p_value) == (1, 1)


def test_73_unchanged_cases_are_the_fewest_that_rule_out_five_points():
    assert fewest_cases(0.05, ALPHA) == 73
    assert table(0, 0, 72).interval(ALPHA)[0] < -0.05 < table(0, 0, 73).interval(ALPHA)[0]


def test_clusters_that_flip_together_count_once():
    differences = np.repeat([1.0, -1.0, 0.0], [5, 2, 33])
    clustered = paired(np.repeat(differences, 8), np.repeat(np.arange(40), 8), single_flips=True)
    assert clustered.interval(ALPHA) == pytest.approx(table(5, 2, 33).interval(ALPHA))
    assert clustered.p_exact is None


@given(st.lists(st.tuples(st.sampled_from([-1, -0.5, -0.2, 0, 0.25, 1]), st.integers(0, 6)), min_size=1, max_size=40))
def test_the_interval_holds_the_estimate_and_agrees_with_the_test(rows):
    differences, units = (np.array(column) for column in zip(*rows, strict=True))
    found = paired(differences.astype(float), units, single_flips=False)
    low, high = found.interval(ALPHA)
    assert -1 <= low <= found.difference <= high <= 1
    assert found.difference == pytest.approx(differences.mean())
    assert found.p_value < ALPHA or low <= 0 <= high


@pytest.mark.parametrize(("trials", "cluster_size"), [(5, 1), (1, 10), (3, 4)])
def test_trials_and_clusters_do_not_inflate_false_positives(trials, cluster_size):
    random, cases, rounds = np.random.default_rng(7), 200, 1000
    units = np.arange(cases) // cluster_size
    false_positives = 0
    for _ in range(rounds):
        # Each system is better on some clusters and worse on others, and neither is better overall.
        before, after = (random.binomial(trials, random.beta(1, 0.5, cases)[units]) / trials for _ in range(2))
        false_positives += paired(after - before, units, trials == 1).p_value < ALPHA
    assert false_positives / rounds < 0.065


@pytest.mark.parametrize(
    ("groups", "expected"),
    [
        ({1: 18, -1: 5, 0: 277}, (0.013110, 0.078431)),
        ({0.05: 30, 0: 20}, (-0.043488, 0.099207)),
        ({0.25: 12, -0.25: 5, -0.75: 2, 0: 81}, (-0.038077, 0.039401)),
    ],
)
def test_bounded_scores_match_values_worked_out_separately(groups, expected):
    differences = np.repeat(np.array(list(groups), float), list(groups.values()))
    assert Bounded(differences, None).interval(ALPHA) == pytest.approx(expected, abs=1e-6)


def test_many_small_gains_that_hide_a_few_collapses_are_no_improvement():
    random, rounds = np.random.default_rng(3), 300
    # Nothing changes on average: one case in twenty loses 0.95, and the others gain 0.05.
    samples = np.where(random.random((rounds, 50)) < 0.05, -0.95, 0.05)
    assert sum(Bounded(sample, None).interval(ALPHA)[0] > 0 for sample in samples) / rounds <= 0.025


@pytest.mark.parametrize("cases", [1, 7.5, 300, 1_000_000])
@pytest.mark.parametrize("rate", [0, 0.003, 0.5, 0.74, 1])
def test_wilsons_interval_equals_that_of_statsmodels(rate, cases):
    assert wilson(rate, cases, 0.05) == pytest.approx(
        proportion_confint(rate * cases, cases, 0.05, "wilson"), abs=1e-12
    )


@pytest.mark.parametrize(("gains", "losses"), [(0, 0), (0, 6), (18, 5), (7, 7), (24_000, 24_500)])
def test_the_exact_p_equals_that_of_statsmodels(gains, losses):
    assert Flips(100_000, gains, losses).p_exact == pytest.approx(mcnemar([[0, gains], [losses, 0]]).pvalue)
