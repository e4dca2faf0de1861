"""Results that are slow to work out, kept beside the index. They are hashes and numbers, and no text."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from evalsuite.model.settings import Settings
from evalsuite.store.index import delete_database, make_ignored_folder
from evalsuite.store.layout import INDEX

if TYPE_CHECKING:
    from evalsuite.text.models import Models

CacheName = Literal["models", "stale"]
KEYS_PER_QUERY = 500


class FileCache:
    """A read-only checkout, a full disk or a damaged file only costs time."""

    def __init__(self, root: Path, name: CacheName, writable: bool = True) -> None:
        self._path, self._writable = (root / INDEX).with_name(f"{name}.db"), writable

    def read(self, keys: Collection[bytes]) -> dict[bytes, bytes]:
        """The results that it has of these."""
        found, ordered = dict[bytes, bytes](), sorted(keys)
        if keys and self._path.exists():
            with suppress(sqlite3.Error, OSError), self._opened() as db:
                for start in range(0, len(ordered), KEYS_PER_QUERY):
                    some = ordered[start : start + KEYS_PER_QUERY]
                    found.update(db.execute(f"select * from results where key in ({','.join('?' * len(some))})", some))
        return found

    def write(self, results: Mapping[bytes, bytes]) -> None:
        """Keep these results."""
        if results and self._writable:
            with suppress(sqlite3.Error, OSError), self._opened() as db:
                db.execute("create table if not exists results (key blob primary key, result blob)")
                db.executemany("insert or replace into results values (?, ?)", results.items())

    def discard(self) -> None:
        """Forget every result."""
        delete_database(self._path)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        if not self._path.exists():
            make_ignored_folder(self._path.parent)
        try:
            with closing(sqlite3.connect(self._path)) as db, db:
                yield db
        except sqlite3.DatabaseError as error:
            if self._writable and error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                self.discard()
            raise


def discard_caches(root: Path) -> None:
    """For an erasure. An embedding or a hash reveals something of its text, and nothing says whose it is."""
    for name in get_args(CacheName):
        FileCache(root, name).discard()


def open_models(root: Path, settings: Settings, asked: bool | None) -> "Models | None":
    """The suite's models if they are asked for, by the option or else by the setting."""
    if not (settings.models if asked is None else asked):
        return None
    from evalsuite.text.models import Models

    return Models(settings.model_names, root, FileCache(root, "models"))
