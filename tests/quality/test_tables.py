"""Good batches pass, and each planted defect is caught and named."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from evalsuite import judge_quality
from evalsuite.quality.results import Quality
from tests.helpers import ask, refused, run, said
from tests.quality.data import gate, gates, orders, split, write

ORDERS = Path(__file__).parents[2] / "sample_suite/data/orders"


@pytest.fixture
def real():
    return split(orders, 2000)


def test_real_rows_pass_and_the_result_reads_back(real):
    printed = run("quality", *write(*split(orders, 3000)), "--json").stdout
    result = Quality.model_validate_json(printed)
    skipped = {one.gate for one in result.gates if one.status == "skipped"}
    assert skipped == {
        "domain_rules",
        "facts",
        "human_accept",
        "diversity",
        "parity",
        "representation",
        "rejection",
        "downstream",
    }
    assert {column.name: column.kind for column in result.columns if column.kind != "number"} == {
        **dict.fromkeys(("region", "plan", "service"), "category"),
        "order_id": "id",
        "ordered_on": "date",
    }
    assert [sum(one.real) for one in result.distributions] == approx([1] * 8, abs=0.001)
    assert "ORD-" not in printed and "NaN" not in printed


def test_the_sample_orders_lose_a_correlation():
    files = (ORDERS / "synthetic.csv", "--train", ORDERS / "train.csv", "--holdout", ORDERS / "holdout.csv")
    output = run("quality", *files, code=1).stdout
    assert output.startswith("FAIL  3,000 synthetic rows fail correlation\n")
    assert '"items" and "order_value" go together at 0.66 in real rows, and at 0.00' in output
    assert output.splitlines()[2].split() == ["fidelity", "diversity", "privacy"]
    assert max(map(len, output.splitlines())) <= 80


@pytest.mark.parametrize("rows", [1, 2, 19, 45, 300])
def test_few_rows_never_pass(rows):
    assert ask("quality", *write(*split(orders, rows)), code=3)["verdict"] == "inconclusive"


def test_a_shifted_number_and_a_shifted_date(real):
    batch, *others = real
    batch["items"] += 1
    batch["ordered_on"] = "2025-06-30"
    found = gate("ks", batch, *others, "fail")
    assert '"items"' in found["said"] and "up to about 2025-06-" in found["said"]


def test_missing_numbers_count_as_a_category(real):
    real[0].loc[:299, "items"] = None
    assert gate("tvd", *real, "fail")["value"] == approx(0.15)


def test_a_small_class_cannot_vanish_under_the_limit_of_tvd(real):
    for table in real[1:]:
        table.loc[:59, "region"] = "abroad"
    found = gates(*write(*real, "tvd lost_classes", tvd=0.07), code=1)
    assert found["tvd"]["status"] == "pass"
    assert found["lost_classes"]["causes"] == ['"region" never has "abroad" (3.0% of real rows).']


def test_wrong_types_blanks_and_invented_values_fail_the_schema(real):
    batch = real[0].astype(object)
    batch.loc[0:19, "items"], batch.loc[20:39, "plan"], batch.loc[40:59, "region"] = "three", "", "moon"
    found = gate("schema", batch, *real[1:], "fail")
    assert (found["value"], found["rows"]) == (0.03, list(range(2, 62)))
    assert all(words in found["said"] for words in ("is not a number in 20 rows", "is missing in 20", '"moon"'))


def test_a_lost_column_fails_the_schema_but_a_lost_id_does_not(real):
    assert '"plan"' in gate("schema", real[0].drop(columns="plan"), *real[1:], "fail")["said"]
    gate("schema", real[0].drop(columns="order_id"), *real[1:], "pass")


def test_the_discriminator_names_a_relation_that_no_correlation_shows():
    def curve(rows, seed):
        x, noise, other = np.random.default_rng(seed).normal(size=(3, rows))
        return pd.DataFrame({"x": x, "y": x**2 + noise / 10, "other": other})

    batch, train, holdout = split(curve, 600)
    batch["y"] = batch.y.to_numpy()[::-1]
    assert gate("discriminator", batch, train, holdout, "fail")["said"].startswith('What tells: "x" with "y"')


def test_a_holdout_from_another_time_does_not_fail_the_generator():
    batch, train, holdout = split(orders, 500)
    holdout["ordered_on"] = holdout.ordered_on.str.replace("2025", "2026")
    assert "Split the real data at random" in gate("discriminator", batch, train, holdout, "inconclusive")["said"]


def test_duplicates_show_even_where_the_real_data_is_small():
    batch = orders(3000, 1)
    found = gate("duplicates", pd.concat([batch, batch.assign(order_id="x")]), orders(400, 2), orders(100, 3), "fail")
    assert found["rows"] == list(range(3002, 6002))


def test_rows_that_repeat_in_real_data_too_are_no_duplicates_or_copies(real):
    batch, train, holdout = (table[["region", "plan", "items", "delivery_days"]] for table in real)
    found = gates(*write(batch, train, holdout[:500], "duplicates copies"), code=0)
    assert found["copies"]["value"] > 1500


def test_a_missing_mode_is_named(real):
    batch = orders(4000, 1).query("plan == 'free'")
    found = gate("coverage", batch, *real[1:], "fail")
    assert found["value"] < 0.6 and 'plan "pro"' in found["said"]


@pytest.mark.parametrize(("holdout_rows", "copied"), [(2000, 8), (200, 12), (2000, 100)])
def test_copies_are_named_by_row_alone(real, holdout_rows, copied):
    batch, train, holdout = real
    stolen = train[:copied].assign(order_id="new", region=train.region.str.upper())
    found = gate("copies", pd.concat([stolen, batch]), train, holdout[:holdout_rows], "fail")
    assert (found["value"], found["rows"]) == (copied, list(range(2, copied + 2)))


def test_one_copy_of_a_unique_row_is_no_pass(real):
    assert gate("copies", pd.concat([real[1][:1], real[0]]), *real[1:], "inconclusive")["rows"] == [2]


def test_swapped_files_do_not_hide_copies(real):
    batch, train, holdout = real
    assert "swapped" in gate("copies", pd.concat([train[:50], batch]), holdout, train, "fail")["said"]


def test_real_addresses_are_a_leak_and_are_never_printed(real):
    random = np.random.default_rng(0)
    for table in real:
        table["contact"] = [f"{random.bytes(6).hex()}@example.org" for _ in table.index]
    real[0].loc[:39, "contact"] = real[1].contact[:40]
    assert '40 rows copy a real row\'s "contact"' in gate("copies", *real, "fail")["said"]
    for format in ("json", "table", "markdown", "csv", "junit"):
        assert "@example" not in said("quality", *write(*real), "--format", format, code=1)


def test_ids_that_count_up_are_no_leak(real):
    real[0]["order_id"] = real[1].order_id
    gate("copies", *real, "pass")


@pytest.mark.parametrize("holdout_rows", [2000, 400])
def test_nudged_copies_fail_dcr(real, holdout_rows):
    batch, train, holdout = real
    nudged = train[:120].assign(order_value=train.order_value.astype(float) + 0.01)
    found = gate("dcr", pd.concat([nudged, batch]), train, holdout[:holdout_rows], "fail")
    assert np.mean(np.array(found["rows"]) < 122) > 0.9


def test_real_rows_with_a_new_date_are_partial_copies(real):
    batch, train, holdout = (
        table.assign(weight=np.random.default_rng(n).integers(500, size=2000)) for n, table in enumerate(real)
    )
    gate("partial_copies", batch, train, holdout, "pass")
    batch[:60] = train[:60].assign(ordered_on=batch.ordered_on)
    found = gate("partial_copies", batch, train, holdout, "fail")
    assert found["rows"][:60] == list(range(2, 62)) and len(found["rows"]) < 70
    assert 'Most differ from it in "ordered_on".' in found["said"]


def test_a_rare_real_value_stays_unnamed_however_often_it_is_copied(real):
    real[1].loc[0, "region"] = "Tiny Hamlet"
    real[0].loc[:499, "region"] = "Tiny Hamlet"
    assert "hamlet" not in said("quality", *write(*real, "schema tvd coverage"), "--json", code=1).lower()


def test_membership(real):
    batch = real[1].assign(order_value=real[1].order_value.astype(float) + 0.01)
    assert gate("membership", batch, *real[1:], "fail")["value"] > 0.95


def test_a_holdout_that_overlaps_train_is_refused(real):
    batch, train, holdout = real
    message = refused("quality", *write(batch, train, pd.concat([holdout[:900], train[:100]])))
    assert "holdout.csv is no holdout: 100 of its 1,000 rows are in train.csv" in message
    few = [table[["region", "plan"]] for table in (batch, train, train[::-1])]
    assert "no holdout" in refused("quality", *write(*few))


def test_representation(real):
    real[0].loc[:299, "plan"] = "free"
    assert '"free"' in gate("representation", *real, "fail", "protected: [plan, items]")["said"]


def test_a_filter_that_rejects_one_group(real):
    rejected = orders(1000, 4)
    rejected.to_csv("rejected.csv", index=False)
    gate("rejection", *real, "pass", "protected: plan\nrejected: rejected.csv")
    rejected.query("plan == 'pro'").to_csv("rejected.csv", index=False)
    found = gate("rejection", *real, "fail", "protected: plan\nrejected: rejected.csv")
    lost, kept = (int((table.plan == "pro").sum()) for table in (rejected, real[0]))
    assert found["value"] == approx(lost / (lost + kept))


def test_downstream_lift(real):
    batch, train, holdout = real
    assert gate("downstream", batch, train[:25], holdout, "pass", "downstream: service")["value"] > 0.1
    flipped = batch.assign(service=batch.service.map({"express": "standard", "standard": "express"}))
    assert gate("downstream", flipped, train[:500], holdout, "fail", "downstream: service")["value"] < -0.1


def test_a_gate_that_is_asked_for_and_cannot_run_is_inconclusive(real):
    assert gate("parity", *real, "inconclusive", parity=0.05)["causes"] == ["No outcome column is set."]


def test_data_frames_give_what_files_give():
    batch, train, holdout = split(orders, 100)
    from_files = gates(*write(batch, train, holdout), code=3)
    found = judge_quality(batch, train=train, holdout=holdout)
    assert {one.gate: one.value for one in found.gates} == {name: one["value"] for name, one in from_files.items()}


def with_column(tables, name, make):
    return [table.assign(**{name: make(np.random.default_rng(n), len(table))}) for n, table in enumerate(tables)]


def addresses(random, rows):
    return ["".join(letters) + "@example.org" for letters in random.choice(list("abcdefghij"), (rows, 12))]


def test_a_rare_value_of_a_flag_can_be_lost(real):
    batch, train, holdout = with_column(real, "fraud", lambda random, rows: 1 * (random.random(rows) < 0.03))
    gate("lost_classes", batch.assign(fraud=batch.fraud + 0.01), train, holdout, "pass")
    assert '"fraud" never has "1"' in gate("lost_classes", batch.assign(fraud=0), train, holdout, "fail")["said"]


def test_numbered_labels_are_classes_and_dates_are_no_ids(real):
    tables = with_column(real, "label", lambda random, rows: random.integers(30, size=rows))
    days = pd.date_range("2001-01-01", periods=6000).astype(str)
    result = ask("quality", *write(*(one.assign(index=days[n::3]) for n, one in enumerate(tables)), "schema"))
    assert {"name": "index", "kind": "date", "inferred": True} in result["columns"]
    assert result["tail"]["column"] == "label"


@pytest.mark.parametrize("how", ["renamed", "not in the holdout", "called a category"])
def test_real_addresses_are_found(real, how):
    batch, train, holdout = with_column(real, "contact", addresses)
    holdout = holdout.drop(columns="contact") if how == "not in the holdout" else holdout
    names = {"contact": "email"} if how == "renamed" else {}
    settings = "columns: {contact: category}" * (how == "called a category")
    gate("copies", batch.rename(columns=names), train, holdout, "pass", settings)
    batch.loc[:29, "contact"] = train.contact[:30]
    found = gate("copies", batch.rename(columns=names), train, holdout, "fail", settings)
    assert set(range(2, 32)) <= set(found["rows"]) and "example.org" not in str(found)


@pytest.mark.parametrize(("repeats", "status"), [(0, "pass"), (1, "inconclusive"), (10, "fail"), (1900, "fail")])
def test_a_key_that_repeats_where_the_real_one_never_does(real, repeats, status):
    real[0].loc[1:repeats, "order_id"] = real[0].order_id[0]
    found = gate("schema", *real, status)
    assert found["rows"] == list(range(3, 3 + repeats)) and "ORD" not in found["said"]


def test_ids_may_be_blank_and_may_repeat_where_real_ones_do(real):
    batch, *others = with_column(real, "contact", addresses)
    gate("schema", batch.assign(contact="a@example.org"), *others, "fail")
    gate("schema", batch.assign(contact=""), *others, "pass")
    gate("schema", *with_column(real, "customer_id", lambda random, rows: random.integers(900, size=rows)), "pass")


@pytest.mark.parametrize("how", ["from the holdout", "with a new date"])
def test_no_real_row_goes_to_a_reviewer(real, how):
    batch, train, holdout = with_column(real, "weight", lambda random, rows: random.random(rows))
    batch[:15] = holdout[:15] if how == "from the holdout" else train[:15].assign(ordered_on=batch.ordered_on)
    files = write(batch, train, holdout, "copies partial_copies")
    sheet = ("--review-sheet", "sheet.csv", "--review-rows", "2000")
    result = ask("quality", *files, *sheet, code=1)
    shown = set(pd.read_csv("sheet.csv").row)
    named = {row for one in result["gates"] for row in one["rows"]}
    assert named >= set(range(2, 17)) and len(named) < 25 and shown == set(range(2, 2002)) - named


def test_the_public_function_is_not_hidden_by_the_package():
    import evalsuite.quality

    assert evalsuite.judge_quality(orders(30, 1), train=orders(30, 2), holdout=orders(30, 3)).synthetic.rows == 30


def test_the_id_of_a_seed_is_no_copy(real):
    batch, *others = with_column(real, "uuid", lambda *given: [one[:12] for one in addresses(*given)])
    gate("copies", batch.drop(columns="uuid").assign(source_id=others[0].uuid), *others, "pass")


def test_a_phone_number_is_a_copy_in_any_grouping(real):
    batch, train, holdout = with_column(real, "phone", lambda random, rows: random.integers(2e9, 9e9, rows).astype(str))
    batch.loc[:29, "phone"] = [f"({one[:3]}) {one[3:6]}-{one[6:]}" for one in train.phone[:30]]
    assert gate("copies", batch, train, holdout, "fail", "columns: {phone: ID}")["rows"] == list(range(2, 32))
