"""The errors that users can cause. Anything else that is raised is a bug."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from pydantic import ValidationError

from evalsuite.model.wording import counted, listed

SHOWN_PROBLEMS = 20

_ROW = re.compile(r", (?P<unit>row|line|item|result) (?P<number>\d+)\b")


class EvalsuiteError(Exception):
    """Bad usage, bad input or a refused action. Nothing was written."""


class BadInput(EvalsuiteError):
    """Problems in a file, each with its place and cause."""

    def __init__(self, problems: Sequence[str], outcome: str = "") -> None:
        self.problems = list(problems)
        distinct = _without_repeats(problems)
        if len(distinct) == 1:
            message = f"{distinct[0]} {outcome}"
        else:
            lines = [f"  {problem}" for problem in distinct[:SHOWN_PROBLEMS]]
            if len(distinct) > SHOWN_PROBLEMS:
                lines.append(f"  ...and {len(distinct) - SHOWN_PROBLEMS:,} more.")
            message = "\n".join([f"{len(problems):,} problems.", *lines, outcome])
        super().__init__(message.strip())


def _without_repeats(problems: Sequence[str]) -> list[str]:
    """Problems that differ only in their row are told once, with the other rows' count and first numbers."""
    repeats: dict[str, list[str]] = defaultdict(list)
    for problem in problems:
        repeats[_ROW.sub("", problem, count=1)].append(problem)
    distinct = []
    for first, *others in repeats.values():
        places = [place for place in map(_ROW.search, others) if place]
        if places:
            numbers = listed((place["number"] for place in places), 5)
            first += f" The same goes for {counted(len(places), 'more ' + places[0]['unit'])}: {numbers}."
        distinct.append(first)
    return distinct


def field_problems(error: ValidationError) -> list[str]:
    """Pydantic's findings as sentences, without the input: it may be a user's words."""
    problems = []
    for finding in error.errors(include_url=False, include_input=False):
        field = ".".join(map(str, finding["loc"]))
        cause = finding["msg"].removeprefix("Value error, ").rstrip(".")
        if finding["type"] == "extra_forbidden":
            cause = "there is no such field"
        problems.append(f'field "{field}": {cause}.' if field else f"{cause}.")
    return problems


def invalid(place: str, error: ValidationError) -> list[str]:
    """A line for each problem that validation found, with its place."""
    return [f"{place}, {problem}" for problem in field_problems(error)]


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or nothing."""
    nearest = get_close_matches(name, list(known), n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""
