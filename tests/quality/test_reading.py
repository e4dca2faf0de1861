"""Tables as people really have them."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evalsuite.formats.tables.measures import decimal_mark, read_moments, read_numbers
from evalsuite.quality.data.kinds import infer_kind
from tests.helpers import ask, refused
from tests.quality.data import FILES, gate, gates, orders, split, write


@pytest.mark.parametrize(
    ("texts", "numbers"),
    [
        (
            ["$1,234.50", "(12.00)", "-$3", "USD 1,000", "12%", "1e3", "−4", ".5"],
            [1234.5, -12, -3, 1000, 12, 1000, -4, 0.5],
        ),
        (["1.234,50 €", "2.000", "0,5", "1\u202f000"], [1234.5, 2000, 0.5, 1000]),
        (["1,234", "12,34,567", "1'000"], [1234, 1234567, 1000]),
        (["inf", "1_000", "3 kg", "1.2.3", "2025-01-02", ""], [np.nan] * 6),
    ],
)
def test_numbers(texts, numbers):
    np.testing.assert_array_equal(read_numbers(texts, decimal_mark(texts) or "."), numbers)


def test_moments():
    texts = [
        "1970-01-02T02:00:00+01:00",
        "02/01/1970 1:00 am",
        "2 Jan 1970 01:00",
        "1970/01/02 01:00:00",
        "1:00 pm",
        "May",
    ]
    np.testing.assert_array_equal(read_moments(texts, "day-first"), [90_000] * 4 + [13 * 3600, np.nan])


@pytest.mark.parametrize(
    ("name", "make", "kind"),
    [
        ("weight", lambda n: str(n * 7919 % 1_000_003), "number"),
        ("rating", lambda n: str(n % 5), "number"),
        ("dose", lambda n: "refused" if n % 30 == 0 else str(n / 7), "number"),
        ("paid", lambda n: f"${n * 37:,}.00", "number"),
        ("n", lambda n: str(n + 5000), "id"),
        ("customerId", lambda n: str(n % 200), "id"),
        ("store_id", lambda n: str(n % 7), "category"),
        ("zip", lambda n: f"{n % 40 * 2000 + 10_001}", "category"),
        ("area", lambda n: f"{n % 40:05}", "category"),
        ("who", lambda n: f"user{n % 30}@example.org", "id"),
        ("Full Name", lambda n: f"Ann Lee{n % 60}", "id"),
        ("mobile", lambda n: str(n % 90), "number"),
        ("mobile", lambda n: str(7_700_900_000 + 991 * (n % 90)), "id"),
        ("has_email", lambda n: "yes" if n % 2 else "no", "category"),
        ("born", lambda n: f"{n % 28 + 1}/3/19{n % 50 + 40}", "date"),
        ("month", lambda n: ("March", "May")[n % 2], "category"),
        ("model", lambda n: f"Mark {n % 12 + 10}", "category"),
        ("reason", lambda n: f"It came too late, reason {n % 5}", "category"),
        ("body", lambda n: f"Where is my parcel number {n}?", "text"),
        ("query", lambda n: f"parcel {n}", "text"),
        ("质问", lambda n: f"我的包裹在哪里{n}", "text"),
    ],
)
def test_kinds(name, make, kind):
    assert infer_kind(name, [make(n) for n in range(500)]) == kind


def test_far_dates_months_and_spreadsheet_days():
    assert read_moments(["9999-12-31", "1970-02", "25570.5"], None).tolist() == [253_402_214_400, 31 * 86_400, 129_600]


def test_a_batch_saved_another_way_gives_the_same_values():
    batch, train, holdout = (table.assign(gift=table["items"] % 2 == 0) for table in split(orders, 120))
    for table in (batch, train, holdout):
        table.loc[:9, "discount"] = None
    batch.loc[20:39] = train.loc[20:39]
    clean = gates(*write(batch, train, holdout), code=1)
    batch = batch.assign(
        order_value=[f"{value.replace('.', ',')} €" for value in batch.order_value],
        discount=["N/A", "null", "-", "?", "NaN"] * 2 + [value.replace(".", ",") for value in batch.discount[10:]],
        ordered_on=pd.to_datetime(batch.ordered_on).dt.strftime("%d.%m.%Y"),
        gift=batch.gift.map({True: "Y", False: "N"}),
        region=" " + batch.region.str.title(),
    )
    batch.rename(columns=lambda name: name.replace("_", " ").upper()).iloc[::-1, ::-1].to_csv("batch.csv", sep=";")
    Path("train.csv").write_text("Orders of 2025\n\n" + Path("train.csv").read_text())
    messy = gates(*FILES, code=1)
    assert {name: one["value"] for name, one in messy.items()} == {name: one["value"] for name, one in clean.items()}
    assert messy["copies"]["value"] == 20


def test_constant_empty_and_many_valued_columns_do_not_stop_a_pass():
    def wider(rows, seed):
        city = [f"city {int(number)}" for number in np.random.default_rng(seed).exponential(200, rows)]
        return orders(rows, seed).assign(currency="EUR", version=3, empty=None, city=city)

    assert ask("quality", *write(*split(wider, 4000)))["verdict"] == "pass"


def test_many_valued_columns_can_still_fail():
    def cities(rows, seed, among=800):
        random = np.random.default_rng(seed)
        return pd.DataFrame(
            {"city": [f"c{number}" for number in random.integers(among, size=rows)], "x": random.random(rows)}
        )

    gate("tvd", cities(2000, 1, among=400), cities(2000, 2), cities(2000, 3), "fail")


def test_one_lost_relation_among_200_columns():
    def wide(rows, seed):
        table = pd.DataFrame(np.random.default_rng(seed).normal(size=(rows, 200)).round(2)).add_prefix("x")
        return table.assign(x7=table.x7 + table.x150 * (seed > 1))

    found = gate("correlation", *split(wide, 200), "fail")
    assert len(found["causes"]) == 1 and found["causes"][0].startswith('"x150" and "x7"')


def test_a_kind_can_be_overridden():
    files = write(*split(orders, 30))
    columns = ask("quality", *files, "--kind", "Items=category", "--kind", "plan=ignore", code=3)["columns"]
    assert {"name": "items", "kind": "category", "inferred": False} in columns
    assert "plan" not in [column["name"] for column in columns]
    assert 'Did you mean "items"' in refused("quality", *files, "--kind", "itmes=category")
    assert "none of number, category" in refused("quality", *files, "--kind", "items=integer")
    assert "many real values are no number" in refused("quality", *files, "--kind", "plan=number")


def test_files_that_cannot_be_judged():
    batch, train, holdout = split(orders, 30)
    assert "batch.csv has no rows" in refused("quality", *write(batch[:0], train, holdout))
    assert "no column in common" in refused("quality", *write(batch.add_prefix("x"), train, holdout))
    assert 'holdout.csv lacks the column "plan"' in refused(
        "quality", *write(batch, train, holdout.drop(columns="plan"))
    )
    assert "--holdout" in refused("quality", "batch.csv", "--train", "train.csv")
    files = write(*(table.assign(ordered_on=["01/02/2025", "01/03/2025"] * 15) for table in (batch, train, holdout)))
    assert 'train.csv, row 2, column "ordered_on": the day or the month' in refused("quality", *files)
    Path("gates.yaml").write_text("dates: day-first")
    assert gates(*files, code=3)["schema"]["value"] == 0
