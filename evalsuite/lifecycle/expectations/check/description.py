"""Descriptions of what `check` found."""

from collections import Counter
from collections.abc import Iterator

from evalsuite.lifecycle.expectations.check.results import FLAW_KINDS, Checked, Dismissed, Flaw
from evalsuite.model.wording import counted, listed, shortened
from evalsuite.render.document import Check, Diff, Document, View, as_text, describe
from evalsuite.text.chat import shown_input

_COLUMNS = ("id", "kind", "class", "origin", "evidence", "place", "input", "expected", "against")
_AGAINST = {
    "contradicts_decision": "Decision",
    "contradicts_fact": "Fact",
    "contradicts_real": "Real case",
    "leak": "Real case",
    "duplicate": "Other case",
}


def against_label(flaw: Flaw) -> str:
    """What the text that shows the fault is."""
    return _AGAINST.get(flaw.kind, "Source")


def by_evidence(flaws: list[Flaw]) -> list[list[Flaw]]:
    """Cases with the same fault against the same text are one decision."""
    groups: dict[tuple[object, ...], list[Flaw]] = {}
    for flaw in flaws:
        groups.setdefault((flaw.kind, flaw.evidence, flaw.against), []).append(flaw)
    return sorted(
        groups.values(), key=lambda group: (FLAW_KINDS.index(group[0].kind), group[0].support or 0, -len(group))
    )


@describe.register
def _checked(result: Checked, view: View) -> Document:
    flawed = len({flaw.id for flaw in result.findings})
    document = Document(
        f"{counted(len(result.findings), 'finding')} in {flawed:,} of {counted(result.total, 'case')}",
        tone="bad" if result.failed else "unsure" if result.doubts else "good",
        records=result.findings,
        columns=_COLUMNS,
        checks=_checks(result.findings, view),
    )
    kinds = Counter(flaw.kind for flaw in result.findings)
    remarks = [
        (result.dismissed, "Dismissed earlier: {}.", "finding"),
        (result.without_sources, "No source was found to check against for {}.", "answer"),
        (result.without_text, "Checked only for exact copies, for lack of text: {}.", "case"),
        (result.not_english, "Checked for figures but not for conditions, which need English: {}.", "answer"),
    ]
    document.say(
        ", ".join(f"{kinds[kind]:,} {kind.replace('_', ' ')}" for kind in FLAW_KINDS if kinds[kind]),
        *(sentence.format(counted(number, noun)) for number, sentence, noun in remarks if number),
        f"In doubt: {listed(result.in_doubt, view.limit or len(result.in_doubt))}" if result.in_doubt else "",
    )
    groups = by_evidence(result.findings)
    document.parts += [_group(group, view) for group in view.first(groups)]
    document.say(*view.rest(groups, "group"))
    if kinds["contradicts_decision"]:
        document.say(
            "To put back what a decision set: `evalsuite reapply ID...`",
            "To keep a case as it is: `evalsuite dismiss ID... --kind contradicts_decision --reason TEXT`",
        )
    if kinds["unsupported"]:
        document.say("The unsupported answers are a list for review, least supported first. They never fail the check.")
    if kinds.keys() - {"contradicts_decision"}:
        document.say(
            "These are heuristics. Go through them with `evalsuite check --review`, or use edit, remove and dismiss."
        )
    return document


def _checks(flaws: list[Flaw], view: View) -> Iterator[Check]:
    by_case: dict[str, list[str]] = {}
    for flaw in (flaw for flaw in flaws if flaw.kind != "unsupported"):
        said = flaw.evidence if view.with_text or not flaw.private else flaw.place or ""
        by_case.setdefault(flaw.id, []).append(f"{flaw.kind.upper()}  {said}".strip())
    for case_id, lines in by_case.items():
        yield Check(case_id, "fail", "\n".join(lines))


def _group(group: list[Flaw], view: View) -> Diff:
    first = group[0]
    lines = [f"{counted(len(group), 'case')}: {listed((flaw.id for flaw in group), view.limit or len(group))}"]
    if not view.with_text and any(flaw.private for flaw in group):
        return Diff(f"{first.kind.upper()}  {first.place or ''}", [], lines)
    label = "Asks" if first.kind in ("leak", "duplicate") else "Expects"
    own = list(dict.fromkeys(shown_input(flaw.input) if label == "Asks" else as_text(flaw.expected) for flaw in group))
    if view.with_text:
        lines += [f"{label}: {shortened(text, 200)}" for text in own[:2]]
    lines.append(f"{against_label(first)}{f' ({first.place})' if first.place else ''}: {shortened(first.against, 400)}")
    return Diff(f"{first.kind.upper()}  {first.evidence}", [], lines)


@describe.register
def _dismissed(result: Dismissed, view: View) -> Document:
    names = listed(f"{flaw.id} ({flaw.kind})" for flaw in result.findings)
    document = Document(f"Dismissed {counted(len(result.findings), 'finding')}: {names}")
    document.records, document.columns = result.findings, ("id", "kind")
    document.say("A finding returns if its case or its source changes.")
    return document
