"""Which stored cases came from an earlier version of a file, and which of them have left it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.cases.case_rows import Sheet
from evalsuite.model.case import Entry
from evalsuite.store.layout import safe_name

# A batch's file is NAME-HASH, or NAME-after-FIRST-HASH where its cases joined a file that FIRST came from.
# A large one goes on in NAME-HASH.partN, which becomes NAME-HASH-partN if it is emptied and then restored.
_BATCH = re.compile(r"(?P<name>[^/]*?)(?:-after-(?P<first>[0-9a-f]{8}))?-(?P<own>[0-9a-f]{8})([.-]part\d+)?\.jsonl$")
_NOT_IMPORTED = re.compile(r"variants|labelled-[0-9a-f]{8}")
_NAME_LENGTH = 32  # leaves room for the rest in a safe name


class Earlier(NamedTuple):
    """What the suite has from earlier versions of one file."""

    batch: str  # the name under which its new cases are stored
    entries: list[Entry]
    namesakes: int  # cases from files of the same name that are no version of it


class _Family(NamedTuple):
    names: set[str]
    entries: list[Entry]


class FileVersions:
    """Imports are matched by the ids that they share, since a name alone may be reused every month."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def _families(self) -> dict[str, _Family]:
        by_file = defaultdict(list)
        for entry in self._catalog.entries:
            by_file[entry.file].append(entry)
        families: dict[str, _Family] = {}
        for file, entries in by_file.items():
            if (batch := _BATCH.search(file)) and not _NOT_IMPORTED.fullmatch(batch["name"]):
                family = families.setdefault(batch["first"] or batch["own"], _Family(set(), []))
                family.names.add(_short(batch["name"]))
                family.entries.extend(entries)
        return families

    def of(self, sheet: Sheet, ids: Collection[str | None]) -> Earlier:
        """`ids` are those of the sheet's rows."""
        name, versions, namesakes = _short(sheet.batch), Counter[str](), 0
        is_whole = not sheet.is_export and bool({"input", "input_json", "native"} & sheet.columns.keys())
        for first, family in self._families.items():
            shared, size = sum(entry.id in ids for entry in family.entries), len(family.entries)
            if sheet.is_file and name in family.names:
                is_version = 2 * shared >= min(size, len(ids)) > 0
                namesakes += 0 if is_version else size - shared
            elif sheet.is_file and _unnumbered(name) in map(_unnumbered, family.names):
                is_version = 2 * shared >= size
            else:
                is_version = is_whole and 2 * shared > size
            if is_version:
                versions[first] = shared
        batch = f"{name}-after-{versions.most_common(1)[0][0]}" if versions else sheet.batch
        return Earlier(batch, [entry for first in versions for entry in self._families[first].entries], namesakes)


def _short(name: str) -> str:
    return safe_name(name)[:_NAME_LENGTH].rstrip("-")


def _unnumbered(name: str) -> str:
    """`golden`, `golden-v2` and `golden (1)` are one name."""
    return re.sub(r"v?\d+|[-_]", "", name)
