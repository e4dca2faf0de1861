"""Record a run in the suite."""

from dataclasses import dataclass, replace
from datetime import datetime

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.ids import listed_ids, public_id
from evalsuite.model.run import DEFAULT_SERIES, Run, RunHeader
from evalsuite.model.wording import counted, listed
from evalsuite.release.answers.kept import answer_hashes, file_of, rows_to_keep
from evalsuite.release.runs.identity import in_suite
from evalsuite.release.runs.results import Recorded
from evalsuite.store.layout import PRIVATE
from evalsuite.store.runs import same_results


@dataclass(frozen=True)
class RunFacts:
    name: str
    series: str = DEFAULT_SERIES
    at: datetime | None = None
    model: str | None = None
    judge: str | None = None
    corpus_commit: str | None = None


def record(catalog: Catalog, run: Run, facts: RunFacts, namesake: Run | None) -> tuple[Recorded, Changes]:
    """`namesake` is the recorded run with the same name and series, if there is one."""
    if not (facts.name.strip() and facts.series.strip()) or not (facts.name + facts.series).isprintable():
        raise EvalsuiteError("A run's name and series must each be one line of text.")
    at = facts.at or run.at
    run = in_suite(replace(run, at=at), catalog)
    unknown = [case_id for case_id in run.ids if case_id not in catalog.by_id]
    if len(unknown) == len(run.ids):
        raise EvalsuiteError(
            f"None of the ids in {run.name} ({listed(unknown, 3)}) is a case of this suite. Import the cases first."
        )
    answers, hashes = rows_to_keep(run, catalog), answer_hashes(run)
    earlier = set(namesake.ids if namesake else ())  # cases that it holds may have been removed since
    private = {case_id: public_id(case_id, "unknown") for case_id in unknown if case_id not in earlier}
    labels = run.labels | {"answer_hash": hashes} if any(hashes) else run.labels
    run = replace(run, ids=[private.get(case_id, case_id) for case_id in run.ids], labels=labels)
    header = RunHeader(
        name=facts.name,
        series=facts.series,
        at=at or catalog.clock.now,
        written=catalog.clock.wall,
        model=facts.model or run.model,
        judge=facts.judge or run.judge,
        corpus_commit=facts.corpus_commit,
        cases=len(run.ids),
        errors=int((run.judged == 0).sum()),
        roster=run.roster,
        doubts=run.doubts or None,
    )
    run = replace(run, header=header)
    if namesake and namesake.header:
        stated = header.model_dump(include={"model", "judge", "corpus_commit"}, exclude_none=True) | (
            {"at": at} if at else {}
        )
        if not _is_recording(namesake, run) or any(getattr(namesake.header, k) != v for k, v in stated.items()):
            raise EvalsuiteError(
                f'The series "{facts.series}" already has another run named "{facts.name}". '
                "Recorded runs never change, so choose a new name."
            )
        file = file_of(namesake.header)
        if not answers or len(catalog.private(file)) >= len(answers):
            return Recorded(run=namesake.header, already_recorded=True), Changes()
        restored = f"Restored {counted(len(answers), 'answer')} to {PRIVATE}/."
        return Recorded(run=namesake.header, already_recorded=True, notes=[restored]), Changes(private={file: answers})
    notes = list(run.notes)
    if unknown:
        notes.append(
            f"The suite has no case for {counted(len(unknown), 'id')}, which no score counts: {listed_ids(unknown)}."
        )
    return Recorded(run=header, notes=notes), Changes(runs=[run], private={file_of(header): answers} if answers else {})


def _is_recording(recorded: Run, run: Run) -> bool:
    """Equal answers show that a file is the same run, even if its cases have been edited since."""
    if "answer_hash" not in recorded.labels.keys() & run.labels.keys():
        return same_results(recorded, run)
    hashes = [dict(zip(one.ids, one.labels["answer_hash"], strict=True)) for one in (recorded, run)]
    return hashes[0] == hashes[1] and same_results(replace(recorded, labels={}), replace(run, labels={}))
