"""Scoring a run and deciding a release, in a suite or without one."""

from typing import Unpack

from evalsuite.api.arguments import Files, as_run
from evalsuite.api.runs import RunMethods
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.model.errors import EvalsuiteError
from evalsuite.release.compare.results import Comparison, Comparisons, PerturbationCost, Score
from evalsuite.release.runs.options import CompareOptions, FindOptions, MarginOptions, ScopeOptions


class CompareMethods(RunMethods):
    def score(self, run: Files, **options: Unpack[ScopeOptions]) -> Score:
        """The pass rate on adjudicated real cases. A run is a recorded run's name, or result files."""
        from evalsuite.release.compare.score import score

        finder, scope = self._judging(self._catalog(), options)
        return score(finder.one(as_run(run)), scope, scope.settings.release)

    def compare(self, baseline: Files, candidate: Files | None = None, **options: Unpack[CompareOptions]) -> Comparison:
        """Whether `candidate` may ship. `accept` settles the doubts about critical classes, for these two runs."""
        from evalsuite.release.compare.decision import compare, compare_accepting, with_margin
        from evalsuite.release.runs.readings import names_to_accept

        def job(catalog: Catalog | None) -> tuple[Comparison, Changes]:
            finder, scope = self._judging(catalog, options)
            found = finder.compared([as_run(run) for run in (baseline, candidate) if run is not None])
            if len(found) > 2:
                raise EvalsuiteError("Several candidates take `compare_several`.")
            runs = found[0], found[1]
            settings = with_margin(scope.settings.release, options.get("margin"), runs[0])
            stale_among = self._workspace.stale_among(catalog) if catalog else None
            if not (catalog and accepting):
                return compare(*runs, scope, settings, stale_among), Changes()
            signature = self._workspace.signature(catalog, options.get("reason"))
            return compare_accepting(runs, scope, settings, stale_among, accepting, signature)

        if accepting := names_to_accept(options):
            return self._workspace.change(lambda catalog: job(catalog.visible()), options.get("dry_run", False))
        return job(self._catalog())[0]

    def compare_several(self, baseline: Files, *candidates: Files, **options: Unpack[MarginOptions]) -> Comparisons:
        """Each candidate against the baseline, with intervals that are adjusted for their number."""
        from evalsuite.release.compare.decision import compare_several, with_margin

        catalog = self._catalog()
        finder, scope = self._judging(catalog, options)
        first, *others = finder.compared(list(map(as_run, (baseline, *candidates))))
        settings = with_margin(scope.settings.release, options.get("margin"), first)
        return compare_several(
            first, others, scope, settings, self._workspace.stale_among(catalog) if catalog else None
        )

    def compare_perturbed(self, run: Files, **options: Unpack[FindOptions]) -> PerturbationCost:
        """What each kind of variant costs against its parents, within one run."""
        from evalsuite.release.compare.perturbed import compare_perturbed

        catalog = self._workspace.read()
        return compare_perturbed(self._finder(catalog, options).one(as_run(run)), catalog)


_no_suite = CompareMethods(None)
score, compare, compare_several = _no_suite.score, _no_suite.compare, _no_suite.compare_several
