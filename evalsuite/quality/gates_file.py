"""gates.yaml: finding it, reading it, and writing a first one."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from evalsuite import git
from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.files import decode, read_bytes
from evalsuite.model.errors import BadInput, EvalsuiteError, invalid, suggestion
from evalsuite.quality.results import Column, Thresholds
from evalsuite.quality.settings import Gates, Limits, Method
from evalsuite.store import journal, layout

NAME = "gates.yaml"
IN_SUITE = f"manifests/{NAME}"
_MEANT = re.compile(r"\.?gates?\.ya?ml(\.txt)?", re.IGNORECASE)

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
    """Where a suite keeps its gates.yaml."""
    return _from_here(root / IN_SUITE)


def _from_here(path: Path) -> Path:
    """So that no record holds one machine's path."""
    try:
        return Path(os.path.relpath(path))
    except ValueError:  # on another drive
        return path


def find(given: Path | None, root: Path | None, beside: Path | None = None) -> Path | None:
    """The one file in the usual places. Any other that is meant, there or `beside` the batch, is refused."""
    if given:
        return given
    folders = [*([in_suite(root).parent, root] if root else []), Path()]
    paths = (folder / name for folder in folders for name in layout.spellings(folder, NAME))
    found = list({path.resolve(): _from_here(path) for path in paths}.values())
    if found[1:]:
        raise EvalsuiteError(f"There are both {found[0]} and {found[1]}. Keep one, or choose with --gates.")
    if found:
        return found[0]
    for folder in [*folders, *([beside] if beside else [])]:
        if meant := sorted(path for path in folder.glob("*.[yY]*") if _MEANT.fullmatch(path.name)):
            raise EvalsuiteError(f"{meant[0]} is not read unless you name it with --gates. Do that, or move it away.")
    if root:
        layout.refuse_lookalikes(root, IN_SUITE)
    return None


def read_gates(path: Path | None) -> GatesFile:
    """The settings in this file, or the defaults where there is none."""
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
    """Write a gates.yaml with every setting as a comment."""
    if taken := layout.spellings(path.parent, path.name):
        raise EvalsuiteError(f"{path.parent / taken[0]} exists already. Edit it, or move it away first.")
    lines = [
        "# What synthetic data is held to. Commit this file before you check a batch.",
        "# Everything is optional.",
    ]
    for name, info in Gates.model_fields.items():
        default = info.get_default(call_default_factory=True)
        if isinstance(default, BaseModel):
            lines += [
                "",
                *(['# Each can be "off". A gate that is named here must run.'] if name == "thresholds" else []),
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
