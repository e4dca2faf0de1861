from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.helpers import add, ask, declare, run, said
from tests.quality.data import gate, orders, questions, split, write


@pytest.fixture
def real():
    return split(questions, 600)


def test_real_text_passes():
    assert ask("quality", *write(*split(questions, 2000)))["verdict"] == "pass"


def test_a_stock_opening_is_named_but_not_in_markdown(real):
    real[0]["text"] = "I was wondering if you could tell me " + real[0].text
    assert '"i was wondering" 100.0% (real 0.0%)' in gate("diversity", *real, "fail")["said"]
    assert '"could tell"' in gate("discriminator", *real, "fail")["said"]
    files = write(*real, "diversity discriminator")
    assert "wondering" not in said("quality", *files, "--format", "markdown", code=1)
    assert "wondering" in said("quality", *files, "--format", "markdown", "--with-text", code=1)


def test_one_person_is_not_quoted_however_often_they_are_copied(real):
    real[1].loc[0, "text"] = secret = "Zelda Quux here and my card number ends in 4242 so where is my parcel"
    real[0].loc[:399, "text"] = [f"{secret} {n}" for n in range(400)]
    output = said("quality", *write(*real), "--json", code=1).lower()
    assert not any(word in output for word in ("zelda", "quux", "in 4242", '"4242'))


def test_right_texts_under_wrong_labels(real):
    real[0]["category"] = real[0].category.to_numpy()[::-1]
    assert gate("correlation", *real, "fail")["said"].startswith('"text" and "category" go together at 1.00')


def test_near_duplicates(real):
    batch = pd.concat([real[0], real[0][:60].assign(text=real[0].text + " ok")])
    assert gate("duplicates", batch, *real[1:], "fail")["rows"] == list(range(602, 662))


def test_a_copy_is_a_copy_in_any_case_and_under_any_label(real):
    stolen = real[1][:20].assign(text=real[1].text.str.upper() + "?!", category="refund")
    found = gate("copies", pd.concat([stolen, real[0]]), *real[1:], "fail")
    assert found["rows"] == list(range(2, 22))


def test_lightly_edited_copies_fail_dcr(real):
    batch = pd.concat([real[1][:60].assign(text="hello " + real[1].text), real[0]])
    assert max(gate("dcr", batch, *real[1:], "fail")["rows"]) < 62


def test_real_text_beside_invented_numbers_is_a_copy():
    batch, train, holdout = split(lambda rows, seed: orders(rows, seed).assign(note=questions(rows, seed).text), 400)
    assert ask("quality", *write(batch, train, holdout), code=3)["privacy"]["status"] != "fail"
    batch.loc[:29, "note"] = train.note[:30]
    assert gate("copies", batch, train, holdout, "fail")["value"] == 30


def test_texts_in_a_script_without_spaces():
    def chinese(rows, seed, among=400):
        letters = np.random.default_rng(seed).integers(0x4E00, 0x4E00 + among, (rows, 12))
        return pd.DataFrame({"问题": ["".join(map(chr, row)) for row in letters]})

    assert gate("diversity", chinese(300, 1, among=20), chinese(300, 2), chinese(300, 3), "fail")["value"] < 0.2


def test_answers_are_checked_against_facts(real):
    Path("facts.yaml").write_text("window: {about: refund, value: 14 days}")
    for table in real:
        table["answer"] = "You have 14 days to ask for a refund."
    gate("facts", *real, "pass", "facts: facts.yaml")
    real[0].loc[3, "answer"] = "You have 30 days to ask for a refund."
    assert gate("facts", *real, "fail", "facts: facts.yaml")["rows"] == [5]


def cases(table, prefix, **fields):
    return [{"id": f"{prefix}{n}", "input": row.text, "class": row.category} | fields for n, row in table.iterrows()]


@pytest.fixture
def traffic(suite):
    add(*cases(questions(300, 1), "r", origin="sampled", adjudicated=True))


def test_generated_cases_may_differ_from_traffic(traffic):
    generated = questions(300, 2).query("category != 'account'")
    add(*cases(generated.assign(text="kindly " + generated.text), "g"), {"id": "x", "input": "Who may see my data?"})
    result = ask("quality")
    advisory = {one["gate"]: one for one in result["gates"] if one["advisory"] and not one["class"]}
    assert advisory["tvd"]["value"] > 0.25 and advisory["discriminator"]["value"] > 0.9
    assert {one["class"] for one in result["gates"]} == {None, "refund", "delivery", "k"}


def test_faults_in_a_suite_are_named_by_class_and_case(traffic):
    Path("manifests/facts.yaml").write_text("window: {about: refund, value: 14 days}")
    add(*cases(questions(10, 1).assign(category="leaky"), "l"))
    add(*({"id": f"d{n:02}", "class": "same", "input": "How long does a refund take?"} for n in range(12)))
    add({"id": "w", "class": "wrong", "input": "Refund?", "expected": "A refund takes 30 days."})
    failed = {
        (one["gate"], one["class"]): one["cases"] for one in ask("quality", code=1)["gates"] if one["status"] == "fail"
    }
    assert failed == {
        ("copies", "leaky"): [f"l{n}" for n in range(10)],
        ("duplicates", "same"): [f"d{n:02}" for n in range(1, 12)],
        ("facts", "wrong"): ["w"],
    }
    declare("wrong: {pinned: true}")
    output = run("quality", code=1).stdout
    assert "facts in wrong" not in output and max(map(len, output.splitlines())) <= 80


def test_a_suite_with_no_or_few_sampled_cases_is_inconclusive(suite):
    add(*cases(questions(90, 2), "g"))
    assert ask("quality", code=3)["verdict"] == "inconclusive"
    add({"id": "r", "origin": "sampled", "adjudicated": True, "input": "Where is my parcel?"})
    assert ask("quality", code=3)["verdict"] == "inconclusive"
