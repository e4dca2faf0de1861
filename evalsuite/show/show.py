"""Gather one case with its sources, decisions, results and answers."""

import math
from collections.abc import Callable, Sequence

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.findings import Finding
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.lifecycle.cases.listing import list_decisions
from evalsuite.lifecycle.expectations.stale.stale import find_stale
from evalsuite.model.case import Case
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.metrics import Metric
from evalsuite.model.progress import tracked
from evalsuite.model.run import Run, RunHeader, RunLine
from evalsuite.release.answers.kept import answers_by_case, on_absent_answers
from evalsuite.release.runs.finding import Finder, Named
from evalsuite.show.results import Comment, Outcome, RunAnswers, ShownCase
from evalsuite.store.run_lines import line_about


def show(
    catalog: Catalog, case_id: str, runs: Sequence[Named], finder: Finder, docs: Callable[[], SourceTracker]
) -> ShownCase:
    """With no run named, the answer is the one in the newest run that had one."""
    case, notes = _case(catalog, catalog.own_ids([case_id])[0]), list[str]()
    entry = catalog.by_id.get(case.id)
    lines = (
        (header, path, line_about(path, case.id)) for header, path in tracked(finder.of_known_series(), "Reading runs")
    )
    results = [
        (_outcome(header.name, header, header.metric or Metric(), line, case), path)
        for header, path, line in lines
        if line
    ]
    newest = [path for outcome, path in results if outcome.answer_hash][-1:]
    answers = []
    for run in map(finder.one, runs) if runs else map(finder.load, newest):
        found = answers_by_case(run, catalog, [case.id])
        notes += on_absent_answers(run, catalog, [case.id], found)
        trials = [reply for reply in found.get(case.id, []) if not reply.is_empty]
        answers.append(RunAnswers(run=run.name, outcome=_outcome_in(run, case), trials=trials))
    findings: list[Finding] | None = None
    if entry and case.sources:
        try:
            stale = find_stale(catalog, [entry], docs())
            notes += map(str, stale.doubts)
            findings = [finding for one in stale.cases for finding in one.findings]
            findings = findings if findings or (stale.checked and not stale.doubts) else None
        except EvalsuiteError as error:
            notes.append(f"Its sources were not checked. {error}")
    return ShownCase(
        case=case,
        state="removed" if not entry else "retired" if catalog.is_retired(entry) else "active",
        findings=findings,
        decisions=list_decisions(catalog, None, None, case.id).decisions,
        comments=[
            Comment(by=str(row.get("by", "")), comment=str(row.get("comment", "")))
            for row in catalog.private("comments", [case.id])
        ],
        results=[outcome for outcome, _ in results],
        answers=answers,
        notes=list(dict.fromkeys(notes)),
    )


def _case(catalog: Catalog, case_id: str) -> Case:
    """A removed case is still in its record, unless it was erased."""
    if records := [record for record in catalog.history.removed_records if record["id"] == case_id]:
        return Case.model_validate(records[-1])
    return catalog.read(catalog.require([case_id]))[0]


def _outcome_in(run: Run, case: Case) -> Outcome | None:
    if case.id not in run.ids:
        return None
    row = run.ids.index(case.id)
    line = RunLine(id=case.id, errors=int(run.errors[row]))
    if run.metric.kind == "pass_fail":
        line["passes"], line["failures"] = int(run.passes[row]), int(run.failures[row])
    if measured := run.measured:
        line["metrics"] = {name: values[measured.cases == row].tolist() for name, values in measured.metrics.items()}
    if fingerprints := run.labels.get("fingerprint"):
        line["fingerprint"] = fingerprints[row]
    return _outcome(run.name, run.header, run.metric, line, case)


def _outcome(name: str, header: RunHeader | None, metric: Metric, line: RunLine, case: Case) -> Outcome:
    known = {
        name: [value for value in values if value is not None and math.isfinite(value)]
        for name, values in line.get("metrics", {}).items()
    }
    return Outcome(
        run=name,
        series=header.series if header else None,
        at=header.at if header else None,
        metric=metric.name,
        metrics={name: sum(values) / len(values) for name, values in known.items() if values},
        passes=line.get("passes", 0),
        failures=line.get("failures", 0),
        errors=line.get("errors", 0),
        other_version=line.get("fingerprint") not in (None, case.fingerprint),
        answer_hash=line.get("answer_hash"),
    )
