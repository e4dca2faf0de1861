"""Other tools' files. A tool is one module here and one line in TOOLS. It has any of three functions:

results(file) -> Log | None            None when the file is not this tool's
cases(file) -> Table | None            likewise
write(cases, assertion) -> Written     with `native_of(case)`, the test that a case goes out as
"""

from importlib import import_module
from types import ModuleType
from typing import Any

from evalsuite.formats.tables.grid import IsField
from evalsuite.formats.tables.memory import Input
from evalsuite.formats.tables.reader import SYNTAXES, File
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput, EvalsuiteError, suggestion

# Those that go by column names come last, since only a plain table can be asked for them.
TOOLS = ("junit", "promptfoo", "pydantic-evals", "lm-eval", "inspect", "deepeval", "ragas")
# What a tool's module raises on data that is not shaped as that tool shapes it.
BAD_LAYOUT = (KeyError, IndexError, TypeError, AttributeError, ValueError)


def tool(name: str) -> ModuleType:
    return import_module(f"{__name__}.{name.replace('-', '_')}")


def read_with_tools(path: Input, is_field: IsField, format: str | None, function: str) -> tuple[File, Any]:
    """The file, and what the first tool that knows it makes of it, if any does."""
    is_syntax = format is not None and format.partition(":")[0] in SYNTAXES
    if format and not is_syntax and (format not in TOOLS or not hasattr(tool(format), function)):
        known = [*SYNTAXES, *(name for name in TOOLS if hasattr(tool(name), function))]
        raise EvalsuiteError(f'--from "{format}" is none of {", ".join(known)}.{suggestion(format, known)}')
    file = File(path, is_field, format if is_syntax else None)
    for name in () if is_syntax else [format] if format else TOOLS:
        try:
            if hasattr(tool(name), function) and (found := getattr(tool(name), function)(file)) is not None:
                return file, found
        except BAD_LAYOUT as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise BadInput([f"{path} looks like a file of {name}, but is not laid out like one: {cause}."]) from None
    if format and not is_syntax:
        raise BadInput([f"{path} holds no {function} of {format}."])
    return file, None


def is_own_export(case: Case, native: Any) -> bool:
    """Whether a tool's test is just what `export` makes of this case, and so changes nothing in it."""
    name = native.get("tool") if isinstance(native, dict) else None
    if name not in TOOLS or not hasattr(tool(name), "native_of"):
        return False
    try:
        return bool(tool(name).native_of(case) == native)
    except BAD_LAYOUT:
        return False
