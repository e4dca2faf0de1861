"""Answers without sources are linked, chunks are narrowed, and no verdict needs git's history."""

import shutil

import pytest

from tests.helpers import add, ask, cases, configure, drop_excerpts, run, said

KEPT = "Audit logs are kept for 30 days."
EXPORT = "Owners can export invoices as CSV from the billing page."
LOGS = f"# Logs\n\n{KEPT}\n\n{EXPORT}\n\nThe office in Leeds opens at 9 on weekdays.\n"
DOCS = {"logs.md": LOGS, "refunds.md": "# Refunds\n\nA refund reaches your card within 30 days.\n"}
CASE = {"id": "a", "input": "How long are audit logs kept?", "expected": "30 days."}
CHAT = [
    {"role": "system", "content": "Answer questions on a refund that reaches a card."},
    {"role": "user", "content": CASE["input"]},
]


def statuses(*options, code=1):
    return {case["id"]: case["status"] for case in ask("stale", *options, code=code)["cases"]}


def quotes():
    return [source["quote"] for source in cases()["a"]["sources"]]


@pytest.mark.parametrize(
    "fields", [{}, {"input": CHAT}, {"expected": "45 days."}, {"input": "Are audit logs kept?", "expected": "Yes."}]
)
def test_a_short_answer_is_linked_by_what_the_user_asked(docs, fields):
    docs.commit(DOCS)
    assert add(CASE | fields)["linked"] == 1
    assert quotes() == [KEPT]
    assert cases()["a"]["sources"][0]["inferred"]
    docs.commit({"refunds.md": DOCS["refunds.md"].replace("30", "10")})
    run("stale")
    docs.commit({"logs.md": LOGS.replace("30", "90")})
    assert statuses() == {"a": "changed"}


def test_a_refusal_is_unlinked_and_needs_no_review(docs):
    docs.commit(DOCS)
    assert add(CASE, CASE | {"id": "b", "expected": "I don't know how long audit logs are kept."})["unlinked"] == 1
    assert ask("stale")["unlinked"] == 1


@pytest.mark.parametrize(("answer", "stale"), [("30 days.", {"a": "changed"}), ("90 days.", {})])
def test_an_answer_is_linked_as_of_its_date_unless_it_follows_later_docs(docs, monkeypatch, answer, stale):
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-01-01T00:00:00Z")
    docs.commit(DOCS)
    monkeypatch.setenv("GIT_COMMITTER_DATE", "2024-06-01T00:00:00Z")
    docs.commit({"logs.md": LOGS.replace("30", "90")})
    add(CASE | {"date": "2024-03-01", "expected": answer})
    assert statuses(code=int(bool(stale))) == stale


def test_importing_again_changes_nothing_and_a_new_answer_is_linked_anew(docs):
    docs.commit(DOCS)
    add(CASE)
    assert add(CASE | {"sources": None})["unchanged"] == 1
    add(CASE | {"expected": "Owners export invoices as CSV, on the billing page."}, options=["--update"])
    assert quotes() == [EXPORT]


def test_cases_that_were_never_linked_are_a_doubt_until_they_are(suite):
    add(CASE, CASE | {"id": "b", "expected": "I cannot help with that."})
    (suite / "docs").mkdir()
    (suite / "docs" / "logs.md").write_text(LOGS)
    configure("corpus: docs")
    assert [doubt["kind"] for doubt in ask("stale", code=3)["doubts"]] == ["never_linked"]
    result = ask("link")
    assert (result["linked"], result["unlinked"]) == (1, ["b"])
    run("stale")


@pytest.mark.parametrize("source", [{"path": "logs.md", "quote": LOGS}, "logs.md"])
@pytest.mark.parametrize(
    ("old", "new", "answer", "status"),
    [
        ("at 9", "at 10", "30 days.", "nearby"),
        ("30", "90", "30 days.", "changed"),
        (KEPT, f"{KEPT}\n\n> **Note:** Free plans have none.", "30 days.", "context"),
        ("The office in Leeds", "Audit logs are kept for 7 days now. The office in Leeds", "30 days.", "context"),
        ("at 9", "at 10", None, "changed"),
        ("at 9", "at 10", "Zebras graze quietly near rivers.", "changed"),
    ],
)
def test_a_chunk_is_watched_where_the_answer_rests(docs, source, old, new, answer, status):
    docs.commit(DOCS)
    add(CASE | {"expected": answer, "sources": [source]})
    docs.commit({"logs.md": LOGS.replace(old, new)})
    assert statuses(code=int(status != "nearby")) == {"a": status}


@pytest.mark.parametrize("options", [[], ["--commit", "HEAD"]])
def test_the_verdict_needs_no_history(docs, options):
    docs.commit(DOCS)
    add(CASE | {"sources": [KEPT]}, options=options)
    shutil.rmtree(docs.path / ".git")
    run("stale")
    docs.write({"logs.md": LOGS.replace(KEPT, f"{KEPT}\n\n> **Note:** This no longer applies.")})
    assert statuses() == {"a": "context"}
    run("confirm", "a")
    run("stale")


def test_link_frees_older_sources_from_history(docs):
    add(CASE | {"sources": [KEPT]}, options=["--commit", docs.commit(DOCS)])
    drop_excerpts()
    assert ask("link")["upgraded"] == 1
    shutil.rmtree(docs.path / ".git")
    run("stale")


def test_the_audit_says_what_is_watched(docs):
    docs.commit(DOCS)
    add(CASE, {"id": "b", "input": "Hello"})
    docs.commit({"logs.md": None, "audit.md": LOGS})
    assert "1 of 2 generated cases (50%)" in said("audit")
    assert ask("audit", "--docs")["pages_without_cases"] == ["refunds.md"]


def test_an_edited_answer_is_linked_anew(docs):
    docs.commit(DOCS)
    add(CASE)
    run("edit", "a", "--expected", "Owners export invoices as CSV, on the billing page.", "--reason", "r")
    assert quotes() == [EXPORT]
    assert "no longer watches" in ask("edit", "a", "--expected", "I cannot say.", "--reason", "r")["notes"][0]
    assert cases()["a"]["unlinked"]
    run("edit", "a", "--expected", "30 days.", "--reason", "r")
    assert quotes() == [KEPT]


def test_an_edited_answer_keeps_its_cited_sources(docs):
    docs.commit(DOCS)
    add(CASE | {"sources": [{"quote": KEPT}]})
    run("edit", "a", "--expected", EXPORT, "--reason", "r")
    assert quotes() == [KEPT]


def test_an_edit_settles_a_stale_case_only_with_confirm(docs):
    docs.commit(DOCS)
    add(CASE)
    docs.commit({"logs.md": LOGS.replace("30", "90")})
    run("edit", "a", "--expected", "For 30 days.", "--reason", "r")
    assert statuses() == {"a": "changed"}
    run("edit", "a", "--expected", "For 90 days.", "--confirm", "--reason", "r")
    assert quotes() == [KEPT.replace("30", "90")]
    run("stale")


RUN_TOGETHER = " ".join(
    [
        KEPT,
        "That is about 4 weeks.",
        *(f"The shop in town {n} opens at 9 and sells maps of the coast." for n in "ABCDEFGH"),
    ]
)


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("F opens at 9", "F opens at 10", "nearby"),
        ("30", "90", "changed"),
        ("about 4", "about 5", "changed"),
        ("The shop in town F opens at 9", "This is only for Pro, which opens at 9", "changed"),
        ("The shop in town F", "Free plans have none. The shop in town F", "changed"),
    ],
)
def test_a_long_paragraph_is_watched_where_the_answer_rests(docs, old, new, status):
    docs.commit({"logs.md": RUN_TOGETHER})
    add(CASE | {"sources": [{"quote": RUN_TOGETHER}]})
    docs.commit({"logs.md": RUN_TOGETHER.replace(old, new)})
    assert statuses(code=int(status != "nearby")) == {"a": status}


@pytest.mark.parametrize(
    ("fact", "changed", "answer"),
    [
        ("five", "three", "Failed webhooks are retried automatically with backoff, 5 times."),
        ("1,000", "2,000", "Failed webhooks are retried automatically with backoff, 1000 times."),
        ("10MB", "20MB", "Failed webhooks are retried automatically with backoff, up to 10 MB."),
        ("Frankfurt", "Dublin", "Failed webhooks are retried automatically with backoff, from Frankfurt."),
        ("Frankfurt", "Dublin", "Frankfurt"),
    ],
)
@pytest.mark.parametrize("sources", [None, ["hooks.md"]])
def test_a_fact_that_stands_apart_from_its_subject_is_watched(docs, fact, changed, answer, sources):
    page = "# Hooks\n\nFailed webhooks are retried automatically with backoff.\n\n"
    page += f"As things stand at the moment, that is {fact}.\n"
    docs.commit({"hooks.md": page})
    add({"id": "a", "input": "How are failed webhooks retried?", "expected": answer, "sources": sources})
    docs.commit({"hooks.md": page.replace(fact, changed)})
    assert statuses() == {"a": "changed"}
