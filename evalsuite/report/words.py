"""What the templates need to say things: the commands' own sentences, and users' text made fit for a page."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from markupsafe import Markup

from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.lifecycle.expectations.stale.description import diff_of
from evalsuite.lifecycle.expectations.stale.results import DocsEdit, StaleCase, Staleness
from evalsuite.model.base import Result
from evalsuite.model.doubts import Doubt, GateResult
from evalsuite.model.wording import counted, inert, listed, shortened
from evalsuite.quality.results import WORST_FIRST, Quality
from evalsuite.render.document import Lines, Tone, View, as_text, describe, points, points_between, probability
from evalsuite.text.word_diff import Piece

LONGEST_TEXT = 1_000  # characters of one input or answer
FEW = View(limit=8)

_COMMAND = re.compile(r"`(evalsuite [^`]+)`")
_VERDICT = re.compile(r"([A-Z][A-Z ]*)  (.*)", re.DOTALL)


class Said(NamedTuple):
    verdict: str  # the headline's leading word, if it has one
    headline: str
    tone: Tone
    sentences: list[str]
    doubts: list[Doubt]


def said(result: Result, **without: Any) -> Said:
    """What the command prints, apart from its tables and diffs. `without` empties fields that only those need."""
    document = describe(result.model_copy(update=without), View(limit=0))
    sentences = [line for part in document.parts if isinstance(part, Lines) for line in part.lines]
    verdict, headline = match.groups() if (match := _VERDICT.fullmatch(document.headline)) else ("", document.headline)
    doubts = result.doubts if isinstance(result, GateResult) else []
    words = Said(verdict.capitalize(), headline, document.tone, apart_from(sentences, doubts), doubts)
    if isinstance(result, GateResult) and result.outcome == "inconclusive":
        return words._replace(verdict="Inconclusive", tone="unsure")
    return words


def apart_from(sentences: Iterable[str], doubts: list[Doubt]) -> list[str]:
    """Without those that only repeat a doubt, which is shown with its remedy."""
    repeats = {words for doubt in doubts for words in (doubt.cause, doubt.remedy, str(doubt))}
    return [line for line in sentences if line not in repeats]


def printable(value: object) -> object:
    """Control characters and text-direction overrides are spelt out, so that no case reads as another."""
    return inert(value.replace("\r\n", "\n")) if isinstance(value, str) and not isinstance(value, Markup) else value


def sentence(text: str) -> Markup:
    """With its commands set as code."""
    pieces = _COMMAND.split(inert(text))
    return Markup().join(Markup("<code>{}</code>").format(p) if n % 2 else p for n, p in enumerate(pieces))


def excerpt(value: object) -> str:
    text = as_text(value)
    rest = len(text) - LONGEST_TEXT
    return f"{text[:LONGEST_TEXT]}… [{counted(rest, 'more character')}]" if rest > 0 else text


def samples(cases: Iterable[StaleCase | Flaw], field: str) -> list[str]:
    """Two of the different texts that these cases have."""
    return list(dict.fromkeys(filter(None, (as_text(getattr(case, field)) for case in cases))))[:2]


def diff(edit: DocsEdit) -> list[Piece]:
    return [(change, shortened(text, LONGEST_TEXT)) for change, text in diff_of(edit)]


def with_cases(staleness: Staleness) -> list[tuple[DocsEdit, list[StaleCase]]]:
    cases = {case.id: case for case in staleness.cases}
    return [(edit, [cases[case_id] for case_id in edit.cases]) for edit in staleness.edits]


def about_quality(quality: Quality) -> list[str]:
    statuses = Counter(gate.status for gate in quality.gates)
    against = [f"{data.name} ({counted(data.rows, 'row')})" for data in (quality.train, quality.holdout) if data]
    loosened = quality.thresholds.loosened
    return [
        f"Gates: {listed(f'{statuses[status]:,} {status}' for status in WORST_FIRST if statuses[status])}.",
        f"Set against {' and '.join(against)}." if against else "",
        f"Eased since this data was first judged: {listed(loosened)}." if loosened else "",
    ]


def label(name: str) -> str:
    return name[:1].upper() + name[1:].replace("_", " ")


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "excerpt": excerpt,
    "label": label,
    "listed": listed,
    "number": "{:,}".format,
    "points": points,
    "points_between": points_between,
    "probability": probability,
    "sentence": sentence,
    "share": "{:.1%}".format,
}
