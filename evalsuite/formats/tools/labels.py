"""Where our labels, such as a case's id and class, ride in a tool's metadata."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import column_key, is_blank
from evalsuite.formats.tools.log import Attempt
from evalsuite.model.case import Case

# Each label's keys in a tool's metadata, the first of which export writes.
_LABEL_KEYS = {
    "id": ("evalsuite_id", "case_id", "id", "test_id"),
    "fingerprint": ("evalsuite_fingerprint",),
    "class": ("class", "category"),
    "origin": ("origin",),
    "cluster": ("cluster",),
    "adjudicated": ("adjudicated",),
}
LABELS = tuple(_LABEL_KEYS)
EXPORTED_KEYS = frozenset(keys[0] for keys in _LABEL_KEYS.values())


@lru_cache(maxsize=1000)
def _label_sources(keys: tuple[Any, ...]) -> list[tuple[str, Any]]:
    spelt = {column_key(str(key)): key for key in keys}
    wanted = ((label, column_key(name)) for label, names in _LABEL_KEYS.items() for name in reversed(names))
    return [(label, spelt[name]) for label, name in wanted if name in spelt]


def labels_in(metadata: Any) -> dict[str, Any]:
    """The labels that a tool's metadata holds, under our names."""
    metadata = cells.structured(metadata)
    if not isinstance(metadata, dict):
        return {}
    found = ((label, metadata[key]) for label, key in _label_sources(tuple(metadata)))
    return {label: value for label, value in found if not isinstance(value, list | dict) and not is_blank(value)}


def shared_origin(attempts: Sequence[Attempt]) -> dict[str, Any]:
    """Metadata for cases that never ran. Without the origin that all the others have, no score would miss them."""
    origins = {labels_in(attempt.metadata).get("origin") for attempt in attempts}
    return {"origin": origins.pop()} if len(origins) == 1 else {}


def labelled(case: Case, metadata: Any) -> dict[str, Any]:
    """A tool's metadata with the labels that its results should hand back."""
    ours = {
        "evalsuite_id": case.id,
        "evalsuite_fingerprint": case.fingerprint,
        "class": case.class_,
        "origin": case.origin,
        "adjudicated": case.adjudicated,
        "cluster": case.cluster,
    }
    theirs = metadata if isinstance(metadata, dict) else {}
    return theirs | {key: value for key, value in ours.items() if value is not None}
