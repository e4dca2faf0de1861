"""How a variant is tied to the version of its parent that it was made from."""

from collections.abc import Mapping
from typing import Any

from evalsuite.model.case import Case

STAMP = "parent_fingerprint"  # in its metadata. Variants that other tools made have none
GENERATOR = "perturb:"  # and the kind
TAG = "perturbed"
KINDS = ("typos", "identifiers", "casing", "truncation")
INHERITED = ("class_", "cluster", "sources", "corpus_commit")  # beside the expected answer


def kind_of(variant: Case) -> str:
    return (variant.generator or "other").removeprefix(GENERATOR)


def stamp_in(metadata: Mapping[str, Any] | None) -> Any:
    return (metadata or {}).get(STAMP)


def stamped(variant: Case, parent_fingerprint: str) -> Case:
    return variant.model_copy(update={"metadata": (variant.metadata or {}) | {STAMP: parent_fingerprint}})
