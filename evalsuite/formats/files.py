"""From a path to text."""

from pathlib import Path

from evalsuite.model.errors import BadInput

MAX_BYTES = 2 * 1024**3


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise BadInput([f"{path} is larger than the limit of {MAX_BYTES // 1024**3} GiB. Split it."])
        return path.read_bytes()
    except OSError as error:
        raise BadInput([f"{path} cannot be read: {error.strerror}."]) from None


def decode(content: bytes, name: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BadInput([f'{name}, line {line}: this is not UTF-8 text. Save it as UTF-8 ("CSV UTF-8").']) from None


def refuse_conflict_markers(text: str, name: str) -> None:
    start = f"\n{text}".find("\n<<<<<<< ")
    if start >= 0:
        line = text.count("\n", 0, start) + 1
        raise BadInput([f"{name}, line {line}: this is a merge conflict marker. Finish the merge first."])
