"""The files around the docs that pages draw on, at one commit or on disk."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache, cached_property


class Site:
    """Paths start at the top of the docs' repository. Only listed files are read, so no page can reach outside it."""

    def __init__(self, files: Callable[[], Collection[str]], text: Callable[[str], str]) -> None:
        self._list, self.text = files, cache(text)

    @cached_property
    def files(self) -> Collection[str]:
        """Without links, and without what git ignores."""
        return self._list()

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        by_name = defaultdict(list)
        for path in self.files:
            by_name[posixpath.basename(path)].append(path)
        return by_name

    def find(self, name: str, beside: str, folders: Iterable[str] = ()) -> str | None:
        """The file that `beside` means by a name: in these folders, next to it, or the nearest with such a path."""
        for folder in (*folders, posixpath.dirname(beside)):
            path = posixpath.normpath(posixpath.join(folder, name))
            if path in self.files and path != beside:
                return path
        # Each generator has its own search path, which code may set.
        tail = "/" + posixpath.normpath(name).lstrip("/")
        found = [p for p in self._by_name.get(posixpath.basename(tail), ()) if f"/{p}".endswith(tail) and p != beside]
        return min(found, key=lambda p: (-len(posixpath.commonpath([p, beside])), p.count("/"), p), default=None)


def folders_above(path: str) -> list[str]:
    """The folders that hold a file, nearest first. The top is the empty string."""
    parts = path.split("/")[:-1]
    return ["/".join(parts[:depth]) for depth in range(len(parts), -1, -1)]
