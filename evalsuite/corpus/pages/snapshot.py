"""The corpus at one commit, or as it is on disk."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cached_property, partial
from hashlib import sha1
from itertools import repeat
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from evalsuite import git
from evalsuite.corpus.pages.page import Block, Page, by_word
from evalsuite.corpus.pages.split_html import split_html
from evalsuite.corpus.pages.split_text import split_text
from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.errors import EvalsuiteError

Splitter = Callable[[str], list[Block]]
split_markdown: Splitter = partial(split_text, rest=False)
SPLITTERS: dict[str, Splitter] = {
    **dict.fromkeys((".md", ".mdx", ".markdown", ".txt"), split_markdown),
    **dict.fromkeys((".rst", ".rest"), partial(split_text, rest=True)),
    **dict.fromkeys((".html", ".htm"), split_html),
}


def splitter_for(path: str) -> Splitter | None:
    return SPLITTERS.get(path[path.rfind(".") :].lower())


def _blob_id(content: bytes) -> str:
    return sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def _as_text(content: bytes) -> str:
    # Escaped, so that two different undecodable bytes still differ.
    return content.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n").replace("\r", "\n")


def _fork_point(repository: git.Folder, base: str, tip: str) -> str:
    fork = repository.fork_point(base, tip)
    if not fork and repository.is_shallow:
        raise EvalsuiteError(
            f"{repository.path} is a shallow clone, and lacks the commit where the change branched off {base[:12]}. "
            "Run `git fetch --unshallow` there."
        )
    return fork or base


class Corpus:
    """The docs folder and its history. A page is read and split once, however many commits hold it."""

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise EvalsuiteError(
                f"The corpus {path} is not a folder. Mend it in evalsuite.yaml, or pass --corpus PATH."
            )
        self.path = path.resolve()
        self.repository = git.Folder.find(self.path)
        if self.repository and not any(self.path.iterdir()) and self.repository.is_empty_submodule:
            raise EvalsuiteError(
                f"The corpus {path} is a submodule that is not checked out. Run `git submodule update --init`."
            )
        self._texts: dict[str, str] = {}
        self._pages: dict[tuple[str, Splitter], Page] = {}
        self._commits: dict[str, Snapshot | None] = {}

    @cached_property
    def is_shallow(self) -> bool:
        return bool(self.repository and self.repository.is_shallow)

    def resolve(self, revision: str) -> str:
        """The full hash of a revision, or of the commit that was current on a date."""
        if not self.repository:
            raise EvalsuiteError(f'The corpus {self.path} is not tracked by git, so it has no commit "{revision}".')
        try:
            day = date.fromisoformat(revision) if revision.count("-") == 2 else None
        except ValueError:
            day = None
        if commit := self.repository.commit(revision) or (day and self.repository.commit_on(day)):
            return commit
        advice = " It is a shallow clone: run `git fetch --unshallow` there." if self.is_shallow else ""
        wanted = f"on or before {day}" if day else f'"{revision}"'
        raise EvalsuiteError(f"The corpus {self.path} has no commit {wanted}.{advice}")

    def at_revision(self, revision: str) -> "Snapshot":
        snapshot = self.at(self.resolve(revision))
        assert snapshot is not None
        return snapshot

    def before_change(self, base: str, tip: "Snapshot") -> "Snapshot":
        """Where `tip` branched off `base`, so that what `base` gained since does not count as the branch's doing."""
        repository, pinned = self.repository, self._pinned_before(base)
        readings = [pinned] if pinned else []
        if not (pinned and repository and not repository.commit(base)):
            readings.append(self.resolve(base))
        assert repository is not None
        # In a submodule, `base` can name a commit of either repository. The change starts at the older.
        fork = tip.commit or "HEAD"
        for commit in readings:
            fork = _fork_point(repository, commit, fork)
        return self.at_revision(fork)

    def _pinned_before(self, base: str) -> str | None:
        """For docs that are a submodule: their commit where the repository around them branched off `base`."""
        around = self.repository.superproject if self.repository else None
        if not (self.repository and around and (commit := around.commit(base))):
            return None
        pinned = self.repository.pinned_by(around, _fork_point(around, commit, "HEAD"))
        return self.resolve(pinned) if pinned else None

    def at(self, commit: str) -> "Snapshot | None":
        """None when the repository lacks the commit."""
        if commit not in self._commits:
            repository = self.repository if self.repository and self.repository.commit(commit) else None
            self._commits[commit] = Snapshot(self, repository.tree(commit), commit) if repository else None
        return self._commits[commit]

    @cached_property
    def head(self) -> "Snapshot | None":
        commit = self.repository and self.repository.commit("HEAD")
        return self.at(commit) if commit else None

    @cached_property
    def working_tree(self) -> "Snapshot":
        blobs = {}
        for name in self.repository.working_files() if self.repository else self._walk():
            file = self.path / name
            if file.is_symlink() or not file.is_file():  # a link could lead out of the corpus
                continue
            blobs[name] = ""
            if splitter_for(name):
                content = read_bytes(file)
                blobs[name] = _blob_id(content)
                self._texts[blobs[name]] = _as_text(content)
        return Snapshot(self, blobs, None)

    def _walk(self) -> Iterable[str]:
        for folder, subfolders, names in os.walk(self.path):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            yield from (Path(folder, name).relative_to(self.path).as_posix() for name in names)

    def working_blob(self, name: str) -> str:
        return self.repository.working_blob(name) if self.repository else _blob_id(read_bytes(self.path / name))

    def text(self, blob: str) -> str:
        if blob not in self._texts:
            assert self.repository is not None
            self._texts[blob] = _as_text(self.repository.blob(blob))
        return self._texts[blob]

    def page(self, blob: str, split: Splitter) -> Page:
        if (blob, split) not in self._pages:
            self._pages[blob, split] = Page(split(self.text(blob)))
        return self._pages[blob, split]


class Snapshot:
    def __init__(self, corpus: Corpus, blobs: dict[str, str], commit: str | None) -> None:
        self.corpus = corpus
        self.commit = commit
        self._on_disk = {normalize("NFC", os.fsencode(name).decode(errors="replace")): name for name in sorted(blobs)}
        self.files = self._on_disk.keys()
        self.pages = {path: blobs[name] for path, name in self._on_disk.items() if splitter_for(path)}
        self._blobs = {path: blobs[name] for path, name in self._on_disk.items()} if commit else {}

    def blob(self, path: str) -> str:
        if path not in self._blobs:
            self._blobs[path] = self.corpus.working_blob(self._on_disk[path])
        return self._blobs[path]

    def absent_module(self, path: str) -> str | None:
        """The submodule that would hold this path, if its files are not to be had."""
        modules = self.corpus.repository.absent_modules.get(self.commit, ()) if self.corpus.repository else ()
        return next((module for module in modules if path.startswith(f"{module}/")), None)

    def text(self, path: str) -> str:
        return self.corpus.text(self.pages[path])

    def page(self, path: str) -> Page:
        return self.corpus.page(self.pages[path], splitter_for(path) or split_markdown)

    def find_path(self, given: str) -> str | None:
        """The file that a generator means: it may have given more of the folders above it, or fewer."""
        if given in self.files:
            return given
        parts = PurePosixPath(normalize("NFC", given).replace("\\", "/")).parts
        candidates = [
            (min(len(parts), len(own)), path)
            for path, own in self._by_name.get(parts[-1] if parts else "", ())
            if own[-len(parts) :] == parts[-len(own) :]
            # old/index.md is not the index.md at the top of the corpus.
            and (len(own) > 1 or len(parts) == 1 or parts[0] == "/" or parts[-2] == self.corpus.path.name)
        ]
        best = [path for shared, path in candidates if shared == max(candidates)[0]]
        return best[0] if len(best) == 1 else None

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
        by_name = defaultdict(list)
        for path in self.files:
            parts = tuple(path.split("/"))
            by_name[parts[-1]].append((path, parts))
        return by_name

    @cached_property
    def _pages_by_word(self) -> Mapping[str, Sequence[str]]:
        return by_word((path, self.page(path).stream) for path in self.pages)

    def pages_like(self, blocks: list[Block]) -> list[str]:
        """The pages with any of the three rarest of these words."""
        words = {word for block in blocks for word in block.key.split() if word in self._pages_by_word}
        rarest = sorted(words, key=lambda word: (len(self._pages_by_word[word]), word))[:3]
        return sorted({path for word in rarest for path in self._pages_by_word[word]})

    def pages_holding(self, key: str) -> list[str]:
        rarest, *others = sorted(map(self._pages_by_word.get, key.split(), repeat(())), key=len)[:3] or [()]
        candidates = sorted(set(rarest).intersection(*others)) if len(rarest) > 2 else rarest
        return [path for path in candidates if self.page(path).holds(key)]
