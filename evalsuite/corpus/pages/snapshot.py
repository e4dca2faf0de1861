"""The corpus at one commit, or as it is on disk."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from unicodedata import normalize

from evalsuite import git
from evalsuite.corpus.pages.composing import Composed, compose, may_draw_on_others
from evalsuite.corpus.pages.documents import looks_like_articles
from evalsuite.corpus.pages.gaps import Gap
from evalsuite.corpus.pages.kinds import ARTICLES, Kind, Splitter, decoded, is_our_own, kind_of
from evalsuite.corpus.pages.kinds import split_markdown as split_markdown
from evalsuite.corpus.pages.page import Block, Page, by_word
from evalsuite.corpus.pages.site import Site
from evalsuite.corpus.pages.variables import SiteVariables
from evalsuite.formats.tables.files import read_bytes
from evalsuite.model.case import Source, digest
from evalsuite.model.errors import EvalsuiteError

NEEDS_EXTRA = 'it needs the docs extra: pip install "evalsuite[docs]"'
NEEDS_LFS = "it is only a Git LFS pointer: run `git lfs pull`"
NOT_JSON = "it is not valid JSON: mend it, or export it again"


def splitter_for(path: str) -> Splitter | None:
    """What splits the text of a page with this name. None for a file that is no page."""
    kind = kind_of(path)
    return kind.split if kind else None


def _file_of(version: str) -> str:
    """A page's version is git's id of its file, then a plus and a hash of its text if that draws on other files."""
    return version.partition("+")[0]


def _as_path(name: str) -> str:
    return normalize("NFC", os.fsencode(name).decode(errors="replace"))


def _fork_point(repository: git.Folder, base: str, tip: str) -> str:
    fork = repository.fork_point(base, tip)
    if not fork and repository.is_shallow:
        raise EvalsuiteError(
            f"{repository.path} is a shallow clone, and lacks the commit where the change branched off {base[:12]}. "
            "Run `git fetch --unshallow` there."
        )
    return fork or base


class PageText(NamedTuple):
    text: str
    obstacle: str | None = None  # why there is no text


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
        self._contents: dict[str, bytes] = {}
        self._composed: dict[str, Composed] = {}
        self.gaps: dict[str | None, dict[str, list[Gap]]] = defaultdict(dict)  # by commit, then by file
        self.read, self.page = cache(self._read), cache(self._page)
        self._draws_on_others = cache(lambda blob, kind: may_draw_on_others(self.read(blob, kind).text, kind))
        self._site = cache(self._site_at)
        self._commits: dict[str, Snapshot | None] = {}

    @cached_property
    def is_shallow(self) -> bool:
        """Whether the docs are in a clone that lacks old commits."""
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
        """The docs at a branch, tag, hash or date."""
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
        """The docs at the latest commit, if there is one."""
        commit = self.repository and self.repository.commit("HEAD")
        return self.at(commit) if commit else None

    @cached_property
    def working_tree(self) -> "Snapshot":
        """The docs as they are on disk."""
        blobs = {}
        for name in self.repository.working_files() if self.repository else self._walk():
            if not _is_plain_file(f"{self.path}/{name}"):
                continue
            blobs[name] = ""
            if kind_of(name):
                content = read_bytes(self.path / name)
                blobs[name] = self._blob_id(content)
                self._contents[blobs[name]] = content
        return Snapshot(self, blobs, None)

    def _walk(self) -> Iterable[str]:
        for folder, subfolders, names in os.walk(self.path):
            subfolders[:] = [name for name in subfolders if not name.startswith(".")]
            yield from (Path(folder, name).relative_to(self.path).as_posix() for name in names)

    def working_blob(self, name: str) -> str:
        """The id that git gives a file on disk."""
        if self.repository:
            return self.repository.working_blob(name)
        return self._blob_id(read_bytes(self.path / name))

    def _blob_id(self, content: bytes) -> str:
        algorithm = self.repository.object_format if self.repository else "sha1"
        return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()

    def content(self, blob: str) -> bytes:
        """The bytes of a file that a snapshot lists."""
        if blob not in self._contents:
            assert self.repository is not None
            self._contents[blob] = self.repository.content(blob)
        return self._contents[blob]

    def is_lfs_pointer(self, blob: str) -> bool:
        """Whether a file's content is kept in Git LFS, and this clone has not fetched it."""
        return bool(git.lfs_object(self.content(blob)))

    def _read(self, blob: str, kind: Kind) -> PageText:
        if self.is_lfs_pointer(blob):
            return PageText("", NEEDS_LFS)
        if not kind.is_installed:
            return PageText("", NEEDS_EXTRA)
        try:
            text = kind.convert(self.content(blob))
        except Exception as error:  # each library has errors of its own for a damaged file
            return PageText("", NOT_JSON if kind is ARTICLES else f"it is damaged or locked ({type(error).__name__})")
        if kind.library and not text.strip():
            return PageText("", "it holds no text, as with a scan")
        return PageText("" if is_our_own(text, kind) else text)

    def _page(self, version: str, kind: Kind) -> Page:
        if version not in self._composed:
            return Page(kind.split(self.read(version, kind).text))
        text, lines, _ = self._composed[version]
        blocks = kind.split(text)
        for block in blocks:
            block.start, block.end = lines[block.start - 1], lines[block.end - 1]
        return Page(blocks, is_composed=True)

    def version(self, name: str, blob: str, kind: Kind, commit: str | None) -> str:
        """An id of a page that changes when its file does, or anything that it includes."""
        if kind.convert is not decoded or not self._draws_on_others(blob, kind):
            return blob
        text, prefix = self.read(blob, kind).text, self.repository.prefix if self.repository else ""
        composed = compose(text, kind, prefix + name, *self._site(commit))
        if composed.gaps:
            self.gaps[commit][_as_path(name)] = composed.gaps
        if composed.text == text:
            return blob
        version = f"{blob}+{digest(composed.text)}"
        self._composed[version] = composed
        return version

    def _site_at(self, commit: str | None) -> tuple[Site, SiteVariables]:
        top = self.repository.whole if self.repository else None
        if top and commit:
            tree = cache(lambda: top.tree(commit))
            site = Site(tree, lambda path: decoded(top.content(tree()[path])) if path in tree() else "")
        else:
            site = _site_on_disk(top.path if top else self.path, top.working_files if top else self._walk)
        return site, SiteVariables(site)


def _site_on_disk(root: Path, names: Callable[[], Iterable[str]]) -> Site:
    def text(path: str) -> str:
        file = root / path
        return decoded(read_bytes(file)) if file.resolve().is_relative_to(root) and file.is_file() else ""

    return Site(lambda: {name for name in names() if _is_plain_file(f"{root}/{name}")}, text)


def _is_plain_file(path: str) -> bool:
    """A link could lead out of the corpus."""
    return os.path.isfile(path) and not os.path.islink(path)  # noqa: PTH113, PTH114 (a Path for each file is slow)


class Snapshot:
    """The docs at one commit, or on disk."""

    def __init__(self, corpus: Corpus, blobs: dict[str, str], commit: str | None) -> None:
        self.corpus = corpus
        self.commit = commit
        self._on_disk = {_as_path(name): name for name in sorted(blobs)}
        self.files = self._on_disk.keys()
        self._kinds = {path: kind for path in self.files if (kind := kind_of(path))}
        self._given = {path: _file_of(blobs[name]) for path, name in self._on_disk.items()}
        self._blobs = dict(self._given) if commit else {}

    @cached_property
    def pages(self) -> dict[str, str]:
        """Each page's path, to an id that changes when what its readers see does."""
        return {
            path: self.corpus.version(self._on_disk[path], self._given[path], kind, self.commit)
            for path, kind in self._kinds.items()
            if kind is not ARTICLES or self.text(path)
        }

    def blob(self, path: str) -> str:
        """Git's id of a file. For a page that draws on other files, a hash of its text follows."""
        if path not in self._blobs:
            self._blobs[path] = self.corpus.working_blob(self._on_disk[path])
        return self._blobs[path] + "".join(self.pages.get(path, "").partition("+")[1:])

    def has_the_same(self, other: "Snapshot", path: str) -> bool:
        """Whether both have a file, and it says the same. Line endings do not count in a page."""
        if path not in self.files or path not in other.files:
            return False
        if path not in self.pages or path not in other.pages or self.obstacle(path) or other.obstacle(path):
            return self.blob(path) == other.blob(path)
        drawn_on = {docs.pages[path].partition("+")[2] for docs in (self, other)}
        return len(drawn_on) == 1 and self.text(path) == other.text(path)

    def draws_on_others(self, path: str, blocks: Iterable[Block]) -> bool:
        """Whether any of these blocks of a page holds text from an include, a variable or a footnote."""
        return self.page(path).is_composed and any(block.text.strip() not in self.text(path) for block in blocks)

    @property
    def gaps(self) -> dict[str, list[Gap]]:
        """By page, the includes and variables that could not be filled in."""
        return self.corpus.gaps[self.commit] if self.pages else {}

    def require_readable(self, sources: Iterable[Source]) -> None:
        """Refuse to go on without the pages of these sources, where their text would otherwise seem to be gone."""
        for path in sorted({source.path or "" for source in sources if source.excerpt or not source.blob}):
            if cause := self.obstacle(path):
                raise EvalsuiteError(f"A source is in {path}, which cannot be read, since {cause}.")

    def obstacle(self, path: str) -> str | None:
        """Why a page cannot be read, if it cannot."""
        return self.corpus.read(self._given[path], self._kinds[path]).obstacle if path in self._kinds else None

    @cached_property
    def unread(self) -> dict[str, list[str]]:
        """The pages that this installation or clone cannot read and another could, and broken exports, by the cause."""
        unread = defaultdict(list)
        for path, kind in self._kinds.items():
            if not kind.is_installed:
                unread[NEEDS_EXTRA].append(path)
            elif self.corpus.is_lfs_pointer(self._given[path]):
                unread[NEEDS_LFS].append(path)
            elif (
                kind is ARTICLES and self.obstacle(path) and looks_like_articles(self.corpus.content(self._given[path]))
            ):
                unread[NOT_JSON].append(path)
        return unread

    def absent_module(self, path: str) -> str | None:
        """The submodule that would hold this path, if its files are not to be had."""
        modules = self.corpus.repository.absent_modules.get(self.commit, ()) if self.corpus.repository else ()
        return next((module for module in modules if path.startswith(f"{module}/")), None)

    def text(self, path: str) -> str:
        """A page as it is written. For a PDF or the like, its text as Markdown or HTML."""
        return self.corpus.read(self._given[path], self._kinds[path]).text

    def page(self, path: str) -> Page:
        """A page as its readers see it."""
        return self.corpus.page(self.pages[path], self._kinds[path])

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
        """The pages where these words stand in this order."""
        rarest, *others = sorted(map(self._pages_by_word.get, key.split(), repeat(())), key=len)[:3] or [()]
        candidates = sorted(set(rarest).intersection(*others)) if len(rarest) > 2 else rarest
        return [path for path in candidates if self.page(path).holds(key)]
