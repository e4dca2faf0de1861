import json
from pathlib import Path
from random import Random

import pytest
import yaml

from evalsuite import Suite
from evalsuite.curation.perturb import roughening, typos
from evalsuite.model.settings import PerturbSettings
from evalsuite.text.chat import parsed
from tests.helpers import add, ask, cases, configure, files_here, refused, run, said

QUESTION = "Where is my parcel INV-9067, Mrs Secret?"
REAL = {"origin": "sampled", "adjudicated": True}
WHY = ("--reason", "Testing")


@pytest.fixture
def family(suite):
    add(
        {"id": "g", "input": "How long does delivery take?", "expected": "3 days."},
        {"id": "r", "input": QUESTION, "expected": "Soon."} | REAL,
    )
    ask("perturb", "--kind", "casing")


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Where is order #79615?", "Where is order?"),
        ("INV-9067: failed with E204 (RATE_LIMITED), mail a.b@c.org", "failed with, mail"),
        ("Is order 4411 or 1Z999AA10123456784 here", "Is order or here"),
        ("Is 550e8400-e29b-41d4-a716-446655440000 ok", "Is ok"),
        ("订单88319在哪里", "订单在哪里"),
        *(
            (same, same)
            for same in ["A 30-day trial for $12500 in 2026?", "2FA on 10kg, 1,250.75 or 50000 on 2026-01-05"]
        ),
    ],
)
def test_identifiers_go_and_quantities_stay(text, left):
    assert roughening.without_identifiers(text, Random(0)) == left


def test_casing_spares_what_carries_meaning():
    text = "Hi! Why's INV-9067 at -2.5%, not $3,000?"
    assert roughening.without_case_or_punctuation(text, Random(0)) == "hi whys inv-9067 at -2.5% not $3,000"


@pytest.mark.parametrize("text", ["one two three four five six", "我的包裹现在到哪里了请告诉我"])
def test_truncation_leaves_a_beginning(text):
    cuts = {roughening.truncated(text, Random(seed), 0.7) for seed in range(20)}
    assert len(cuts) > 1 and all(text.startswith(cut) and len(text) / 3 < len(cut) < len(text) for cut in cuts)


def test_typos_are_learnt_from_what_several_users_misspell_and_never_from_a_name():
    inputs = [f"did you receive my brain scan {n}" for n in range(120)] + [f"i did not recieve {n}" for n in range(20)]
    inputs += [f"this is Brian, order {n}" for n in range(5)] + ["signed, braun"]
    typist = typos.learn(inputs, [], PerturbSettings())
    assert (typist.words, typist.slips) == ({"receive": {"recieve": 20}}, {})
    assert typist("When do I receive refund 12345?", Random(0)) == "When do I recieve refund 12345?"
    assert typos.learn(inputs[:125], [], PerturbSettings()).misspellings == 0


def test_variants_are_seeded_and_making_them_twice_changes_nothing(suite):
    add(*({"id": f"g{n}", "input": f"Could you please explain invoice INV-{n}00?"} for n in range(30)))
    add({"id": "u", "input": QUESTION, "origin": "sampled", "adjudicated": False})
    preview = ask("perturb", "-n", 5, "--kind", "typos", "--dry-run")
    assert ask("perturb", "-n", 5, "--kind", "typos")["files"] == preview["files"]  # which are named by their content
    before = files_here()
    assert (ask("perturb", "-n", 5, "--kind", "typos")["unchanged"], files_here()) == (5, before)
    stripped = ask("perturb", "--kind", "identifiers")["kinds"][0]
    assert (stripped["added"], stripped["skipped"]) == (1, {"that would repeat another case's input": 29})
    variants = cases("--tag", "perturbed").values()
    assert all(case["origin"] == "generated" and case["parent"].startswith("g") for case in variants)
    assert ask("audit")["classes"][0]["generated"] == 30


def test_a_variant_is_as_private_as_its_parent(family):
    for command in (["cases"], ["perturb"], ["edit", "r~casing", "--input", "mrs secret asks", *WHY]):
        assert "secret" not in said(*command, "--format", "markdown").lower()
    assert "how long does delivery take" not in said("cases", "--format", "markdown")
    assert "secret" in said("cases", "--format", "markdown", "--with-text")


def test_store_text_false_holds_for_variants_whose_parent_is_in_a_later_row(suite):
    configure("store_text: false")
    add(
        {"id": "of-r", "parent": "r", "input": "secret", "metadata": {"original": "secret"}},
        {"id": "of-g", "parent": "g", "input": "public"},
        {"id": "r", "input": QUESTION} | REAL,
        {"id": "g", "input": "Public?"},
    )
    assert ask("perturb")["kinds"][0]["skipped"] == {"whose text is not stored": 1}
    assert cases()["of-g"]["input"] == "public"
    assert b"secret" not in b"".join(files_here().values()).lower()
    ask("edit", "g", "--origin", "sampled", "--adjudicated", *WHY)
    assert b"public" not in b"".join(files_here().values()).lower()


def test_variants_leave_and_return_with_their_parent(family):
    assert ask("remove", "r", *WHY)["cases"] == ["r", "r~casing"]
    assert "Restore that first" in refused("restore", "r~casing", *WHY)
    assert ask("restore", "r", *WHY)["cases"] == ["r", "r~casing"]
    ask("remove", "r~casing", *WHY)
    assert ask("perturb", "--kind", "casing")["added"] == 0
    ask("remove", "r", "--erase", *WHY)
    assert b"secret" not in b"".join(files_here().values()).lower()


def test_a_variant_is_out_of_use_while_its_parent_is_retired(family):
    ask("retire", "k", "--force", *WHY)
    assert set(cases()) == {"r", "r~casing"}
    ask("resurrect", "k", *WHY)
    assert "g~casing" in cases()


def test_a_variant_follows_its_parents_answer_and_an_old_export_does_not_undo_that(family):
    run("export", "-o", "../old.jsonl")
    assert "also reaches 1 variant" in said("edit", "g", "--expected", "5 days.", "--class", "speed", *WHY)
    ask("import", "../old.jsonl")
    assert (cases()["g~casing"]["expected"], cases()["g~casing"]["class"]) == ("5 days.", "speed")


@pytest.mark.parametrize("by_hand", [True, False])
def test_a_variant_of_an_earlier_version_is_not_exported_until_it_is_made_anew(family, by_hand):
    if by_hand:
        (file,) = Path("manifests/cases").glob("cases-*")
        file.write_text(file.read_text().replace("3 days.", "5 days.").replace("delivery", "shipping"))
    else:
        ask("edit", "g", "--input", "How long does shipping take?", "--expected", "5 days.", *WHY)
    exported = run("export", "--to", "ids")
    assert "g~casing" not in exported.stdout and "1 variant" in exported.stderr
    assert ask("perturb", "--kind", "casing")["renewed"] == 1
    assert (cases()["g~casing"]["input"], cases()["g~casing"]["expected"]) == ("how long does shipping take", "5 days.")


def test_an_answer_of_the_variants_own_is_never_overwritten(family):
    ask("edit", "g~casing", "--expected", "Ask back.", *WHY)
    ask("edit", "g", "--expected", "5 days.", *WHY)
    assert "Still out of use" in said("perturb", "--kind", "casing")
    assert "g~casing" not in cases() and cases("--all")["g~casing"]["expected"] == "Ask back."
    ask("edit", "g~casing", "--expected", "Ask where to.", *WHY)
    assert "g~casing" in cases()


def test_check_and_stale_name_only_the_parent_and_confirming_it_does_for_all(docs):
    quote = "Delivery takes 3 days in every country that we serve."
    commit = docs.commit({"a.md": quote})
    add(
        {"id": "g", "input": "How long does delivery take?", "expected": "9 days.", "sources": quote},
        options=["--commit", commit],
    )
    assert ask("perturb")["added"] == 3
    assert [flaw["id"] for flaw in ask("check", code=1)["findings"]] == ["g"]
    docs.commit({"a.md": quote.replace("3", "9")})
    stale = ask("stale", code=1)
    assert ([case["id"] for case in stale["cases"]], stale["total"]) == (["g"], 1)
    ask("confirm", "g")
    assert ask("stale", "--id", "g~typos")["cases"] == []


def test_the_new_question_reaches_the_harness_or_the_case_is_passed_over(suite):
    tests = [
        {
            "description": "p",
            "vars": {"question": "Is It Free?", "plan": "Pro"},
            "assert": [{"type": "contains", "value": "No"}],
        }
    ]
    Path("../tests.yaml").write_text(yaml.safe_dump(tests))
    ask("import", "../tests.yaml", "--origin", "generated")
    add(
        {"id": "own", "input": "Is It Fast?", "native": {"ask": "Is It Fast?"}},
        {"id": "opaque", "input": "Is It Safe?", "native": {"script": "safe.py"}},
        {"id": "chat", "input": [{"role": "system", "content": "Be Kind."}, {"role": "user", "content": "Hi, You!"}]},
    )
    (skipped,) = ask("perturb", "--kind", "casing")["kinds"][0]["skipped"].items()
    assert skipped == ("whose native test would not ask the new question", 1)
    (exported,) = yaml.safe_load(Suite.open().export("promptfoo", ids="p~casing").content)
    assert (exported["vars"], exported["assert"]) == ({"question": "is it free", "plan": "Pro"}, tests[0]["assert"])
    assert cases()["own~casing"]["native"] == {"ask": "is it fast"}
    assert [turn["content"] for turn in cases()["chat~casing"]["input"]] == ["Be Kind.", "hi you"]


@pytest.mark.parametrize("format", ["markdown", "junit"])
@pytest.mark.parametrize("command", ["check", "stale"])
def test_gates_name_a_real_cases_variant_by_id_alone(docs, command, format):
    quote = "Delivery takes 3 days in every country that we serve."
    case = {"id": "r", "input": "How long does delivery take?", "expected": "Mrs Secret, 9 days.", "sources": quote}
    add(case | REAL, options=["--commit", docs.commit({"a.md": quote})])
    ask("perturb", "--kind", "casing")
    docs.commit({"a.md": quote.replace("3", "4")})
    arguments = (command, "--id", "r~casing", "--format", format)
    shared = said(*arguments, code=1)
    assert "casing" in shared and "Secret" not in shared and "9 days" not in shared
    assert "9 days" in said(*arguments, "--with-text", code=1)


@pytest.mark.parametrize("form", [list, json.dumps])
def test_only_the_users_last_turn_of_a_chat_is_changed(suite, form):
    chat = [{"from": "system", "value": "Be Kind."}, {"from": "human", "value": "Where Is My Parcel?"}]
    add({"id": "chat", "input": form(chat), "expected": "On its way."})
    ask("perturb", "--kind", "casing")
    made = cases()["chat~casing"]["input"]
    assert parsed(made) == [chat[0], {"from": "human", "value": "where is my parcel"}]
