"""A suite's method that brings its files in line with its decisions and settings."""

from evalsuite.api.workspace import InWorkspace
from evalsuite.lifecycle.cases.results import Reconciled
from evalsuite.model.names import Names, as_list


class ReconcilingMethods(InWorkspace):
    def reconcile(self, ids: Names = (), *, reason: str, keep: Names = (), dry_run: bool = False) -> Reconciled:
        """Leave one line for each case, and no text that was erased or that `store_text: false` rules out.

        Where copies differ, those in the files `keep` stay: for these `ids`, or for all.
        """
        from evalsuite.lifecycle.cases.reconciling import reconcile

        space, named, files = self._workspace, as_list(ids), as_list(keep)
        return space.store.change(
            lambda c: reconcile(c, named, files, space.signature(c, reason)), space.clock, dry_run, reconciling=True
        )
