"""After a docs change, a correct new answer reads as a loss. So a comparison is also given without stale cases."""

from dataclasses import replace

from evalsuite.model.results.audit import StaleAmong
from evalsuite.model.results.release import Change, Comparison, WithoutStale
from evalsuite.model.run import Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.release.compare import compare
from evalsuite.release.population import Scope


def compare_in_suite(
    baseline: Run,
    candidate: Run,
    scope: Scope,
    settings: ReleaseSettings,
    stale_among: StaleAmong,
) -> Comparison:
    catalog, result = scope.catalog, compare(baseline, candidate, scope, settings)
    assert catalog is not None
    flipped = catalog.require(flip.id for flip in result.flipped)
    for flip, case in zip(result.flipped, catalog.read(flipped), strict=True):
        flip.input = case.input
    moved = {row.class_ for row in result.critical if row.gained or row.lost}
    watched = [entry for entry in catalog.entries if entry.class_ in moved and not catalog.is_retired(entry)]
    among_flips = stale_among([*flipped, *watched])
    result.notes += among_flips.notes
    if not among_flips.ids:
        return result
    for flip in result.flipped:
        flip.stale = flip.id in among_flips.ids
    # All stale cases go, not only those that flipped, which would pull the difference toward zero.
    stale = among_flips.ids | stale_among([entry for entry in catalog.entries if entry.is_real]).ids
    rest = compare(baseline, candidate, replace(scope, without=stale), settings)
    figures = {field: getattr(rest, field) for field in Change.model_fields}
    result.without_stale = WithoutStale(**figures, verdict=rest.verdict, stale=rest.left_out.get("stale", 0))
    return result
