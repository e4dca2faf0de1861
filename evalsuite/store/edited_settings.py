"""Changes to the settings files that people also edit by hand. Their comments and order stay."""

from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from evalsuite.catalog.changes import Changes
from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.files import decode, read_bytes
from evalsuite.store import layout


def edited_files(root: Path, changes: Changes) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """The new content of each file that the changes touch, and the content of those that exist."""
    entries: dict[str, dict[str, Any]] = {layout.settings_file(root): changes.settings} if changes.settings else {}
    homes = layout.homes_of_entries(root, layout.CLASSES)
    for name, info in changes.classes.items():
        fields = info and info.model_dump(mode="json", exclude_defaults=True)
        entries.setdefault(homes.get(name, layout.CLASSES), {})[name] = fields
    before = {name: read_bytes(root / name) for name in entries if (root / name).exists()}
    after = {name: _with_entries(decode(before.get(name, b""), name), own).encode() for name, own in entries.items()}
    return after, before


def _with_entries(text: str, entries: Mapping[str, Any]) -> str:
    """None deletes an entry. A mapping is merged into the one that is there."""
    editor = YAML()
    editor.preserve_quotes, editor.width = True, 120
    document: Any = editor.load(text) or {}
    keys = dict(zip(map(str.strip, yaml_text.load_mapping(text, "")), document, strict=True))  # 404 is a name too
    added = {name: value for name, value in entries.items() if name not in keys and value is not None}
    for name in entries.keys() & keys.keys():
        if entries[name] is None:
            del document[keys[name]]
        elif isinstance(document[keys[name]], dict):
            document[keys[name]].update(entries[name])
        else:
            document[keys[name]] = entries[name]
    if not document:
        text = "\n".join(line for line in text.splitlines() if line.lstrip().startswith("#"))
    else:
        document.fa.set_block_style()
        editor.dump(document, written := StringIO())
        text = written.getvalue()
    # At the very end: the editor would put a new entry between the last one and the comments under it.
    return "\n".join(filter(None, [text.rstrip("\n") + "\n" if text else "", yaml_text.dump(added) if added else ""]))
