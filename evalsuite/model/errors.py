"""The errors that users can cause. Anything else that is raised is a bug."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from pydantic import ValidationError

SHOWN_PROBLEMS = 20


class EvalsuiteError(Exception):
    """Bad usage, bad input or a refused action. Nothing was written."""


class BadInput(EvalsuiteError):
    """Problems in a file, each with its place and cause."""

    def __init__(self, problems: Sequence[str], outcome: str = "") -> None:
        self.problems = list(problems)
        if len(problems) == 1:
            message = f"{problems[0]} {outcome}"
        else:
            lines = [f"  {problem}" for problem in problems[:SHOWN_PROBLEMS]]
            if len(problems) > SHOWN_PROBLEMS:
                lines.append(f"  ...and {len(problems) - SHOWN_PROBLEMS:,} more.")
            message = "\n".join([f"{len(problems):,} problems.", *lines, outcome])
        super().__init__(message.strip())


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
    return [f"{place}, {problem}" for problem in field_problems(error)]


def suggestion(name: str, known: Iterable[str]) -> str:
    nearest = get_close_matches(name, list(known), n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""
