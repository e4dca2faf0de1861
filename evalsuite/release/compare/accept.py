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
    acceptances, done = [], {one.class_ for one in compared.accepted}
    for name in dict.fromkeys(map(catalog.classes.require, names)):
        if any(row.class_ == name and row.status == "fell" for row in compared.critical):
            raise EvalsuiteError(
                f'"{name}" fell significantly, which is a failure and no doubt. If the new answers are right, '
                "edit those cases. Nothing was accepted."
            )
        if not (causes := tuple(doubt.cause for doubt in compared.doubts if doubt.class_ == name)):
            if name in done:
                continue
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


def drop_accepted(result: Comparison, catalog: Catalog, runs: tuple[Run, Run]) -> None:
    """Settle the very doubts that were accepted for these very results, whether in files or recorded since."""
    acceptances = catalog.history.of(ReleaseAcceptance)
    results = _results_hash(runs) if acceptances else None
    for one in acceptances:
        is_another_run = "/" in one.candidate and runs[1].header and one.candidate != _short_name(runs[1])
        rest = [doubt for doubt in result.doubts if doubt.cause not in one.doubts]
        if one.results == results and not is_another_run and len(rest) < len(result.doubts):
            result.doubts = rest
            result.accepted.append(one)


def _results_hash(runs: Sequence[Run]) -> str:
    rows = (zip(run.ids, run.passes.tolist(), run.failures.tolist(), run.errors.tolist(), strict=True) for run in runs)
    return digest(list(map(sorted, rows)))


def _short_name(run: Run) -> str:
    """SERIES/NAME for a recorded run. A file goes without its folders, which are one machine's."""
    return f"{run.header.series}/{run.name}" if run.header else PurePath(run.name).name
