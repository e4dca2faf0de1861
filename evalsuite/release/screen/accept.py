"""Accepting a class's drop as the new normal."""

from collections.abc import Sequence

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.corpus.findings import StaleAmong
from evalsuite.model.decisions import Acceptance
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature
from evalsuite.release.runs.population import Scope
from evalsuite.release.screen.placing import Position
from evalsuite.release.screen.results import Screening
from evalsuite.release.screen.screen import screen


def screen_accepting(
    place: Position, scope: Scope, stale_among: StaleAmong, classes: Sequence[str], signature: Signature
) -> tuple[Screening, Changes]:
    """Take these classes' results in a recorded run as their new normal, and screen it with that on record."""
    assert scope.catalog is not None
    accepted = _acceptances(scope.catalog, screen(*place, scope), classes, signature)
    result = screen(*place, scope.deciding(accepted), stale_among)
    result.accepted = accepted
    return result, Changes(decisions=[*accepted])


def _acceptances(catalog: Catalog, screened: Screening, names: Sequence[str], signature: Signature) -> list[Acceptance]:
    if not screened.recorded:
        raise EvalsuiteError(
            f"The baselines would restart at {screened.run}, which is not a recorded run. "
            "Record it, and give its name. Nothing was accepted."
        )
    rows, acceptances = {row.class_: row for row in screened.classes}, []
    for name in dict.fromkeys(map(catalog.classes.require, names)):
        if not (row := rows.get(name)):
            raise EvalsuiteError(f'"{name}" has no active generated cases to screen. Nothing was accepted.')
        if (row.cases - row.unjudged) / row.cases < catalog.settings.screen.min_judged:
            raise EvalsuiteError(
                f'{screened.run} has no judged result for {row.unjudged:,} of the {row.cases:,} cases of "{name}", '
                "so it cannot be the start of a baseline. Nothing was accepted."
            )
        acceptances.append(
            Acceptance(
                **signature.on("accept"),
                class_=name,
                series=screened.series,
                run=screened.run,
                run_at=screened.at,
                change=row.change,
                cases=tuple(case.id for case in row.newly_failing),
            )
        )
    return acceptances
