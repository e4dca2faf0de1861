"""JSON and JSON Lines."""

from collections.abc import Iterator
from typing import Any

from pydantic_core import from_json

from evalsuite.formats.tables.files import refuse_conflict_markers
from evalsuite.model.errors import BadInput


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, each with its number."""
    # Not splitlines(): it also splits at U+2028, which JSON allows inside a string.
    return ((number, line) for number, line in enumerate(text.split("\n"), 1) if line and not line.isspace())


def load(text: str, name: str) -> Any:
    """The value that a JSON file holds."""
    try:
        return from_json(text)
    except ValueError as error:
        refuse_conflict_markers(text, name)
        raise BadInput([f"{name} is not valid JSON: {error}."]) from None


def load_lines(text: str, name: str) -> tuple[list[int], list[Any]]:
    """The line numbers and the values of a JSON Lines file."""
    numbers, values, problems = [], [], []
    for number, line in numbered_lines(text):
        try:
            values.append(from_json(line))
            numbers.append(number)
        except ValueError as error:
            problems.append(f"{name}, line {number}: this is not valid JSON: {str(error).replace('line 1 ', '')}.")
    if problems:
        refuse_conflict_markers(text, name)
        raise BadInput(problems)
    return numbers, values
