"""The one reader: any file that users bring, recognised by its content."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from evalsuite.formats.tables import json_text, yaml_text
from evalsuite.formats.tables.delimited import read_delimited
from evalsuite.formats.tables.files import ENCODING_ADVICE, Archive, decode_table, gunzip, read_bytes
from evalsuite.formats.tables.grid import IsField
from evalsuite.formats.tables.memory import InMemory, Input
from evalsuite.formats.tables.pages import page_of
from evalsuite.formats.tables.parquet import read_parquet
from evalsuite.formats.tables.table import Table
from evalsuite.formats.tables.workbook import read_workbook
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import listed
from evalsuite.text.chat import CHAT_KEYS, turns

SYNTAXES = ("csv", "tsv", "json", "jsonl", "yaml", "xlsx", "parquet")

# One whole object on the first line, and more after it.
_JSON_LINES = re.compile(r"\s*\{[^\n]*\}[ \t\r]*\n\s*[^\s,}]")
_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")
_XML = re.compile(r"\s*<(\?xml|!|testsuite)")
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


class File:
    """`is_field` says which column names the caller knows. That finds the header, and the list of rows."""

    def __init__(self, path: Input, is_field: IsField, syntax: str | None = None) -> None:
        self.path, self.name, self._is_field = path, str(path), is_field
        if isinstance(path, InMemory):
            self.content, syntax = path.content, "jsonl"
        else:
            self.content = read_bytes(path)
        if self.content.startswith(b"\x1f\x8b"):
            self.content = gunzip(self.content, self.name)
        self.stem = Path(path.name.removesuffix(".gz")).stem
        given, _, sheet = (syntax or "").partition(":")
        self.syntax, self._sheet = given or self._recognised(), sheet or None

    def _recognised(self) -> str:
        if self.content.startswith(b"PK\x03\x04"):
            return "xlsx" if "xl/workbook.xml" in self.archive.members else "zip"
        if self.content.startswith(b"PAR1"):
            return "parquet"
        if self.content.startswith(_OLD_EXCEL):
            raise BadInput([f"{self.name} is an old or password-protected Excel file. Save it as plain XLSX."])
        suffix, text = Path(self.name.removesuffix(".gz")).suffix.lower(), self.text
        if suffix in (".yaml", ".yml"):
            return "yaml"
        if _JSON_LINES.match(text) or (suffix in (".jsonl", ".ndjson") and not text.lstrip().startswith("[")):
            return "jsonl"
        return "xml" if _XML.match(text) else "json" if suffix == ".json" or _JSON.match(text) else "csv"

    @cached_property
    def archive(self) -> Archive:
        """The file as a zip archive."""
        return Archive(self.content, self.name)

    @cached_property
    def text(self) -> str:
        """The file as text, which may be neither empty nor binary."""
        text = self.content.decode() if isinstance(self.path, InMemory) else decode_table(self.content, self.name)
        if not text or text.isspace():
            raise BadInput([f"{self.name} is empty."])
        if (nul := text.find("\0")) >= 0:
            line = text.count("\n", 0, nul) + 1
            raise BadInput(
                [f"{self.name}, line {line}: it holds a NUL byte, so it is not UTF-8 text. {ENCODING_ADVICE}"]
            )
        return text

    @cached_property
    def _values(self) -> tuple[Sequence[int] | None, list[Any]]:
        if self.syntax == "jsonl":
            return json_text.load_lines(self.text, self.name)
        if self.syntax == "yaml":
            return None, yaml_text.load_documents(self.text, self.name)
        return None, [json_text.load(self.text, self.name)] if self.syntax == "json" else []

    @property
    def document(self) -> dict[str, Any]:
        """The file's one object, or an empty one if it is not such a file."""
        values = self._values[1]
        return values[0] if len(values) == 1 and isinstance(values[0], dict) else {}

    @property
    def records(self) -> list[dict[str, Any]]:
        """The file's lines or list, or an empty one if those are not all objects."""
        values = self._values[1]
        records = values[0] if len(values) == 1 and isinstance(values[0], list) else values
        return records if all(isinstance(record, dict) for record in records) else []

    @cached_property
    def table(self) -> Table:
        """The file's rows, whatever its format."""
        if self.syntax in ("csv", "tsv"):
            return read_delimited(self.text, self.name, self._is_field)
        if self.syntax == "xlsx":
            return read_workbook(self.content, self.name, self._is_field, self._sheet)
        if self.syntax == "parquet":
            return read_parquet(self.content, self.name)
        if self.syntax not in SYNTAXES:
            raise BadInput([f"{self.name} is {self.syntax.upper()} of a kind that this command does not read."])
        numbers, values = self._values
        if numbers is not None:
            return Table.of_records(self.name, values, numbers, "line")
        records = [record for document in values for record in self._rows_in(document)]
        table = Table.of_records(self.name, records, range(1, len(records) + 1), "item")
        if (key := self._list_in(self.document)) is not None:
            table.page = page_of(self.document, key)
        return table

    def _rows_in(self, document: Any) -> list[Any]:
        """A list of rows, an object that wraps one such list, or a single row."""
        if isinstance(document, list):
            return document
        if not isinstance(document, dict):
            raise BadInput([f"{self.name} holds no list of rows."])
        if (rows := self._split_rows(document)) is not None:
            return rows
        key = self._list_in(document)
        return [document] if key is None else list(document[key])

    def _split_rows(self, document: dict[str, Any]) -> list[dict[str, Any]] | None:
        """Of {"columns": [...], "data": [[...]]}, as pandas and MLflow write a table."""
        names, rows = document.get("columns"), document.get("data")
        if not (isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows)):
            return None
        names = list(map(str, names))
        if len(set(names)) < len(names):
            raise BadInput([f'{self.name}: "columns" names a column twice. Rename or delete one.'])
        if uneven := [number for number, row in enumerate(rows, 1) if len(row) != len(names)]:
            raise BadInput([f"{self.name}, item {n}: it does not have one value for each column." for n in uneven])
        return [dict(zip(names, row, strict=True)) for row in rows]

    def _is_a_chat(self, key: str, items: list[dict[str, Any]]) -> bool:
        """Its messages belong to one row, unless they have fields of their own."""
        return key in CHAT_KEYS and bool(items) and not any(map(self._is_field, items[0])) and bool(turns(items))

    def _list_in(self, document: dict[str, Any]) -> str | None:
        lists = [
            key
            for key, value in document.items()
            if isinstance(value, list) and not self._is_field(key) and all(isinstance(item, dict) for item in value)
        ]
        lists = [key for key in lists if not self._is_a_chat(key, document[key])]
        lists = [key for key in lists if document[key]] or lists
        if len(lists) > 1:
            raise BadInput([f"{self.name} holds several lists ({listed(lists)}). Keep only the one with the rows."])
        return lists[0] if lists else None
