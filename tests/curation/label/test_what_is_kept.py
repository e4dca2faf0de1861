"""Sources, kept columns, comments, time, and whose words an answer is."""

import json
import re
import shutil
from pathlib import Path

import pytest

from evalsuite import Suite
from evalsuite.catalog.labels import minutes_per_case
from evalsuite.curation.label.settling import origin_of
from tests.curation.label.filling import draw, fill, manifests, merge, read, save
from tests.helpers import ask, cases, configure, declare, refused, run, said, write_csv, write_jsonl

KEPT, EXPORTED = "Logs are kept for 30 days.", "Invoices can be exported as CSV from the billing page."
BOT = "Thanks for asking! Logs are kept for 30 days."


@pytest.fixture(autouse=True)
def help_pages(docs):
    declare("billing:\n")
    docs.commit({"logs.md": f"# Logs\n\n{KEPT}\n", "billing.md": f"# Billing\n\n{EXPORTED}\n"})


def sheets(*options, answer=BOT, **columns):
    row = {"id": "t1", "question": "How long do you keep logs?", "answer": answer} | columns
    return draw(write_jsonl("../traffic.jsonl", [row]), *options)


def labelled(paths, first=None, second=None):
    for path, cells in zip(paths, (first or {}, second or first or {}), strict=True):
        save(path, [row | {"class": "billing", "answer_is_right": "yes"} | cells for row in read(path)])
    return merge(*paths)


def sources():
    return [(one["path"], one.get("inferred", False)) for one in cases()["t1"].get("sources", ())]


def test_a_row_shows_its_passages_and_is_linked_by_default(docs):
    paths = sheets()
    assert read(paths[0])[0]["passages"].startswith(f"A: logs.md\n{KEPT}")
    labelled(paths)
    assert sources() == [("logs.md", True)]
    run("stale")
    docs.commit({"logs.md": "# Logs\n\nLogs are kept for 90 days.\n"})
    run("stale", code=1)


@pytest.mark.parametrize("source", ["logs.md", KEPT])
def test_the_source_cluster_and_kept_columns_of_traffic_reach_the_case(source, docs):
    paths = sheets("--keep", "plan", answer="A month", source=source, cluster="c1", plan="team")
    docs.commit({"logs.md": "# Logs\n\nLogs are kept for 90 days.\n"})  # while people label
    labelled(paths)
    assert (sources(), cases()["t1"]["cluster"], cases()["t1"]["metadata"]) == (
        [("logs.md", False)],
        "c1",
        {"plan": "team"},
    )
    run("stale", code=1)


@pytest.mark.parametrize("source", ["web", 7, {"channel": "web"}])
def test_a_source_that_is_a_channel_refuses_no_draw(source):
    labelled(sheets(source=source))
    assert sources() == [("logs.md", True)]


def test_a_correction_is_linked_beside_the_source_of_the_wrong_answer():
    labelled(sheets(answer="For ever.", source="billing.md"), {"answer_is_right": "no", "correction": KEPT})
    assert sources() == [("billing.md", False), ("logs.md", True)]


def test_a_picked_passage_is_the_source():
    paths = sheets(answer="A month")
    for path in paths:
        save(path, [row | {"source": "C"} for row in read(path)])
    assert "no passage C" in refused("label", "merge", *paths)
    labelled(paths, {"source": "a"}, {"source": ""})
    assert sources() == [("logs.md", False)]


def test_people_can_label_where_the_docs_are_absent(docs):
    shutil.rmtree(docs.path)
    merged = labelled(sheets())
    assert (merged["adjudicated"], "not searched" in merged["notes"][0]) == (1, True)


def comments():
    return [
        json.loads(line)
        for path in Path(".evalsuite-private").rglob("*.jsonl")
        for line in path.read_text().splitlines()
    ]


def test_comments_outlast_a_third_look_stay_out_of_git_and_go_with_an_erasure():
    paths, wrong = sheets(), {"answer_is_right": "no"}
    third = labelled(
        paths, wrong | {"correction": "A month", "comment": "chatty"}, wrong | {"correction": "One month"}
    )["third_look_sheet"]
    save(third, [row | {"agree_with": "nobody"} for row in read(third)])
    assert "has not labelled this row" in refused("label", "merge", third)
    save(third, [row | {"agree_with": "B"} for row in read(third)])
    merge(third)
    merge(third, *paths)
    assert cases()["t1"]["expected"] == "One month"
    assert (comments(), "chatty" in manifests()) == ([{"id": "t1", "by": "a", "comment": "chatty"}], False)
    run("remove", "t1", "--erase", "--reason", "asked to")
    assert comments() == []


def test_no_comment_is_kept_where_no_text_is():
    configure("store_text: false")
    assert labelled(sheets(), {"comment": "chatty"})["adjudicated"] == 1
    assert (comments(), "Thanks" in manifests()) == ([], False)


def test_a_comment_alone_settles_nothing():
    third = labelled(sheets(), {"key_facts": "30 days"}, {"key_facts": "kept 30 days"})["third_look_sheet"]
    save(third, [row | {"comment": "ask legal"} for row in read(third)])
    assert "No row of these sheets is filled in" in refused("label", "merge", third)


def test_chats_that_were_sorted_without_their_keys_are_noticed():
    rows = [{"input": [{"role": "user", "content": f"Where is {thing}?"}], "answer": "Here"} for thing in ("it", "he")]
    paths = draw(write_jsonl("../traffic.jsonl", rows))
    for path in paths:
        fill(path)
    one, other = read(paths[0])
    assert one["input"].startswith("user: Where is")
    save(paths[0], [one | {"key": other["key"]}, other | {"key": one["key"]}])
    assert "belongs to another row's key" in refused("label", "merge", *paths)


def test_minutes_are_everyones_time_for_a_case():
    paths = draw(write_csv("../traffic.csv", "question,answer", [(f"Question {n}?", "Yes") for n in range(21)]))
    catalog = Suite.open()._workspace.read
    assert minutes_per_case(catalog()) is None
    for path, seconds in zip(paths, (20, 40), strict=True):
        rows = [row | {"class": "billing", "answer_is_right": "yes", "seconds": seconds} for row in read(path)]
        rows[0]["answer_is_right"] = "skip"
        Path(f"{seconds}.json").write_text(json.dumps(rows))
    merge("20.json", "40.json")
    assert minutes_per_case(catalog()) == pytest.approx(21 / 20)


@pytest.mark.parametrize(
    ("expected", "shown", "origin"),
    [
        (BOT, BOT, "bot"),
        (BOT.replace("30", "90"), BOT, "bot_edited"),
        ("30 days", BOT, "bot_edited"),
        ("About one month in all", BOT, "labeller"),
        ("Anything", None, "labeller"),
        ("日志保留九十天。", "日志保留三十天。", "bot_edited"),
    ],
)
def test_whose_words(expected, shown, origin):
    assert origin_of(expected, shown) == origin


LITERAL = [("promptfoo", "icontains"), ("promptfoo", "equals"), ("pydantic-evals", "EqualsExpected")]


@pytest.mark.parametrize(("tool", "assertion"), LITERAL)
@pytest.mark.parametrize("answer", [BOT, "日志保留三十天。", {"reply": BOT}])
def test_no_literal_assertion_goes_out_on_the_bots_words(tool, assertion, answer):
    labelled(sheets(answer=answer))
    exporting = ("export", "--to", tool, "--assert", assertion)
    assert "bot's own words" in refused(*exporting)
    run("edit", "t1", "--set", "expected_from=labeller", "--reason", "it must say this")
    run(*exporting)


@pytest.mark.parametrize(("answer", "cells"), [("refund", {}), (BOT, {"key_facts": "30 days"})])
def test_a_label_or_a_key_fact_may_be_matched_literally(answer, cells):
    assert labelled(sheets(answer=answer), cells)["corrected"] == 0
    assert f"value: {cells.get('key_facts', answer)}" in said("export", "--to", "promptfoo", "--assert", "icontains")


def test_variants_and_cases_labelled_by_an_earlier_version_are_in_the_bots_words_too():
    labelled(sheets())
    (file,) = Path("manifests/cases").iterdir()
    file.write_text(re.sub(r'"expected_from": ?"bot",', "", file.read_text()))
    assert cases()["t1"].get("expected_from") is None
    run("perturb", "--kind", "casing")
    assert "t1, t1~casing" in refused("export", "--to", "promptfoo", "--assert", "icontains")
    assert "Grade by meaning" in said("export", "--to", "inspect")


def test_importing_the_traffic_again_keeps_what_the_merge_stored():
    labelled(sheets())
    before = cases()
    ask("import", "../traffic.jsonl", "--origin", "sampled", "--no-adjudicated", "--update")
    run("export", "-o", "../all.csv")
    ask("import", "../all.csv")
    assert cases() == before


def test_a_platforms_trace_keeps_its_link_and_conversation_as_an_import_would():
    trace = {"id": "t1", "timestamp": "2026-03-01", "input": "Logs?", "output": BOT, "sessionId": "s", "htmlPath": "/t"}
    path = write_jsonl("../traces.jsonl", [trace])
    drawn = ask("label", "sample", path)
    assert not drawn["notes"]
    labelled(drawn["files"])
    assert (cases()["t1"]["metadata"], cases()["t1"]["cluster"]) == ({"trace": "/t"}, "s")
    assert ask("import", path, "--origin", "sampled", "--no-adjudicated")["unchanged"] == 1


@pytest.mark.parametrize(("answer", "retyped"), [("30 days", "90 days"), (BOT, "Logs are kept for 90 days.")])
def test_a_yes_to_an_answer_that_was_mended_in_place_does_not_store_the_bots(answer, retyped):
    paths = sheets(answer=answer)
    for path, shown in zip(paths, (retyped, answer), strict=True):
        save(path, [row | {"class": "billing", "answer_is_right": "yes", "answer": shown} for row in read(path)])
    assert "yes to an answer that was changed" in said("label", "merge", *paths, code=2)


@pytest.mark.parametrize(("answer", "saved"), [("3 March", "03-Mar"), ("- 30 days", "#NAME?"), ("30 días", "30 d?as")])
def test_what_a_spreadsheet_does_to_an_answer_is_no_change(answer, saved):
    labelled(sheets(answer=answer), {"answer": saved})
    assert cases()["t1"]["expected"] == answer
