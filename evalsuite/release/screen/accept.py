"""Accepting on record what a gate found in a class: a drop on the screen, or the doubts about a release."""

from collections.abc import Sequence
from pathlib import PurePath

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import digest
from evalsuite.model.decisions import Acceptance, ReleaseAcceptance
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature
from evalsuite.model.run import Run
from evalsuite.release.compare.results import Comparison
from evalsuite.release.screen.results import Screening


def names_to_accept(names: list[str], reason: str | None) -> list[str]:
    if bool(names) != (reason is not None):
        raise EvalsuiteError("--accept CLASS and --reason TEXT go together.")
    return names


def accept_drops(catalog: Catalog, screened: Screening, names: Sequence[str], signature: Signature) -> list[Acceptance]:
    """Take these classes' results in a recorded run as their new normal."""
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


def accept_doubts(
    catalog: Catalog, compared: Comparison, runs: tuple[Run, Run], names: Sequence[str], signature: Signature
) -> list[ReleaseAcceptance]:
    """Let one comparison pass in spite of its doubts about these critical classes."""
    acceptances, done = [], {catalog.classes.name(one.class_) for one in compared.accepted}
    for name in dict.fromkeys(map(catalog.classes.require, names)):
        if any(row.class_ == name and row.status == "fell" for row in compared.critical):
            raise EvalsuiteError(
                f'"{name}" fell significantly, which is a failure and no doubt. If the new answers are right, '
                "edit those cases. Nothing was accepted."
            )
        if name in done:
            continue
        if not (causes := tuple(doubt.cause for doubt in compared.doubts if doubt.class_ == name)):
            raise EvalsuiteError(f'This comparison has no doubt about "{name}". Nothing was accepted.')
        acceptances.append(
            ReleaseAcceptance(
                **signature.on("accept_release"),
                class_=name,
                baseline=_short_name(runs[0]),
                candidate=_short_name(runs[1]),
                results=_results_hash(runs),
                doubts=causes,
                cases=tuple(flip.id for flip in compared.broken_critical if flip.class_ == name),
            )
        )
    return acceptances


def accepted_for(catalog: Catalog, baseline: Run, candidate: Run) -> dict[str, ReleaseAcceptance]:
    """By class, the acceptances that were made for these very results, whether in files or recorded."""
    acceptances = catalog.history.of(ReleaseAcceptance)
    results = _results_hash([baseline, candidate]) if acceptances else None
    return {catalog.classes.name(one.class_): one for one in acceptances if one.results == results}


def _results_hash(runs: Sequence[Run]) -> str:
    rows = (zip(run.ids, run.passes.tolist(), run.failures.tolist(), run.errors.tolist(), strict=True) for run in runs)
    return digest(list(map(sorted, rows)))


def _short_name(run: Run) -> str:
    """Without one machine's folders."""
    return run.name if run.header else PurePath(run.name).name
