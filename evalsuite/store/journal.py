"""All-or-nothing writes: stage the files, rename the journal into place, then apply it."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from evalsuite.model.errors import EvalsuiteError
from evalsuite.store.layout import JOURNAL, LOCK, STAGING, content_hash

PLAN = "plan.json"


@contextmanager
def locked(root: Path, writing: bool) -> Iterator[None]:
    """Hold the suite still, and finish any write that was cut off."""
    with ExitStack() as stack:
        try:
            stack.enter_context(FileLock(root / LOCK))
        except OSError as error:
            if writing:  # a reader goes on: nobody changes a read-only checkout
                raise EvalsuiteError(f"{root} cannot be written: {error.strerror}.") from None
        else:
            shutil.rmtree(root / STAGING, ignore_errors=True)
        if (root / JOURNAL).exists():
            _apply(root)
        yield


def commit(root: Path, files: Mapping[str, bytes | None], as_read: Mapping[str, bytes]) -> None:
    """Write `files` (None deletes one). Each must still be `as_read`, or absent if it was not read."""
    staging = root / STAGING
    plan = [
        {"path": name, "was": content_hash(as_read[name]) if name in as_read else None, "delete": content is None}
        for name, content in files.items()
    ]
    try:
        staging.mkdir()
        for number, (name, content) in enumerate(files.items()):
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if not os.access((root / name).parent, os.W_OK):
                raise EvalsuiteError(f"{(root / name).parent} is read-only. Nothing was written.")
            _write(staging / str(number), content or b"")
        _write(staging / PLAN, json.dumps(plan).encode())
        _sync(staging)
        for step in plan:
            if _current_hash(root / str(step["path"])) != step["was"]:
                raise EvalsuiteError(f"{step['path']} changed while this command ran. Nothing was written.")
        staging.rename(root / JOURNAL)
    except OSError as error:
        raise EvalsuiteError(f"{root} cannot be written: {error.strerror}. Nothing was written.") from None
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    _apply(root)


def replace_file(path: Path, content: bytes) -> None:
    """Write a file so that it holds either its old content or all of the new."""
    try:
        if path.exists() and not path.is_file():  # /dev/stdout or a pipe, which must not be replaced
            path.write_bytes(content)
            return
        target = path.resolve()
        draft = target.with_name(f".{target.name}.{os.getpid()}")
        try:
            _write(draft, content)
            draft.replace(target)
        except BaseException:
            draft.unlink(missing_ok=True)
            raise
    except OSError as error:
        raise EvalsuiteError(f"{path} cannot be written: {error.strerror}.") from None


def _apply(root: Path) -> None:
    """Safe to repeat: a step is done once its staged file has gone."""
    journal = root / JOURNAL
    try:
        plan = json.loads((journal / PLAN).read_bytes()) if (journal / PLAN).exists() else []
        pending = [(journal / str(n), step) for n, step in enumerate(plan) if (journal / str(n)).exists()]
        for _, step in pending:
            _check(root, step["path"], (step["was"], None) if step["delete"] else (step["was"],))
        _sync(root)
        for staged, step in pending:
            target = root / step["path"]
            target.parent.mkdir(parents=True, exist_ok=True)
            if step["delete"]:
                target.unlink(missing_ok=True)
                staged.unlink()
            else:
                staged.replace(target)
        for folder in {(root / step["path"]).parent for _, step in pending}:
            _sync(folder)
        shutil.rmtree(journal)
    except OSError as error:
        raise EvalsuiteError(
            f"A change is saved in {journal} but could not be applied: {error.strerror}. "
            "Once the suite can be written, the next command finishes it."
        ) from None


def _check(root: Path, name: str, allowed: tuple[str | None, ...]) -> None:
    if Path(name).is_absolute() or ".." in Path(name).parts:
        raise EvalsuiteError(f"{JOURNAL} names {name}, which is outside the suite. Delete {JOURNAL}.")
    if _current_hash(root / name) not in allowed:
        raise EvalsuiteError(
            f"A write was cut off, and {name} has changed since, so finishing it would overwrite that change. "
            f"Put the file back as it was, or delete {JOURNAL} to drop the rest of the write."
        )


def _current_hash(path: Path) -> str | None:
    return content_hash(path.read_bytes()) if path.exists() else None


def _write(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _sync(folder: Path) -> None:
    with suppress(OSError):  # Windows and some network drives cannot sync a folder
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
