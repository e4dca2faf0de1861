import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import evalsuite
from tests.helpers import ask, said, write_csv

EXIT = {"improved": 0, "no_worse": 0, "regressed": 1, "inconclusive": 3}


def runs(*groups):
    """Each group is (cases, baseline's trials, candidate's trials): 1 passes, 0 fails, e is an error."""
    cases = [(before, after) for number, before, after in groups for _ in range(number)]
    return [
        write_csv(name, "id,passed", [(f"c{n}", t.strip("e")) for n, case in enumerate(cases) for t in case[side]])
        for side, name in enumerate(("a.csv", "b.csv"))
    ]


def test_the_headline():
    files = runs((222, "1", "1"), (18, "0", "1"), (5, "1", "0"), (55, "0", "0"))
    assert said("compare", *files, "--origin", "sampled").startswith(
        "IMPROVED +4.3 points [+1.3, +7.8] on 300 real cases: 18 fixed, 5 broken (exact McNemar p = 0.011)"
    )
    assert "on 300 cases of unknown origin" in said("compare", *files)
    assert [flip["id"] for flip in ask("compare", *files)["flipped"][:6]] == [
        *(f"c{n}" for n in range(240, 245)),
        "c222",
    ]


@pytest.mark.parametrize(
    ("verdict", "groups"),
    {
        "five flips prove nothing": ("no_worse", [(2000, "1", "1"), (5, "1", "0")]),
        "six do": ("regressed", [(2000, "1", "1"), (6, "1", "0")]),
        "five changed cases with trials": ("no_worse", [(2000, "11", "11"), (5, "11", "00")]),
        "six changed cases with trials": ("regressed", [(2000, "11", "11"), (6, "11", "00")]),
        "too few cases": ("inconclusive", [(72, "1", "1")]),
        "just enough cases": ("no_worse", [(73, "1", "1")]),
        "a few timeouts": ("no_worse", [(990, "1", "1"), (10, "1", "e")]),
        "crashing on cases that passed": ("inconclusive", [(940, "1", "1"), (60, "1", "e")]),
        "leaving them out": ("inconclusive", [(940, "1", "1"), (60, "1", "")]),
        "crashing on cases that failed anyway": ("no_worse", [(940, "1", "1"), (60, "0", "e")]),
        "the same errors in both": ("no_worse", [(900, "1", "1"), (100, "e", "e")]),
        "under 90% paired": ("inconclusive", [(899, "1", "1"), (101, "e", "e")]),
        "thin evidence never softens a regression": ("regressed", [(50, "1", "0"), (500, "1", "e")]),
        "a gain that errors could explain": ("no_worse", [(980, "1", "1"), (10, "0", "1"), (10, "1", "e")]),
        "crashing on hard trials": ("inconclusive", [(200, "11100", "1eeee")]),
        "leaving out hard trials": ("inconclusive", [(100, "111", "111"), (100, "110", "1")]),
        "fewer trials by design": ("no_worse", [(200, "111", "1")]),
        "the baseline's errors excuse as many": ("no_worse", [(200, "11e", "1e1")]),
    }.values(),
)
def test_verdicts(verdict, groups):
    assert ask("compare", *runs(*groups), code=EXIT[verdict])["verdict"] == verdict


def test_inconclusive_says_about_how_many_cases_would_settle_it():
    assert ask("compare", *runs((20, "1", "1")), code=3)["cases_needed"] == 73
    needed = ask("compare", *runs((80, "1", "1"), (10, "0", "1"), (10, "1", "0")), code=3)["cases_needed"]
    random_flips, settled = random.Random(1), 0
    for _ in range(100):  # one more look, at that size in all, where nothing truly changed
        more = random_flips.choices([(1, 1), (0, 1), (1, 0)], [8, 1, 1], k=needed - 100)
        pairs = [(1, 1)] * 80 + [(0, 1), (1, 0)] * 10 + more
        sides = ([{"id": n, "passed": pair[side]} for n, pair in enumerate(pairs)] for side in (0, 1))
        settled += evalsuite.compare(*sides).exit_code == 0
    assert 70 <= settled <= 90


def test_a_wider_margin_takes_fewer_cases():
    assert ask("compare", *runs((40, "1", "1")), "--margin", 10)["verdict"] == "no_worse"


def test_missing_results_are_listed_and_can_be_retried():
    files = runs((94, "1", "1"), (3, "1", "e"), (3, "1", ""), (2, "", "1"))
    result = ask("compare", *files, code=3)
    assert (result["retry"], result["left_out"]) == ([f"c{n}" for n in range(94, 100)], {"only in the candidate": 2})
    retry = write_csv("retry.csv", "id,passed", [(id, 1) for id in result["retry"]])
    assert ask("compare", *files, "--retry", retry)["paired"] == 100


def test_it_says_when_the_runs_differ_in_trials():
    assert "number of trials in 200 cases (baseline: 3; candidate: 1)" in said("compare", *runs((200, "111", "1")))


def test_classes_have_holm_adjusted_p_values():
    rows = [(f"{name}{n}", name, n) for name, size in (("a", 200), ("b", 200), ("c", 5)) for n in range(size)]
    lost = {"a": 8, "b": 6, "c": 0}
    before = write_csv("a.csv", "id,class,passed", [(id, name, 1) for id, name, _ in rows])
    after = write_csv("b.csv", "id,passed", [(id, int(n >= lost[name])) for id, name, n in rows])
    classes = [(c["class"], c["p_adjusted"], c["status"]) for c in ask("compare", before, after, code=1)["classes"]]
    assert classes == [
        ("a", pytest.approx(3 * 2 / 2**8), "fell"),
        ("b", pytest.approx(2 * 2 / 2**6), "may_have_fallen"),
        ("c", 1, "too_few"),
    ]


def test_files_own_origins_keep_the_halves_apart():
    rows = [(f"r{n}", "real", n < 60) for n in range(80)] + [(f"g{n}", "generated", True) for n in range(100)]
    file = write_csv("a.csv", "id,origin,passed", rows)
    assert (
        ask("score", file)["rate"],
        ask("compare", file, write_csv("c.csv", "id,origin,passed", rows))["paired"],
    ) == (0.75, 80)
    assert ask("score", file, "--origin", "generated", code=3)["rate"] is None
    other = write_csv("b.csv", "id,origin,passed", [("r0", "generated", 0), *rows[1:]])
    assert "different origins for r0" in said("compare", file, other, code=2)


def test_ids_that_are_positions_give_way_to_the_inputs():
    questions = [(f"Question {n}?", n % 2) for n in range(100)]
    before = write_csv("a.csv", "id,input,passed", [(n, *row) for n, row in enumerate(questions)])
    after = write_csv("b.csv", "id,input,passed", [(n, *row) for n, row in enumerate(questions[::-1])])
    no_ids = write_csv("c.csv", "input,passed", questions[::-1])
    for candidate in (after, no_ids):
        result = ask("compare", before, candidate)
        assert (result["paired"], result["gained"], result["lost"]) == (100, 0, 0)


def test_trials_are_averaged_within_each_case_and_errors_are_counted_apart():
    result = ask("score", runs((9, "1", ""), (9, "110000001000e", ""), (2, "e", ""))[0])
    assert (result["cases"], result["errors"], result["rate"]) == (20, 2, (1 + 1 / 4) / 2)
    assert ask("score", runs((17, "1", ""), (3, "e", ""))[0], code=3)["status"] == "inconclusive"


trials = st.text("01", min_size=1, max_size=3)
studies = st.lists(st.tuples(st.integers(0, 30), trials, trials), min_size=1, max_size=60)
in_scratch_folder = settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])


def study_file(name, study, side, clustered, seed=None):
    rows = [
        (f"c{n}", case[0] % 3, case[0] if clustered else "", trial)
        for n, case in enumerate(study)
        for trial in case[side]
    ]
    if seed is not None:
        random.Random(seed).shuffle(rows)
    return write_csv(name, "id,class,cluster,passed", rows)


@in_scratch_folder
@given(studies, st.booleans())
def test_swapping_the_runs_negates_the_interval(study, clustered):
    a, b = study_file("a.csv", study, 1, clustered), study_file("b.csv", study, 2, clustered)
    forward, backward = evalsuite.compare(a, b), evalsuite.compare(b, a)
    assert forward.interval == pytest.approx((-backward.interval[1], -backward.interval[0]), abs=1e-7)
    assert (forward.gained, forward.p_value) == (backward.lost, pytest.approx(backward.p_value))
    assert forward.verdict != "improved" or backward.verdict == "regressed"


@in_scratch_folder
@given(
    st.lists(
        st.tuples(st.integers(0, 30), st.lists(st.sampled_from(["0", "1", ""]), min_size=1, max_size=3)),
        min_size=1,
        max_size=120,
    ),
    st.booleans(),
)
def test_a_run_against_itself_is_never_improved_or_regressed(study, clustered):
    result = evalsuite.compare(*(study_file(name, study, 1, clustered) for name in ("a.csv", "b.csv")))
    assert result.verdict in ("no_worse", "inconclusive")
    assert (result.gained, result.lost, result.recount) == (0, 0, None)


@in_scratch_folder
@given(studies, st.booleans(), st.integers(0, 100))
def test_row_order_changes_nothing(study, clustered, seed):
    ordered, shuffled = (
        evalsuite.compare(
            *(study_file(f"{side}.csv", study, side, clustered, order and order + side) for side in (1, 2))
        )
        for order in (None, seed + 1)
    )
    assert shuffled.model_dump() == ordered.model_dump()
