"""What holds for every public function and method."""

from collections.abc import Callable
from functools import cache, wraps
from inspect import Parameter, signature
from typing import Any, ParamSpec, TypeVar, get_args

from evalsuite.catalog import remarks
from evalsuite.model.base import Result
from evalsuite.model.errors import suggestion

P = ParamSpec("P")
R = TypeVar("R")


@cache
def _keywords(function: Callable[..., Any]) -> set[str]:
    """Its own, and those of the TypedDict that it unpacks."""
    return {
        name
        for one in signature(function).parameters.values()
        for name in (get_args(one.annotation)[0].__annotations__ if one.kind is Parameter.VAR_KEYWORD else [one.name])
    }


def public(function: Callable[P, R]) -> Callable[P, R]:
    """Make a function refuse unknown keywords, and add the notes that arose in it to its result."""

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> R:
        # Python lets any keyword into **options, and a misspelt `margin` or `text` must not be ignored.
        if unknown := sorted(named.keys() - _keywords(function)):
            problem = f"{function.__name__}() got an unexpected keyword argument {unknown[0]!r}."
            raise TypeError(problem + suggestion(unknown[0], _keywords(function)))
        with remarks.collected() as notes:
            result = function(*arguments, **named)
        if notes and isinstance(result, Result):
            result.notes = [*result.notes, *notes]
        return result

    return call
