from pathlib import Path

import pytest

from evalsuite.formats.tables import sql
from tests.helpers import add, ask, refused, run, said, write_csv


@pytest.fixture(autouse=True)
def some_cases(suite):
    add(
        {"id": "g", "class": "old", "tags": ["x", "y"], "sources": [{"quote": "Q"}], "generation": 2},
        {"id": "r", "origin": "sampled", "adjudicated": True, "input": "My secret", "metadata": {"plan": "team"}},
    )
    run("retire", "old", "--force", "--reason", "Gone")
    run("record", write_csv("../r.csv", "id,passed", [("r", 1), ("r", 0), ("g", "")]), "--name", "v1")


def rows(query):
    return [tuple(row.values()) for row in ask("sql", query)["rows"]]


def test_each_view_holds_what_the_suite_does():
    assert rows("select id, scored, retired, generation from cases") == [("g", 0, 1, 2), ("r", 1, 0, None)]
    assert rows("select key, value from cases, json_each(metadata)") == [("plan", "team")]
    assert rows("select tag, quote from tags join sources using (case_id)") == [("x", "Q"), ("y", "Q")]
    assert rows("select count(*) from classes") == [(2,)]
    assert rows("select reason, case_id from decisions join decision_cases on id = decision_id") == [("Gone", "g")]
    assert rows("select name, passed, errors from runs join results on run = name") == [("v1", None, 1), ("v1", 0.5, 0)]
    assert rows("select a.id, b.id from cases a join cases b using (id) limit 1;") == [("g", "g")]


def test_the_manual_names_every_view_and_column():
    manual = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    for view in ask("sql")["rows"]:
        line = next(line for line in manual.splitlines() if line.startswith(f"| `{view['view']}` |"))
        assert all(f"`{column}`" in line for column in view["columns"].split(", "))


@pytest.mark.parametrize(
    "query",
    ["delete from cases", "attach 'x.db' as x", "vacuum into 'x.db'", "pragma user_version = 9", "select 1; select 2"],
)
def test_nothing_but_reading_is_allowed(query):
    assert "The query failed" in refused("sql", query)


def test_a_misspelt_name_is_never_a_string():
    assert 'Did you mean "class"' in refused("sql", "select count(*) from cases where \"clas\" = 'k'")
    assert rows("select 'a\"b', \"class\" from cases where id = 'r' -- \"") == [('a"b', "k")]


def test_an_endless_query_is_stopped(monkeypatch):
    monkeypatch.setattr(sql, "MOST_SECONDS", 0)
    endless = "with recursive n(i) as (select 1 union all select i + 1 from n) select count(*) from n"
    assert "ran past the limit" in refused("sql", endless)


def test_users_words_stay_out_of_markdown_and_off_the_disk():
    assert "My secret" in said("sql", "select * from cases where id = 'r'", "--format", "csv")
    assert "secret" not in said("sql", "select lower(input) from cases", "--format", "markdown")
    assert "secret" in said("sql", "select lower(input) from cases", "--format", "markdown", "--with-text")
    assert b"secret" not in Path(".evalsuite/index.db").read_bytes()


@pytest.mark.parametrize(
    "joined",
    [
        "results join sources using (case_id)",
        "cases a join cases b using (input)",
        "tags natural join sources where tag = 'x'",
    ],
)
def test_a_join_sees_the_columns_that_only_it_reads(joined):
    assert rows(f"select count(*) from {joined}") == [(1,)]
