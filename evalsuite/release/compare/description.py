"""Descriptions of a score and a release decision."""

from collections.abc import Iterator
from shlex import quote

from evalsuite.model.metrics import Metric
from evalsuite.model.wording import counted, listed
from evalsuite.release.compare.flips import describe_answers
from evalsuite.release.compare.metric_tables import changes_of, guard_checks, levels_of
from evalsuite.release.compare.results import Comparison, Comparisons, Flip, Score, Verdict
from evalsuite.release.compare.review.description import describe_review, on_the_judge
from evalsuite.release.runs import figures
from evalsuite.release.runs.results import ClassChange
from evalsuite.release.runs.units import in_own_units, loss_of
from evalsuite.render.document import (
    Check,
    Document,
    Grid,
    Tone,
    View,
    describe,
    probability,
)
from evalsuite.text.chat import shown_input

_TONES: dict[Verdict, Tone] = {"improved": "good", "no_worse": "good", "regressed": "bad", "inconclusive": "unsure"}
READINGS = {
    "fell": "fell",
    "may_have_fallen": "may have fallen",
    "may_have_risen": "may have risen",
    "rose": "rose",
    "no_clear_change": "no clear change",
    "too_few": "too few cases to say",
}
_WHERE_LOWER_IS_BETTER = {
    "fell": "worse",
    "may_have_fallen": "may be worse",
    "may_have_risen": "may be better",
    "rose": "better",
}


def _cases(number: int, result: Score | Comparison) -> str:
    cases = counted(number, "real case") if result.origin == "real" else f"{counted(number, 'case')} of unknown origin"
    return f"{cases} ({result.part})" if result.part else cases


def _left_out(result: Score | Comparison) -> str:
    counts = ", ".join(f"{number:,} {name}" for name, number in result.left_out.items())
    return f"Left out: {counts}." if counts and result.eligible else ""


def _ids(lead: str, ids: list[str], names: dict[str, str], view: View) -> str:
    return (
        f"{lead} ({len(ids):,}): {listed((names.get(one, one) for one in ids), view.limit or len(ids))}." if ids else ""
    )


@describe.register
def _score(result: Score, view: View) -> Document:
    judged = result.cases - result.errors
    level = figures.level(result.metric, result.rate, result.interval)
    figure = f"{level}{figures.in_metric(result.metric)} on {_cases(judged, result)}" if judged else "no score"
    if result.judge:
        figure += f", by people's review of {result.reviewed:,}"
    errors = f", and {result.errors:,} more with no judged result" if result.errors and judged else ""
    inconclusive = result.status == "inconclusive"
    document = Document(
        f"{'INCONCLUSIVE' if inconclusive else 'SCORE'}  {figure}{errors}",
        tone="unsure" if inconclusive else "plain",
        records=[result, *result.classes],
        columns=("class", "status", "cases", "errors", "rate", "low", "high"),
    )
    document.say(*score_remarks(result))
    describe_review(document, result, view)
    if len(result.classes) > 1:
        rows = [
            [row.class_, f"{row.cases:,}", f"{row.errors:,}", figures.level(result.metric, row.rate, row.interval)]
            for row in result.classes
        ]
        title = {"pass_fail": "pass rate", "score": "mean", "ratio": "median"}[result.metric.kind]
        document.parts.append(Grid(("class", "cases", "errors", title), rows, "lrrr"))
    if result.metrics:
        document.parts.append(levels_of(result))
    document.say(_left_out(result), _ids("To retry", result.retry, result.names, view))
    return document


def score_remarks(result: Score) -> list[str]:
    """What a reader should know of a score's interval."""
    if result.metric.kind == "ratio":
        return ["The figure is the median, whose interval does not allow for clusters."]
    clustered = f"Clustered cases widen the interval (design effect {result.design_effect:.2f})."
    return [clustered] if result.design_effect > 1 else []


@describe.register
def _comparison(result: Comparison, view: View) -> Document:
    overall = result.model_dump(
        include={
            "verdict",
            "origin",
            "paired",
            "gained",
            "lost",
            "difference",
            "ratio",
            "interval",
            "p_value",
            "p_exact",
        }
    )
    document = Document(
        f"{result.verdict.upper().replace('_', ' ')}  {_fallen(result)}{_finding(result)}",
        tone=_TONES[result.verdict],
        records=[
            overall,
            *result.classes,
            *(row for row in result.critical if row.origin == "generated"),
            *result.metrics,
        ],
        columns=(
            *("class", "origin", "verdict", "status", "paired", "gained", "lost"),
            *("difference", "low", "high", "p_value", "p_exact", "p_adjusted"),
            *(("metric", "ratio") if result.metrics or result.ratio else ()),
        ),
        checks=[*guard_checks(result), *_class_checks(result)],
    )
    document.say(*result.grounds, _meaning(result), *_acceptances(result))
    describe_review(document, result, view)
    document.say(_without_stale(result))
    if result.paired:
        sides = (
            ("baseline", result.baseline_run, result.baseline),
            ("candidate", result.candidate_run, result.candidate),
        )
        document.say(
            *(
                f"{side.capitalize():9}  {figures.level(result.metric, rate.rate, rate.interval)}  {run}"
                for side, run, rate in sides
            )
        )
    if result.metrics:
        document.parts.append(changes_of(result))
    if len(result.classes) > 1:
        notable = [row for row in result.classes if row.status in ("fell", "may_have_fallen", "rose")]
        kept = {row.class_ for row in (*notable, *view.first(result.classes))}
        rows = [row for row in result.classes if row.class_ in kept]
        document.parts.append(_classes(result, rows, "By class, with p adjusted for the number of classes:"))
        if hidden := len(result.classes) - len(rows):
            document.say(f"...and {counted(hidden, 'more class')}. --limit 0 shows all.")
    for origin in ("real", "generated"):
        if rows := [row for row in result.critical if row.origin == origin]:
            document.parts.append(_classes(result, rows, f"Critical classes, on their {origin} cases:"))
    blocking = {row.class_ for row in result.critical if row.status in ("fell", "may_have_fallen")}
    critical = [flip for flip in result.broken_critical if flip.class_ in blocking]
    fell, rose = (
        [flip for flip in result.flipped if flip.change < 0],
        [flip for flip in result.flipped if flip.change > 0],
    )
    _flips(document, result, critical, ("Broken in critical classes", "Worse in critical classes"), len(critical), view)
    _flips(document, result, fell, ("Broken", "Worse"), result.lost, view)
    _flips(document, result, sorted(rose, key=lambda flip: -flip.change), ("Fixed", "Better"), result.gained, view)
    document.say(*not_compared(result, view))
    if result.saved:
        document.say("This verdict is saved as a decision.")
    doubted = dict.fromkeys(doubt.class_ for doubt in result.doubts if doubt.class_)
    if doubted and not result.failed:
        accept = " ".join(f"--accept {quote(name)}" for name in doubted)
        document.say(f"To accept the doubts about critical classes, add: {accept} --reason TEXT")
    return document


def verdict_remarks(result: Comparison) -> list[str]:
    """The sentences that explain a verdict."""
    return list(
        filter(
            None,
            [*result.grounds, _meaning(result), *_acceptances(result), *on_the_judge(result), _without_stale(result)],
        )
    )


def not_compared(result: Comparison, view: View) -> list[str]:
    """A sentence for each group of cases that the comparison left out."""
    sentences = (
        _left_out(result),
        _ids("Not paired, because the case changed between the runs", result.changed_cases, result.names, view),
        _ids("To retry in the baseline", result.retry_baseline, result.names, view),
        _ids("To retry in the candidate", result.retry, result.names, view),
    )
    return list(filter(None, sentences))


def _acceptances(result: Comparison) -> list[str]:
    return [
        f'The doubts about the critical class "{one.class_}" were accepted by {one.by} on {one.at:%Y-%m-%d}.'
        for one in result.accepted
    ]


def _class_checks(result: Comparison) -> Iterator[Check]:
    """Only a critical class can fail a release alone. Any other that fell is skipped, since it is no pass either."""
    for deciding, rows in ((True, result.critical), (False, result.classes)):
        for row in rows:
            name = f"critical class {row.class_}, {row.origin} cases" if deciding else f"class {row.class_}"
            change = f"{figures.change(result.metric, row, with_unit=True)} on {counted(row.paired, 'case')}"
            message = f"{change}: {reading_of(result.metric, row)}."
            if row.status != "fell":
                yield Check(name, "skipped" if row.status in ("too_few", "may_have_fallen") else "pass", message)
            elif deciding:
                yield Check(name, "fail", message)
            else:
                yield Check(name, "skipped", f"{message} Only the test of a critical class blocks a release.")
    for name in result.unseen_critical:
        yield Check(f"critical class {name}", "skipped", "It is in neither run's pairs.")


def _fallen(result: Comparison) -> str:
    names = dict.fromkeys(row.class_ for row in result.critical if row.status == "fell")
    guards = [row.metric for row in result.metrics if row.status == "breached"]
    places = [
        f"in the {what} {listed(found)}" for what, found in (("critical class", names), ("guard", guards)) if found
    ]
    return f"{' and '.join(places)}. Overall: " if places else ""


def _finding(result: Comparison) -> str:
    if not result.paired:
        return "no real cases could be paired"
    exact = result.p_exact is not None
    p = probability(result.p_exact if exact else result.p_value)
    test = f"{'exact McNemar' if exact else 'score test'} p {p if p.startswith('<') else f'= {p}'}"
    better, worse = ("fixed", "broken") if _are_whole(result.metric, result.flipped) else ("better", "worse")
    change = figures.change(result.metric, result, with_unit=True) + figures.in_metric(result.metric)
    if result.judge:
        return f"{change} on {_cases(result.paired, result)}, by people's review of {result.reviewed:,}"
    return f"{change} on {_cases(result.paired, result)}: {result.gained:,} {better}, {result.lost:,} {worse} ({test})"


def _are_whole(metric: Metric, flips: list[Flip]) -> bool:
    return metric.kind == "pass_fail" and all(abs(flip.change) == 1 for flip in flips)


def _meaning(result: Comparison) -> str:
    if result.verdict != "no_worse":
        return ""
    loss = loss_of(result.metric, round(100 * result.margin, 9)).capitalize()
    return f"{loss} or more is ruled out, at {100 * result.confidence:.4g}% confidence."


def _without_stale(result: Comparison) -> str:
    if not (rest := result.without_stale):
        return ""
    change = f", {figures.change(result.metric, rest, with_unit=True)}" if rest.paired else ""
    flipped = sum(flip.stale for flip in result.flipped)
    return (
        f"The docs have changed for {counted(rest.stale, 'case')}, of which {flipped:,} flipped. "
        f"Without the stale ones: {rest.verdict.upper().replace('_', ' ')}{change} on {_cases(rest.paired, result)}. "
        "A release must pass both with and without them, until `evalsuite stale --review` mends them."
    )


def reading_of(metric: Metric, row: ClassChange) -> str:
    """A class's status in words. Where lower is better, "fell" would say the opposite of what is meant."""
    return (READINGS | _WHERE_LOWER_IS_BETTER if metric.falls_when_better else READINGS)[row.status]


def _classes(result: Comparison, classes: list[ClassChange], title: str) -> Grid:
    rows = [
        [
            row.class_,
            f"{row.paired:,}",
            figures.change(result.metric, row),
            probability(row.p_adjusted),
            reading_of(result.metric, row),
        ]
        for row in classes
    ]
    return Grid(("class", "cases", "change", "p", "reading"), rows, "lrrrl", title=title)


def _flips(
    document: Document, result: Comparison, flips: list[Flip], titles: tuple[str, str], among: int, view: View
) -> None:
    """The first title is for cases that went all the way between pass and fail."""
    metric, names, flips = result.metric, result.names, sorted(flips, key=lambda flip: flip.stale)
    shown, whole = view.first(flips), _are_whole(metric, flips)
    columns = {
        ("id", "l"): ["" if flip.id in names else flip.id for flip in shown],
        ("class", "l"): [flip.class_ or "" for flip in shown],
        ("change", "r"): ["" if whole else figures.size(metric, in_own_units(metric, flip.change)) for flip in shown],
        ("docs", "l"): ["stale" if flip.stale else "" for flip in shown],
        ("input", "~"): [
            shown_input(flip.input) if view.with_text and flip.input is not None else "" for flip in shown
        ],
    }
    filled = {key: cells for key, cells in columns.items() if any(cells)}
    title = titles[0] if whole else titles[1]
    count = f"the {len(flips):,} largest of {among:,}" if len(flips) < among else f"{len(flips):,}"
    if filled.keys() <= {("id", "l")}:
        document.say(_ids(title, [flip.id for flip in flips], names, view))
    else:
        header, align = zip(*filled, strict=True)
        rows = list(zip(*filled.values(), strict=True))
        document.parts.append(Grid(header, rows, "".join(align), title=f"{title} ({count}):"))
        document.say(*view.rest(flips))
    describe_answers(document, flips, names, view)


@describe.register
def _comparisons(result: Comparisons, view: View) -> Document:
    candidates, best = result.candidates, result.candidates[0]
    passing = [one for one in candidates if one.outcome == "pass"]
    verdicts = [one.verdict.upper().replace("_", " ") for one in candidates]
    document = Document(
        f"{len(passing):,} of {len(candidates):,} candidates may ship in place of {result.baseline_run}"
        + (f", and {best.candidate_run} leads" if passing else "")
        + figures.in_metric(best.metric),
        tone="bad" if result.failed else "good",
        records=candidates,
        columns=("candidate_run", "verdict", "paired", "gained", "lost", "difference", "ratio", "low", "high"),
        checks=[Check(one.candidate_run, one.outcome, _finding(one)) for one in candidates],
    )
    others = list(dict.fromkeys(row.metric for one in candidates for row in one.metrics if row.status != "shown"))
    rows = [
        [
            one.candidate_run,
            verdict,
            figures.level(one.metric, one.candidate.rate),
            figures.change(one.metric, one),
            *(next((row.status for row in one.metrics if row.metric == name), "") for name in others),
        ]
        for one, verdict in zip(candidates, verdicts, strict=True)
    ]
    header = ("candidate", "verdict", "score", "change", *others)
    document.parts.append(Grid(header, rows, "llrr" + "l" * len(others), [" ".join(one.grounds) for one in candidates]))
    document.say(
        f"The intervals are widened so that all hold at once, at {100 * result.confidence:g}% confidence.",
        "The order does not show that one candidate beats another. For that, compare those two.",
    )
    return document
