"""The description of the differences that a suite can show."""

from evalsuite.model.wording import counted, listed
from evalsuite.release.power.results import Need, Power, Reach
from evalsuite.release.runs.figures import in_metric
from evalsuite.render.document import Document, Grid, View, describe, percent


@describe.register
def _power(result: Power, view: View) -> Document:
    often, size = f"{result.power:.0%} of the time", f"{100 * result.difference:g} points"
    reach = (
        f"show a difference of {100 * result.resolves:.1f} points {often}"
        if result.resolves
        else "show no difference, however large"
    )
    document = Document(
        f"{counted(result.cases, 'real case')} can {reach}{in_metric(result.metric)}",
        records=[row.model_dump() | _need(row) for row in (result, *result.classes)],
        columns=("class", "cases", "flip_rate", "resolves", "chance", "cases_needed", "more", "hours"),
    )
    chance = "over 99%" if result.chance > 0.99 else f"{result.chance:.0%}"
    document.say(
        f"A true difference of {size} shows {chance} of the time. For {result.power:.0%}, {_takes(result.need)}",
        f"For a harmless change to rule out a drop of {100 * result.margin:g} points {often}, "
        + _takes(result.no_worse),
    )
    if result.guards:
        rows = [
            [one.metric, f"{100 * one.margin:g}%", f"{one.chance:.0%}", f"{one.need.cases:,}"] for one in result.guards
        ]
        titles = ("guard", "margin", "holds", f"cases for {result.power:.0%}")
        document.parts.append(Grid(titles, rows, "lrrr", title="Each guard costs power. With a harmless change:"))
        document.say(f"A harmless change then passes {result.chance_to_pass:.0%} of the time.")
    if len(result.classes) > 1:
        rows = [
            [
                row.class_,
                f"{row.cases:,}",
                f"{100 * row.resolves:.1f}" if row.resolves else "none",
                "too many" if row.need.more is None else f"{row.need.more:,}",
                "-" if row.need.hours is None else f"{row.need.hours:,.0f}",
            ]
            for row in view.first(result.classes)
        ]
        header = ("class", "cases", "smallest difference", f"more cases for {size}", "hours")
        title = "The smallest difference that each class can show, in points, allowing for the number of classes:"
        document.parts.append(Grid(header, rows, "lrrrr", title=title))
        document.say(*view.rest(result.classes, "class"))
    source = f"{result.flip_rate:.1%} of cases flip between two runs, as stated"
    if result.flip_interval:
        source = f"{percent(result.flip_rate, result.flip_interval)} of cases flip, as in {listed(result.flip_runs)}"
    if result.metric.kind == "score":
        source = f"scores move as much as when {source}"
    clusters = f" Clusters multiply the cases needed by {result.design_effect:.2f}." if result.design_effect > 1 else ""
    minutes = f"{result.minutes_per_case:.3g} minutes" + (
        ", as your labellers took" if result.minutes_were_timed else ""
    )
    document.say(f"This supposes that {source}, and that a case takes {minutes}.{clusters}")
    return document


def _need(row: Reach) -> dict[str, float | None]:
    return {"cases_needed": row.need.cases, "more": row.need.more, "hours": row.need.hours}


def _takes(need: Need) -> str:
    if need.cases is None:
        return "no practical number of cases would do."
    if not need.more:
        return f"{need.cases:,} cases are enough."
    return f"it takes {need.cases:,} cases: {need.more:,} more, or {need.hours:,.1f} hours of labelling."
