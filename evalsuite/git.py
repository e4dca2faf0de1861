"""Everything that touches git. Plumbing only, so that no user setting changes an answer."""

import getpass
import os
from datetime import date
from pathlib import Path
from types import ModuleType
from typing import Any

from evalsuite.model.errors import EvalsuiteError

_SUBMODULE, _LINK = "160000", "120000"


def _gitpython() -> ModuleType:
    try:
        import git
    except ImportError:
        raise EvalsuiteError("This needs git, which is not installed or not on the PATH.") from None
    return git


class Folder:
    """A folder in a git repository. Paths are relative to the folder."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._git = _gitpython().Git(path)
        self._git.update_environment(GIT_OPTIONAL_LOCKS="0", GIT_TERMINAL_PROMPT="0")
        self._owners: dict[str, Folder] = {}

    @classmethod
    def find(cls, path: Path) -> "Folder | None":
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
        status, out, error = self._call(*arguments, **options)
        if status:
            raise EvalsuiteError(f"git {arguments[0]} failed in {self.path}: {error}")
        return out

    def attempt(self, *arguments: str) -> str | None:
        status, out, _ = self._call(*arguments)
        return None if status else out

    def commit(self, revision: str) -> str | None:
        return self.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def commit_on(self, day: date) -> str | None:
        """The commit that was current at the end of that day."""
        return self.attempt("rev-list", "-1", "--first-parent", f"--before={day}T23:59:59Z", "HEAD", "--") or None

    def fork_point(self, one: str, other: str) -> str | None:
        return self.attempt("merge-base", one, other)

    @property
    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository") == "true"

    def tree(self, commit: str) -> dict[str, str]:
        """Path to blob id, submodules included where they are checked out."""
        blobs: dict[str, str] = {}
        for line in filter(None, self.run("ls-tree", "-r", "-z", commit).split("\0")):
            description, path = line.split("\t", 1)
            mode, _, object_id = description.split()
            if mode == _SUBMODULE:
                blobs |= self._submodule_tree(path, object_id)
            elif mode != _LINK:
                blobs[path] = object_id
        return blobs

    def _submodule_tree(self, path: str, commit: str) -> dict[str, str]:
        if not (self.path / path / ".git").exists():
            return {}
        module = Folder(self.path / path)
        blobs = module.tree(commit) if module.commit(commit) else {}
        self._owners |= dict.fromkeys(blobs.values(), module)
        return {f"{path}/{name}": blob for name, blob in blobs.items()}

    def blob(self, blob_id: str) -> bytes:
        if blob_id in self._owners:
            return self._owners[blob_id].blob(blob_id)
        try:
            return bytes(self._git.get_object_data(blob_id)[3])
        except ValueError:
            raise EvalsuiteError(f"{self.path} lacks the object {blob_id}. Run `git fetch --refetch` there.") from None

    def working_blob(self, path: str) -> str:
        """The id that a file would get if committed, after line-ending and LFS filters."""
        return self.run("hash-object", "--", path)

    def working_files(self) -> list[str]:
        """Tracked files, and new ones that are not ignored."""
        paths = []
        for path in self.run("ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
            if path and (self.path / path / ".git").exists():
                paths += [f"{path.rstrip('/')}/{name}" for name in Folder(self.path / path).working_files()]
            elif path:
                paths.append(path)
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
