"""A user's SQL, which may only read, and not for ever."""

import re
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

MOST_SECONDS = 60
LONGEST_VALUE = 100_000_000

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)
_TOKEN = re.compile(r"""'[^']*'|`[^`]*`|\[[^\]]*\]|--[^\n]*|/\*.*?\*/|"(?P<name>(?:[^"]|"")*)\"""", re.DOTALL)


def with_strict_names(sql: str) -> str:
    """SQLite takes a misspelt "column" for a string, and a misspelt `column` for a mistake."""

    def backticked(token: re.Match[str]) -> str:
        name = token["name"]
        return token[0] if name is None else "`" + name.replace('""', '"').replace("`", "``") + "`"

    return _TOKEN.sub(backticked, sql)


@contextmanager
def read_only(db: sqlite3.Connection) -> Iterator[dict[str, set[str]]]:
    """Gives the columns that were read, by table. Whatever goes wrong inside is a ValueError with the cause."""
    read, deadline = defaultdict[str, set[str]](set), time.monotonic() + MOST_SECONDS

    def authorise(action: int, table: str | None, column: str | None, *_: object) -> int:
        if action == sqlite3.SQLITE_READ:
            read[str(table).lower()].add(str(column))
        return sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY

    # The first use of each makes a virtual table, which looks like a write.
    db.execute("select * from json_each('[]'), json_tree('[]')")
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
    db.set_authorizer(authorise)
    db.set_progress_handler(lambda: time.monotonic() > deadline, 100_000)
    try:
        yield read
    except sqlite3.Error as error:
        if str(error) == "interrupted":
            if time.monotonic() <= deadline:  # sqlite3 swallows a Ctrl-C that reaches the handler
                raise KeyboardInterrupt from None
            raise ValueError(f"it ran past the limit of {MOST_SECONDS} seconds") from None
        raise ValueError("only reading is allowed" if "authoriz" in str(error) else str(error).rstrip(".")) from None
    finally:
        db.set_authorizer(None)
        db.set_progress_handler(None, 0)
