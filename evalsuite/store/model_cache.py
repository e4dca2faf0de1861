"""Models' results, kept beside the index. It holds hashes and numbers, and no text."""

import sqlite3
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from evalsuite.model.settings import Settings
from evalsuite.store.layout import INDEX

if TYPE_CHECKING:
    from evalsuite.text.models import Models


class ModelCache:
    """A read-only checkout, a full disk or a damaged file only costs time."""

    def __init__(self, root: Path) -> None:
        self._path = (root / INDEX).with_name("models.db")

    def read(self, keys: Collection[bytes]) -> dict[bytes, bytes]:
        """The results that it has of these."""
        with suppress(sqlite3.Error, OSError), closing(self._open()) as db:
            return dict(row for key in keys for row in db.execute("select * from results where key = ?", [key]))
        return {}

    def write(self, results: Mapping[bytes, bytes]) -> None:
        """Keep these results."""
        with suppress(sqlite3.Error, OSError), closing(self._open()) as db, db:
            db.executemany("insert or replace into results values (?, ?)", results.items())

    def discard(self) -> None:
        """Forget every result. An embedding reveals something of its text, and nothing says whose it is."""
        for suffix in ("", "-journal"):
            Path(f"{self._path}{suffix}").unlink(missing_ok=True)

    def _open(self) -> sqlite3.Connection:
        if not self._path.exists():
            self._path.parent.mkdir(exist_ok=True)
            self._path.with_name(".gitignore").write_text("*\n")
        db = sqlite3.connect(self._path)
        db.execute("create table if not exists results (key blob primary key, result blob)")
        return db


def open_models(root: Path, settings: Settings, asked: bool | None) -> "Models | None":
    """The suite's models if they are asked for, by the option or else by the setting."""
    if not (settings.models if asked is None else asked):
        return None
    from evalsuite.text.models import Models

    return Models(settings.model_names, root, ModelCache(root))
