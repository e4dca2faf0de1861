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
    """The kind of perturbation that made a variant."""
    return (variant.generator or "other").removeprefix(GENERATOR)


def stamp_in(metadata: Mapping[str, Any] | None) -> Any:
    """The fingerprint that a variant's parent had when the variant was made."""
    return (metadata or {}).get(STAMP)


def stamped(variant: Case, parent_fingerprint: str) -> Case:
    """The variant, marked with its parent's fingerprint."""
    return variant.model_copy(update={"metadata": (variant.metadata or {}) | {STAMP: parent_fingerprint}})
