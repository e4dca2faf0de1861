"""gates.yaml, review sheets, saved results and their history."""

from pathlib import Path

import pandas as pd
import pytest
from pytest import approx

from evalsuite.quality.gates_file import read_gates
from evalsuite.quality.provenance import eased, settings_of
from evalsuite.quality.results import Quality
from evalsuite.quality.settings import Gates
from evalsuite.sheets import keys
from tests.helpers import Repository, ask, files_here, refused, run, said
from tests.quality.data import FILES, gates, orders, questions, split, write


def test_init_writes_the_defaults_and_overwrites_nothing():
    write(*split(orders, 30))
    run("quality", "--init", "--dry-run")
    assert not Path("gates.yaml").exists()
    run("quality", "--init", "--train", "train.csv")
    written = read_gates(Path("gates.yaml")).gates
    assert (
        written.columns["ordered_on"] == "date"
        and written.model_copy(update={"columns": {}}).model_dump() == Gates().model_dump()
    )
    assert "exists already" in refused("quality", "--init")


def test_the_example_file_is_valid():
    assert read_gates(Path(__file__).parents[2] / "manifests/example/manifests/gates.yaml").gates.rules


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("thresholds: {tdv: 0.1}", 'Did you mean "tvd"'),
        ("thresholds: {tvd: 5}", "from 0 to 1"),
        ("thresholds: {tvd: low}", "must be a number"),
        ("thresholds: {tvd: .nan}", "must be a number"),
        ("protected: [regoin]", 'Did you mean "region"'),
        ("protected: plan\noutcome: region", 'List the good ones under "favourable"'),
        ("protected: plan\noutcome: region\nfavourable: nord", 'No real row has the "favourable" value "nord"'),
        ("rejected: gone.csv", "gone.csv cannot be read"),
    ],
)
def test_mistakes_in_the_file(text, cause):
    Path("gates.yaml").write_text(text)
    assert cause in refused("quality", *write(*split(orders, 30)))


def test_a_failure_is_loosened_away_only_with_a_reason_on_record(suite):
    batch, *real = split(orders, 1500)
    batch.loc[:399, "plan"] = "pro"
    write(batch, *real, "tvd", "rules: [items > 0]")
    assert "UNCOMMITTED" in said("quality", *FILES, "--save", code=1)
    write(batch[::-1], *real, "tvd", tvd="30%")
    commit = Repository(".").commit()
    result = ask("quality", *FILES, "--save", code=3)
    assert [doubt["kind"] for doubt in result["doubts"]] == ["loosened"]
    assert result["thresholds"]["commit"] == commit
    assert result["thresholds"]["loosened"] == ["rules.items > 0 removed", "tvd from 0.05 to 0.3"]
    run("quality", *FILES, code=3)
    run("quality", *FILES, "--save", "--reason", "Pro plans are oversampled on purpose.")
    output = said("quality", *FILES)
    assert "by loosened thresholds" in output and "UNCOMMITTED" not in output
    write(batch, *real, "tvd", tvd="40%")
    run("quality", *FILES, code=3)
    write(orders(1500, 7), *real, "tvd", tvd=0.31)
    thresholds = ask("quality", *FILES)["thresholds"]
    assert (thresholds["commit"], thresholds["loosened"]) == (None, [])


def test_an_unsaved_run_leaves_nothing_that_changes_a_later_one(suite):
    tables = split(orders, 1500)
    first = ask("quality", *write(*tables, "tvd", tvd=0.3))
    run("quality", *write(*tables, "tvd", tvd=0.001), code=3)
    assert ask("quality", *write(*tables, "tvd", tvd=0.3)) == first


def test_a_saved_record_holds_the_charts_and_no_words(suite):
    batch, *real = split(questions, 100)
    write(batch.assign(text="I was wondering " + batch.text), *real)
    before = files_here()
    run("quality", *FILES, "--save", "--dry-run", "--review-sheet", "sheet.csv", code=1)
    assert files_here() == before
    printed = ask("quality", *FILES, "--save", code=1)
    saved = Quality.model_validate(ask("log")["decisions"][0]["result"])
    assert saved.distributions[0].real == approx(printed["distributions"][0]["real"], abs=0.001)
    assert "wondering" not in Path(printed["files"][0]).read_text()
    assert "fail: batch.csv" in said("log")


def test_history_flags_a_collapse_and_a_low_real_share(suite):
    assert ask("quality", "--history", code=3)["generations"] == []
    batch, *real = split(orders, 1500)

    def save(generation, rows, fraction):
        write(rows, *real, "schema")
        run("quality", *FILES, "--save", "--generation", generation, "--synthetic-fraction", fraction)

    save(1, batch, 0.3)
    first = ask("quality", "--history")["generations"][0]
    assert (first["tail"]["rarest_class"], first["tail"]["rarest_share"]) == (
        "islands",
        (batch.region == "islands").mean(),
    )
    save(3, batch.query("region in ('north', 'south')"), 0.9)
    save(2, batch.query("region != 'islands' or index < 300"), 0.5)
    _, second, third = ask("quality", "--history", code=1)["generations"]
    assert len(second["flags"]) == 1 and '"islands" fell from' in second["flags"][0]
    assert third["tail"]["lost_classes"] == ["east", "west", "islands"] and third["tail"]["entropy"] == approx(
        1, abs=0.02
    )
    assert "Real data is 10% of the mix" in said("quality", "--history", code=1)


@pytest.fixture
def sheets():
    batch, *real = split(orders, 400)
    batch.loc[:4, "items"] = -1
    write(batch, *real, "domain_rules discriminator human_accept", "rules: [items > 0]\naxes: plan", domain_rules=0.5)
    run("quality", *FILES, "--review-sheet", "s.csv", "--review-rows", 100, "--reviewer", "ann", "--reviewer", "bo")
    write(batch, *real, "human_accept")
    sheet = pd.read_csv("s-ann.csv", dtype=str)
    return batch, sheet.assign(why=[keys.unpack(key).facts[-1] for key in sheet.key])


def reviewed(sheet, code, **answers):
    for person, accept in answers.items():
        sheet.assign(accept=accept, labeller=person).drop(columns="why").to_csv(f"s-{person}.csv", index=False)
    return gates(*FILES, *(part for person in answers for part in ("--reviewed", f"s-{person}.csv")), code=code)[
        "human_accept"
    ]


def test_a_sheet_has_strata_the_worst_rows_and_the_boundary(sheets):
    batch, sheet = sheets
    assert sheet.why.value_counts().to_dict() == {"random": 70, "worst": 15, "boundary": 15}
    assert (sheet["items"] == "-1").sum() == 5
    drawn = sheet.query("why == 'random'").plan.value_counts()
    assert (drawn - batch.plan.value_counts() * 70 / 400).abs().max() < 1


def test_copied_rows_go_to_no_reviewer():
    batch, train, holdout = split(orders, 100)
    files = write(pd.concat([train[:30], batch]), train, holdout, "copies")
    run("quality", *files, "--review-sheet", "s.xlsx", code=1)
    assert sorted(pd.read_excel("s.xlsx").row) == list(range(32, 132))


def test_only_the_random_rows_make_the_rate(sheets):
    sheet = sheets[1]
    answers = sheet.why.map({"random": "yes", "worst": "no", "boundary": "no"})
    found = reviewed(sheet, 0, ann=answers, bo=answers)
    assert (found["count"], found["detail"]["kappa"]) == (70, 1)
    assert found["value"] == approx(70 / (70 + 1.6449**2), abs=1e-4)


def test_rejections_disagreement_and_blanks(sheets):
    sheet = sheets[1]
    reviewed(sheet, 1, ann=["yes", "no"] * 50)
    assert "kappa" in reviewed(sheet, 3, ann=["yes", "no"] * 50, bo=["yes", "yes", "no", "no"] * 25)["causes"][1]
    assert "without an answer" in reviewed(sheet, 3, ann=["yes"] * 70 + [""] * 30)["causes"][1]
    assert "without an answer" in reviewed(sheet[:70], 3, ann="yes")["causes"][1]
    assert "not a blank sheet" in refused("quality", *FILES, "--review-sheet", "s-ann.csv")
    orders(400, 9).to_csv("batch.csv", index=False)
    assert "drawn from other data" in refused("quality", *FILES, "--reviewed", "s-ann.csv")


@pytest.mark.parametrize("options", [["--history", "x.csv"], ["--init", "--save"], [*FILES, "--reviewer", "ann"]])
def test_options_that_do_not_go_together(options):
    assert " with " in refused("quality", *options)


def test_a_lower_floor_and_dropped_reviews_are_eased_settings():
    before, now = Gates(reviewed=("ann.csv",)), Gates.model_validate({"method": {"real_floor": 0.1}})
    assert set(eased(settings_of(before), settings_of(now))) == {
        "reviewed removed",
        "method.real_floor from 0.3 to 0.1",
    }


def test_a_named_facts_file_must_exist_and_hold_figures():
    files = write(*split(questions, 30), "facts", "facts: policy.yaml")
    assert "policy.yaml cannot be read" in refused("quality", *files)
    Path("policy.yaml").write_text("window: {about: refund, value: soon}")
    assert 'policy.yaml, fact "window": its value holds no figure' in refused("quality", *files)
