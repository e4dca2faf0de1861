"""A case's fields as decisions record them: text that is not stored is written as its hash."""

import re
from collections.abc import Mapping
from typing import Any

from evalsuite.model.case import TEXT_FIELDS, Case, digest, input_digest
from evalsuite.model.classes import Classes

_HASH = re.compile("hash:([0-9a-f]{16})")


def values_of(case: Case) -> dict[str, Any]:
    """The fields that are not empty."""
    record = case.record()
    hashes = record.pop("hashes", {})
    return {field: f"hash:{hashed}" for field, hashed in hashes.items()} | record


def with_values(case: Case, values: Mapping[str, Any]) -> Case:
    """The case with these recorded values in place of its own."""
    hashes = {field: hashed for field in TEXT_FIELDS if (hashed := _hash_in(values.get(field)))}
    return case.with_fields({**values, **dict.fromkeys(hashes), "hashes": hashes})


def hashed(field: str, value: Any) -> Any:
    """A recorded value without the words that could be a user's."""
    if field == "sources" and value:
        return [
            {part: one for part, one in source.items() if part not in ("start_line", "end_line")}
            | {"quote": hashed("expected", source["quote"])}
            if source.get("quote") and not (source.get("extent") or _hash_in(source["quote"]))
            else source
            for source in value
        ]
    if field not in TEXT_FIELDS or value is None or _hash_in(value):
        return value
    return f"hash:{(input_digest if field == 'input' else digest)(value)}"


def comparable(field: str, value: Any, classes: Classes) -> Any:
    """Equal for two recorded values that mean the same, such as a text and its hash, or two names of a class."""
    if field == "class" and value:
        return classes.find(value) or value
    if field == "sources":  # where a quote was found depends on the docs of that day
        return [(one.get("path"), hashed("expected", one.get("quote")), one.get("blob")) for one in value or ()]
    return hashed(field, value)


def _hash_in(value: Any) -> str | None:
    match = _HASH.fullmatch(value) if isinstance(value, str) else None
    return match[1] if match else None
