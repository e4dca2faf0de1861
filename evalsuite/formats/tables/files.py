"""From a path to bytes and text, within stated limits."""

import copy
import gzip
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from evalsuite.model.errors import BadInput, EvalsuiteError

if TYPE_CHECKING:
    from zstandard import ZstdDecompressor

MAX_BYTES = 2 * 1024**3
# A compressed file may grow to this size, or by this factor if that is more.
FREE_EXPANSION, MAX_EXPANSION = 256 * 1024**2, 200
ENCODING_ADVICE = 'Save it as UTF-8 ("CSV UTF-8"), or name its encoding, as in --encoding cp1252 or --encoding utf-16.'

_ZSTANDARD = 93
_table_encoding = ContextVar("table_encoding", default="UTF-8")


def read_bytes(path: Path) -> bytes:
    """The file's content, if it is within the size limit."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput([f"{path} is larger than the limit of {MAX_BYTES // 1024**3} GiB. Split it."])
        return path.read_bytes()
    except OSError as error:
        raise BadInput([f"{path} cannot be read: {error.strerror}."]) from None


def expansion_limit(packed: int) -> int:
    """How many bytes a compressed file of this size may unpack to."""
    return min(MAX_BYTES, max(FREE_EXPANSION, MAX_EXPANSION * packed))


def refuse_expansion(name: str, unpacked: int, packed: int) -> None:
    """Raise BadInput if a compressed file unpacks past its limit."""
    if unpacked > (limit := expansion_limit(packed)):
        raise BadInput([f"{name} expands past the limit of {limit // 1024**2:,} MiB for a file of its size."])


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile, RuntimeError, ValueError) as error:
        raise BadInput([f"{name} is damaged or cut off, and cannot be unpacked: {error}."]) from None


def gunzip(content: bytes, name: str) -> bytes:
    """Unpack gzip, within the limit."""
    with _unpacking(name):
        unpacked = gzip.GzipFile(fileobj=io.BytesIO(content)).read(expansion_limit(len(content)) + 1)
    refuse_expansion(name, len(unpacked), len(content))
    return unpacked


class Archive:
    """A zip file. Of two members with one name, the later is current."""

    def __init__(self, content: bytes, name: str) -> None:
        self._name, self._packed, self._unpacked = name, len(content), 0
        with _unpacking(name):
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        self.members = {info.filename: info for info in self._zip.infolist()}

    def read(self, member: str) -> bytes:
        """Unpack one member, within the limit for the whole archive."""
        info = self.members[member]
        self._unpacked += info.file_size
        refuse_expansion(self._name, self._unpacked, self._packed)
        with _unpacking(self._name):
            if info.compress_type != _ZSTANDARD:
                return self._zip.open(info).read(info.file_size)
            return self._read_zstandard(info)

    @cached_property
    def _zstandard(self) -> "ZstdDecompressor":
        """One for all members, since setting it up takes longer than unpacking a small one."""
        from zstandard import ZstdDecompressor

        return ZstdDecompressor()

    def _read_zstandard(self, info: zipfile.ZipInfo) -> bytes:
        """zipfile lacks this method before Python 3.14, and stops after the first frame from then on."""
        import zstandard

        stored = copy.copy(info)
        stored.compress_type, stored.file_size = zipfile.ZIP_STORED, info.compress_size
        del stored.CRC
        try:
            reader = self._zstandard.stream_reader(self._zip.read(stored), read_across_frames=True)
            content = reader.read(info.file_size)
        except zstandard.ZstdError as error:
            raise ValueError(error) from None
        if zlib.crc32(content) != info.CRC:
            raise ValueError(f"{info.filename} fails its checksum")
        return content


def decode(content: bytes, name: str) -> str:
    """The text of a file, or BadInput that names the first line that is not text."""
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput([f'{name}, line {line}: this is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8").']) from None


@contextmanager
def table_encoding(name: str) -> Iterator[None]:
    """Inside this block, files of cases, results and labels are read in the named encoding."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise EvalsuiteError(f'There is no encoding "{name}". Usual ones are cp1252, utf-16 and shift_jis.') from None
    token = _table_encoding.set(name)
    try:
        yield
    finally:
        _table_encoding.reset(token)


def decode_table(content: bytes, name: str) -> str:
    """The text of a file that a user brought. The suite's own files are always UTF-8."""
    encoding = _table_encoding.get()
    try:
        return content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise BadInput([f"{name}, line {line}: this is not {encoding} text. {ENCODING_ADVICE}"]) from None


def refuse_conflict_markers(text: str, name: str) -> None:
    """Raise BadInput if git left a merge conflict in the text."""
    start = f"\n{text}".find("\n<<<<<<< ")
    if start >= 0:
        line = text.count("\n", 0, start) + 1
        raise BadInput([f"{name}, line {line}: this is a merge conflict marker. Finish the merge first."])
