"""How long work says how far it is. Jobs print nothing: whoever calls them may set a display."""

from collections.abc import Callable, Collection, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

display: ContextVar[Callable[[Collection[Any], str], Iterable[Any]] | None] = ContextVar("display", default=None)


def tracked(items: Collection[T], doing: str) -> Iterable[T]:
    """The same items. `doing` is a few words, such as "Reading runs"."""
    show = display.get()
    return show(items, doing) if show else items
