"""The bytes of a suite's case and decision files, as they were at one moment."""

from array import array
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.errors import EvalsuiteError
from evalsuite.store.manifest_files import manifest_files

# Most commands need only the index, or go through the cases in order. So past this size, a file is read again when it
# is needed, and stays in memory only if a command keeps coming back to it.
HELD_BYTES = 100_000_000
MOST_READS = 8


class Contents:
    """Make it under the lock. Files go by their path in the suite, and the case files come first."""

    def __init__(self, root: Path) -> None:
        self._root, self.hashes = root, dict[str, str]()
        self._held, self._latest, self._reads = dict[str, bytes](), ("", b""), Counter[str]()
        self._starts: dict[str, Sequence[int]] = {}
        size = 0
        for path in manifest_files(root):
            name, content = path.relative_to(root).as_posix(), read_bytes(path)
            self.hashes[name] = xxh3_128_hexdigest(content)
            if size < HELD_BYTES:
                self._held[name] = content
            size += len(content)

    def of(self, name: str) -> bytes:
        """A whole file."""
        if name in self._held:
            return self._held[name]
        if name != self._latest[0]:
            content = read_bytes(self._root / name)
            if xxh3_128_hexdigest(content) != self.hashes[name]:
                raise EvalsuiteError(f"{name} changed while this command ran. Run it again.")
            self._latest = name, content
            self._reads[name] += 1
            if self._reads[name] == MOST_READS:
                self._held[name] = content
        return self._latest[1]

    def line(self, name: str, number: int) -> bytes:
        """One line of a file, counting from 1."""
        content = self.of(name)
        if name not in self._starts:
            self._starts[name] = _line_starts(content)
        starts = self._starts[name]
        return content[starts[number - 1] : starts[number] - 1]


def _line_starts(content: bytes) -> Sequence[int]:
    """Where each line starts, and where one more would. Splitting would copy the whole file."""
    starts = [len(BOM_UTF8) if content.startswith(BOM_UTF8) else 0]
    while start := content.find(b"\n", starts[-1]) + 1:
        starts.append(start)
    return array("q", [*starts, len(content) + 1])
