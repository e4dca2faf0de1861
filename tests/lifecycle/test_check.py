from pathlib import Path

import pytest

from evalsuite import Suite
from tests.helpers import add, ask, configure, declare, refused, run, said

pytestmark = pytest.mark.usefixtures("suite")

RETURNS = "Items can be returned within 30 days."
REAL = {"origin": "sampled", "adjudicated": True}
QUESTION = "How long do I have to return an item?"


def findings():
    return [(finding.id, finding.kind) for finding in Suite.open().check().findings]


def test_a_finding_comes_with_its_evidence():
    add({"id": "a", "expected": "You have 45 days.", "sources": [RETURNS]}, {"id": "b", "expected": "Soon."})
    output = said("check", code=1)
    assert f'UNGROUNDED No source holds "45 days". 1 case: a Expects: You have 45 days. Source: {RETURNS}' in output
    assert "to check against for 1 answer" in output


def test_the_source_is_the_whole_block_and_its_heading(docs):
    page = f"# Plan 2\n\n{RETURNS} This does not apply to gift cards. Labels cost $4."
    commit = docs.commit({"a.md": page})
    add(
        {
            "id": "a",
            "expected": "On plan 2, items can be returned within 30 days, for $4.",
            "sources": [RETURNS],
            "corpus_commit": commit,
        }
    )
    assert findings() == [("a", "dropped_condition")]


def test_a_source_that_cannot_be_read_may_hold_anything(docs):
    add(
        {"id": "a", "expected": "45 days.", "sources": [RETURNS, "terms.pdf"]},
        options=["--commit", docs.commit({"a.md": RETURNS, "terms.pdf": b"%PDF"})],
    )
    result = ask("check", code=3)
    assert (result["findings"], result["doubts"][0]["kind"], result["in_doubt"]) == ([], "unread_source", ["a"])
    run("check", "--kind", "leak")
    run("dismiss", "a", "--kind", "ungrounded", "--reason", "Page 3 says so")
    run("check")


def test_policy_that_no_page_states():
    Path("manifests/facts.yaml").write_text("cap:\n  about: goodwill credit\n  value: $25\n  never: [unlimited]\n")
    declare("old: {pinned: true}")
    source = {"sources": ["Support can give goodwill credits."]}
    add(
        {"id": "a", "expected": "Goodwill credits stop at $50."} | source,
        {"id": "b", "expected": "Goodwill credits stop at 25 dollars."} | source,
        {"id": "c", "expected": "Goodwill credits are unlimited."},
        {"id": "d", "expected": "Goodwill credits stop at $50.", "class": "old"},
    )
    assert findings() == [("a", "contradicts_fact"), ("c", "contradicts_fact")]


@pytest.mark.parametrize("fact", ["{about: x}", "{about: x, value: soon}", "{about: [], value: 3}"])
def test_a_fact_that_could_never_fire_is_an_error(fact):
    Path("manifests/facts.yaml").write_text(f"cap: {fact}")
    assert 'facts.yaml, fact "cap"' in refused("check")


def test_the_generated_case_is_the_one_that_is_reported():
    add(
        {"id": "a", "input": QUESTION, "expected": "45 days."},
        {"id": "r", "input": QUESTION.lower(), "expected": "30 days."} | REAL,
        {"id": "variant", "input": QUESTION.upper(), "expected": "30 days.", "parent": "r"},
    )
    assert findings() == [("a", "contradicts_real"), ("a", "leak")]
    assert "how long" not in said("check", "--format", "markdown", code=1)


def test_a_bots_own_answer_contradicts_nothing():
    add(
        {"id": "a", "input": QUESTION, "expected": "30 days."},
        {"id": "r", "input": QUESTION, "expected": "45 days.", "sources": [RETURNS]} | REAL | {"adjudicated": False},
    )
    assert findings() == [("a", "leak")]


def test_duplicates_within_a_half():
    long = "How long does it take until a refund for a cancelled order shows up on the {} plan?"
    add(
        {"id": "a", "input": long.format("Pro"), "expected": "Two days."},
        {"id": "b", "input": long.format("Pro").lower(), "expected": "Two days."},
        {"id": "c", "input": long.format("Max"), "expected": "One week."},
        {"id": "r1", "input": "hi, forgot my password"} | REAL,
        {"id": "r2", "input": "I forgot the password, thanks"} | REAL,
        {"id": "r3", "input": "Hi, forgot my password!"} | REAL,
    )
    assert findings() == [("b", "duplicate"), ("r3", "duplicate")]


def test_a_dismissal_holds_until_the_case_or_its_source_changes(docs):
    add({"id": "a", "expected": "45 days.", "sources": [RETURNS]}, options=["--commit", docs.commit({"a.md": RETURNS})])
    assert "no leak finding about a" in refused("dismiss", "a", "--kind", "leak", "--reason", "x")
    changes = [
        lambda: run("edit", "a", "--expected", "46 days.", "--reason", "x"),
        lambda: docs.commit({"b.md": RETURNS.replace("30", "31")}),
    ]
    for change in changes:
        run("dismiss", "a", "--reason", "A promotion")
        docs.commit({"a.md": "Moved.", "b.md": RETURNS.replace(" ", "\n")})
        run("edit", "a", "--class", "other", "--reason", "x")
        assert (findings(), ask("check")["dismissed"]) == ([], 1)
        change()
        assert findings() == [("a", "ungrounded")]


def test_no_text_is_no_pass():
    add({"id": "a"})
    assert "nothing was checked" in said("check", code=3)


def test_exact_copies_are_found_where_no_text_is_stored():
    configure("store_text: false")
    add(
        {"id": "r1", "input": QUESTION} | REAL,
        {"id": "r2", "input": f" {QUESTION}"} | REAL,
        {"id": "r3", "input": "Where is my parcel?"} | REAL,
        {"id": "a", "input": QUESTION},
        {"id": "b", "input": QUESTION},
        {"id": "variant", "input": QUESTION, "parent": "r1"},
    )
    assert findings() == [("a", "leak"), ("b", "leak"), ("b", "duplicate"), ("r2", "duplicate")]
    assert QUESTION not in said("check", "--kind", "leak", "--format", "markdown", code=1)
    run("dismiss", "a", "b", "r2", "--reason", "A common question")
    run("check")


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        (["--origin", "sampled"], "no_cases"),
        (["--kind", "contradicts_fact"], "no_facts"),
        (["--kind", "ungrounded"], "no_sources"),
    ],
)
def test_asking_for_what_cannot_be_checked_is_no_pass(options, kind):
    add({"id": "a", "input": QUESTION, "expected": "30 days."})
    run("check")
    assert [doubt["kind"] for doubt in ask("check", *options, code=3)["doubts"]] == [kind]


def test_quotes_need_no_corpus_unless_they_were_found_in_one(docs):
    commit = docs.commit({"a.md": f"{RETURNS} This does not apply to gift cards."})
    add({"id": "a", "expected": RETURNS, "sources": [RETURNS], "corpus_commit": commit})
    run("check", code=1)
    settings = Path("evalsuite.yaml")
    settings.write_text(settings.read_text().replace("corpus: ../docs", ""))
    assert [doubt["kind"] for doubt in ask("check", code=3)["doubts"]] == ["no_docs"]
    add({"id": "b", "class": "other", "expected": RETURNS, "sources": [RETURNS]})
    run("check", "--class", "other")


def test_a_copy_of_a_question_that_was_masked_and_hashed_is_a_leak():
    configure("store_text: false\npersonal_data: mask")
    asked = "Write to jane.doe@gmail.com about my parcel"
    add({"id": "r", "input": asked} | REAL)
    add({"id": "a", "input": asked})
    assert findings() == [("a", "leak")]


def test_the_evidence_is_the_sentence_that_matters():
    filler = " ".join(f"Our shop in town {name} opens early." for name in "ABCDEFGHIJKLMNOPQRST")
    add({"id": "a", "expected": "Items can be returned within 45 days.", "sources": [f"{filler} {RETURNS}"]})
    assert RETURNS in said("check", code=1)


def test_an_inferred_source_can_conflict_and_need_not_be_complete(docs):
    docs.commit({"a.md": f"{RETURNS} This does not apply to gift cards."})
    add(
        {"id": "a", "expected": "Items can be returned within 45 days."},
        {"id": "b", "expected": "Items can be returned within 30 days, for $4."},
    )
    assert [[source.inferred for source in case.sources] for case in Suite.open().cases().cases] == [[True], [True]]
    assert findings() == [("a", "ungrounded")]


def test_chats_are_compared_by_what_the_user_asked():
    system = {"role": "system", "content": " ".join(f"Follow rule{n} at all times." for n in range(40))}
    asked = {"a": QUESTION, "b": "Which stocks should I buy?", "c": QUESTION.lower()}
    add(*({"id": id, "input": [system, {"role": "user", "content": text}]} for id, text in asked.items()))
    assert findings() == [("c", "duplicate")]


def test_a_placeholder_is_a_finding():
    add({"id": "a", "expected": "The answer is not present in the context", "sources": [RETURNS]})
    assert findings() == [("a", "no_answer")]


def test_answers_that_a_rule_cannot_read_are_counted():
    add({"id": "a", "expected": "在30天内退款。", "sources": ["退款将在购买后30天内支付。"]})
    assert ask("check")["not_english"] == 1
    assert ask("check", "--kind", "dropped_condition", code=3)["doubts"][0]["kind"] == "not_english"


def test_conditions_are_not_checked_against_inferred_sources_and_that_is_no_pass(docs):
    docs.commit({"a.md": "Refunds reach your card within 30 days, unless the item was on sale."})
    assert add({"id": "a", "input": "When do refunds reach my card?", "expected": "Within 30 days."})["linked"] == 1
    assert ask("check", "--kind", "dropped_condition", code=3)["doubts"][0]["kind"] == "no_sources"


def test_a_dismissal_in_a_large_suite_reads_other_cases_only_if_it_must(monkeypatch):
    monkeypatch.setattr("evalsuite.lifecycle.expectations.check.check.LARGE", 1)
    add(
        {"id": "a", "input": QUESTION},
        {"id": "b", "input": QUESTION.lower(), "expected": "45 days.", "sources": [RETURNS]},
    )
    assert [flaw.kind for flaw in Suite.open().dismiss("b", reason="x").findings] == ["ungrounded"]
    assert [flaw.kind for flaw in Suite.open().dismiss("b", reason="x").findings] == ["duplicate"]


def test_models_without_the_extra_are_refused(monkeypatch):
    monkeypatch.setattr("evalsuite.text.models.find_spec", lambda name: None)
    add({"id": "a", "input": QUESTION})
    assert "Pass --models" in refused("check", "--kind", "unsupported")
    assert "extra is not installed" in refused("check", "--models")
    configure("models: true")
    assert "extra is not installed" in refused("check")
    run("check", "--no-models")
