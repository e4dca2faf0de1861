"""The rules must do no worse on the invented, model-labelled examples in benchmarks/check_examples."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

from evalsuite.model.facts import Fact
from evalsuite.text.claims.conditions import dropped_conditions
from evalsuite.text.claims.conflicts import against_fact, disagreement
from evalsuite.text.claims.grounding import ungrounded
from evalsuite.text.similarity.near_copies import ask_the_same, is_reworded

EXAMPLES = Path(__file__).parents[2] / "benchmarks/check_examples/development.yaml"


def is_reported(kind, question, expected, sources=(), fact=None, other=None):
    if kind == "contradicts_fact":
        return against_fact(question, expected, Fact(**fact))
    if kind == "contradicts_real":
        both = (question, other["question"]), (expected, other["expected"])
        return ask_the_same(*both, 0.6) and disagreement(*both)
    if kind in ("leak", "duplicate"):
        return is_reworded(question, other["question"], 0.8)
    return {"ungrounded": ungrounded, "dropped_condition": dropped_conditions}[kind](question, expected, sources)


@pytest.fixture(scope="module")
def reported():
    examples = yaml.safe_load(EXAMPLES.read_text(encoding="utf-8"))
    labelled = [(example.pop("wrong"), example) for example in examples]
    return Counter((example["kind"], wrong) for wrong, example in labelled if is_reported(**example))


@pytest.mark.parametrize(
    ("kind", "found", "false"),
    [
        ("contradicts_fact", 8, 0),
        ("contradicts_real", 22, 3),
        ("dropped_condition", 31, 12),
        ("ungrounded", 35, 5),
        ("duplicate", 4, 0),
        ("leak", 4, 0),
    ],
)
def test_as_many_are_found_with_no_more_false_flags(reported, kind, found, false):
    assert reported[kind, True] >= found
    assert reported[kind, False] <= false
