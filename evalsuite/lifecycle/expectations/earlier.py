"""For a source stored with neither an excerpt nor a commit: the docs that git shows it may have come from."""

from collections import defaultdict
from datetime import UTC, datetime, time
from functools import cache, cached_property
from typing import NamedTuple

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.locate import NotFound, locate
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.git import Commit
from evalsuite.model.case import Case, Source


class Start(NamedTuple):
    """The oldest commit whose docs a case can have been tied to."""

    position: int  # in the log. -1 is before its first commit
    confirmed: bool  # against edits that no commit held yet, so that only later commits count


class EarlierDocs:
    def __init__(self, catalog: Catalog, tracker: SourceTracker) -> None:
        self._catalog, self._tracker, self._corpus = catalog, tracker, tracker.today.corpus
        self._starts: dict[tuple[object, ...], Start] = {}
        self._trackers = cache(self._trackers_from)

    @cached_property
    def _log(self) -> list[Commit]:
        """The commits that touched the docs or the cases, oldest first."""
        repository, suite = self._corpus.repository, self._tracker.suite
        if not (repository and self._corpus.head):
            return []
        folders = [self._corpus.path, *([suite / "manifests"] if suite and self._suite_prefix is not None else [])]
        return repository.log(self._tracker.today.commit or "HEAD", folders)

    @cached_property
    def _suite_prefix(self) -> str | None:
        """None unless the suite is in the docs' repository."""
        repository, suite = self._corpus.repository, self._tracker.suite
        return repository.prefix_of(suite) if repository and suite else None

    @cached_property
    def _versions(self) -> dict[str, list[tuple[int, str | None]]]:
        """Path to its blobs, each with the position of the commit that brought it."""
        versions = defaultdict(list)
        for position, commit in enumerate(self._log):
            for path, blob in commit.blobs.items():
                versions[path].append((position, blob))
        return dict(versions)

    def _imported_at(self, case: Case) -> int | None:
        """The position of the commit that brought the case's file, or past the last one."""
        if self._suite_prefix is None:
            return None
        versions = self._versions.get(self._suite_prefix + self._catalog.by_id[case.id].file)
        return versions[0][0] if versions else len(self._log)

    def _start(self, case: Case) -> Start:
        changes = self._catalog.history.changes.get(case.id, ())
        ties = (decision for decision, change in changes if {"sources", "corpus_commit"} & change.after.keys())
        last = max(ties, key=lambda decision: decision.written, default=None)
        tied = last.written if last else None
        key = (tied, case.date, self._catalog.by_id[case.id].file)
        if key not in self._starts:
            moment = (tied or datetime.combine(case.date, time(), UTC)).timestamp()
            position = max((n for n, commit in enumerate(self._log) if commit.time <= moment), default=-1)
            if (imported := self._imported_at(case)) is not None:
                position = max(position, imported - 1)
            self._starts[key] = Start(position, confirmed=bool(last and last.action in ("confirm", "edit")))
        return self._starts[key]

    def is_cut_off(self, case: Case) -> bool:
        """Whether a shallow clone ends after the case may have been written."""
        return self._corpus.is_shallow and bool(self._log) and self._start(case).position < 0

    def changed_around(self, case: Case, source: Source, paths_now: frozenset[str]) -> bool:
        """Whether the source would need review if the case's commit were the oldest one that it can have."""
        paths = paths_now | {source.path or ""}
        for tracker in self._trackers(self._start(case), paths) if self._log else ():
            assert tracker.since is not None
            try:
                locate(tracker.since, source)
            except NotFound:
                continue
            return any(piece.fate.needs_review for piece in tracker.track(source, None))
        return False

    def _trackers_from(self, start: Start, paths: frozenset[str]) -> list[SourceTracker]:
        """One for each version of these pages that differs from today's, oldest first. They see no other page."""
        today = self._tracker.today
        now = Snapshot(self._corpus, {path: today.pages[path] for path in paths if path in today.pages}, None)
        later = sorted({n for path in paths for n, _ in self._versions_of(path) if n > start.position})
        versions = (self._pages_at(n, paths) for n in (later if start.confirmed else [start.position, *later]))
        return [SourceTracker(now, self._catalog.settings.stale, then) for then in versions if then.pages != now.pages]

    def _versions_of(self, page: str) -> list[tuple[int, str | None]]:
        assert self._corpus.repository is not None
        return self._versions.get(self._corpus.repository.prefix + page, [])

    def _pages_at(self, position: int, paths: frozenset[str]) -> Snapshot:
        blobs = {path: next((b for n, b in self._versions_of(path)[::-1] if n <= position), None) for path in paths}
        return Snapshot(self._corpus, {path: blob for path, blob in blobs.items() if blob}, None)
