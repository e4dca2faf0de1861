"""A suite's methods that find and settle wrong expectations."""

from collections.abc import Sequence
from typing import Unpack

from evalsuite.api import arguments
from evalsuite.api.arguments import Selection
from evalsuite.api.workspace import InWorkspace
from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.lifecycle.cases.results import Revised
from evalsuite.lifecycle.expectations.check.results import Checked, Dismissed
from evalsuite.lifecycle.expectations.link.results import Linked
from evalsuite.lifecycle.expectations.stale.results import Staleness
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import Names, as_list
from evalsuite.store import layout


class ExpectationMethods(InWorkspace):
    def stale(self, *, to: str | None = None, since: str | None = None, **selection: Unpack[Selection]) -> Staleness:
        """The cases whose sources differ between their own commit and `to`, by default the working tree.

        With `since`, only those that the changes after that revision made stale.
        """
        from evalsuite.lifecycle.expectations.stale.stale import find_stale

        catalog = self._workspace.read()
        tracker = self._workspace.tracker(catalog, to, since)
        return find_stale(catalog, catalog.select(arguments.as_filter(selection)), tracker)

    def link(self, *, dry_run: bool = False, **selection: Unpack[Selection]) -> Linked:
        """Give each case that has an answer and no source the passages of the docs that support that answer."""
        from evalsuite.lifecycle.expectations.link.link import link_cases

        space, wanted = self._workspace, arguments.as_filter(selection)
        return space.change(lambda c: link_cases(c, c.visible().select(wanted), space.required_corpus(c)), dry_run)

    def check(self, *, kinds: Names = (), **selection: Unpack[Selection]) -> Checked:
        """Expectations that were wrong from the start, and near-copies."""
        return self._check(self._workspace.read(), arguments.as_filter(selection), arguments.as_kinds(kinds))

    def reapply(self, ids: Names, *, reason: str | None = None, dry_run: bool = False) -> Revised:
        """Give cases the values that their latest decisions set, where a merge or a hand edit lost them."""
        from evalsuite.lifecycle.expectations.check.contradicted import reapply

        space, named = self._workspace, as_list(ids)
        if not named:
            raise EvalsuiteError("Say which cases, by id.")
        return space.change(lambda c: reapply(c, c.require(named), space.signature(c, reason)), dry_run)

    def dismiss(self, ids: Names, *, reason: str, kinds: Names = (), dry_run: bool = False) -> Dismissed:
        """Say that `check` is wrong about these cases, until they or their sources change."""
        from evalsuite.lifecycle.expectations.check.check import dismiss

        space, named, wanted = self._workspace, as_list(ids), arguments.as_kinds(kinds)
        if not named:
            raise EvalsuiteError("Say which cases' findings to dismiss.")
        return space.change(
            lambda c: dismiss(self._check(c.visible(), Filter(ids=named)), named, wanted, space.signature(c, reason)),
            dry_run,
        )

    def _check(self, catalog: Catalog, wanted: Filter, kinds: Sequence[str] = ()) -> Checked:
        from evalsuite.lifecycle.expectations.check.check import check

        space, entries = self._workspace, catalog.select(wanted)
        with_docs = any(entry.has_sources for entry in entries) and space.corpus(catalog)()
        tracker = space.tracker(catalog) if with_docs else None
        return check(catalog, entries, layout.read_facts(self.path), tracker, kinds)
