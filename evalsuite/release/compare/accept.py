"""Accepting on record the doubts about a critical class, for one comparison."""

from collections.abc import Sequence
from pathlib import PurePath

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import digest
from evalsuite.model.decisions import ReleaseAcceptance
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature
from evalsuite.model.run import Run
from evalsuite.release.compare.results import Comparison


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
