import json
from datetime import UTC, date, datetime

import pytest

from evalsuite.model.clock import Clock
from evalsuite.store.store import Store
from tests.helpers import add, ask, cases, declare, refused, run

WHY = ("--reason", "x")


def on(month):
    return "--as-of", f"2026-{month:02}-01"


@pytest.fixture(autouse=True)
def two_cases(suite):
    add(*({"id": name, "date": "2026-01-01", "input": f"Is {name} Open?", "expected": "30 days"} for name in "ab"))


def test_each_day_shows_what_was_exported_on_it():
    commands = [
        ("edit", "a", "--expected", "60 days", "--class", "j", "--set", "tags=t", *WHY),
        ("remove", "b", *WHY),
        ("perturb", "--kind", "casing"),
        ("edit", "a", "--expected", "90 days", "--set", "tags=", *WHY),
        ("restore", "b", *WHY),
        ("edit", "b", "--input", "Shut?", "--set", "date=2026-07-15", *WHY),
        ("remove", "a", *WHY),
    ]
    exported = {1: run("export").stdout}
    for month, command in enumerate(commands, 2):
        run(*command, *on(month))
        exported[month] = run("export", *on(month)).stdout
    assert json.loads(exported[3])["expected"] == "60 days"
    for month, lines in exported.items():
        assert sorted(run("export", *on(month)).stdout.splitlines()) == sorted(lines.splitlines())


def test_a_class_that_was_rolled_back_has_todays_name():
    run("edit", "a", "--class", "j", *WHY)
    declare("renamed: {aliases: [k]}")
    assert set(cases("--class", "renamed", *on(2))) == {"a", "b"}


def test_an_erasure_holds_for_every_date_and_the_output_says_so():
    run("remove", "b", *WHY, *on(3))
    run("remove", "b", "--erase", *WHY)
    listed = ask("cases", *on(2))
    assert [case["id"] for case in listed["cases"]] == ["a"]
    assert "1 case erased since 2026-02-01" in listed["notes"][0]
    assert [decision["erased"] for decision in ask("log", *on(2))["decisions"]] == [True]
    assert "was removed" in refused("export", "--id", "b", *on(2))


def test_a_change_that_is_dated_back_never_overwrites_a_later_one():
    run("edit", "a", "--expected", "90 days", "--class", "j", *WHY)
    assert "Leave out --as-of" in refused("edit", "a", "--expected", "60 days", *WHY, *on(2))
    run("edit", "--where", "class=k", "--set", "cluster=c", "--yes", *WHY, *on(2))
    fields = ("expected", "class", "cluster")
    assert [cases()["a"][field] for field in fields] == ["90 days", "j", "c"]
    assert [cases(*on(2))["a"][field] for field in fields] == ["30 days", "k", "c"]
    run("remove", "b", *WHY)
    assert "removed since" in refused("edit", "--where", "class=k", "--set", "cluster=d", "--yes", *WHY, *on(2))


def test_a_run_from_after_the_day_is_taken_to_have_seen_the_edit(suite):
    old = Store(suite).read(Clock()).by_id["a"].fingerprint
    run("edit", "a", "--expected", "90 days", *WHY, *on(3))
    new = Store(suite).read(Clock()).by_id["a"].fingerprint
    then = Store(suite).read(Clock(date(2026, 2, 1))).visible()
    moments = [datetime(2026, month, 1, tzinfo=UTC) for month in (1, 4)]
    assert [then.whole_history.fingerprint_at("a", at, then.by_id["a"].fingerprint) for at in moments] == [old, new]
