"""A job builds many objects that all stay alive, so looking for garbage meanwhile can take half of its time."""

import gc
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def uncollected(function: Callable[P, R]) -> Callable[P, R]:
    """The collector rests during the call, and is left as it was found."""

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> R:
        if not gc.isenabled():
            return function(*arguments, **named)
        gc.disable()
        try:
            return function(*arguments, **named)
        finally:
            gc.enable()

    return call
