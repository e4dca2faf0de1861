"""The bytes of a suite's case and decision files, as they were at one moment."""

from codecs import BOM_UTF8
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.errors import EvalsuiteError
from evalsuite.store.manifest_files import manifest_files

HELD_BYTES = 100_000_000  # past these, a file is read again if it is needed, since most commands need only the index


class Contents:
    """Make it under the lock. Files go by their path in the suite, and the case files come first."""

    def __init__(self, root: Path) -> None:
        self._root, self.hashes = root, dict[str, str]()
        self._held: dict[str, bytes] = {}
        self._starts: dict[str, list[int]] = {}
        size = 0
        for path in manifest_files(root):
            name, content = path.relative_to(root).as_posix(), read_bytes(path)
            self.hashes[name] = xxh3_128_hexdigest(content)
            if size < HELD_BYTES:
                self._held[name] = content
            size += len(content)

    def of(self, name: str) -> bytes:
        if name not in self._held:
            content = read_bytes(self._root / name)
            if xxh3_128_hexdigest(content) != self.hashes[name]:
                raise EvalsuiteError(f"{name} changed while this command ran. Run it again.")
            self._held[name] = content
        return self._held[name]

    def line(self, name: str, number: int) -> bytes:
        """Counting from 1."""
        content = self.of(name)
        if name not in self._starts:
            self._starts[name] = _line_starts(content)
        starts = self._starts[name]
        return content[starts[number - 1] : starts[number] - 1]


def _line_starts(content: bytes) -> list[int]:
    """Where each line starts, and where one more would. Splitting would copy the whole file."""
    starts = [len(BOM_UTF8) if content.startswith(BOM_UTF8) else 0]
    while start := content.find(b"\n", starts[-1]) + 1:
        starts.append(start)
    return [*starts, len(content) + 1]
