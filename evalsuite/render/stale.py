"""The description of stale cases."""

from collections import Counter

from evalsuite.model.results.stale import WORST_FIRST, Finding, StaleCase, Staleness
from evalsuite.model.wording import counted, listed, shortened
from evalsuite.render.document import Diff, Document, View, as_text, describe
from evalsuite.text.edits import Piece, word_diff
from evalsuite.text.normalise import wording

CONTEXT_WORDS = 12
LONGEST_CHANGE = 400  # characters


@describe.register
def _staleness(result: Staleness, view: View) -> Document:
    document = Document(
        f"{counted(result.changed_paragraphs, 'paragraph')} changed; "
        f"{result.need_review:,} of {counted(result.checked, 'case')} need{'s' * (result.need_review == 1)} review",
        tone="bad" if result.need_review else "good",
        records=({"id": c.id, "class": c.class_} | f.model_dump() for c in result.cases for f in c.findings),
        columns=("id", "class", *Finding.model_fields),
    )
    if result.nothing_checked:
        document.headline, document.tone = "INCONCLUSIVE  no case has a source, so nothing was checked", "unsure"
    statuses = Counter(case.status for case in result.cases)
    document.say(
        ", ".join(f"{statuses[status]:,} {status}" for status in WORST_FIRST if statuses[status]),
        f"Not checked, for lack of sources: {counted(result.without_sources, 'case')}." * bool(result.without_sources),
        f"Not checked, in pinned classes: {counted(result.pinned, 'case')}." * bool(result.pinned),
    )
    groups = _by_edit(result.cases)
    document.parts += [_edit(finding, cases, view) for finding, cases in view.first(groups)]
    document.say(*view.rest(groups))
    document.say(
        "If a case is still right: `evalsuite confirm ID`. If not: `evalsuite edit ID --expected TEXT --confirm` or "
        "`evalsuite remove ID`." * bool(result.need_review),
        "Moved cases need no review. To update their paths: `evalsuite confirm --moved`" * bool(statuses["moved"]),
    )
    return document


def _by_edit(cases: list[StaleCase]) -> list[tuple[Finding, list[StaleCase]]]:
    """Cases that one edit hit are one decision."""
    groups: dict[tuple[object, ...], tuple[Finding, dict[str, StaleCase]]] = {}
    for case in cases:
        for finding in case.findings:
            texts = () if finding.status == "moved" else (finding.old, finding.new)
            key = (finding.status, finding.path, finding.new_path, *texts)
            groups.setdefault(key, (finding, {}))[1][case.id] = case
    ordered = sorted(groups.values(), key=lambda group: WORST_FIRST.index(group[0].status))
    return [(finding, list(members.values())) for finding, members in ordered]


def _edit(finding: Finding, cases: list[StaleCase], view: View) -> Diff:
    ids = f"{counted(len(cases), 'case')}: {listed((case.id for case in cases), view.limit or len(cases))}"
    if finding.status == "moved":
        return Diff(f"MOVED  {finding.path} -> {finding.new_path}", [], [ids])
    place = ":".join(str(part) for part in (finding.path, finding.line) if part) or "(no path)"
    if finding.new_path not in (None, finding.path):
        place += f" -> {finding.new_path}"
    kind = f" ({finding.kind})" if finding.kind else ""
    title = f"{finding.status.upper()}{kind}  {place}" + (f": {finding.detail}" if finding.detail else "")
    answers = list(dict.fromkeys(as_text(c.expected) for c in cases if view.with_text or c.origin == "generated"))
    expected = [f"Expects: {shortened(answer, 150)}" for answer in answers[:2] if answer]
    # A quote that is not in the docs could be anything, a user's words included.
    private = finding.status == "unanchored" and not view.with_text and any(c.origin == "sampled" for c in cases)
    return Diff(title, [] if private else _abridged(_diff(finding)), [ids, *expected])


def _diff(finding: Finding) -> list[Piece]:
    """Without markup, unless the change is in what looks like markup, as it can be in code."""
    raw = finding.old or "", finding.new or ""
    old, new = map(wording, raw)
    return word_diff(*raw) if old.key == new.key else word_diff(old.plain, new.plain)


def _abridged(pieces: list[Piece]) -> list[Piece]:
    abridged: list[Piece] = []
    for number, (kind, text) in enumerate(pieces):
        words = text.split()
        if kind == "same" and len(words) > 2 * CONTEXT_WORDS + 4:
            head = words[:CONTEXT_WORDS] if number > 0 or len(pieces) == 1 else []
            tail = words[-CONTEXT_WORDS:] if number < len(pieces) - 1 else []
            text = " ".join([*head, "...", *tail])
        abridged.append((kind, shortened(text, LONGEST_CHANGE)))
    return abridged
