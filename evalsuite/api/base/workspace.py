"""What every method of a suite needs: the store, the clock, the corpus and the one who decides."""

import os
from collections.abc import Callable, Sequence
from datetime import date
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import TYPE_CHECKING, TypeVar

from evalsuite import git
from evalsuite.api.base.arguments import as_cause
from evalsuite.api.base.calls import public
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.findings import StaleAmong, StaleIds
from evalsuite.model.base import Written
from evalsuite.model.case import Entry
from evalsuite.model.clock import Clock
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature
from evalsuite.store.store import Store

if TYPE_CHECKING:
    from evalsuite.corpus.pages.snapshot import Corpus
    from evalsuite.corpus.tracker import SourceTracker

W = TypeVar("W", bound=Written)


class Workspace:
    def __init__(self, root: Path, as_of: date | None, corpus: Path | None, by: str | None) -> None:
        self.store = Store(root)
        self.as_of = as_of
        self._corpus = corpus
        self._by = by

    def clock(self) -> Clock:
        return Clock(self.as_of)

    def read(self) -> Catalog:
        return self.store.read(self.clock()).visible()

    def change(self, job: Callable[[Catalog], tuple[W, Changes]], dry_run: bool) -> W:
        """The job sees past --as-of, and decides for itself what to hide."""
        return self.store.change(job, self.clock, dry_run)

    def signature(self, catalog: Catalog, reason: str | None, cause: str | None = None) -> Signature:
        return Signature(
            self._by or os.environ.get("EVALSUITE_USER") or git.user_name(self.store.root),
            catalog.clock,
            reason,
            as_cause(cause),
        )

    def corpus(self, catalog: Catalog) -> Callable[[], "Corpus | None"]:
        """Opened on first use, and anew for each job, since the docs may have changed in between."""

        @cache
        def opened() -> "Corpus | None":
            from evalsuite.corpus.pages.snapshot import Corpus

            setting = catalog.settings.corpus
            path = self._corpus or (self.store.root / Path(setting).expanduser() if setting else None)
            return Corpus(path) if path else None

        return opened

    def required_corpus(self, catalog: Catalog) -> "Corpus":
        """For jobs that cannot do without the docs."""
        if (corpus := self.corpus(catalog)()) is None:
            raise EvalsuiteError("The suite has no corpus. Set one in evalsuite.yaml, or pass --corpus PATH.")
        return corpus

    def tracker(self, catalog: Catalog, to: str | None = None, since: str | None = None) -> "SourceTracker":
        from evalsuite.corpus.tracker import SourceTracker

        corpus = self.required_corpus(catalog)
        today = corpus.at_revision(to) if to else corpus.working_tree
        before = corpus.before_change(since, today) if since else None
        return SourceTracker(today, catalog.settings.stale, before, self.store.root)

    def stale_among(self, catalog: Catalog) -> StaleAmong:
        """A way to ask which cases are stale. The docs are opened on first use."""
        tracker = cache(lambda: self.tracker(catalog))

        def stale(entries: Sequence[Entry]) -> StaleIds:
            from evalsuite.lifecycle.expectations.stale.stale import stale_ids

            return stale_ids(catalog, entries, tracker)

        return stale


class InWorkspace:
    """What each group of a suite's methods starts from."""

    def __init__(self, workspace: Workspace | None) -> None:
        """With None, the methods that need no suite go by their files alone."""
        self._suite = workspace

    @property
    def _workspace(self) -> Workspace:
        if self._suite is None:
            raise EvalsuiteError("This needs a suite. Go to one, and leave out --no-suite.")
        return self._suite

    @property
    def path(self) -> Path:
        """The suite's folder."""
        return self._workspace.store.root

    def _catalog(self) -> Catalog | None:
        return self._suite.read() if self._suite else None

    def __init_subclass__(cls) -> None:
        for name, method in vars(cls).items():
            if isinstance(method, FunctionType) and not name.startswith("_"):
                setattr(cls, name, public(method))
