"""Variants against their parents."""

import pytest

from evalsuite import Suite
from evalsuite.render import render
from evalsuite.render.document import View
from tests.helpers import add, ask, write_csv

pytestmark = pytest.mark.usefixtures("suite")


def family(number, **fields):
    add(*({"id": f"g{n}", "input": f"Question {n}?", "expected": "A"} | fields for n in range(number)))
    ask("perturb", "--kind", "casing")


def results(parents, variants, name="../run.csv"):
    rows = [(f"g{n}", passed) for n, passed in enumerate(parents)]
    return write_csv(name, "id,passed", rows + [(f"g{n}~casing", passed) for n, passed in enumerate(variants)])


def test_the_cost_is_the_paired_difference_and_no_level_shows():
    family(300)
    result = Suite.open().compare_perturbed(results([1] * 240 + [0] * 60, [0] * 18 + [1] * 227 + [0] * 55))
    (cost,) = result.kinds
    assert (cost.kind, cost.status, cost.paired, cost.lost, cost.gained) == ("casing", "fell", 300, 18, 5)
    # The worked example of a release comparison, mirrored.
    assert (*cost.interval, cost.p_exact) == pytest.approx((-0.078, -0.013, 0.0106), abs=5e-4)
    shown = render(result, "table", View())
    assert "COST  casing: -4.3 points [-7.8, -1.3] on 300 pairs" in shown
    assert "%" not in shown and "rate" not in render(result, "json", View())


def test_errors_and_absences_are_neither_failures_nor_dropped():
    family(20)
    result = Suite.open().compare_perturbed(results([""] + [1] * 19, [1] * 15 + [""] * 3))
    (cost,) = result.kinds
    assert (cost.paired, cost.errors, cost.parent_errors, cost.difference) == (14, 5, 1, 0)
    assert cost.recount.difference == pytest.approx(-5 / 20)
    assert (result.exit_code, len(result.retry)) == (3, 6)


def test_one_cluster_is_one_piece_of_evidence():
    family(12, cluster="chat")
    (cost,) = Suite.open().compare_perturbed(results([1] * 12, [0] * 12)).kinds
    assert (cost.difference, cost.p_exact, cost.status) == (-1, None, "too_few")


def test_trials_and_several_variants_of_a_parent_are_not_pooled():
    add({"id": "g", "input": "Q?"}, *({"id": f"v{n}", "parent": "g", "generator": "mine"} for n in range(9)))
    rows = [("g", 1), ("g", 1), ("g", 1), ("g", 0), *((f"v{n}", 0) for n in range(9))]
    (cost,) = Suite.open().compare_perturbed(write_csv("../run.csv", "id,passed", rows)).kinds
    assert (cost.kind, cost.difference, cost.status) == ("mine", -0.75, "too_few")


def test_a_variant_pairs_only_with_the_version_of_its_parent_that_it_was_made_from():
    family(2)
    ask("record", results([1, 1], [1, 0]), "--name", "before")
    ask("edit", "g0", "--expected", "B", "--reason", "The variant follows")
    ask("edit", "g1", "--input", "Another question?", "--reason", "The variant is left behind")
    assert Suite.open().compare_perturbed("before").kinds[0].paired == 2
    ask("record", results([1, 1], [1, 1]), "--name", "after", "--at", "2999-01-01")
    assert Suite.open().compare_perturbed("after").changed_cases == ["g1~casing"]


def test_a_run_without_variants_is_inconclusive():
    family(3)
    result = Suite.open().compare_perturbed(results([1, 1, 1], []))
    assert (result.exit_code, result.not_run) == (3, ["casing"])
    assert "INCONCLUSIVE" in render(result, "table", View())
