"""A suite's method that shows one case."""

from functools import partial
from typing import TYPE_CHECKING, Unpack

from evalsuite.api.base.arguments import Files, as_run
from evalsuite.api.runs import RunMethods
from evalsuite.release.runs.options import FindOptions

if TYPE_CHECKING:
    from evalsuite.show.results import ShownCase


class ShowMethods(RunMethods):
    def show(self, id: str, *runs: Files, **options: Unpack[FindOptions]) -> "ShownCase":
        """One case with its sources, decisions and results, and what these runs or result files answered."""
        from evalsuite.show.show import show

        catalog = self._workspace.read()
        docs = partial(self._workspace.tracker, catalog)
        return show(catalog, id, list(map(as_run, runs)), self._finder(catalog, options), docs)
