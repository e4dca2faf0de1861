"""Sources as generators give them, in repositories as they really are."""

import shutil
from pathlib import Path

import pytest

from tests.helpers import Repository, add, ask, cases, configure, declare, drop_excerpts, refused, run, said

PAGE = """\
# Logs

## Retention

Audit logs are **kept** for 30 days, as the [policy](policy.md) says.
Owners can export them at any time.

Exports are deleted after a week.

## Plans

| Plan | Upload limit |
| --- | --- |
| Starter | 2.5 GB |
"""
EDITED = PAGE.replace("30 days", "90 days")
QUOTE = "Audit logs are kept for 30 days"


def add_sourced(source, commit=None, id="a", **fields):
    return add({"id": id, "sources": [source]} | fields, options=["--commit", commit] if commit else [])


def statuses(*options, code=1):
    return {case["id"]: case["status"] for case in ask("stale", *options, code=code)["cases"]}


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (QUOTE, (5, 6)),
        ("<1-hop>\n\nAudit logs are kept for 30 days, as the policy says.", (5, 6)),
        ("Document 3: Audit\tlogs\tare\tkept", (5, 6)),
        ("ers can export them at any time.\n\nExports are dele", (5, 8)),
        ("licy.md) says.\nOwners can export them at any time.", (5, 6)),
        ("Starter 2.5 GB", (12, 14)),
        ({"path": "/home/someone/site/guide/logs.md", "quote": QUOTE}, (5, 6)),
        ({"path": "wrong.md", "quote": QUOTE}, (5, 6)),
        ({"path": "logs.md", "start_line": 6}, (5, 6)),
        ("guide/logs.md:5-8", (5, 8)),
        ("guide/logs.md#retention", (3, 8)),
    ],
)
def test_import_looks_up_the_rest_of_a_source(docs, source, lines):
    commit = docs.commit({"guide/logs.md": PAGE, "other.md": "Audit logs are nice."})
    docs.commit({"guide/logs.md": EDITED.replace("2.5", "25")})
    add_sourced(source, commit[:8])
    (stored,) = cases()["a"]["sources"]
    assert (stored["path"], stored["start_line"], stored["end_line"]) == ("guide/logs.md", *lines)
    assert cases()["a"]["corpus_commit"] == commit
    assert statuses() == {"a": "changed"}
    assert add_sourced(source, commit)["unchanged"] == 1


@pytest.mark.parametrize(
    "source",
    [
        "Audit logs are kept for 45 days",
        "0 days, as the policy says. Owners can export",
        "../secret.md",
        "logs.md#nope",
    ],
)
def test_a_source_that_is_not_found_is_reported_and_stays_unanchored(docs, source):
    Path("../secret.md").write_text("Outside the corpus.")
    assert [missing["id"] for missing in add_sourced(source, docs.commit({"logs.md": PAGE}))["unanchored"]] == ["a"]
    assert statuses() == {"a": "unanchored"}
    assert "nowhere in the docs" in refused("confirm", "a") or "45" in source


def test_a_stitched_quote_watches_each_of_its_parts(docs):
    add_sourced(f"Exports are deleted after a week.\n\n{QUOTE}", docs.commit({"logs.md": PAGE}))
    assert statuses(code=0) == {}
    docs.commit({"logs.md": EDITED})
    assert statuses() == {"a": "changed"}


def test_a_whole_page_or_another_kind_of_file(docs):
    commit = docs.commit({"logs.md": PAGE, "terms.pdf": b"%PDF 1", "old.pdf": b"%PDF 2", "same.pdf": b"%PDF 3"})
    for name in ("logs.md", "terms.pdf", "old.pdf", "same.pdf"):
        add_sourced(name, commit, id=name)
    docs.commit(
        {"logs.md": PAGE.replace("\nOwners", " Owners"), "terms.pdf": b"%PDF 9", "old.pdf": None, "new.pdf": b"%PDF 2"}
    )
    assert statuses() == {"terms.pdf": "changed", "old.pdf": "moved"}
    docs.commit({"logs.md": EDITED})
    assert statuses()["logs.md"] == "changed"
    run("confirm", "logs.md", "terms.pdf", "--moved")
    assert statuses(code=0) == {}


def test_each_case_is_judged_from_its_own_commit(docs):
    add_sourced("Owners can export them", docs.commit({"logs.md": PAGE}), id="old")
    middle = docs.commit({"logs.md": EDITED})
    add_sourced("Owners can export them", middle, id="new")
    add({"id": "bare"})
    assert said("stale", code=1).startswith(
        "1 paragraph changed; 1 of 2 cases needs review 1 changed Not checked, for lack of sources: 1 case. "
        "CHANGED (fact) logs.md:5 Audit logs are **kept** for [-30-] {+90+} days"
    )
    docs.write({"logs.md": PAGE})  # not committed
    assert (statuses(), statuses("--to", middle)) == ({"new": "changed"}, {"old": "changed"})


def test_a_date_stands_for_the_commit_of_that_day(docs, monkeypatch):
    commits = []
    for day, page in (("2026-01-10", PAGE), ("2026-03-10", EDITED)):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"{day}T12:00:00Z")
        commits.append(docs.commit({"logs.md": page}))
    add_sourced(QUOTE, "2026-02-01")
    assert cases()["a"]["corpus_commit"] == commits[0]
    assert "no commit on or before 2025-01-01" in refused("import", "../cases.jsonl", "--commit", "2025-01-01")
    assert 'no commit "--output=x"' in refused("stale", "--to=--output=x")


@pytest.mark.parametrize(
    ("after", "status"),
    [
        ({"logs.md": PAGE.replace("any time", "night")}, None),
        ({"logs.md": EDITED}, "changed"),
        ({"logs.md": EDITED, "v1.md": PAGE}, "changed"),
        (
            {
                "logs.md": "# Logs\n\n## Retention\n\nAsk us.\n\n"
                + PAGE.partition("## Retention")[2].replace("Audit", "## Pro\n\nAudit")
            },
            "changed",
        ),
        ({"logs.md": None, "new.md": PAGE}, "moved"),
        ({"logs.md": "Nothing here."}, "gone"),
    ],
)
def test_without_a_commit_or_an_excerpt_only_the_quote_is_checked(docs, after, status):
    docs.commit({"logs.md": PAGE})
    add_sourced(QUOTE)
    assert cases()["a"]["corpus_commit"] is None
    drop_excerpts()
    docs.commit(after)
    assert statuses(code={None: 3, "moved": 0}.get(status, 1)).get("a") == status
    assert add_sourced(QUOTE)["unchanged"] == 1


def test_a_shallow_clone_judges_by_the_quote_and_says_what_mends_it(docs):
    commit = docs.commit({"logs.md": PAGE})
    add_sourced(QUOTE, commit)
    add_sourced("Exports are deleted after a week.", commit, id="b")
    drop_excerpts()
    docs.commit({"logs.md": EDITED})
    docs.git("clone", "-q", "--depth", "1", docs.path.as_uri(), "../shallow")
    assert statuses("--corpus", "../shallow") == {"a": "changed"}
    assert "git fetch --unshallow" in said("stale", "--corpus", "../shallow", code=1)


def test_a_commit_that_was_rebased_away(docs):
    commit = docs.commit({"logs.md": PAGE})
    add_sourced(QUOTE, commit)
    drop_excerpts()
    shutil.rmtree(docs.path / ".git", onerror=lambda *_: None)
    head = Repository(docs.path).commit({"more.md": "More."})
    assert f"git fetch origin {commit}" in said("stale", code=3)
    run("confirm", "--in-doubt")
    run("stale")
    assert cases()["a"]["corpus_commit"] == head


def test_docs_in_a_folder_of_the_suites_own_repository(suite):
    configure("corpus: site/docs")
    repository = Repository(suite)
    add_sourced({"path": "site/docs/logs.md", "quote": QUOTE}, repository.commit({"site/docs/logs.md": PAGE}))
    repository.commit({"site/docs/logs.md": "Nothing here.", "README.md": PAGE})
    assert statuses() == {"a": "gone"}


@pytest.mark.parametrize("corpus", ["../site", "../site/module"])
def test_docs_in_a_submodule(suite, corpus):
    module, site = Repository("../module"), Repository("../site")
    module.commit({"logs.md": PAGE})
    site.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", module.path, "module")
    site.commit()
    configure(f"corpus: {corpus}")
    assert add_sourced(QUOTE, "HEAD")["unanchored"] == []
    assert statuses(code=0) == {}
    site.write({"module/logs.md": EDITED})
    assert statuses() == {"a": "changed"}


def test_docs_that_are_in_no_repository(suite):
    Path("../plain").mkdir()
    Path("../plain/logs.md").write_text(PAGE)
    configure("corpus: ../plain")
    add_sourced(QUOTE)
    Path("../plain/logs.md").write_text(EDITED)
    assert statuses() == {"a": "changed"}


def test_pinned_classes_are_never_stale_and_no_sources_is_no_pass(docs):
    add({"id": "bare"})
    assert "nothing was checked" in said("stale", code=3)
    declare("old: {pinned: true}")
    add_sourced(QUOTE, docs.commit({"logs.md": PAGE}), **{"class": "old"})
    docs.commit({"logs.md": EDITED})
    assert ask("stale")["pinned"] == 1


def test_a_confirmed_case_is_watched_from_there_and_survives_its_old_sheet(docs):
    old = docs.commit({"logs.md": PAGE})
    add_sourced(QUOTE, old, expected="30 days")
    new = docs.commit({"logs.md": EDITED})
    assert "Still stale" in said("edit", "a", "--expected", "90 days", "--reason", "x")
    run("confirm", "a")
    assert add_sourced(QUOTE, old, expected="30 days")["kept"] == [
        {"id": "a", "fields": ["expected", "corpus_commit", "sources"]}
    ]
    assert (cases()["a"]["corpus_commit"], statuses(code=0)) == (new, {})
    docs.commit({"logs.md": PAGE})
    assert statuses() == {"a": "changed"}


def test_confirming_against_uncommitted_docs_claims_no_commit(docs):
    add_sourced(QUOTE, docs.commit({"logs.md": PAGE}))
    docs.write({"logs.md": EDITED})
    run("confirm", "a")
    assert (cases()["a"]["corpus_commit"], statuses(code=0)) == (None, {})


def test_a_gone_source_is_replaced_or_dropped_on_purpose(docs):
    commit = docs.commit({"logs.md": PAGE})
    for id in "ab":
        add_sourced(QUOTE, commit, id=id)
    head = docs.commit({"logs.md": "Ask support about old events."})
    assert "nowhere in the docs" in refused("confirm", "a")
    assert "was not found" in refused("edit", "a", "--source", "Made up.", "--reason", "x")
    run("edit", "a", "--source", "Ask support about old events.", "--reason", "x")
    run("confirm", "b", "--drop-gone")
    assert (cases()["a"]["corpus_commit"], cases()["b"]["sources"], statuses(code=0)) == (head, [], {})


@pytest.mark.parametrize(
    ("page", "quote", "after"),
    [
        ("It is supported on Linux.", "supported on Linux.", "It is unsupported on Linux."),
        ("Keep 5 GB of files at most.", "5 GB of files at most.", "Keep 2.5 GB of files at most."),
        ("- red things\n- blue things", "- red things\n- blue things", "- red things\n- blue things\n- none"),
        (
            "| a | b |\n|---|---|\n| SSO | | yes |",
            "| a | b |\n|---|---|\n| SSO | | yes |",
            "| a | b |\n|---|---|\n| SSO | yes | |",
        ),
        ("1. Stop it.\n\n2. Copy it.", "1. Stop it.\n\n2. Copy it.", "1. Copy it.\n\n2. Stop it."),
        (
            "# Free\n## Logs\n30 days.\n# Pro\n## Logs\nA year.",
            "30 days.",
            "# Free\n## Logs\n7 days.\n# Pro\n## Logs\n30 days.",
        ),
        ("Do it like this:", "Do it like this:", "Do it like this, on Linux:"),
    ],
)
def test_a_bare_quote_notices_what_changed_within_it(docs, page, quote, after):
    docs.commit({"a.md": page})
    add_sourced(quote)
    docs.commit({"a.md": after})
    assert statuses() == {"a": "changed"}
    drop_excerpts()
    assert statuses() == {"a": "changed"}
    assert "Checked by the quote alone" in said("stale", code=1)


@pytest.mark.parametrize("with_commit", [False, True])
def test_chunks_cut_anywhere_are_found_and_current(docs, with_commit):
    commit = docs.commit({"logs.md": PAGE, "other.md": "Nothing here."})
    chunks = [PAGE[start : start + 90] for start in range(0, 150, 3)]
    chunks = [chunk for chunk in chunks if not (chunk[0].isdigit() or chunk[-1].isdigit() or chunk[-1] == ".")]
    rows = [{"id": str(n), "sources": [{"quote": chunk}]} for n, chunk in enumerate(chunks)]
    assert add(*rows, options=["--commit", commit] * with_commit)["unanchored"] == []
    assert statuses(code=0) == {}


def test_a_new_source_is_looked_for_in_todays_docs_first(docs):
    add_sourced(QUOTE, docs.commit({"logs.md": PAGE}))
    docs.commit({"logs.md": "# Logs\n\n## Retention\n\nAsk support."})
    run("edit", "a", "--source", "logs.md#retention", "--reason", "x")
    assert statuses(code=0) == {}


def test_a_quote_is_not_found_in_its_opposite(docs):
    commit = docs.commit({"a.md": "Export is unsupported on the free plan for all teams."})
    assert len(add_sourced("supported on the free plan for all teams.", commit)["unanchored"]) == 1
