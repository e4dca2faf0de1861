"""Descriptions of a score and a release decision."""

from collections.abc import Iterator
from shlex import quote

from evalsuite.model.wording import counted, listed
from evalsuite.release.compare.flips import describe_answers
from evalsuite.release.compare.results import Comparison, Flip, KindCost, PerturbationCost, Score, Verdict
from evalsuite.release.runs.results import Basis, ClassChange
from evalsuite.render.document import (
    Check,
    Document,
    Grid,
    Tone,
    View,
    describe,
    percent,
    points,
    points_between,
    probability,
)
from evalsuite.text.chat import shown_input

_TONES: dict[Verdict, Tone] = {"improved": "good", "no_worse": "good", "regressed": "bad", "inconclusive": "unsure"}
READINGS = {
    "fell": "fell",
    "may_have_fallen": "may have fallen",
    "rose": "rose",
    "no_clear_change": "no clear change",
    "too_few": "too few cases to say",
}


def _cases(number: int, origin: Basis) -> str:
    return counted(number, "real case") if origin == "real" else f"{counted(number, 'case')} of unknown origin"


def _left_out(counts: dict[str, int]) -> str:
    return f"Left out: {', '.join(f'{number:,} {name}' for name, number in counts.items())}." if counts else ""


def _ids(lead: str, ids: list[str], names: dict[str, str], view: View) -> str:
    return (
        f"{lead} ({len(ids):,}): {listed((names.get(one, one) for one in ids), view.limit or len(ids))}." if ids else ""
    )


@describe.register
def _score(result: Score, view: View) -> Document:
    judged = result.cases - result.errors
    figure = f"{percent(result.rate, result.interval)} on {_cases(judged, result.origin)}" if judged else "no score"
    errors = f", and {result.errors:,} more with no judged result" if result.errors and judged else ""
    inconclusive = result.status == "inconclusive"
    document = Document(
        f"{'INCONCLUSIVE' if inconclusive else 'SCORE'}  {figure}{errors}",
        tone="unsure" if inconclusive else "plain",
        records=[result, *result.classes],
        columns=("class", "status", "cases", "errors", "rate", "low", "high"),
    )
    document.say(*score_remarks(result))
    if len(result.classes) > 1:
        rows = [[c.class_, f"{c.cases:,}", f"{c.errors:,}", percent(c.rate, c.interval)] for c in result.classes]
        document.parts.append(Grid(("class", "cases", "errors", "pass rate"), rows, "lrrr"))
    document.say(_left_out(result.left_out) * bool(result.eligible), _ids("To retry", result.retry, result.names, view))
    return document


def score_remarks(result: Score) -> list[str]:
    clustered = f"Clustered cases widen the interval (design effect {result.design_effect:.2f})."
    return [clustered] if result.design_effect > 1 else []


@describe.register
def _comparison(result: Comparison, view: View) -> Document:
    overall = result.model_dump(
        include={"verdict", "origin", "paired", "gained", "lost", "difference", "interval", "p_value", "p_exact"}
    )
    document = Document(
        f"{result.verdict.upper().replace('_', ' ')}  {_fallen(result)}{_finding(result)}",
        tone=_TONES[result.verdict],
        records=[overall, *result.classes, *(row for row in result.critical if row.origin == "generated")],
        columns=(
            *("class", "origin", "verdict", "status", "paired", "gained", "lost"),
            *("difference", "low", "high", "p_value", "p_exact", "p_adjusted"),
        ),
        checks=list(_class_checks(result)),
    )
    document.say(*result.grounds, _meaning(result), *_acceptances(result))
    document.say(_without_stale(result))
    if result.paired:
        sides = (
            ("baseline", result.baseline_run, result.baseline),
            ("candidate", result.candidate_run, result.candidate),
        )
        document.say(
            *(f"{side.capitalize():9}  {percent(rate.rate, rate.interval)}  {run}" for side, run, rate in sides)
        )
    if len(result.classes) > 1:
        document.parts.append(
            _classes(result.classes, "By class, in points, with p adjusted for the number of classes:")
        )
    for origin in ("real", "generated"):
        if rows := [row for row in result.critical if row.origin == origin]:
            document.parts.append(_classes(rows, f"Critical classes, on their {origin} cases:"))
    blocking = {row.class_ for row in result.critical if row.status in ("fell", "may_have_fallen")}
    critical = [flip for flip in result.broken_critical if flip.class_ in blocking]
    _flips(document, critical, "Broken in critical classes", "Fell in critical classes", result.names, view)
    _flips(document, [flip for flip in result.flipped if flip.change < 0], "Broken", "Fell", result.names, view)
    _flips(document, [flip for flip in result.flipped if flip.change > 0], "Fixed", "Rose", result.names, view)
    document.say(*not_compared(result, view))
    doubted = dict.fromkeys(doubt.class_ for doubt in result.doubts if doubt.class_)
    if doubted and not result.failed:
        accept = " ".join(f"--accept {quote(name)}" for name in doubted)
        document.say(f"To accept the doubts about critical classes, add: {accept} --reason TEXT")
    return document


def verdict_remarks(result: Comparison) -> list[str]:
    return list(filter(None, [*result.grounds, _meaning(result), *_acceptances(result), _without_stale(result)]))


def not_compared(result: Comparison, view: View) -> list[str]:
    sentences = (
        _left_out(result.left_out) * bool(result.eligible),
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
            change = f"{points(row.difference)} points {points_between(row.interval)} on {counted(row.paired, 'case')}"
            message = f"{change}: {READINGS[row.status]}."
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
    return f"in the critical class {listed(names)}. Overall: " if names else ""


def _finding(result: Comparison) -> str:
    if not result.paired:
        return "no real cases could be paired"
    exact = result.p_exact is not None
    p = probability(result.p_exact if exact else result.p_value)
    test = f"{'exact McNemar' if exact else 'score test'} p {p if p.startswith('<') else f'= {p}'}"
    whole = all(abs(flip.change) == 1 for flip in result.flipped)
    flips = (
        f"{result.gained:,} fixed, {result.lost:,} broken" if whole else f"{result.gained:,} rose, {result.lost:,} fell"
    )
    change = f"{points(result.difference)} points {points_between(result.interval)}"
    return f"{change} on {_cases(result.paired, result.origin)}: {flips} ({test})"


def _meaning(result: Comparison) -> str:
    if result.verdict != "no_worse":
        return ""
    return f"A drop of {100 * result.margin:g} points or more is ruled out, at {100 * result.confidence:g}% confidence."


def _without_stale(result: Comparison) -> str:
    if not (rest := result.without_stale):
        return ""
    figures = f", {points(rest.difference)} points {points_between(rest.interval)}" if rest.paired else ""
    return (
        f"The docs have outgrown {counted(rest.stale, 'case')}, {sum(flip.stale for flip in result.flipped):,} of them "
        f"among the flips. Without them: {rest.verdict.upper().replace('_', ' ')}{figures} on "
        f"{_cases(rest.paired, 'real')}. "
        "A release must pass both with and without them, until `evalsuite stale --review` mends them."
    )


def _classes(classes: list[ClassChange], title: str) -> Grid:
    rows = [
        [
            row.class_,
            f"{row.paired:,}",
            f"{points(row.difference)} {points_between(row.interval)}",
            probability(row.p_adjusted),
            READINGS[row.status],
        ]
        for row in classes
    ]
    return Grid(("class", "cases", "change", "p", "reading"), rows, "lrrrl", title=title)


def _flips(
    document: Document, flips: list[Flip], if_whole: str, if_partly: str, names: dict[str, str], view: View
) -> None:
    flips = sorted(flips, key=lambda flip: flip.stale)
    shown, whole = view.first(flips), all(abs(flip.change) == 1 for flip in flips)
    columns = {
        ("id", "l"): ["" if flip.id in names else flip.id for flip in shown],
        ("class", "l"): [flip.class_ or "" for flip in shown],
        ("change", "r"): ["" if whole else points(flip.change) for flip in shown],
        ("docs", "l"): ["stale" if flip.stale else "" for flip in shown],
        ("input", "~"): [
            shown_input(flip.input) if view.with_text and flip.input is not None else "" for flip in shown
        ],
    }
    filled = {key: cells for key, cells in columns.items() if any(cells)}
    title = if_whole if whole else if_partly
    if filled.keys() <= {("id", "l")}:
        document.say(_ids(title, [flip.id for flip in flips], names, view))
    else:
        header, align = zip(*filled, strict=True)
        rows = list(zip(*filled.values(), strict=True))
        document.parts.append(Grid(header, rows, "".join(align), title=f"{title} ({len(flips):,}):"))
        document.say(*view.rest(flips))
    describe_answers(document, flips, names, view)


_READINGS = {"fell": "costs", "rose": "helps", "no_clear_change": "no clear cost", "too_few": "too few to say"}


@describe.register
def _cost(result: PerturbationCost, view: View) -> Document:
    costly = [row for row in result.kinds if row.status == "fell"]
    pairs = counted(sum(row.paired for row in result.kinds), "pair")
    if result.status == "inconclusive":
        headline = f"INCONCLUSIVE  too few variants were judged beside their parents: {pairs}"
    elif costly:
        headline = f"COST  {costly[0].kind}: {_change(costly[0])} on {counted(costly[0].paired, 'pair')}"
        headline += f"; also {listed(row.kind for row in costly[1:])}" * bool(costly[1:])
    else:
        headline = f"NO CLEAR COST  on {pairs} of variant and parent"
    document = Document(
        headline,
        tone="unsure" if result.status == "inconclusive" else "bad" if costly else "plain",
        records=result.kinds,
        columns=("kind", "status", "paired", "gained", "lost", "errors", "difference", "low", "high", "p_adjusted"),
        # A measurement, not a gate: a cost fails nothing.
        checks=(Check(row.kind, "pass" if row.paired else "inconclusive", _change(row)) for row in result.kinds),
    )
    document.say(*result.reasons)
    if result.kinds:
        rows = [
            [
                row.kind,
                *(f"{count:,}" for count in (row.paired, row.lost, row.gained)),
                f"{points(row.difference)} {points_between(row.interval)}",
                probability(row.p_adjusted),
                _READINGS[row.status],
            ]
            for row in result.kinds
        ]
        header = ("kind", "pairs", "fell", "rose", "change", "p", "reading")
        title = "Variants against their parents, in points, with p adjusted for the kinds:"
        document.parts.append(Grid(header, rows, "lrrrrrl", list(map(_missing, result.kinds)), title))
    lists = {
        **{f"Fell with {row.kind}": row.broken for row in costly},
        "Not paired, because the run saw another version of the parent": result.changed_cases,
        "To retry": result.retry,
    }
    document.say(
        *(
            f"{lead} ({len(ids):,}): {listed(ids, min(view.limit, 8) or len(ids))}."
            for lead, ids in lists.items()
            if ids
        ),
        f"Not in this run: {listed(result.not_run)}." * bool(result.not_run and result.kinds),
    )
    if {"identifiers", "truncation"} & {row.kind for row in costly}:
        document.say(
            "A variant expects its parent's answer. Where the missing words mattered, asking back may be right: "
            "read some with `evalsuite cases --id ID`, and edit their answers."
        )
    document.say("This says where the system is brittle. It approves no release.")
    return document


def _change(row: KindCost) -> str:
    return f"{points(row.difference)} points {points_between(row.interval)}" if row.paired else "no pairs"


def _missing(row: KindCost) -> str:
    counts = [
        counted(number, noun) for number, noun in ((row.errors, "variant"), (row.parent_errors, "parent")) if number
    ]
    said = f"No judged result: {' and '.join(counts)}." * bool(counts)
    if row.recount and row.recount.paired:
        change = f"{points(row.recount.difference)} {points_between(row.recount.interval)}"
        said += f" With the variants' missing results as failures: {change}."
    return said.strip()
