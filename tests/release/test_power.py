from math import comb

import numpy as np
import pytest

from evalsuite.stats.paired import paired
from evalsuite.stats.power import cases_to_rule_out, chance_to_find
from tests.helpers import add_many, ask, refused, run, write_csv


def test_the_chance_is_that_of_the_exact_test_over_every_table():
    cases, gain, loss, chance = 40, 0.2, 0.05, 0.0
    for gained in range(cases + 1):
        for lost in range(min(gained, cases - gained + 1)):
            if 2 * sum(comb(gained + lost, k) for k in range(lost + 1)) / 2 ** (gained + lost) < 0.05:
                ways = comb(cases, gained) * comb(cases - gained, lost)
                chance += ways * gain**gained * loss**lost * (1 - gain - loss) ** (cases - gained - lost)
    assert chance_to_find(0.15, cases, 0.25, 0.05) == pytest.approx(chance, abs=1e-8)


def test_at_the_stated_size_four_in_five_harmless_changes_pass():
    cases, random = cases_to_rule_out(0.05, 0.1, 0.05, 0.8), np.random.default_rng(3)
    draws = random.choice([-1.0, 0.0, 1.0], (1000, cases), p=[0.05, 0.9, 0.05])
    assert np.mean([paired(draw, None, True).interval(0.05)[0] > -0.05 for draw in draws]) == pytest.approx(
        0.8, abs=0.04
    )


@pytest.mark.parametrize("rate", ["10%", "10", "0.1", "0,1"])
def test_a_stated_rate_needs_no_suite(rate):
    found = ask("power", "--cases", 100, "--flip-rate", rate)
    # Connor's approximation for McNemar's test gives 312, and the exact test needs a few more.
    assert 312 < found["need"]["cases"] < 345
    assert found["need"]["hours"] == pytest.approx((found["need"]["cases"] - 100) * 4.5 / 60)


def test_unclear_questions_are_refused(suite):
    assert "only one way" in refused("power", "--flip-rate", "1")
    assert "in points" in refused("power", "--flip-rate", "10%", "--difference", "0.05")
    assert "--flip-rate 10%" in refused("power")


def test_the_flip_rate_comes_from_recorded_real_cases_alone(suite):
    add_many("r", 200, class_="big")
    add_many("rs", 5, class_="small")
    add_many("g", 50)
    ids = [*(f"r{n}" for n in range(200)), *(f"rs{n}" for n in range(5)), *(f"g{n}" for n in range(50))]
    for name, failing, held in (("a", [], ids), ("b", [*ids[:41], *ids[205:]], ids), ("c", [], ids[205:])):
        run("record", write_csv("../r.csv", "id,passed", [(i, int(i not in failing)) for i in held]), "--name", name)
    found = ask("power")
    assert (found["cases"], found["flip_rate"], found["flip_runs"]) == (205, 0.2, ["a", "b"])
    big, small = found["classes"]
    assert big["resolves"] > found["resolves"] and small["resolves"] is None


def test_cases_that_flip_together_count_as_one():
    def results(name, failing):
        return write_csv(name, "id,cluster,passed", [(n, n // 4, int(n >= failing)) for n in range(400)])

    found = ask("power", results("a.csv", 0), results("b.csv", 40))
    assert found["design_effect"] == 4
    assert found["resolves"] == ask("power", "--cases", 100, "--flip-rate", "10%")["resolves"]
