"""A suite's methods that find and settle wrong expectations."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from evalsuite.api.base import arguments
from evalsuite.api.base.arguments import Selection
from evalsuite.api.base.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.catalog.changes import Changes
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.expectations.check.results import Checked, Dismissed
from evalsuite.lifecycle.expectations.link.results import Linked
from evalsuite.lifecycle.expectations.stale.results import Staleness
from evalsuite.model.case import Entry
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import Names, as_list
from evalsuite.store import layout
from evalsuite.store.cache import open_models

if TYPE_CHECKING:
    from evalsuite.corpus.tracker import SourceTracker


class ExpectationMethods(InWorkspace):
    def stale(
        self,
        *,
        to: str | None = None,
        since: str | None = None,
        models: bool | None = None,
        **selection: Unpack[Selection],
    ) -> Staleness:
        """The cases whose sources differ between their own commit and `to`, by default the working tree.

        With `since`, only those that the changes after that revision made stale.
        """
        from evalsuite.lifecycle.expectations.stale.stale import find_stale

        catalog = self._workspace.read()
        tracker = self._workspace.tracker(catalog, to, since)
        local = open_models(self.path, catalog.settings, models)
        return find_stale(catalog, catalog.select(arguments.as_filter(selection)), tracker, models=local)

    def link(self, *, dry_run: bool = False, **selection: Unpack[Selection]) -> Linked:
        """Give each case that has an answer and no source the passages of the docs that support that answer."""
        from evalsuite.lifecycle.expectations.link.link import link_cases

        space, wanted = self._workspace, arguments.as_filter(selection)
        return space.change(lambda c: link_cases(c, c.visible().select(wanted), space.required_corpus(c)), dry_run)

    def check(self, *, kinds: Names = (), models: bool | None = None, **selection: Unpack[Selection]) -> Checked:
        """Expectations that were wrong from the start, and near-copies. `models` overrides the setting."""
        from evalsuite.lifecycle.expectations.check.check import check

        catalog, wanted = self._workspace.read(), arguments.as_kinds(kinds)
        entries, local = (
            catalog.select(arguments.as_filter(selection)),
            open_models(self.path, catalog.settings, models),
        )
        return check(catalog, entries, layout.read_facts(self.path), self._tracker_for(catalog, entries), wanted, local)

    def reapply(self, ids: Names, *, reason: str | None = None, dry_run: bool = False) -> Revised:
        """Give cases the values that their latest decisions set, where a merge or a hand edit lost them."""
        from evalsuite.lifecycle.expectations.check.contradicted import reapply

        space, named = self._workspace, as_list(ids)
        if not named:
            raise EvalsuiteError("Say which cases, by id.")
        return space.change(lambda c: reapply(c, c.require(named), space.signature(c, reason)), dry_run)

    def dismiss(
        self, ids: Names, *, reason: str, kinds: Names = (), models: bool | None = None, dry_run: bool = False
    ) -> Dismissed:
        """Say that `check` is wrong about these cases, until they or their sources change."""
        from evalsuite.lifecycle.expectations.check.check import dismiss

        space, named, wanted = self._workspace, as_list(ids), arguments.as_kinds(kinds)
        if not named:
            raise EvalsuiteError("Say which cases' findings to dismiss.")

        def job(whole: Catalog) -> tuple[Dismissed, Changes]:
            catalog = whole.visible()
            tracker = self._tracker_for(catalog, catalog.select(Filter(ids=named)))
            facts, local = layout.read_facts(self.path), open_models(self.path, catalog.settings, models)
            return dismiss(catalog, named, facts, tracker, wanted, local, space.signature(whole, reason))

        return space.change(job, dry_run)

    def _tracker_for(self, catalog: Catalog, entries: Sequence[Entry]) -> "SourceTracker | None":
        with_docs = any(entry.has_sources for entry in entries) and self._workspace.corpus(catalog)()
        return self._workspace.tracker(catalog) if with_docs else None
