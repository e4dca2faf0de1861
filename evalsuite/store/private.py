"""The folder that git ignores: what systems answered and what people remarked, as rows that each name their case."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.catalog.remarks import remark
from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.case import digest
from evalsuite.model.decisions import Removal
from evalsuite.model.wording import counted
from evalsuite.store.layout import PRIVATE

_IGNORE = f"{PRIVATE}/.gitignore"  # for a suite whose own has been lost
_SWEPT = f"{PRIVATE}/.swept"  # a hash of the rules that the rows were last held to, which spares reading them again


class PrivateFolder:
    def __init__(self, root: Path) -> None:
        self._root = root

    def rows(self, name: str, ids: Collection[str] | None) -> list[dict[str, Any]]:
        """Those of one file or subfolder. No verdict rests on them, so a damaged line counts as absent."""
        wanted = None if ids is None else set(ids)
        rows = (_parsed(line) for path in self._files(name) for line in read_bytes(path).splitlines())
        return [row for row in rows if row and (wanted is None or row["id"] in wanted)]

    def _files(self, name: str = "") -> list[Path]:
        path = self._root / PRIVATE / name
        return [path] if path.is_file() else sorted(path.rglob("*.jsonl"))

    def notes(self, catalog: Catalog) -> list[str]:
        """What to say while it holds words that it should not, as after pulling a colleague's erasure."""
        if self._is_swept(catalog, catalog.whole_history.erased):
            return []
        if not any(gone for _, _, gone in self._sweep(cache(catalog.may_keep_words))):
            return []
        return [
            f"{PRIVATE}/ still holds answers or comments that an erasure or store_text rules out. "
            "No command shows them. `evalsuite reconcile --reason TEXT` deletes them."
        ]

    def files_for(self, catalog: Catalog, changes: Changes, thorough: bool) -> dict[str, bytes | None]:
        """The new content of its files after these changes, with no row that may not be kept."""
        if not (changes.private or (self._root / PRIVATE).is_dir()):
            return {}
        erasing = (one.cases for one in changes.decisions if isinstance(one, Removal) and one.erased)
        erased = catalog.whole_history.erased.union(*erasing)
        if not catalog.settings.store_text:  # then it matters which cases are real afterwards
            catalog = catalog.including(chain(changes.replaced, *changes.batches.values()))
            thorough = thorough or bool(changes.replaced)
        allowed = cache(lambda case_id: case_id not in erased and catalog.may_keep_words(case_id))
        files: dict[str, bytes | None] = {_IGNORE: b"*\n", _SWEPT: _rules(catalog, erased)}
        swept = set[str]()
        for path, kept, gone in self._sweep(allowed) if thorough or not self._is_swept(catalog, erased) else ():
            files[path.relative_to(self._root).as_posix()] = kept or None
            swept |= gone
        if swept:
            remark([f"The answers and comments of {counted(len(swept), 'case')} go from {PRIVATE}/."])
        for name, rows in changes.private.items():
            lines = (to_json(row, fallback=str) + b"\n" for row in rows or () if allowed(row["id"]))
            files[f"{PRIVATE}/{name}"] = b"".join(lines) or None
        return {name: content for name, content in files.items() if content != self.content(name)}

    def content(self, name: str) -> bytes | None:
        """Of a file, by its path in the suite."""
        return read_bytes(self._root / name) if (self._root / name).is_file() else None

    def _is_swept(self, catalog: Catalog, erased: Collection[str]) -> bool:
        return (catalog.settings.store_text and not erased) or self.content(_SWEPT) == _rules(catalog, erased)

    def _sweep(self, allowed: Callable[[str], bool]) -> Iterator[tuple[Path, bytes, set[str]]]:
        """Each file that must change, what stays of it, and the cases that go. A damaged line could be anyone's."""
        for path in self._files():
            lines = read_bytes(path).splitlines(keepends=True)
            ids = [(_parsed(line) or {}).get("id") for line in lines]
            kept = [line for line, case_id in zip(lines, ids, strict=True) if case_id and allowed(case_id)]
            if len(kept) < len(lines):
                yield path, b"".join(kept), {case_id for case_id in ids if case_id and not allowed(case_id)}


def _rules(catalog: Catalog, erased: Collection[str]) -> bytes:
    return digest([catalog.settings.store_text, sorted(erased)]).encode()


def _parsed(line: bytes) -> dict[str, Any] | None:
    with suppress(ValueError):
        if isinstance(row := from_json(line), dict) and isinstance(row.get("id"), str):
            return row
    return None
