import pytest

from evalsuite.stats.agreement import kappa, kappa_of_table


@pytest.mark.parametrize(
    ("table", "published"),
    [
        ([[20, 5], [10, 15]], 0.4),  # Wikipedia, "Cohen's kappa"
        ([[45, 15], [25, 15]], 0.1304),
        ([[25, 35], [5, 35]], 0.2593),
        ([[20, 20], [10, 50]], 0.3478),  # Artstein and Poesio 2008, Table 1, printed as 0.348
        ([[46, 0, 0], [6, 32, 6], [0, 0, 10]], 0.8013),  # the same, Table 4
    ],
)
def test_published_tables(table, published):
    assert kappa_of_table(table).kappa == pytest.approx(published, abs=5e-5)


def test_the_interval_of_a_sas_printout():
    found = kappa("aaaaabbbbbbbbcccccc", "bbbbcbbbbbbbbbccccc")
    assert (found.kappa, found.standard_error, *found.interval) == pytest.approx(
        (0.4842, 0.1380, 0.2137, 0.7547), abs=5e-5
    )


def test_one_label_or_no_rows_leave_kappa_undefined():
    assert kappa("aaa", "aaa") == (3, 3, None, None, None)
    assert kappa([], []) == (0, 0, None, None, None)


def test_full_agreement_on_few_rows_is_not_certainty():
    # Wilson's lower bound for 4 of 4 is 0.5101, and chance agreement is a half.
    assert kappa("aabb", "aabb").interval == pytest.approx((0.0202, 1), abs=1e-4)


def test_someone_who_always_says_yes_agrees_by_chance_alone():
    found = kappa("yyyyyy", "yyyynn")
    assert found.interval[0] < found.kappa == pytest.approx(0) and found.interval[1] > 0
