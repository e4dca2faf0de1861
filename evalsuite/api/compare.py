"""Scoring a run and deciding a release, in a suite or without one."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from evalsuite.api.base.arguments import Files, as_run
from evalsuite.api.runs import RunMethods
from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.names import as_list
from evalsuite.model.run import Run
from evalsuite.release.compare.perturbed.results import PerturbationCost
from evalsuite.release.compare.results import Comparison, Comparisons, Score
from evalsuite.release.runs.options import CompareOptions, FindOptions, MarginOptions, ScoreOptions

if TYPE_CHECKING:
    from evalsuite.release.runs.population import Scope


class CompareMethods(RunMethods):
    def score(self, run: Files, **options: Unpack[ScoreOptions]) -> Score:
        """The pass rate on adjudicated real cases. A run is a recorded run's name, or result files."""
        from evalsuite.release.compare.score import score

        finder, scope = self._judging(self._catalog(), options)
        found = finder.one(as_run(run))
        result = score(found, scope, scope.settings.release)
        _review(result, [found], scope, options, dry_run=False)
        return result

    def compare(self, baseline: Files, candidate: Files | None = None, **options: Unpack[CompareOptions]) -> Comparison:
        """Whether `candidate` may ship. `accept` settles the doubts about critical classes, for these two runs."""
        from evalsuite.release.compare.accept import saved
        from evalsuite.release.compare.decision import compare, compare_accepting, with_margin
        from evalsuite.release.runs.readings import names_to_accept

        saving, dry_run = options.get("save", False), options.get("dry_run", False)
        accepting = names_to_accept(options, saving)

        def job(catalog: Catalog | None) -> tuple[Comparison, Changes]:
            finder, scope = self._judging(catalog, options)
            before, after, *more = finder.compared([as_run(run) for run in (baseline, candidate) if run is not None])
            if more:
                raise EvalsuiteError("Several candidates take `compare_several`.")
            runs, settings = (before, after), with_margin(scope.settings.release, options.get("margin"), before)
            stale_among = self._workspace.stale_among(catalog) if catalog else None
            signature = (
                self._workspace.signature(catalog, options.get("reason")) if catalog and (accepting or saving) else None
            )
            if accepting and signature:
                result, changes = compare_accepting(runs, scope, settings, stale_among, accepting, signature)
            else:
                result, changes = compare(*runs, scope, settings, stale_among), Changes()
            _review(result, runs, scope, options, dry_run)
            if saving and signature:
                changes.decisions.append(saved(result, runs, signature))
            return result, changes

        if accepting or saving:
            return self._workspace.change(lambda catalog: job(catalog.visible()), dry_run)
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
        from evalsuite.release.compare.perturbed.cost import compare_perturbed

        catalog = self._workspace.read()
        return compare_perturbed(self._finder(catalog, options).one(as_run(run)), catalog)


def _review(
    result: Score | Comparison, runs: Sequence[Run], scope: "Scope", options: ScoreOptions, dry_run: bool
) -> None:
    """Read the filled sheets, let them decide, and write the blank ones."""
    sheet, given, people = options.get("review_sheet"), options.get("reviewed", ()), as_list(options.get("reviewers"))
    filled = [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))
    if not sheet and (people or (options.get("review_rows") and not filled)):
        raise EvalsuiteError("--reviewer and --review-rows go with --review-sheet.")
    if not (sheet or filled):
        return
    from evalsuite.release.compare.review.draw import FORM
    from evalsuite.release.compare.review.verdicts import Reviewing, review
    from evalsuite.sheets.reading import read_filled
    from evalsuite.sheets.writing import paths_for, write_sheets

    asked = Reviewing(options.get("review_rows"), read_filled(filled, FORM) if filled else None, bool(sheet))
    if (rows := review(result, runs, scope, asked)) and sheet:
        paths = paths_for(Path(sheet), people) if people else {"": paths_for(Path(sheet), ["reviewer"])["reviewer"]}
        result.notes += write_sheets(paths, FORM, rows, dry_run=dry_run)
        result.review_sheets, result.dry_run = list(map(str, paths.values())), dry_run


_no_suite = CompareMethods(None)
score, compare, compare_several = _no_suite.score, _no_suite.compare, _no_suite.compare_several
