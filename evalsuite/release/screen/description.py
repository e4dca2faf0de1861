"""Descriptions of a screen, and of flaky cases."""

from collections.abc import Iterator, Sequence

from evalsuite.model.wording import counted, listed
from evalsuite.release.runs.description import RUN_COLUMNS
from evalsuite.release.screen.results import ClassScreen, Flakiness, Pruned, Screening, UnsteadyCase
from evalsuite.render.decisions import what
from evalsuite.render.document import Check, Document, Grid, Tone, View, describe, points
from evalsuite.text.chat import shown_input

_TONES: dict[str, Tone] = {"alarm": "bad", "inconclusive": "unsure", "clear": "good"}
_BASELINES = {"rolling": "the last {}", "anchor": "the first {}", "before_alarm": "the {} before the drop"}
_MARKS_SHOWN = 20


@describe.register
def _screening(result: Screening, view: View) -> Document:
    is_score = result.metric.kind == "score"
    document = Document(
        f"{result.verdict.upper()}  {_finding(result)}",
        tone=_TONES[result.verdict],
        records=[
            row.model_dump() | {"newly_failing": len(row.newly_failing), "began": row.began and row.began.run}
            for row in result.classes
        ],
        columns=("class", "status", "change", "cases", "compared", "unjudged", "newly_failing", "baseline", "began"),
        checks=[_check(row, is_score) for row in result.classes],
    )
    document.say(*(f"Accepted {what(one)}. Its baselines restart there." for one in result.accepted))
    if any(row.compared for row in result.classes):
        notable = [row for row in result.classes if row.status != "ok"]
        shown = max(notable, view.first(result.classes), key=len)
        rows = [
            [row.class_, f"{row.compared:,}", points(row.change), _count(len(row.newly_failing)), row.status]
            for row in shown
        ]
        header = ("class", "compared", "change", "worse" if is_score else "newly failing", "status")
        document.parts.append(Grid(header, rows, "lrrrl", [_why(row, is_score) for row in shown]))
        if len(shown) < len(result.classes):
            document.say(*view.rest(result.classes))
    for row in result.classes:
        if row.status == "alarm":
            _newly_failing(document, row, view, is_score)
    if result.retry:
        document.say(f"To retry ({len(result.retry):,}): {listed(result.retry, view.limit or len(result.retry))}.")
    document.say(*_next_steps(result))
    return document


def _count(number: int) -> str:
    return f"{number:,}" if number else ""


def _of(result: Screening) -> str:
    return "" if result.metric.is_plain else f" of {result.metric}"


def _finding(result: Screening) -> str:
    if alarms := [row for row in result.classes if row.status == "alarm"]:
        return (
            listed((f"{row.class_} {points(row.change)} points" for row in alarms), 3)
            + f"{_of(result)} in {result.run}"
        )
    if result.verdict == "inconclusive":
        return f"{result.run} could not be screened in full"
    some = f"{result.compared:,} of " if result.compared < result.cases else ""
    cases = some + counted(result.cases, "generated case")
    return f"No large breakage{_of(result)} in {result.run}, on {cases}. This does not approve a release."


def _why(row: ClassScreen, is_score: bool) -> str:
    baseline = _BASELINES[row.baseline or "rolling"].format(counted(row.baseline_runs, "run"))
    steady = sum(case.steady for case in row.newly_failing)
    fail = "fails" if steady == 1 else "fail"
    grounds = {
        "steady_cases": f"{counted(steady, 'case')} that never failed in {baseline} now {fail}.",
        "evidence": f"That is more than the flakiness seen in {baseline} explains.",
        "young_baseline": f"That is against {baseline}, too few to know which cases are flaky.",
        "critical": f"The class is critical, and {counted(steady, 'failing case')} never failed in {baseline}.",
    }
    if is_score:
        slipped = f"{counted(steady, 'case')} lost the top score, which held throughout {baseline}."
        grounds |= {"steady_cases": slipped, "critical": f"The class is critical, and {slipped}"}
    if row.ground and row.began:
        after = f", after {row.began.after}" if row.began.after else ""
        return f"{grounds[row.ground]} It began with {row.began.run} ({row.began.at:%Y-%m-%d %H:%M} UTC){after}."
    if row.status == "watch":
        if is_score:
            return "Its cases did not fall together, so it may be chance."
        return f"Cases that were flaky in {baseline} explain it."
    return "No earlier run judged its cases." if row.status == "new" else ""


def _check(row: ClassScreen, is_score: bool) -> Check:
    change = f"{points(row.change)} points on {counted(row.compared, 'case')}. " if row.compared else ""
    ids = listed((case.id for case in row.newly_failing), 50)
    failing = f" {'Worse' if is_score else 'Newly failing'}: {ids}." if ids else ""
    check = Check(row.class_, "pass", f"{change}{_why(row, is_score)}{failing}")
    if row.status in ("alarm", "inconclusive", "new"):
        check.status = "fail" if row.status == "alarm" else "skipped" if row.status == "new" else "inconclusive"
    return check


def _newly_failing(document: Document, row: ClassScreen, view: View, is_score: bool) -> None:
    steady, other = ("at the top", "below the top") if is_score else ("steady", "flaky")
    # Not even a generated case's text is safe to post: it may be a copy of a user's question.
    rows = [
        [
            case.id,
            (steady if case.steady else other) + (", stale" if case.stale else ""),
            shown_input(case.input) if case.input and view.with_text else "",
        ]
        for case in view.first(row.newly_failing)
    ]
    title = f"{'Worse' if is_score else 'Newly failing'} in {row.class_} ({len(row.newly_failing):,}):"
    document.parts.append(Grid(("id", "was", "input"), rows, "ll~", title=title))
    document.say(*view.rest(row.newly_failing))


def _next_steps(result: Screening) -> Iterator[str]:
    if result.verdict == "clear":
        yield "Generated cases only show what broke. `evalsuite compare` decides a release, on the real ones."
    if result.verdict != "alarm":
        return
    if stale := sum(case.stale for row in result.classes if row.status == "alarm" for case in row.newly_failing):
        yield f"The docs have outgrown {stale:,} of these cases, so the new answer may be right: `evalsuite stale`"
    first = "" if result.recorded else "record the run, then "
    yield f"If the change is intended, {first}accept it: `evalsuite screen RUN --accept CLASS --reason TEXT`"


@describe.register
def _flakiness(result: Flakiness, view: View) -> Document:
    kinds = {"flaky": result.flaky, "flipped_once": result.flipped_once, "never_pass": result.never_pass}
    runs = counted(len(result.runs), "run")
    document = Document(
        f"{len(result.flaky):,} flaky, {len(result.flipped_once):,} flipped once and {len(result.never_pass):,} never "
        f"pass, of {counted(result.cases, 'case')} in {runs}",
        records=(case.model_dump() | {"kind": kind} for kind, cases in kinds.items() for case in cases),
        columns=("id", "kind", "class", "origin", "passes", "trials", "flips", "history"),
    )
    if not result.cases:
        document.headline, document.tone = f"INCONCLUSIVE  no case was judged twice in {runs}", "unsure"
        document.say("It takes two runs, or one with several trials of a case.")
        return document
    titles = (
        "Flaky, since they flip back and forth or between trials",
        "Flipped once, or from one release to the next, as a fix or a breakage does too",
        "Never pass, so check their expected answers",
    )
    for title, cases in zip(titles, kinds.values(), strict=True):
        if cases:
            document.parts.append(_unsteady(f"{title} ({len(cases):,}):", view.first(cases), view))
            document.say(*view.rest(cases))
    if len(result.runs) == 2 and result.flipped_once:
        document.say("Two runs cannot tell a flaky case from a changed one. That takes a third, or trials.")
    if any(kinds.values()):
        document.say("Runs are oldest first: + passed, - failed, ~ did both, . had no result.")
    return document


def _unsteady(title: str, cases: Sequence[UnsteadyCase], view: View) -> Grid:
    rows = [
        [
            case.id,
            f"{case.passes:,} of {case.trials:,}",
            case.history.strip(".")[-_MARKS_SHOWN:],
            shown_input(case.input) if case.input and view.with_text else case.class_ or "",
        ]
        for case in cases
    ]
    return Grid(("id", "passed", "last runs", "input or class"), rows, "lrl~", title=title)


@describe.register
def _pruned(result: Pruned, view: View) -> Document:
    headline = f"Pruned {counted(len(result.pruned), 'run')}, and kept {sum(result.kept.values()):,}"
    document = Document(headline, records=result.pruned, columns=RUN_COLUMNS, does_to_files="delete")
    if result.kept:
        document.say(f"Kept: {', '.join(f'{number:,} {reason}' for reason, number in result.kept.items())}.")
    if "with real cases" in result.kept:
        document.say("Runs with real cases are the record of releases. --real-too prunes those too.")
    return document
