"""The default models, which are downloaded. .ci/run runs these in an environment that has the extra."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.helpers import add, ask, configure, refused, run

pytestmark = [
    pytest.mark.models,
    pytest.mark.skipif(not find_spec("sentence_transformers"), reason="needs the models extra"),
    pytest.mark.usefixtures("suite"),
]

ADMINS = "Only administrators can delete a workspace."


def test_unsupported_answers_are_ranked_and_do_not_fail_the_check(monkeypatch):
    add(
        {"id": "right", "expected": "Deleting a workspace takes an administrator.", "sources": [ADMINS]},
        {"id": "wrong", "expected": "Any guest can delete a workspace.", "sources": [ADMINS]},
        {"id": "short", "input": "Who can delete a workspace?", "expected": "Administrators.", "sources": [ADMINS]},
    )
    assert ask("check")["findings"] == []
    first = ask("check", "--models", "--kind", "unsupported")["findings"]
    assert [(finding["id"], finding["kind"]) for finding in first] == [("wrong", "unsupported")]
    assert b"workspace" not in Path(".evalsuite/models.db").read_bytes()
    monkeypatch.delattr("evalsuite.text.models.Models._load")  # the cache has all that the rest needs
    assert ask("check", "--models", "--kind", "unsupported")["findings"] == first
    run("dismiss", "wrong", "--models", "--kind", "unsupported", "--reason", "Guests are administrators here")
    assert ask("check", "--models", "--kind", "unsupported")["findings"] == []


def test_a_reworded_input_is_a_duplicate_unless_a_figure_differs():
    inputs = ["How do I delete my account?", "How can I remove my account?", "What do 5 seats cost?"]
    add(*({"id": f"c{n}", "input": text} for n, text in enumerate([*inputs, "What do 6 seats cost?"])))
    run("check")
    configure("models: true")
    assert [(f["id"], f["kind"], f["place"]) for f in ask("check", code=1)["findings"]] == [("c1", "duplicate", "c0")]


def test_stale_tells_a_changed_fact_from_new_words_and_puts_lost_support_first(docs):
    old = {
        "a": "Exports are sent by email to the owner of the workspace as soon as they are ready.",
        "b": "Deleted projects are moved to the archive, where they stay visible to everybody in the team.",
    }
    new = {"a": old["a"].replace("as soon as", "once"), "b": old["b"].replace("visible to", "hidden from")}
    answers = {
        "a": "The owner gets exports as soon as they are ready.",
        "b": "The team can still see deleted projects.",
    }
    commit = docs.commit({f"{id}.md": text for id, text in old.items()})
    add(*({"id": id, "expected": answers[id], "sources": [old[id]], "corpus_commit": commit} for id in old))
    run("stale", "--models")
    docs.commit({f"{id}.md": text for id, text in new.items()})
    assert [(case["id"], case["kind"]) for case in ask("stale", code=1)["cases"]] == [("a", "fact"), ("b", "wording")]
    cases = ask("stale", "--models", code=1)["cases"]
    assert [(c["id"], c["kind"], c["lost_support"]) for c in cases] == [("b", "fact", True), ("a", "wording", False)]


def test_a_model_that_cannot_be_loaded_is_named():
    Path("empty").mkdir()
    Path("evalsuite.yaml").write_text("model_names: {embedding: empty}")
    add({"id": "a", "input": "Where is my parcel?"})
    assert "Set model_names.embedding" in refused("check", "--models")
