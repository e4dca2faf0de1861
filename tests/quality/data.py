"""Invented real data, and the command run on it."""

import json
from pathlib import Path
from random import Random

import pandas as pd

from evalsuite.quality.settings import Limits
from sample_suite.generator.orders import order
from tests.helpers import ask

FILES = ("batch.csv", "--train", "train.csv", "--holdout", "holdout.csv")
GATES = [info.alias or name for name, info in Limits.model_fields.items() if name != "correlation_pair"]

TOPICS = {
    "refund": "refund money back charge twice cancel return payment",
    "delivery": "parcel late courier tracking address door lost arrive",
    "account": "password login email locked reset profile code verify",
}
FILLER = [
    f"{a}{b}{c}" for a in ("ka", "lo", "mi", "nu", "pe", "ri") for b in ("ban", "dor", "fel", "gis") for c in "aeiou"
]


def orders(rows, seed):
    random = Random(seed)
    return pd.DataFrame([order(random, seed * 10_000 + number) for number in range(rows)])


def questions(rows, seed):
    random = Random(seed)

    def question():
        topic = random.choice(list(TOPICS))
        words = random.sample(TOPICS[topic].split(), 3) + random.choices(FILLER, k=random.randint(3, 7))
        return {"text": " ".join(random.sample(words, len(words))), "category": topic}

    return pd.DataFrame([question() for _ in range(rows)])


def split(make, rows):
    return make(rows, 1), make(rows, 2), make(rows, 3)


def write(synthetic, train, holdout, only=None, settings="", **limits):
    """`only` names the gates that are left on, which keeps a test quick."""
    for name, table in (("batch", synthetic), ("train", train), ("holdout", holdout)):
        table.to_csv(f"{name}.csv", index=False)
    if only or settings or limits:
        off = {gate: "off" for gate in GATES if only and gate not in only.split()}
        Path("gates.yaml").write_text(f"thresholds: {json.dumps(off | limits)}\n{settings}\n")
    return FILES


def gates(*arguments, code):
    return {gate["gate"]: gate for gate in ask("quality", *arguments, code=code)["gates"]}


def gate(name, synthetic, train, holdout, status, settings="", **limits):
    code = {"pass": 0, "fail": 1, "inconclusive": 3}[status]
    found = gates(*write(synthetic, train, holdout, name, settings, **limits), code=code)[name]
    assert found["status"] == status
    return found | {"said": " ".join([*found["causes"], *found["wording"], found["remedy"] or ""])}
