"""The description of one case."""

from collections.abc import Iterable

from evalsuite.lifecycle.expectations.stale.description import diff_of, title_of
from evalsuite.model.case import TEXT_FIELDS, Case, Source
from evalsuite.model.metrics import PASSED
from evalsuite.model.wording import counted
from evalsuite.release.answers.description import input_lines, marked
from evalsuite.release.runs.figures import number
from evalsuite.render.decisions import what, why
from evalsuite.render.document import Diff, Document, Grid, SideBySide, View, as_text, describe
from evalsuite.show.results import Outcome, RunAnswers, ShownCase

_TEXTS = {"expected": "Expected", "native": "Test"}
_IN_THE_HEADLINE = ("id", "class", "origin", "sources", "hashes", "masked_from")


@describe.register
def _shown(result: ShownCase, view: View) -> Document:
    case = result.case
    kind = "real" if case.origin == "sampled" else "generated"
    document = Document(
        f"{case.id}: {kind} case of the class {case.class_}, {result.state}",
        records=result.results,
        columns=("run", "series", "at", "passes", "failures", "errors", "metrics", "other_version", "answer_hash"),
    )
    if view.with_text:
        _add_fields(document, case)
        _add_answers(document, result.answers, view)
        _add_sources(document, result)
    if result.results:
        document.parts.append(_over_time(result.results, view))
        document.say(*view.rest(result.results, "run"))
    if shown := view.first(result.decisions[::-1]):
        rows = [[f"{one.at:%Y-%m-%d}", one.action, what(one), one.by] for one in shown]
        reasons = [why(one) if view.with_text else "" for one in shown]
        document.parts.append(Grid(("date", "action", "what", "by"), rows, "llll", reasons, "Decisions, newest first:"))
        document.say(*view.rest(result.decisions, "decision"))
    document.say(*(f"{one.by} remarked: {one.comment}" for one in result.comments if view.with_text))
    return document


def _add_fields(document: Document, case: Case) -> None:
    record = dict.fromkeys(case.hashes or (), "(not stored)") | case.record()
    if "input" in record:
        asked = input_lines(record["input"])
        document.say(*(asked if len(asked) > 1 else [f"Question: {asked[0].removeprefix('User: ')}"]))
    document.say(*(f"{name}: {as_text(record[field])}" for field, name in _TEXTS.items() if field in record))
    others = (field for field in record if field not in (*_IN_THE_HEADLINE, *TEXT_FIELDS))
    document.say("; ".join(f"{field}: {as_text(record[field])}" for field in others))


def _add_answers(document: Document, runs: list[RunAnswers], view: View) -> None:
    """Trial by trial."""
    trials = range(max((len(run.trials) for run in runs), default=0))
    if not trials:
        document.say(*(f"{run.run}: {_verdict(run.outcome)}, and there is no answer to show." for run in runs))
    for trial in view.first(trials):
        replies = [run.trials[trial] if trial < len(run.trials) else None for run in runs]
        headings = [f"{run.run}: {_verdict(run.outcome)}" for run in runs]
        details = [
            f"{name} in {run.run}: {as_text(value)}"
            for run, reply in zip(runs, replies, strict=True)
            if reply
            for name, value in {
                "Score": f"{reply.score:g}" if reply.score is not None and len(trials) > 1 else None,
                "Judge": reply.reason,
                "Retrieved": reply.context,
                "Trace": reply.trace,
            }.items()
            if value
        ]
        title = f"Answers in trial {trial + 1}" if len(trials) > 1 else "Answers"
        document.parts.append(SideBySide(title, list(zip(headings, marked(replies), strict=True)), below=details))
    document.say(*view.rest(trials, "trial"))


def _add_sources(document: Document, result: ShownCase) -> None:
    document.parts += [
        Diff(f"Source: {_place(source)}", [("same", source.quote or "")]) for source in result.case.sources
    ]
    if result.findings == []:
        document.say("Its sources stand unchanged in today's docs.")
    document.parts += [
        Diff(f"Now: {title_of(finding)}", [] if finding.status == "moved" else diff_of(finding))
        for finding in result.findings or ()
    ]


def _place(source: Source) -> str:
    return ":".join(str(part) for part in (source.path, source.start_line) if part) or "(no path)"


def _over_time(results: list[Outcome], view: View) -> Grid:
    rows, last_answer = [], dict[str | None, str]()
    for one in results:
        earlier = last_answer.get(one.series)
        answer = "" if not (one.answer_hash and earlier) else "same" if one.answer_hash == earlier else "changed"
        if one.answer_hash:
            last_answer[one.series] = one.answer_hash
        rows.append([one.run, one.series or "", f"{one.at:%Y-%m-%d}", _verdict(one), answer])
    header = ("run", "series", "date", "result", "answer")
    return Grid(
        header,
        view.first(rows[::-1]),
        "lllll",
        list(map(_other_values, view.first(results[::-1]))),
        "Results, newest first:",
    )


def _values(outcome: Outcome, names: Iterable[str]) -> str:
    return ", ".join(f"{name} {number(outcome.metrics[name])}" for name in names if name in outcome.metrics)


def _other_values(outcome: Outcome) -> str:
    judged = outcome.passes + outcome.failures
    return _values(outcome, (name for name in outcome.metrics if name != (PASSED if judged else outcome.metric)))


def _verdict(outcome: Outcome | None) -> str:
    if outcome is None:
        return "not run"
    judged = outcome.passes + outcome.failures
    if judged > 1:
        result = f"passed {outcome.passes} of {judged}"
    elif judged:
        result = "passed" if outcome.passes else "failed"
    else:
        result = _values(outcome, [outcome.metric])
    parts = [
        result,
        counted(outcome.errors, "error") if outcome.errors else "",
        "on another version of the case" if outcome.other_version else "",
    ]
    return ", ".join(filter(None, parts))
