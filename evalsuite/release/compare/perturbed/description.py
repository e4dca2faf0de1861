"""The description of what perturbations cost."""

from evalsuite.model.wording import counted, listed
from evalsuite.release.compare.perturbed.results import KindCost, PerturbationCost
from evalsuite.render.document import (
    Check,
    Document,
    Grid,
    View,
    describe,
    points,
    points_between,
    probability,
)

_READINGS = {
    "fell": "costs",
    "may_have_fallen": "may cost",
    "may_have_risen": "may help",
    "rose": "helps",
    "no_clear_change": "no clear cost",
    "too_few": "too few to say",
}


@describe.register
def _cost(result: PerturbationCost, view: View) -> Document:
    costly = [row for row in result.kinds if row.status == "fell"]
    pairs = counted(sum(row.paired for row in result.kinds), "pair")
    if result.status == "inconclusive":
        headline = f"INCONCLUSIVE  too few variants were judged beside their parents: {pairs}"
    elif costly:
        headline = f"COST  {costly[0].kind}: {_change(costly[0])} on {counted(costly[0].paired, 'pair')}"
        headline += f"; also {listed(row.kind for row in costly[1:])}" if costly[1:] else ""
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
        f"Not in this run: {listed(result.not_run)}." if result.not_run and result.kinds else "",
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
    said = f"No judged result: {' and '.join(counts)}." if counts else ""
    if row.recount and row.recount.paired:
        change = f"{points(row.recount.difference)} {points_between(row.recount.interval)}"
        said += f" With the variants' missing results as failures: {change}."
    return said.strip()
