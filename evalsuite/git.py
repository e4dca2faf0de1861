"""Everything that touches git. Plumbing only, so that no user setting changes an answer."""

import getpass
import os
import re
from collections.abc import Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from subprocess import PIPE
from types import ModuleType
from typing import Any, NamedTuple

from evalsuite.model.errors import EvalsuiteError

_SUBMODULE, _LINK = "160000", "120000"
_LFS_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\s+(?:ext-.*\s+)*oid sha256:([0-9a-f]{64})\s")


def lfs_object(content: bytes) -> str | None:
    """The id that a Git LFS pointer names. None for any other content."""
    pointer = _LFS_POINTER.match(content)
    return pointer[1].decode() if pointer else None


def _gitpython() -> ModuleType:
    try:
        import git
    except ImportError:
        raise EvalsuiteError("This needs git, which is not installed or not on the PATH.") from None
    return git


class Commit(NamedTuple):
    id: str
    time: int
    blobs: dict[str, str | None]  # what it changed, by path from the repository's top. None is a deletion


class Folder:
    """A folder in a git repository. Paths are relative to the folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._git = _gitpython().Git(path)
        self._git.update_environment(GIT_OPTIONAL_LOCKS="0", GIT_TERMINAL_PROMPT="0")
        self._owners: dict[str, Folder] = {}
        self.absent_modules: dict[str | None, list[str]] = {}  # by commit; None is the working tree

    @classmethod
    def find(cls, path: Path) -> "Folder | None":
        """None if git does not track the folder."""
        if not any((folder / ".git").exists() for folder in (path, *path.parents)):
            return None
        folder = cls(path)
        folder.run("rev-parse", "--git-dir")
        # Ignored docs, such as a build's output, have no history in that repository.
        ignored = folder.attempt("check-ignore", "-q", ".") is not None and not folder.run("ls-files", "-z")
        return None if ignored else folder

    def _call(self, *arguments: str, **options: Any) -> tuple[int, str, str]:
        status, out, error = self._git.execute(
            ["git", *arguments], with_extended_output=True, with_exceptions=False, stdout_as_string=False, **options
        )
        return status, os.fsdecode(out), error

    def run(self, *arguments: str, **options: Any) -> str:
        """A git command's output. A failure is an error."""
        status, out, error = self._call(*arguments, **options)
        if status:
            raise EvalsuiteError(f"git {arguments[0]} failed in {self.path}: {error}")
        return out

    def attempt(self, *arguments: str) -> str | None:
        """A git command's output, or None if it fails."""
        status, out, _ = self._call(*arguments)
        return None if status else out

    def commit(self, revision: str) -> str | None:
        """The full hash of a revision, if the repository has it."""
        return self.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def commit_on(self, day: date) -> str | None:
        """The commit that was current at the end of that day."""
        return self.attempt("rev-list", "-1", "--first-parent", f"--before={day}T23:59:59Z", "HEAD", "--") or None

    def fork_point(self, one: str, other: str) -> str | None:
        """The latest commit that both descend from."""
        return self.attempt("merge-base", one, other)

    @property
    def is_shallow(self) -> bool:
        """Whether the clone lacks old commits."""
        return self.run("rev-parse", "--is-shallow-repository") == "true"

    @property
    def is_empty_submodule(self) -> bool:
        """Whether it is a submodule that was never checked out."""
        return self.run("ls-files", "--stage", "-z").startswith(_SUBMODULE) and not (self.path / ".git").exists()

    @cached_property
    def top(self) -> Path:
        """The path of the repository's top folder."""
        return Path(self.run("rev-parse", "--show-toplevel")).resolve()

    @cached_property
    def whole(self) -> "Folder":
        """The repository's top folder."""
        return Folder(self.top)

    @cached_property
    def object_format(self) -> str:
        """The hash that names its objects: sha1 or sha256."""
        return self.run("rev-parse", "--show-object-format")

    @cached_property
    def _lfs_store(self) -> Path:
        storage = self.attempt("config", "lfs.storage") or "lfs"
        return self.path / self.run("rev-parse", "--git-common-dir") / storage / "objects"

    @cached_property
    def _objects(self) -> Any:
        # GitPython's own reader of objects takes only SHA-1 ids.
        return self._git.execute(["git", "cat-file", "--batch"], istream=PIPE, as_process=True)

    @cached_property
    def prefix(self) -> str:
        """The way from the repository's top to this folder, with a slash at its end."""
        return self.run("rev-parse", "--show-prefix")

    def prefix_of(self, path: Path) -> str | None:
        """The same for another folder. None if that is not in this repository."""
        other = Folder.find(path.resolve())
        return other.prefix if other and other.top == self.top else None

    @cached_property
    def superproject(self) -> "Folder | None":
        """The repository that has this one as a submodule."""
        path = self.run("rev-parse", "--show-superproject-working-tree")
        return Folder(Path(path).resolve()) if path else None

    def pinned_by(self, superproject: "Folder", commit: str) -> str | None:
        """The commit of this submodule that a commit of its superproject names."""
        path = self.top.relative_to(superproject.path).as_posix()
        fields = superproject.run("ls-tree", "-z", commit, "--", f":(literal){path}").split(maxsplit=3)
        return fields[2] if fields and fields[0] == _SUBMODULE else None

    def log(self, tip: str, folders: Sequence[Path]) -> list[Commit]:
        """The commits on the way to `tip` that changed these folders, oldest first."""
        paths = [f":(literal){folder.resolve()}" for folder in folders]
        settings = ("-c", "log.follow=false", "-c", "diff.relative=false", "-c", "log.showSignature=false")
        options = ("--first-parent", "-m", "--root", "--reverse", "--raw", "-z", "--no-abbrev", "--no-renames")
        fields = iter(self.run(*settings, "log", *options, "--format=%H %ct", tip, "--", *paths).split("\0"))
        commits: list[Commit] = []
        for field in filter(None, map(str.split, fields)):
            if field[0].startswith(":"):
                commits[-1].blobs[next(fields)] = field[3] if field[1].startswith("100") else None
            else:
                commits.append(Commit(field[0], int(field[1]), {}))
        return commits

    def tree(self, commit: str) -> dict[str, str]:
        """Path to blob id, submodules included where they are checked out."""
        blobs: dict[str, str] = {}
        absent = self.absent_modules[commit] = []
        for line in filter(None, self.run("ls-tree", "-r", "-z", commit).split("\0")):
            description, path = line.split("\t", 1)
            mode, _, object_id = description.split()
            if mode == _SUBMODULE:
                blobs |= self._submodule_tree(path, object_id, absent)
            elif mode != _LINK:
                blobs[path] = object_id
        return blobs

    def _submodule_tree(self, path: str, commit: str, absent: list[str]) -> dict[str, str]:
        module = Folder(self.path / path) if (self.path / path / ".git").exists() else None
        if not (module and module.commit(commit)):
            absent.append(path)
            return {}
        blobs = module.tree(commit)
        absent += (f"{path}/{inner}" for inner in module.absent_modules[commit])
        self._owners |= dict.fromkeys(blobs.values(), module)
        return {f"{path}/{name}": blob for name, blob in blobs.items()}

    def content(self, blob_id: str) -> bytes:
        """A file's bytes. For one in Git LFS they come from this clone's store, else the pointer is returned."""
        if blob_id in self._owners:
            return self._owners[blob_id].content(blob_id)
        self._objects.stdin.write(f"{blob_id}\n".encode())
        self._objects.stdin.flush()
        header = self._objects.stdout.readline().split()
        if len(header) != 3:
            raise EvalsuiteError(f"{self.path} lacks the object {blob_id}. Run `git fetch --refetch` there.")
        content: bytes = self._objects.stdout.read(int(header[2]) + 1)[:-1]
        if (large := lfs_object(content)) and (file := self._lfs_store / large[:2] / large[2:4] / large).is_file():
            return file.read_bytes()
        return content

    def working_blob(self, path: str) -> str:
        """The id that a file would get if committed, after line-ending and LFS filters."""
        return self.run("hash-object", "--", path)

    def working_files(self) -> list[str]:
        """Tracked files, and new ones that are not ignored."""
        paths: list[str] = []
        absent = self.absent_modules[None] = []
        for path in filter(None, self.run("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0")):
            if not (self.path / path).is_dir() or (self.path / path).is_symlink():
                paths.append(path)
            elif (self.path / path / ".git").exists():
                module, folder = Folder(self.path / path), path.rstrip("/")
                paths += [f"{folder}/{name}" for name in module.working_files()]
                absent += (f"{folder}/{inner}" for inner in module.absent_modules[None])
            elif not any((self.path / path).iterdir()):  # git lists a folder only if it is a submodule
                absent.append(path)
        return paths


def user_name(folder: Path) -> str:
    """Who is deciding: git's user, else the login name."""
    try:
        name = Folder(folder).attempt("config", "user.name")
    except EvalsuiteError:
        name = None
    try:
        return name or getpass.getuser()
    except (KeyError, OSError):
        return "unknown"


def commit_of_file(path: Path) -> str | None:
    """The last commit that changed a file. None if the file is not as HEAD has it, or there is no git to ask."""
    path = path.resolve()
    try:
        folder = Folder.find(path.parent)
        if folder is None or folder.attempt("rev-parse", f"HEAD:./{path.name}") != folder.working_blob(path.name):
            return None
        return folder.attempt("rev-list", "-1", "HEAD", "--", f":(literal){path.name}") or None
    except EvalsuiteError:
        return None
