"""The description of the gap between generated and real cases."""

from typing import NamedTuple

from evalsuite.model.wording import counted, listed
from evalsuite.release.gap.results import Gap, Term, TermName
from evalsuite.render.document import Document, Grid, View, describe, percent, points, points_between


class _Words(NamedTuple):
    title: str
    if_wider: str
    if_narrower: str
    owner: str


_WORDS: dict[TermName, _Words] = {
    "generated_only": _Words(
        "generated-only classes",
        "Classes with no real cases are easier than the shared ones",
        "Classes with no real cases are harder than the shared ones",
        "Label real cases for them: only those can show how the system does there.",
    ),
    "real_only": _Words(
        "real-only classes",
        "Users ask kinds of question that no generated case covers, and those fail more",
        "Users ask kinds of question that no generated case covers, and those fail less",
        "Generate cases for them, or `screen` cannot see them break.",
    ),
    "mix": _Words(
        "mix",
        "The generated cases give more weight to easy classes than traffic does",
        "The generated cases give more weight to hard classes than traffic does",
        "This needs no fix. Copying the traffic's mix would leave rare classes untested.",
    ),
    "difficulty": _Words(
        "difficulty",
        "Within a class, generated questions are easier than real ones",
        "Within a class, generated questions are harder than real ones, or their expected answers are wrong",
        "Improve the generator: `evalsuite perturb` and `evalsuite check` show what differs.",
    ),
}


def title_of(term: Term) -> str:
    """A term's name in words."""
    return _WORDS[term.term].title


def sentence_of(term: Term) -> str:
    """What the term means, the classes behind it, and whose it is."""
    words, (low, high) = _WORDS[term.term], term.interval
    if not term.classes:
        return "No class adds to it."
    behind = listed((f"{part.class_} {points(part.value)}" for part in term.classes), 3)
    if low <= 0 <= high:
        return f"This may be chance. By class: {behind}."
    return f"{words.if_wider if term.value > 0 else words.if_narrower}: {behind}. {words.owner}"


@describe.register
def _gap(result: Gap, view: View) -> Document:
    generated, real = result.generated, result.real
    finding = "the run does not hold both generated and real cases"
    if result.gap is not None:
        size = f"{points(result.gap)} points {points_between(result.interval) if result.interval else ''}".strip()
        finding = f"{size}: generated cases pass {generated.rate:.1%}, and real ones {real.rate:.1%}"
        if not result.metric.is_plain:
            reach = f"generated cases reach {generated.rate:.1%} of its scale, and real ones {real.rate:.1%}"
            finding = f"{size} in {result.metric}: {reach}"
    inconclusive = result.status == "inconclusive"
    document = Document(
        f"{'INCONCLUSIVE' if inconclusive else 'GAP'}  {finding}",
        tone="unsure" if inconclusive else "plain",
        records=[
            {"term": "gap", "value": result.gap, "interval": result.interval},
            *result.terms,
            *(part.model_dump() | {"term": term.term} for term in result.terms for part in term.classes),
        ],
        columns=("term", "class", "value", "low", "high"),
    )
    document.say(*result.reasons)
    document.say(*(f"Warning: {warning}" for warning in result.warnings))
    if terms := sorted(result.terms, key=lambda term: -abs(term.value)):
        rows = [[title_of(term), points(term.value), points_between(term.interval)] for term in terms]
        document.parts.append(Grid(("part", "points", "interval"), rows, "lrr", list(map(sentence_of, terms))))
    if result.gap is not None:
        halves = [("all", generated, real), *((c.class_, c.generated, c.real) for c in view.first(result.classes))]
        rows = [
            [name, *(cell for rate in rates for cell in (f"{rate.cases:,}", percent(rate.rate, rate.interval)))]
            for name, *rates in halves
        ]
        document.parts.append(Grid(("class", "cases", "generated", "cases", "real"), rows, "lrrrr"))
        document.say(*view.rest(result.classes, "class"))
        document.say(f"The score is the real rate, on {counted(real.cases, 'case')}. Do not average the two.")
    return document
