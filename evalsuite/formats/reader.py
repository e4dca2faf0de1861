"""The one reader: CSV, TSV, JSON, JSONL and YAML all become a Table."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from evalsuite.formats import json_text, yaml_text
from evalsuite.formats.delimited import read_delimited
from evalsuite.formats.files import decode, read_bytes
from evalsuite.formats.table import Table
from evalsuite.model.errors import BadInput, EvalsuiteError, suggestion
from evalsuite.model.wording import listed

IsField = Callable[[str], bool]


def _read_lines(text: str, name: str, is_field: IsField) -> Table:
    numbers, records = json_text.load_lines(text, name)
    return Table.of_records(name, records, numbers, "line")


def _read_json(text: str, name: str, is_field: IsField) -> Table:
    return _read_documents([json_text.load(text, name)], name, is_field)


def _read_yaml(text: str, name: str, is_field: IsField) -> Table:
    return _read_documents(yaml_text.load_documents(text, name), name, is_field)


def _read_documents(documents: list[Any], name: str, is_field: IsField) -> Table:
    records = [record for document in documents for record in _rows_in(document, name, is_field)]
    return Table.of_records(name, records, range(1, len(records) + 1), "item")


def _rows_in(document: Any, name: str, is_field: IsField) -> list[Any]:
    """A list of rows, an object that wraps one such list, or a single row."""
    if isinstance(document, list):
        return document
    if not isinstance(document, dict):
        raise BadInput([f"{name} holds no list of rows."])
    lists = [
        key
        for key, value in document.items()
        if isinstance(value, list) and not is_field(key) and all(isinstance(item, dict) for item in value)
    ]
    lists = [key for key in lists if document[key]] or lists
    if len(lists) > 1:
        raise BadInput([f"{name} holds several lists ({listed(lists)}). Keep only the one with the rows."])
    return list(document[lists[0]]) if lists else [document]


READERS: dict[str, Callable[[str, str, IsField], Table]] = {
    "csv": read_delimited,
    "tsv": read_delimited,
    "json": _read_json,
    "jsonl": _read_lines,
    "yaml": _read_yaml,
}

# One whole object on the first line, and more after it.
_JSON_LINES = re.compile(r"\s*\{[^\n]*\}[ \t\r]*\n\s*[^\s,}]")
_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")


def _recognise(path: Path, text: str) -> str:
    suffix = path.suffix.lower()
    if suffix in (".yaml", ".yml"):
        return "yaml"
    if _JSON_LINES.match(text) or (suffix in (".jsonl", ".ndjson") and not text.lstrip().startswith("[")):
        return "jsonl"
    return "json" if suffix == ".json" or _JSON.match(text) else "csv"


def read_table(path: Path, is_field: IsField, format: str | None = None) -> Table:
    """`is_field` says which column names the caller knows. That finds the header, and the list of rows."""
    if format is not None and format not in READERS:
        raise EvalsuiteError(f'"{format}" is none of {listed(READERS)}.{suggestion(format, READERS)}')
    content = read_bytes(path)
    if b"\0" in content[:4096]:
        raise BadInput([f"{path} is not UTF-8 text. Save it as {', '.join(READERS).upper()} in UTF-8."])
    text = decode(content, str(path))
    if not text or text.isspace():
        raise BadInput([f"{path} is empty."])
    return READERS[format or _recognise(path, text)](text, str(path), is_field)
