"""One case's line of a recorded run, found without parsing the others: a suite may have thousands of runs."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.errors import BadInput, invalid
from evalsuite.model.run import RunLine

_LINE = TypeAdapter(RunLine)


def line_about(path: Path, case_id: str) -> RunLine | None:
    """None if the run does not hold the case."""
    content, quoted = read_bytes(path) + b"\n", to_json(case_id)
    end = content.index(b"\n")  # of the header
    while (found := content.find(quoted, end)) >= 0:
        start, end = content.rindex(b"\n", 0, found), content.index(b"\n", found)
        try:
            line = _LINE.validate_json(content[start:end])
        except ValidationError as error:
            raise BadInput(invalid(str(path), error)) from None
        if line["id"] == case_id:
            return line
    return None
