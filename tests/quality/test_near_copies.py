"""Real rows with something changed, and real messages inside chats."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from evalsuite.text.chat import Turn, turns
from tests.helpers import add, ask, run
from tests.quality.data import FILES, gate, gates, questions, split, write

PROMPT = "You are the support assistant of a shop. Be brief, be kind, and never promise a refund. " * 3


def accounts(rows, seed):
    random = np.random.default_rng(seed)
    age = random.integers(18, 80, rows)
    income, balance = (random.normal(20_000 + 500 * age, 9000).round(2), random.uniform(0, 9000, rows).round(2))
    region, visits = random.choice(list("NSEW"), rows), random.integers(40, size=rows)
    return pd.DataFrame({"age": age, "income": income, "balance": balance, "region": region, "visits": visits})


def messages(rows, seed):
    return pd.DataFrame({"text": questions(rows, seed).text + " " + questions(rows, seed + 100).text})


def reworded(change):
    return lambda rows: rows.assign(text=[" ".join(change(text.split())) for text in rows.text])


def noisy(rows):
    noise = np.random.default_rng(0).normal(0, 0.002, (len(rows), 4))
    numbers = rows[["age", "income", "balance", "visits"]]
    return rows.assign(**numbers + noise * numbers.std().to_numpy())


EDITS = {
    "a word added": (messages, reworded(lambda words: [*words, "thanks"])),
    "a word dropped": (messages, reworded(lambda words: words[:4] + words[5:])),
    "a word changed": (messages, reworded(lambda words: [*words[:6], "thing", *words[7:]])),
    "inside a longer text": (messages, reworded(lambda words: [PROMPT, *words, PROMPT])),
    "past ten thousand characters": (messages, reworded(lambda words: [PROMPT * 50, *words])),
    "two amounts off by a cent": (
        accounts,
        lambda rows: rows.assign(income=rows.income + 0.01, balance=rows.balance - 0.01),
    ),
    "one column changed": (accounts, lambda rows: rows.assign(visits=rows.visits + 1)),
    "two columns changed": (accounts, lambda rows: rows.assign(visits=7, region="N")),
    "noise in every number": (accounts, noisy),
}


@pytest.mark.parametrize("edit", EDITS)
def test_two_near_copies_in_a_thousand_fail(edit):
    make, change = EDITS[edit]
    batch, train, holdout = split(make, 4000)
    found = gate("partial_copies", pd.concat([change(train[:8]), batch[8:]]), train, holdout, "fail")
    assert len(set(found["rows"]) & set(range(2, 10))) >= 7 and len(found["rows"]) < 14


@pytest.mark.parametrize("make", [messages, accounts])
def test_fresh_rows_pass_and_a_limit_allows_a_share(make):
    batch, train, holdout = split(make, 1000)
    gate("partial_copies", batch, train, holdout[:200], "pass")
    change = EDITS["a word added" if make is messages else "one column changed"][1]
    gate("partial_copies", pd.concat([change(train[:20]), batch]), train, holdout, "pass", partial_copies=0.05)


def test_columns_drawn_one_by_one_from_real_values_are_no_copies():
    _, train, holdout = split(accounts, 3000)
    batch = pd.DataFrame({name: train[name].sample(frac=1, random_state=n).to_numpy() for n, name in enumerate(train)})
    gate("partial_copies", batch, train, holdout, "pass")


@pytest.mark.parametrize("name", ["copies", "partial_copies"])
def test_a_generator_that_saw_the_holdout_too_does_not_hide_its_copies(name):
    batch, train, holdout = split(messages, 1000)
    stolen = pd.concat([train[:20], holdout[:20]])
    stolen = stolen if name == "copies" else stolen.assign(text=stolen.text + " ok")
    assert "the generator saw it" in gate(name, pd.concat([stolen, batch]), train, holdout, "fail")["said"]


def test_one_long_near_copy_is_no_pass():
    batch, train, holdout = split(messages, 1000)
    train.loc[0, "text"] = " ".join(messages(5, 9).text)
    batch.loc[0, "text"] = train.text[0] + " ok"
    assert gate("partial_copies", batch, train, holdout, "inconclusive")["rows"] == [2]


def test_a_real_message_is_a_copy_under_another_heading():
    batch, train, holdout = split(messages, 500)
    batch["draft"] = [*train.text[:20], *messages(480, 9).text]
    assert gate("copies", batch, train, holdout, "fail")["rows"] == list(range(2, 22))
    gate("copies", batch, train, holdout, "pass", "columns: {draft: ignore}")


def openai(*said):
    return [
        {"role": role, "content": text}
        for role, text in zip(["system", *["user", "assistant"] * 2], said, strict=False)
    ]


SHAPES = {
    "openai": openai,
    "sharegpt": lambda *said: [
        {"from": {"user": "human", "assistant": "gpt"}.get(one["role"], "system"), "value": one["content"]}
        for one in openai(*said)
    ],
    "anthropic": lambda *said: {
        "system": said[0],
        "messages": [one | {"content": [{"type": "text", "text": one["content"]}]} for one in openai(*said)[1:]],
    },
    "gemini": lambda *said: [
        {"role": one["role"].replace("assistant", "model"), "parts": [{"text": one["content"]}]}
        for one in openai(*said)
    ],
}


def chats(rows, seed):
    asked, answered, again = (messages(rows, seed + 10 * turn).text for turn in range(3))
    return [[PROMPT, *said, "Glad to help!"] for said in zip(asked, answered, again, strict=True)]


@pytest.mark.parametrize("shape", SHAPES)
def test_the_turns_of_each_shape(shape):
    assert turns(SHAPES[shape]("a", "b", "c")) == [Turn("system", "a"), Turn("user", "b"), Turn("assistant", "c")]


def test_tool_calls_are_read_and_other_json_is_no_chat():
    call = {"role": "assistant", "content": None, "tool_calls": [{"type": "function", "function": {"arguments": "x"}}]}
    result = {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "7", "content": "y"}]}
    assert turns([call, result]) == [Turn("assistant", "x"), Turn("user", "y")]
    assert [turns(value) for value in ([], ["a"], {"messages": 3}, [{"sku": 1}], "text")] == [None] * 5


@pytest.mark.parametrize(
    ("shape", "form"), [*((shape, "jsonl") for shape in SHAPES), ("openai", json.dumps), ("sharegpt", repr)]
)
def test_a_copied_turn_is_a_copy_and_a_shared_prompt_is_none(shape, form):
    batch, train, holdout = split(chats, 300)

    write(*split(messages, 1), "copies partial_copies duplicates")

    def judged(code):
        files = [name.replace("csv", "jsonl") if form == "jsonl" else name for name in FILES]
        for name, rows in zip(files[::2], (batch, train, holdout), strict=True):
            cells = [SHAPES[shape](*said) for said in rows]
            if form == "jsonl":
                Path(name).write_text("".join(json.dumps({"chat": cell}) + "\n" for cell in cells))
            else:
                pd.DataFrame({"chat": list(map(form, cells))}).to_csv(name, index=False)
        return gates(*files, code=code)

    assert judged(0)["copies"]["value"] == 0
    for row in range(10):
        batch[row][3], batch[10 + row][1] = train[row][1], train[10 + row][3] + " thanks"
    found, first = judged(1), 1 if form == "jsonl" else 2
    assert found["copies"]["rows"] == list(range(first, first + 10))
    assert set(found["partial_copies"]["rows"]) >= set(range(first + 10, first + 20))


@pytest.mark.parametrize(("added", "name"), [("", "copies"), (" please", "partial_copies")])
def test_a_suite_of_chats(suite, added, name):
    real, made = chats(150, 1), chats(150, 2)
    add(
        *(
            {"id": f"r{n}", "input": openai(*said), "origin": "sampled", "adjudicated": True}
            for n, said in enumerate(real)
        )
    )
    add(*({"id": f"g{n}", "input": openai(*said)} for n, said in enumerate(made)))
    run("quality")
    add(
        *(
            {"id": f"x{n:02}", "input": openai(PROMPT, real[n][1] + added, *said[2:])}
            for n, said in enumerate(chats(20, 3))
        )
    )
    (failed,) = (one for one in ask("quality", code=1)["gates"] if one["status"] == "fail")
    assert failed["gate"] == name and {f"x{n:02}" for n in range(20)} <= set(failed["cases"])
