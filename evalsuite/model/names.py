"""An option that takes one name or several."""

from collections.abc import Iterable

Names = str | Iterable[str]


def as_list(names: Names | None) -> list[str]:
    """One name or several, as a list."""
    return [names] if isinstance(names, str) else list(map(str, names or ()))
