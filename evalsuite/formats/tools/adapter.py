"""What an adapter for another tool's files can do."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table
from evalsuite.formats.tools.log import ToolLog
from evalsuite.model.case import Case

# What an adapter raises on data that is not shaped as its tool shapes it.
BAD_LAYOUT = (KeyError, IndexError, TypeError, AttributeError, ValueError)


class ExportedText(NamedTuple):
    """A file's content, and what the user should know about it."""

    content: str | bytes
    notes: Sequence[str] = ()


class Adapter(NamedTuple):
    """Each tool's module declares one as `ADAPTER`. Its readers return None for a file that is not the tool's."""

    results: Callable[[File], ToolLog | None] | None = None
    cases: Callable[[File], Table | None] | None = None
    write: Callable[[Sequence[Case], str | None], ExportedText] | None = None  # the cases, and --assert
    native_of: Callable[[Case], dict[str, Any]] | None = None  # the test that a case goes out as
