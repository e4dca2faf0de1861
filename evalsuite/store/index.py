"""The SQLite index: what parsing each manifest gave, by the file's content hash. It is only ever a shortcut."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import repeat
from pathlib import Path

from pydantic_core import from_json, to_json

from evalsuite.model.case import Entry

VERSION = 7  # raise it when Entry, or what counts as a valid line, changes


@dataclass
class Parsed:
    """Case files to their entries, and decision files to their content as JSON."""

    entries: dict[str, list[Entry]] = field(default_factory=dict)
    with_text: dict[str, bytes] = field(default_factory=dict)  # for each entry, whether its line holds words
    decisions: dict[str, str] = field(default_factory=dict)


class Index:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._held: dict[str, str] | None = None  # file to hash; None while the index is missing or damaged

    def read(self, hashes: Mapping[str, str]) -> Parsed:
        """Whatever is known of the files that still have these hashes."""
        # Not through sqlite-utils, whose import takes longer than most commands.
        with suppress(sqlite3.Error, ValueError, TypeError), closing(self._connect()) as db:
            if db.execute("pragma user_version").fetchone()[0] == VERSION:
                parsed, held = Parsed(), {}
                for path, hashed, entries, with_text, decision in db.execute("select * from files"):
                    held[path] = hashed
                    if hashes.get(path) != hashed:
                        continue
                    if decision is None:
                        parsed.entries[path] = _entries(from_json(entries))
                        parsed.with_text[path] = with_text
                    else:
                        parsed.decisions[path] = decision
                self._held = held
                return parsed
        return Parsed()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)

    def update(self, hashes: Mapping[str, str], parsed: Parsed) -> None:
        if self._held != hashes and (hashes or self._held):
            with suppress(sqlite3.Error, OSError):  # a read-only checkout or a full disk only costs time
                self._write(hashes, parsed)

    def discard(self) -> None:
        delete_database(self._path)
        self._held = None

    def _write(self, hashes: Mapping[str, str], parsed: Parsed) -> None:
        from sqlite_utils import Database

        if self._held is None:
            self.discard()
            make_ignored_folder(self._path.parent)
        held = self._held or {}
        with closing(Database(self._path, execute_plugins=False)) as db, db.atomic():
            db.execute("pragma secure_delete = on")  # or the text of a decision that was erased stays in a free page
            files = db.table("files")
            if self._held is None:
                files.create(
                    {"path": str, "hash": str, "entries": bytes, "with_text": bytes, "decision": str}, pk="path"
                )
                db.execute(f"pragma user_version = {VERSION}")
            for path in (path for path, hashed in held.items() if hashes.get(path) != hashed):
                files.delete(path)
            files.insert_all(_row(path, hashed, parsed) for path, hashed in hashes.items() if held.get(path) != hashed)
        self._held = dict(hashes)


def make_ignored_folder(folder: Path) -> None:
    """Git ignores it, whatever the suite's own .gitignore says."""
    folder.mkdir(exist_ok=True)
    (folder / ".gitignore").write_text("*\n")


def delete_database(path: Path) -> None:
    """With SQLite's journal, which may hold some of its pages."""
    for suffix in ("", "-journal"):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def _entries(columns: list[list[object]]) -> list[Entry]:
    if columns and len(columns) != len(Entry._fields):
        raise ValueError("the index is damaged")
    # As Entry._make does, without a Python call for each case.
    return list(map(tuple.__new__, repeat(Entry), zip(*columns, strict=True)))


def _row(path: str, hashed: str, parsed: Parsed) -> dict[str, str | bytes | None]:
    return {
        "path": path,
        "hash": hashed,
        # As JSON columns, which are written and read in half the time that a row for each case takes.
        "entries": to_json(list(zip(*parsed.entries.get(path, ()), strict=True))),
        "with_text": parsed.with_text.get(path),
        "decision": parsed.decisions.get(path),
    }
