"""The SQLite index: what parsing each manifest gave, by the file's content hash. It is only ever a shortcut."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from evalsuite.model.case import Entry

VERSION = 1  # raise it when Entry, or what counts as a valid line, changes


@dataclass
class Parsed:
    """Case files to their entries, and decision files to their content as JSON."""

    entries: dict[str, list[Entry]] = field(default_factory=dict)
    decisions: dict[str, str] = field(default_factory=dict)


class Index:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._held: dict[str, str] | None = None  # file to hash; None while the index is missing or damaged

    def read(self, hashes: Mapping[str, str]) -> Parsed:
        """Whatever is known of the files that still have these hashes."""
        # Not through sqlite-utils, whose import takes longer than most commands.
        with suppress(sqlite3.Error), closing(sqlite3.connect(f"{self._path.as_uri()}?mode=ro", uri=True)) as db:
            if db.execute("pragma user_version").fetchone()[0] == VERSION:
                files = db.execute("select path, hash, entries, decision from files").fetchall()
                parsed = Parsed()
                for path, hashed, count, decision in files:
                    if hashes.get(path) != hashed:
                        continue
                    if decision is not None:
                        parsed.decisions[path] = decision
                        continue
                    rows = db.execute("select * from entries where file = ? order by rowid", [path])
                    parsed.entries[path] = list(map(Entry._make, rows))
                    if len(parsed.entries[path]) != count:
                        return Parsed()
                self._held = {path: hashed for path, hashed, _, _ in files}
                return parsed
        return Parsed()

    def update(self, hashes: Mapping[str, str], parsed: Parsed) -> None:
        if self._held != hashes and (hashes or self._held):
            with suppress(sqlite3.Error, OSError):  # a read-only checkout or a full disk only costs time
                self._write(hashes, parsed)

    def discard(self) -> None:
        for suffix in ("", "-journal"):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)
        self._held = None

    def _write(self, hashes: Mapping[str, str], parsed: Parsed) -> None:
        from sqlite_utils import Database

        if self._held is None:
            self.discard()
            self._path.parent.mkdir(exist_ok=True)
            (self._path.parent / ".gitignore").write_text("*\n")
        held = self._held or {}
        with closing(Database(self._path, execute_plugins=False)) as db, db.atomic():
            files, entries = db.table("files"), db.table("entries")
            if self._held is None:
                files.create({"path": str, "hash": str, "entries": int, "decision": str}, pk="path")
                kinds = Entry.__annotations__
                entries.create({name: int if kind in (int, bool) else str for name, kind in kinds.items()})
                entries.create_index(["file"])
                db.execute(f"pragma user_version = {VERSION}")
            for path in (path for path, hashed in held.items() if hashes.get(path) != hashed):
                files.delete(path)
                entries.delete_where("file = ?", [path])
            for path in (path for path, hashed in hashes.items() if held.get(path) != hashed):
                rows = parsed.entries.get(path, [])
                decision = parsed.decisions.get(path)
                db.execute("insert into files values (?, ?, ?, ?)", [path, hashes[path], len(rows), decision])
                db.conn.executemany(f"insert into entries values ({', '.join('?' * len(Entry._fields))})", rows)
        self._held = dict(hashes)
