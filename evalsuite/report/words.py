"""What the templates need to say things: the commands' own sentences, and users' text made fit for a page."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup
from rapidfuzz.distance import Prefix

from evalsuite.lifecycle.expectations.check.results import Flaw
from evalsuite.lifecycle.expectations.stale.description import in_words
from evalsuite.lifecycle.expectations.stale.results import DocsEdit, StaleCase, Staleness
from evalsuite.model.base import Result
from evalsuite.model.decisions import Release
from evalsuite.model.doubts import Doubt, GateResult
from evalsuite.model.metrics import Metric
from evalsuite.model.wording import counted, inert, listed
from evalsuite.quality.results import WORST_FIRST, Quality
from evalsuite.release.compare.results import Comparison
from evalsuite.release.runs import figures
from evalsuite.release.runs.results import ClassChange
from evalsuite.release.runs.units import in_own_units
from evalsuite.render.document import Lines, Tone, View, as_text, describe, points, points_between, probability
from evalsuite.text.word_diff import CONTEXT_WORDS, Piece

LONG_TEXT = 600  # characters. A longer text is folded until it is opened
PLAIN = Metric()
GUARD_TONES: dict[str, Tone] = {"holds": "good", "breached": "bad", "open": "unsure"}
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


def samples(cases: Iterable[StaleCase | Flaw], field: str) -> list[str]:
    """Two of the different texts that these cases have."""
    return list(dict.fromkeys(filter(None, (as_text(getattr(case, field)) for case in cases))))[:2]


def folded(pieces: Sequence[Piece]) -> list[tuple[str, str]]:
    """In a long text, the unchanged words that are far from any change become pieces of the kind "far"."""
    if len(pieces) < 2 or sum(len(text) for _, text in pieces) <= LONG_TEXT:
        return list(pieces)
    result: list[tuple[str, str]] = []
    for number, (kind, text) in enumerate(pieces):
        words = text.split()
        start = CONTEXT_WORDS if number else 0
        end = len(words) - (CONTEXT_WORDS if number < len(pieces) - 1 else 0)
        if kind == "same" and end - start > CONTEXT_WORDS:
            parts = (("same", words[:start]), ("far", words[start:end]), ("same", words[end:]))
            result += [(part, " ".join(held)) for part, held in parts if held]
        else:
            result.append((kind, text))
    return result


def size_of(metric: Metric, change: float) -> str:
    """One case's change, in the metric's own units."""
    unit = " points" if figures.is_a_share(metric) else ""
    return figures.size(metric, in_own_units(metric, change)) + unit


def groups_of(flaws: list[Flaw], groups: list[list[int]]) -> list[list[Flaw]]:
    """The findings at these places."""
    return [[flaws[place] for place in group] for group in groups]


def short_names(names: Sequence[str], room: int = 11) -> list[str]:
    """Cut to fit a chart, each at the place where it differs from the name that is most like it."""

    def cut(name: str) -> str:
        if len(name) <= room:
            return name
        shared = max((Prefix.similarity(name, other) for other in names if other != name), default=0)
        if shared < room - 1:
            return f"{name[: room - 1]}…"
        rest = name[min(shared - room // 2, len(name) - room + 1) :]
        return f"…{rest}" if len(rest) < room else f"…{rest[: room - 2]}…"

    short = list(map(cut, names))
    if len(set(short)) == len(set(names)):
        return short
    return [f"{number}: {name}"[: room - 1] + "…" for number, name in enumerate(names, 1)]


def with_cases(staleness: Staleness) -> list[tuple[DocsEdit, list[StaleCase]]]:
    """Each edit to the docs, with the cases that rest on it."""
    cases = {case.id: case for case in staleness.cases}
    return [(edit, [cases[case_id] for case_id in edit.cases]) for edit in staleness.edits]


def fallen_classes(comparison: Comparison) -> list[ClassChange]:
    """The classes of real cases that fell, in a release that may ship all the same."""
    if comparison.outcome != "pass":
        return []
    return [row for row in comparison.classes if row.status == "fell" and not row.critical]


def about_review(review: Release) -> str:
    """What people found, since the page's own figures are the judge's."""
    return (
        f"People reviewed {counted(review.reviewed, 'case')}, and their verdict against {review.baseline} is on record "
        f"as {review.verdict.replace('_', ' ')}: {review.finding} The other figures are the judge's."
    )


def about_quality(quality: Quality) -> list[str]:
    """Sentences on what a batch was compared with, and by which limits."""
    statuses = Counter(gate.status for gate in quality.gates)
    against = [f"{data.name} ({counted(data.rows, 'row')})" for data in (quality.train, quality.holdout) if data]
    loosened = quality.thresholds.loosened
    return [
        f"Gates: {listed(f'{statuses[status]:,} {status}' for status in WORST_FIRST if statuses[status])}.",
        f"Compared with {' and '.join(against)}." if against else "",
        f"Loosened since this data was first checked: {listed(loosened)}." if loosened else "",
    ]


def label(name: str) -> str:
    """A field's name as a heading."""
    return name[:1].upper() + name[1:].replace("_", " ")


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": counted,
    "as_text": as_text,
    "label": label,
    "listed": listed,
    "number": "{:,}".format,
    "points": points,
    "points_between": points_between,
    "probability": probability,
    "origin": lambda origin: "real" if origin == "sampled" else origin,
    "sentence": sentence,
    "status": in_words,
    "share": "{:.1%}".format,
}
