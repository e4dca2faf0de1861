"""Every tool whose files can be read or written, and which of them a file belongs to."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

from evalsuite.formats.tables.grid import IsField
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.reader import SYNTAXES, File
from evalsuite.formats.tables.table import Table, column_key
from evalsuite.formats.tools.adapter import BAD_LAYOUT, Adapter
from evalsuite.formats.tools.log import ToolLog
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput, EvalsuiteError, suggestion

# Each tool's name and module. Those that go by column names come last, since only a plain table can be asked for them.
TOOLS = {
    "junit": "tools.junit",
    "promptfoo": "tools.promptfoo",
    "pydantic-evals": "tools.pydantic_evals",
    "lm-eval": "tools.lm_eval",
    "langfuse": "platforms.langfuse",
    "langsmith": "platforms.langsmith",
    "braintrust": "platforms.braintrust",
    "phoenix": "platforms.phoenix",
    "mlflow": "platforms.mlflow",
    "openai-evals": "platforms.openai_evals",
    "opentelemetry": "platforms.opentelemetry",
    "inspect": "tools.inspect",
    "deepeval": "tools.deepeval",
    "ragas": "tools.ragas",
}

# These show where the header is in a platform's CSV that has none of our own column names.
_PLATFORM_COLUMNS = ("spankind", "tracemetadata", "runtype")

Found = TypeVar("Found")


def adapter(name: object) -> Adapter:
    """The named tool's adapter. That of an unknown name can do nothing."""
    if not isinstance(name, str) or name not in TOOLS:
        return Adapter()
    declared: Adapter = import_module(f"evalsuite.formats.{TOOLS[name]}").ADAPTER
    return declared


def read_log(path: Input, is_field: IsField, format: str | None) -> tuple[File, ToolLog | None]:
    """The file, and its results if it is a tool's log."""
    return _read(path, is_field, format, "results", lambda name: adapter(name).results)


def read_dataset(path: Input, is_field: IsField, format: str | None) -> tuple[File, Table | None]:
    """The file, and its cases if it is a tool's dataset."""
    return _read(path, is_field, format, "cases", lambda name: adapter(name).cases)


def _read(
    path: Input,
    is_field: IsField,
    format: str | None,
    content: str,
    reader_of: Callable[[str], Callable[[File], Found | None] | None],
) -> tuple[File, Found | None]:
    if format and format.partition(":")[0] in SYNTAXES:
        return File(path, is_field, format), None
    if format and not reader_of(format):
        known = [*SYNTAXES, *filter(reader_of, TOOLS)]
        raise EvalsuiteError(f'--from "{format}" is none of {", ".join(known)}.{suggestion(format, known)}')
    file = File(path, lambda column: is_field(column) or column_key(column) in _PLATFORM_COLUMNS)
    for name in [format] if format else TOOLS:
        try:
            if (read := reader_of(name)) and (found := read(file)) is not None:
                return file, found
        except BAD_LAYOUT as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise BadInput([f"{path} looks like a file of {name}, but is not laid out like one: {cause}."]) from None
    if format:
        raise BadInput([f"{path} holds no {content} of {format}."])
    return file, None


def is_own_export(case: Case, native: Any) -> bool:
    """Whether a tool's test is just what `export` makes of this case, and so changes nothing in it."""
    native_of = adapter(native.get("tool")).native_of if isinstance(native, dict) else None
    try:
        return native_of is not None and native_of(case) == native
    except BAD_LAYOUT:
        return False
