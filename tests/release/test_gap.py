import numpy as np
import pytest

from evalsuite.stats.gap import ClassRates, parts, standard_errors
from tests.helpers import add, ask, refused, run, said, write_csv

TERMS = ("gap", "generated_only", "real_only", "mix", "difficulty")


def rows_of(groups):
    return [(f"{o}-{c}-{i}", o, c, int(i < passed)) for o, c, size, passed in groups for i in range(size)]


def in_suite(*groups):
    rows = rows_of(groups)
    add(*({"id": i, "origin": o, "class": c} for i, o, c, _ in rows), options=["--adjudicated"])
    return write_csv("../run.csv", "id,passed", [(row[0], row[3]) for row in rows])


def test_the_terms_worked_by_hand_with_no_suite():
    groups = [("generated", "a", 50, 45), ("generated", "b", 50, 35), ("generated", "g", 100, 100)]
    groups += [("sampled", "a", 20, 16), ("sampled", "b", 80, 40), ("sampled", "r", 100, 30)]
    found = ask("gap", write_csv("run.csv", "id,origin,class,passed", rows_of(groups)))
    # S = 90, shared 80; R = 43, shared 56. Mix: 0.3 * (85 - 60). Difficulty: 0.35 * 10 + 0.65 * 20.
    assert [found[term] for term in TERMS] == pytest.approx([0.47, 0.10, 0.13, 0.075, 0.165])
    behind = {term["term"]: [part["class"] for part in term["classes"]] for term in found["terms"]}
    assert behind == {"generated_only": ["g"], "real_only": ["r"], "mix": ["a", "b"], "difficulty": ["b", "a"]}


def test_intervals_cover_the_truth_even_with_thin_classes():
    random = np.random.default_rng(7)
    sizes, rates = np.array([100, 50, 12, 40, 0]), np.array([0.95, 0.8, 0.9, 0.7, 0])
    mix, real_rates = np.array([0.6, 0.25, 0.02, 0, 0.13]), np.array([0.8, 0.6, 0.5, 0, 0.4])
    truth, covered = parts(ClassRates(sizes, rates), ClassRates(mix, real_rates)).sum(axis=1), []
    for _ in range(300):
        counts = random.multinomial(400, mix)
        halves = [
            ClassRates(n, random.binomial(n, p) / np.maximum(n, 1)) for n, p in ((sizes, rates), (counts, real_rates))
        ]
        covered.append(abs(parts(*halves).sum(axis=1) - truth) <= 1.96 * standard_errors(*halves)[:4])
    assert (np.mean(covered, axis=0) > 0.92).all() and (np.mean(covered, axis=0) < 0.995).all()


def test_with_no_shared_class_there_is_a_gap_and_no_split(suite):
    found = ask("gap", in_suite(("generated", "a", 10, 9), ("sampled", "b", 10, 5)), code=3)
    assert [found[term] for term in TERMS] == [pytest.approx(0.4), None, None, None, None]


def test_one_half_or_many_errors_or_unknown_origins_are_inconclusive(suite):
    in_suite(("generated", "a", 10, 9), ("sampled", "a", 10, 5))
    real = [(f"sampled-a-{n}", 1) for n in range(10)]
    file = write_csv("../r.csv", "id,passed", real)
    assert "no generated cases" in said("gap", file, code=3)
    assert "which cases are generated" in said("gap", file, "--no-suite", code=3)
    write_csv(file, "id,passed", [*real, *((f"generated-a-{n}", "" if n < 3 else 1) for n in range(10))])
    assert "Only 7 of the 10 generated cases" in said("gap", file, code=3)


def test_a_mix_that_copies_traffic_at_the_cost_of_rare_classes_is_a_warning(suite):
    groups = [("generated", "a", 60, 50), ("generated", "rare", 30, 10), ("sampled", "a", 99, 80)]
    file = in_suite(*groups, ("sampled", "rare", 1, 0))
    assert ask("gap", file)["warnings"] == []
    run("remove", *(f"generated-rare-{n}" for n in range(2, 30)), "--reason", "Never seen in traffic")
    assert "rare (30 to 2)" in ask("gap", file)["warnings"][0]


def test_retired_classes_are_named_until_a_run_holds_them(suite):
    groups = [("generated", "a", 10, 9), ("generated", "b", 10, 9), ("sampled", "a", 100, 70), ("sampled", "b", 5, 3)]
    whole = in_suite(*groups)
    run("retire", "a", "--reason", "covered")
    assert ask("gap", whole)["warnings"] == []
    active = write_csv("../active.csv", "id,passed", [(row[0], row[3]) for row in rows_of(groups[1:])])
    assert "export --all" in ask("gap", active)["warnings"][0]
    assert "neither a recorded run" in refused("gap", "v9")


def test_generated_cases_that_did_not_run_are_not_blamed_on_users(suite):
    groups = [("generated", "a", 100, 90), ("sampled", "a", 50, 40), ("sampled", "b", 50, 10)]
    in_suite(*groups, ("generated", "b", 5, 5))
    file = write_csv("../cut.csv", "id,passed", [(row[0], row[3]) for row in rows_of(groups)])
    assert "no generated case of b" in said("gap", file, code=3)
    assert ask("gap", file, "--subset")["real_only"] == pytest.approx(0.3)
