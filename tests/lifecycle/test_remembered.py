"""`audit`, `retire` and `compare` remember which cases are stale. They must agree with `stale`, which never does."""

import random
from pathlib import Path

import pytest

from evalsuite import Suite
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.lifecycle.expectations.stale import remembered
from tests.helpers import add, ask, configure, run

KEPT = "Audit logs are kept for 30 days."
EXPORT = "Owners can export invoices as CSV from the billing page."
REFUND = "A refund reaches your card within 14 days."
LOGS, REFUNDS = f"# Logs\n\n{KEPT}\n\n{EXPORT}\n", f"# Refunds\n\n{REFUND}\n"
CACHE = Path(".evalsuite/stale.db")


@pytest.fixture(autouse=True)
def two_cases(docs):
    docs.commit({"logs.md": LOGS, "refunds.md": REFUNDS})
    add({"id": "logs", "class": "logs", "sources": [KEPT]}, {"id": "refund", "class": "refund", "sources": [REFUND]})


@pytest.fixture
def tracked(monkeypatch):
    """The pages of the sources that were followed into the docs."""
    paths, track = [], SourceTracker.track
    monkeypatch.setattr(SourceTracker, "track", lambda *given: paths.append(given[1].path) or track(*given))
    return paths


def stale_classes():
    return {row["class"] for row in ask("audit")["classes"] if row["stale"]}


def test_only_cases_on_newly_changed_pages_are_checked_again(docs, tracked):
    docs.write({"logs.md": LOGS.replace("30", "90"), "refunds.md": f"{REFUNDS}\n## Other\n\nWe are hiring.\n"})
    assert stale_classes() == stale_classes() == {"logs"}
    assert sorted(tracked) == ["logs.md", "refunds.md"]
    docs.write({"refunds.md": REFUNDS.replace("14", "7")})
    assert stale_classes() == {"logs", "refund"}
    assert tracked[2:] == ["refunds.md"]


def test_a_source_that_left_its_page_is_checked_again_when_any_page_changes(docs):
    docs.write({"logs.md": f"# Logs\n\n{EXPORT}\n"})
    assert stale_classes() == {"logs"}
    docs.write({"new.md": LOGS})
    assert stale_classes() == set()
    docs.write({"new.md": LOGS.replace("30", "90")})
    assert stale_classes() == {"logs"}


def test_stale_checks_afresh_and_spares_the_audit_that_work(docs, tracked):
    docs.write({"logs.md": LOGS.replace("30", "90")})
    run("stale", code=1)
    run("stale", code=1)
    assert stale_classes() == {"logs"}
    assert tracked == ["logs.md", "logs.md"]


def test_a_confirmed_case_is_current(docs):
    docs.commit({"logs.md": LOGS.replace("30", "90")})
    assert stale_classes() == {"logs"}
    run("confirm", "logs")
    assert stale_classes() == set()


def test_other_settings_give_their_own_verdict(docs):
    docs.write({"logs.md": f"{LOGS}\nThis applies only to the Pro plan.\n"})
    assert stale_classes() == {"logs"}
    settings = Path("evalsuite.yaml")
    settings.write_text("format: 2\ncorpus: ../docs\n")
    configure("stale: {context_blocks: 1}")
    assert stale_classes() == set()


def test_other_code_checks_again(docs, tracked, monkeypatch):
    docs.write({"logs.md": LOGS.replace("30", "90")})
    assert stale_classes() == {"logs"}
    monkeypatch.setattr(remembered, "_installed_code", lambda: "upgraded")
    assert stale_classes() == {"logs"}
    assert tracked == ["logs.md", "logs.md"]


def test_a_doubt_is_raised_every_time(docs):
    docs.commit({"plans.md": "# Plans\n\nA seat costs {{ site.price }} a month.\n"})
    add({"id": "seat", "sources": [{"path": "plans.md"}]}, options=["--commit", "HEAD"])
    for _ in range(2):
        assert "could not be filled in" in ask("audit")["notes"][0]


def test_a_damaged_cache_is_made_anew(docs, tracked):
    docs.write({"logs.md": LOGS.replace("30", "90")})
    assert stale_classes() == {"logs"}
    CACHE.write_bytes(b"not a database" * 100)
    assert stale_classes() == stale_classes() == {"logs"}
    assert tracked == ["logs.md", "logs.md"]


def test_a_dry_run_remembers_nothing_and_an_erasure_forgets_all(docs):
    docs.write({"logs.md": LOGS.replace("30", "90")})
    run("audit", "--save", "--dry-run")
    assert not CACHE.exists()
    run("audit")
    assert b"logs" not in CACHE.read_bytes()
    run("remove", "refund", "--erase", "--reason", "Asked to")
    assert not CACHE.exists()


@pytest.mark.parametrize("seed", range(4))
def test_the_audit_agrees_with_stale_through_any_edits(docs, seed):
    chance = random.Random(seed)
    words = [f"{a}{b}" for a in ("ka", "lo", "mi", "ru", "te", "vo") for b in ("ban", "dex", "fin", "gor", "sul")]
    texts = [f"The {' '.join(chance.sample(words, 7))} takes {n + 10} days." for n in range(16)]
    pages = {f"p{n}.md": texts[n::4] for n in range(4)}

    def write():
        docs.write({path: "\n\n".join(["# Page", *blocks]) if blocks else None for path, blocks in pages.items()})
        for path in [path for path, blocks in pages.items() if not blocks]:
            del pages[path]

    write()
    add(*({"id": f"c{n}", "class": f"c{n}", "sources": [text]} for n, text in enumerate(texts)))
    seen = set()
    for _ in range(12):
        blocks = pages[chance.choice(sorted(pages))]
        block = blocks.pop(chance.randrange(len(blocks)))
        elsewhere = pages[chance.choice(sorted(pages))]
        place, text = chance.choice(
            [(elsewhere, block), (elsewhere, chance.choice(texts)), (blocks, block.replace("days", "weeks"))]
        )
        place.append(text)
        write()
        audited = stale_classes()  # first, since `stale` brings what is remembered up to date
        expected = {case.id for case in Suite.open().stale().cases if case.needs_review}
        assert audited == expected
        seen.add(frozenset(expected))
    assert len(seen) > 3


def test_a_case_does_not_borrow_the_fate_of_another_that_cites_the_same_paragraph(docs):
    docs.commit({"faq.md": f"# Questions\n\n{KEPT}\n"})
    add({"id": "later", "class": "later", "sources": [{"path": "logs.md", "quote": KEPT}]})
    docs.write({"logs.md": f"# Logs\n\n{EXPORT}\n"})
    assert {case.id: case.status for case in Suite.open().stale().cases} == {"logs": "moved", "later": "gone"}
    assert stale_classes() == {"later"}


def test_a_new_page_counts_even_where_the_docs_had_only_one(docs):
    docs.write({"logs.md": f"# Logs\n\n{EXPORT}\n", "refunds.md": None})
    assert "logs" in stale_classes()
    docs.write({"new.md": LOGS})
    assert "logs" not in stale_classes()
