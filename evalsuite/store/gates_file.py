"""gates.yaml: reading it, writing a first one, and remembering what a batch was first held to."""

import json
import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from evalsuite import git
from evalsuite.formats import yaml_text
from evalsuite.formats.files import decode, read_bytes
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid, suggestion
from evalsuite.model.gates import Gates, Limits, Method
from evalsuite.model.results.quality import Column, Thresholds
from evalsuite.store import journal, layout

NAME = "gates.yaml"
IN_SUITE = f"manifests/{NAME}"
FIRST_JUDGED = ".evalsuite/judged"

_EXAMPLES = {
    "columns": "\n#   zip: category\n#   internal_note: ignore",
    "required": " [total]",
    "dates": " day-first",
    "rules": "\n#   total is not negative: total >= 0\n#   ships after ordering: shipped_on >= ordered_on",
    "label": " category",
    "axes": " [persona, topic]",
    "source": " source_id",
    "protected": " [sex]",
    "outcome": " approved",
    "favourable": " [yes]",
    "downstream": " category",
    "rejected": " rejected.csv",
    "reviewed": " [review-ann.csv, review-bo.csv]",
    "facts": " facts.yaml",
}


class GatesFile(NamedTuple):
    gates: Gates
    thresholds: Thresholds
    folder: Path  # which the paths in it start from


def in_suite(root: Path) -> Path:
    """From the working folder, so that no record holds one machine's path."""
    try:
        return Path(os.path.relpath(root / IN_SUITE))
    except ValueError:  # on another drive
        return root / IN_SUITE


def find(given: Path | None, root: Path | None) -> Path | None:
    usual = [*([in_suite(root)] if root else []), Path(NAME)]
    return given or next((path for path in usual if path.is_file()), None)


def read_gates(path: Path | None) -> GatesFile:
    if path is None:
        return GatesFile(Gates(), Thresholds(), Path())
    content = read_bytes(path)
    given = yaml_text.load_mapping(decode(content, str(path)), str(path))
    # A threshold at the top level can mean only one thing.
    loose = {name: given.pop(name) for name in _names(Limits) if name in given and name not in Gates.model_fields}
    if loose and isinstance(nested := given.get("thresholds") or {}, dict):
        if twice := loose.keys() & nested.keys():
            raise BadInput([f'{path}: the threshold "{min(twice)}" is given twice.'])
        given["thresholds"] = nested | loose
    try:
        gates = Gates.model_validate(given)
    except ValidationError as error:
        known = [name for model in (Gates, Limits, Method) for name in _names(model)]
        hints = [
            suggestion(str(one["loc"][-1]), set(known) - {one["loc"][-1]}) if one["type"] == "extra_forbidden" else ""
            for one in error.errors()
        ]
        raise BadInput([a + b for a, b in zip(invalid(str(path), error), hints, strict=True)]) from None
    digest = layout.content_hash(content.replace(b"\r\n", b"\n"))[:16]
    return GatesFile(gates, Thresholds(file=str(path), digest=digest, commit=git.commit_of_file(path)), path.parent)


def _names(model: type[BaseModel]) -> list[str]:
    return [info.alias or name for name, info in model.model_fields.items()]


def write_template(path: Path, columns: Sequence[Column], dry_run: bool) -> None:
    if path.exists():
        raise EvalsuiteError(f"{path} exists already. Edit it, or move it away first.")
    lines = [
        "# What synthetic data is held to. Commit this file before you judge a batch.",
        "# Everything is optional.",
    ]
    for name, info in Gates.model_fields.items():
        default = info.get_default(call_default_factory=True)
        if isinstance(default, BaseModel):
            lines += [
                "",
                *(['# Each can be "off". A gate that is named here must run.'] * (name == "thresholds")),
                f"{name}:",
            ]
            for (key, value), field in zip(
                default.model_dump().items(), type(default).model_fields.values(), strict=True
            ):
                lines += [f"  # {field.description}", f"  # {key}: {value:g}"]
        elif name == "columns" and columns:
            kinds = yaml_text.dump({name: {column.name: column.kind for column in columns}})
            lines += [
                "",
                "# As inferred: number, category, date, text or id. With ignore, a column is left out.",
                kinds.strip(),
            ]
        else:
            lines += ["", f"# {info.description}", f"# {name}:{_EXAMPLES.get(name) or ' ' + json.dumps(default)}"]
    if not dry_run:
        journal.replace_file(path, "\n".join([*lines, ""]).encode())


def first_settings(root: Path, digest: str, settings: Mapping[str, Any], remember: bool) -> Mapping[str, Any]:
    """What this checkout first held these rows to, saved or not. It is a cache: a read-only checkout does without."""
    path = root / FIRST_JUDGED / f"{digest}.json"
    with suppress(OSError, ValueError):
        if isinstance(found := json.loads(path.read_bytes()), dict):
            return found
    with suppress(OSError, EvalsuiteError):
        if remember:
            path.parent.mkdir(parents=True, exist_ok=True)
            journal.replace_file(path, json.dumps(settings).encode())
    return settings
