"""Explaining the gap between generated and real cases, in a suite or without one."""

from typing import Unpack

from evalsuite.api.base.arguments import Files, as_run
from evalsuite.api.runs import RunMethods
from evalsuite.release.gap.results import Gap
from evalsuite.release.runs.options import ScopeOptions


class GapMethods(RunMethods):
    def gap(self, run: Files, **options: Unpack[ScopeOptions]) -> Gap:
        """Why generated cases pass at another rate than real ones. With no suite, the files give origin and class."""
        from evalsuite.release.gap.gap import gap

        finder, scope = self._judging(self._catalog(), options)
        return gap(finder.one(as_run(run)), scope, scope.settings)


gap = GapMethods(None).gap
