"""The description of stale cases."""

from collections import Counter

from evalsuite.corpus.findings import WORST_FIRST, Finding
from evalsuite.lifecycle.expectations.stale.results import DocsEdit, StaleCase, Staleness
from evalsuite.model.wording import counted, listed, shortened
from evalsuite.render.document import Check, Diff, Document, View, as_text, describe
from evalsuite.text.word_diff import Piece, abridged, word_diff


@describe.register
def _staleness(result: Staleness, view: View) -> Document:
    since = f" since {result.since[:12]}" if result.since else ""
    need = "needs" if 1 in (result.need_review, result.checked) else "need"
    document = Document(
        f"{counted(result.changed_paragraphs, 'paragraph')} changed{since}; "
        f"{result.need_review:,} of {counted(result.checked, 'case')} {need} review",
        tone="bad" if result.need_review else "unsure" if result.doubts else "good",
        records=({"id": c.id, "class": c.class_} | f.model_dump() for c in result.cases for f in c.findings),
        columns=("id", "class", *Finding.model_fields),
        checks=(_check(case, view) for case in result.cases),
    )
    statuses = Counter(case.status for case in result.cases)
    remarks = [
        (result.unlinked, "Not checked, since no passage of the docs supports their answers: {}."),
        (result.without_sources - result.unlinked, "Not checked, for lack of sources: {}."),
        (result.by_quote_only, "Checked by the quote alone, for lack of a commit that holds it: {}."),
        (result.pinned, "Not checked, in pinned classes: {}."),
        (result.stale_before, "Left out, since they were stale before: {}."),
    ]
    document.say(
        f"In doubt: {listed(result.in_doubt, view.limit or len(result.in_doubt))}" if result.in_doubt else "",
        ", ".join(f"{statuses[status]:,} {in_words(status)}" for status in WORST_FIRST if statuses[status]),
        *(sentence.format(counted(number, "case")) for number, sentence in remarks if number),
    )
    cases = {case.id: case for case in result.cases}
    document.parts += [_edit(edit, [cases[id] for id in edit.cases], view) for edit in view.first(result.edits)]
    document.say(*view.rest(result.edits, "edit"))
    if result.need_review:
        document.say("Go through them with `evalsuite stale --review`, or use confirm, edit and remove.")
    if statuses["nearby"]:
        document.say("Nearby changes need no review: the answers rest on other paragraphs of those sources.")
    if statuses["moved"]:
        document.say("Moved cases need no review. To update their paths: `evalsuite confirm --moved`")
    return document


def _check(case: StaleCase, view: View) -> Check:
    lines = list(dict.fromkeys(map(title_of, case.findings)))
    if case.expected is not None and (view.with_text or not case.private):
        lines.append(f"Expects: {shortened(as_text(case.expected), 150)}")
    return Check(case.id, "fail" if case.needs_review else "pass", "\n".join(lines))


def in_words(status: str) -> str:
    """A status as people read it. Programs get the status itself."""
    return "not found" if status == "unanchored" else status


def title_of(finding: Finding) -> str:
    """A finding in one line: its status, its place and any detail."""
    if finding.status == "moved":
        return f"MOVED  {finding.path} -> {finding.new_path}"
    place = ":".join(str(part) for part in (finding.path, finding.line) if part) or "(no path)"
    if finding.new_path not in (None, finding.path):
        place += f" -> {finding.new_path}"
    kind = f" ({finding.kind})" if finding.kind else ""
    return f"{in_words(finding.status).upper()}{kind}  {place}" + (f": {finding.detail}" if finding.detail else "")


def _edit(edit: DocsEdit, cases: list[StaleCase], view: View) -> Diff:
    lines = [f"{counted(len(cases), 'case')}: {listed(edit.cases, view.limit or len(cases))}"]
    if edit.status == "moved":
        return Diff(title_of(edit), [], lines)
    shown = [case for case in cases if view.with_text or not case.private]
    answers = list(dict.fromkeys(as_text(case.expected) for case in shown))
    lines += [f"Expects: {shortened(answer, 150)}" for answer in answers[:2] if answer]
    if lost := [case.id for case in cases if case.lost_support]:
        lines.append(f"A model finds that the new text no longer supports: {listed(lost)}")
    if edit.in_expected and edit.status == "changed":
        lines.append(f"Expected, but no longer in the source: {listed(edit.in_expected)}")
    # A quote that is not in the docs could be anything, a user's words included.
    private = edit.status == "unanchored" and len(shown) < len(cases)
    return Diff(title_of(edit), [] if private else abridged(diff_of(edit)), lines)


def diff_of(finding: Finding) -> list[Piece]:
    """Its old text against its new one, word by word."""
    return word_diff(*texts_of(finding))


def texts_of(finding: Finding) -> tuple[str, str]:
    """Old and new. Without markup, unless the change is in what looks like markup, as it can be in code."""
    from evalsuite.text.normalise import wording  # its patterns are slow to compile

    raw = finding.old or "", finding.new or ""
    old, new = map(wording, raw)
    return raw if old.key == new.key else (old.plain, new.plain)
