"""Which cases needed review when last asked, so that only those on newly changed pages are checked again."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path

import pydantic
from xxhash import xxh3_128_digest

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.model.case import Case, Entry, digest, page_versions

_STALE, _CURRENT = b"!", b"="


class RememberedStaleness:
    """Each is kept under the hash of its case's line, with a hash of all else that it depends on."""

    def __init__(self, catalog: Catalog, tracker: SourceTracker) -> None:
        self._cache, self._tracker, self._docs = catalog.stale_cache, tracker, tracker.today
        self._settings = catalog.settings
        self._state_of_own = cache(lambda pages: self._state(path for path, _ in page_versions(pages)))
        self._new: dict[bytes, bytes] = {}

    def recall(self, entries: Sequence[Entry]) -> dict[str, bool]:
        """Whether each of these cases needs review, as far as that is still known."""
        by_key = {entry.line_hash.encode(): entry for entry in entries if entry.line_hash}
        return {
            by_key[key].id: kept.startswith(_STALE)
            for key, kept in self._cache.read(by_key).items()
            if kept[1:] in (self._state_of_all, self._state_of_own(by_key[key].pages))
        }

    def keep(self, entry: Entry, case: Case, needs_review: bool) -> None:
        """For a case that was just tracked, and is beyond doubt."""
        if entry.line_hash:
            searched = any(map(self._tracker.searched_other_pages, case.sources))
            state = self._state_of_all if searched else self._state_of_own(entry.pages)
            self._new[entry.line_hash.encode()] = (_STALE if needs_review else _CURRENT) + state

    def save(self) -> None:
        self._cache.write(self._new)

    @cached_property
    def _rules(self) -> str:
        return digest([_installed_code(), self._settings.model_dump(mode="json")])

    @cached_property
    def _state_of_all(self) -> bytes:
        return b"all" + self._state(self._docs.pages)  # marked, since a case's own pages may be all that there are

    def _state(self, paths: Iterable[str]) -> bytes:
        pages, gaps = self._docs.pages, self._docs.gaps
        return xxh3_128_digest("\n".join([self._rules, *(f"{p} {pages.get(p)} {p in gaps}" for p in paths)]).encode())


@cache
def _installed_code() -> str:
    """Changes with our own files, and with the libraries' folder whenever one is installed or removed."""
    paths = [*sorted(Path(__file__).parents[3].rglob("*.py")), Path(pydantic.__file__).parents[1]]
    return digest([(str(path), (found := path.stat()).st_size, found.st_mtime_ns) for path in paths])
