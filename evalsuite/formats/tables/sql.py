"""A user's SQL, which may only read, and not for ever."""

import re
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

MOST_SECONDS = 60
LONGEST_VALUE = 100_000_000
STEPS_A_CHECK = 10_000  # of SQLite's virtual machine

# What is quoted or a comment, and the marks that give a statement its shape.
TOKEN = re.compile(r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|`[^`]*`|\[[^\]]*\]|--[^\n]*|/\*.*?\*/|[();]""", re.DOTALL)

_READING = (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE)


class QueryGuard(NamedTuple):
    is_over: Callable[[], bool]  # asked every STEPS_A_CHECK steps
    too_long: str
    refusal: str = "only reading is allowed"
    allows: Callable[[int, str, str], bool] = lambda *_: True  # of reading: an action and its two arguments
    longest_value: int = LONGEST_VALUE


def backticked(name: str) -> str:
    """The name, quoted for SQLite."""
    return "`" + name.replace("`", "``") + "`"


def with_strict_names(sql: str) -> str:
    """SQLite takes a misspelt "column" for a string, and a misspelt `column` for a mistake."""
    return TOKEN.sub(lambda one: backticked(one[0][1:-1].replace('""', '"')) if one[0][0] == '"' else one[0], sql)


def _by_the_clock() -> QueryGuard:
    deadline = time.monotonic() + MOST_SECONDS
    return QueryGuard(lambda: time.monotonic() > deadline, f"it ran past the limit of {MOST_SECONDS} seconds")


@contextmanager
def read_only(db: sqlite3.Connection, guard: QueryGuard | None = None) -> Iterator[dict[str, set[str]]]:
    """Gives the columns that were read, by table. Whatever goes wrong inside is a ValueError with the cause."""
    read, limits = defaultdict[str, set[str]](set), guard or _by_the_clock()

    def authorise(action: int, table: str | None, column: str | None, *_: object) -> int:
        if action == sqlite3.SQLITE_READ:
            read[str(table).lower()].add(str(column))
        allowed = action in _READING and limits.allows(action, table or "", column or "")
        return sqlite3.SQLITE_OK if allowed else sqlite3.SQLITE_DENY

    # The first use of each makes a virtual table, which looks like a write.
    db.execute("select * from json_each('[]'), json_tree('[]')")
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, limits.longest_value)
    db.set_authorizer(authorise)
    db.set_progress_handler(limits.is_over, STEPS_A_CHECK)
    try:
        yield read
    except sqlite3.Error as error:
        if str(error) == "interrupted":
            if not limits.is_over():  # sqlite3 swallows a Ctrl-C that reaches the handler
                raise KeyboardInterrupt from None
            raise ValueError(limits.too_long) from None
        refused = re.search("authoriz|is prohibited$", str(error))
        raise ValueError(limits.refusal if refused else str(error).rstrip(".")) from None
    finally:
        db.set_authorizer(None)
        db.set_progress_handler(None, 0)
