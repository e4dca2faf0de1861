"""What a comparison puts on record: the doubts that were accepted, and the verdict."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import PurePath

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import digest
from evalsuite.model.decisions import Release, ReleaseAcceptance
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.record import Signature
from evalsuite.model.run import Listed, Run
from evalsuite.model.wording import counted
from evalsuite.release.answers.kept import hashes_by_case
from evalsuite.release.compare.results import Comparison
from evalsuite.release.runs import figures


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


def saved(result: Comparison, runs: tuple[Run, Run], signature: Signature) -> Release:
    """The record of a verdict."""
    if not (header := runs[1].header):
        raise EvalsuiteError(f"{runs[1].name} is not a recorded run. Record it, and give its name. Nothing was saved.")
    if result.part:
        raise EvalsuiteError("A part of the suite decides no release. Leave out --class and --tag, or --save.")
    result.saved = True
    return Release(
        **signature.on("release"),
        verdict=result.verdict,
        baseline=_short_name(runs[0]),
        series=header.series,
        run=header.name,
        finding=f"{figures.change(result.metric, result, with_unit=True)}{figures.in_metric(result.metric)} "
        f"on {counted(result.paired, 'case')}.",
        reviewed=result.reviewed,
    )


def overruled(catalog: Catalog, runs: tuple[Run, Run], recorded: Callable[[], Sequence[Listed]]) -> list[Doubt]:
    """Leaving out the sheets must not let a release pass that people have refused on record."""

    @cache
    def answers(side: int) -> dict[str, str]:
        return {one: hashed for one, hashed in hashes_by_case(runs[side]).items() if one in catalog.by_id}

    @cache
    def goes_by(side: int, name: str) -> bool:
        """Its result file, or a recording under another name, has the very answers that people read."""
        if name == _short_name(runs[side]):
            return True
        named = (one.load() for one in recorded() if f"{one.header.series}/{one.header.name}" == name)
        return bool(answers(side)) and any(answers(side).items() <= hashes_by_case(run).items() for run in named)

    reviews = [one for one in catalog.history.of(Release) if one.reviewed]
    refused = {(one.series, one.run) for one in reviews if not one.shipped}  # spares reading the others
    reviews = [
        one
        for one in reviews
        if (one.series, one.run) in refused and goes_by(1, f"{one.series}/{one.run}") and goes_by(0, one.baseline)
    ]
    if not reviews or reviews[-1].shipped:
        return []
    cause = f"People's review of these runs is on record as {reviews[-1].verdict}: {reviews[-1].finding}"
    return [Doubt(kind="overruled_by_people", cause=cause, remedy="Pass the filled sheets as --reviewed.")]


def _results_hash(runs: Sequence[Run]) -> str:
    rows = (zip(run.ids, run.passes.tolist(), run.failures.tolist(), run.errors.tolist(), strict=True) for run in runs)
    return digest(list(map(sorted, rows)))


def _short_name(run: Run) -> str:
    """SERIES/NAME for a recorded run. A file goes without its folders, which are one machine's."""
    return f"{run.header.series}/{run.name}" if run.header else PurePath(run.name).name
