"""Notes about the suite itself, which belong on the result of whichever command opened it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_heard: ContextVar[list[str] | None] = ContextVar("remarks", default=None)


def remark(notes: Iterable[str]) -> None:
    """Have the running command say these, once each."""
    if (heard := _heard.get()) is not None:
        heard += [note for note in notes if note not in heard]


@contextmanager
def collected() -> Iterator[list[str]]:
    """The remarks made meanwhile. A command inside another leaves them to the outer one."""
    heard: list[str] = []
    token = _heard.set(heard if _heard.get() is None else _heard.get())
    try:
        yield heard
    finally:
        _heard.reset(token)
