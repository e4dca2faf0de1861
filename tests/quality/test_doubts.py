"""What quality could not check stands in the way of a pass."""

from pathlib import Path

import pytest

from tests.helpers import add, ask, refused, run, said
from tests.quality.data import FILES, gate, orders, questions, split, write


def kinds(*arguments):
    return [doubt["kind"] for doubt in ask("quality", *arguments, code=3)["doubts"]]


def test_each_inconclusive_gate_is_a_doubt_that_is_said_once():
    result = ask("quality", *write(*split(orders, 100)), code=3)
    unsure = {one["gate"] for one in result["gates"] if one["status"] == "inconclusive"}
    assert {doubt["kind"] for doubt in result["doubts"]} == unsure and all(one["remedy"] for one in result["doubts"])
    for format in ("table", "junit"):
        output = " ".join(said("quality", *FILES, "--format", format, code=3).split())
        assert "Check more rows, or set coverage to off" in output
        assert format == "junit" or output.count("A pass needs 300 rows") == 1


def test_nothing_passes_with_every_gate_off():
    assert kinds(*write(*split(orders, 30), "none")) == ["nothing_checked"]


@pytest.mark.parametrize("name", ["gates.yml", "manifests/gates.yml"])
def test_the_other_ending_is_read(suite, name):
    files = write(*split(orders, 30))
    Path(name).write_text("rules: [items > 99]")
    assert ask("quality", *files, code=1)["thresholds"]["file"] == str(Path(name))
    Path("manifests/gates.yaml").write_text("")
    assert "There are both" in refused("quality", *files)
    run("quality", *files, "--gates", name, code=1)


@pytest.mark.parametrize("name", ["gate.yaml", "gates.yaml.txt", "manifests/gatse.yaml", "data/gates.yaml"])
def test_a_file_that_is_meant_and_not_read_is_refused(suite, name):
    write(*split(orders, 30))
    Path("data").mkdir(exist_ok=True)
    Path("batch.csv").rename("data/batch.csv")
    Path(name).write_text("rules: [items > 99]")
    assert "is not read" in refused("quality", "data/batch.csv", *FILES[1:])


def test_blanking_the_values_that_break_a_rule_is_no_pass():
    batch, *real = split(orders, 1000)
    batch.loc[:14, "items"] = -1
    gate("domain_rules", batch, *real, "fail", "rules: [items > 0]")
    batch.loc[:14, "items"] = None
    gate("domain_rules", batch, *real, "inconclusive", "rules: [items > 0]")
    for table in real:
        table.loc[:14, "items"] = None
    gate("domain_rules", batch, *real, "pass", "rules: [items > 0]")


def test_parity_does_not_pass_without_a_real_group():
    batch, *real = (table.assign(ok=table.index % 2) for table in split(orders, 3000))
    settings = "protected: plan\noutcome: ok"
    batch.loc[batch.plan == "enterprise", "ok"] = 0
    gate("parity", batch, *real, "fail", settings)
    found = gate(
        "parity", batch.query("plan != 'enterprise' or index < 60"), *real, "inconclusive", settings, parity=0.2
    )
    assert "1 real group" in found["said"] and "enterprise" not in found["said"]


def test_a_case_without_its_input_is_a_doubt(suite):
    for origin, seed in ("sampled", 1), ("generated", 2):
        fields = {"origin": "sampled", "adjudicated": True} if origin == "sampled" else {}
        add(*({"id": f"{origin}{n}", "input": text} | fields for n, text in enumerate(questions(200, seed).text)))
    run("quality")
    add({"id": "bare", "input": None, "origin": "sampled", "adjudicated": True})
    assert kinds() == ["sampled_without_input"]


def test_history_sees_an_unnumbered_collapse_and_doubts_what_it_cannot_see(suite):
    assert kinds("--history") == ["nothing_saved"]
    batch, *real = split(orders, 1500)
    run("quality", *write(batch, *real, "schema"), "--save", "--generation", 1, "--synthetic-fraction", 0.2)
    run("quality", *write(batch.query("region == 'north'"), *real, "schema"), "--save")
    run("quality", "--history", code=1)
    run("quality", *write(batch[:100], *real, "coverage"), "--save", "--generation", 2, code=3)
    assert kinds("--history") == ["tail_unsettled", "mix_unknown"]
