"""Which cases the docs have outgrown, worst first."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.findings import WORST_FIRST, Finding, StaleIds
from evalsuite.corpus.pages.page import Block
from evalsuite.corpus.tracker import Piece, SourceTracker, is_chunk, is_long_edit
from evalsuite.lifecycle.expectations.stale.remembered import RememberedStaleness
from evalsuite.lifecycle.expectations.stale.results import NO_CASES, DocsEdit, StaleCase, Staleness
from evalsuite.lifecycle.expectations.unseen import is_beyond_doubt, unseen_changes, unseen_docs
from evalsuite.model.case import Case, Entry
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.progress import tracked
from evalsuite.model.settings import StaleSettings
from evalsuite.model.wording import counted
from evalsuite.text.edits import removed_from
from evalsuite.text.normalise import wording
from evalsuite.text.terms import flattened

if TYPE_CHECKING:
    from evalsuite.text.models import Models

COMMIT_SAMPLE = 500  # cases, whose commonest commit the count of changed paragraphs starts from


def checkable(catalog: Catalog, entries: Sequence[Entry]) -> list[Entry]:
    """The cases that `stale` watches."""
    return _unpinned(catalog, [entry for entry in entries if entry.has_sources])


def _unpinned(catalog: Catalog, entries: Sequence[Entry]) -> list[Entry]:
    pinned = catalog.classes.pinned
    return [entry for entry in entries if entry.class_ not in pinned]


def find_stale(
    catalog: Catalog,
    entries: Sequence[Entry],
    tracker: SourceTracker,
    models: "Models | None" = None,
) -> Staleness:
    """If the tracker has a `since`, only what was not yet so there."""
    entries = catalog.without_echoes(entries)
    watched = checkable(catalog, entries)
    settings = catalog.settings.stale
    earlier = SourceTracker(tracker.since, settings) if tracker.since else None
    flagged, stale_before = [], 0
    kept, kept_and_current = [], []  # only the cases that there may be a doubt about, to save memory
    touched, remembered = tracker.may_be_touched(watched), RememberedStaleness(catalog, tracker)
    for case, pieces, may_be_in_doubt in _followed(catalog, touched, tracker, remembered):
        findings = _findings(pieces)
        if may_be_in_doubt:
            kept.append(case)
            if not any(finding.needs_review for finding in findings):
                kept_and_current.append(case)
        if findings and earlier:
            known = set(map(_identity, _findings(pieces_of(case, earlier, settings))))
            fresh = [finding for finding in findings if _identity(finding) not in known]
            stale_before += not fresh and any(finding.needs_review for finding in findings)
            findings = fresh
        if findings:
            flagged.append(_stale_case(case, findings, catalog.is_private(case)))
    if models:
        from evalsuite.lifecycle.expectations.rereading import reread

        flagged = reread(flagged, models, settings)
    flagged.sort(key=lambda case: (not case.lost_support, not case.in_expected, *_rank(case), case.id))
    without_sources = sum(not entry.has_sources for entry in entries)
    pinned = len(entries) - len(watched) - without_sources
    unseen = unseen_changes(catalog, kept_and_current, tracker)
    bare = _unpinned(catalog, [entry for entry in entries if not entry.has_sources])
    waiting = (entry.id for entry in bare if entry.linking == "awaited" and entry.id not in catalog.loose_ends.exposed)
    never_linked = sum(not catalog.history.settled_sources(case_id) for case_id in waiting)
    doubts = [*unseen_docs(kept, tracker), *unseen.doubts]
    if never_linked and not (tracker.since and (watched or pinned)):
        doubts.append(_never_linked(never_linked))
    elif not (watched or pinned):
        doubts.append(_nothing_checked(entries))
    sample = catalog.read(watched[:: 1 + len(watched) // COMMIT_SAMPLE])
    commits = Counter(case.corpus_commit for case in sample if case.corpus_commit)
    return Staleness(
        against=tracker.today.commit or "working tree",
        since=tracker.since.commit if tracker.since else None,
        changed_paragraphs=tracker.changed_paragraphs(max(commits, key=commits.__getitem__, default=None)),
        total=len(entries),
        checked=len(watched),
        need_review=sum(case.needs_review for case in flagged),
        by_quote_only=sum(
            any(s.anchored and tracker.saw_only_the_quote(s, c.corpus_commit) for s in c.sources) for c in kept
        ),
        without_sources=without_sources,
        unlinked=sum(entry.linking == "failed" for entry in bare),
        never_linked=never_linked,
        pinned=pinned,
        stale_before=stale_before,
        cases=flagged,
        edits=_by_edit(flagged),
        in_doubt=unseen.ids,
        doubts=doubts,
    )


def stale_ids(catalog: Catalog, entries: Sequence[Entry], tracker: Callable[[], SourceTracker]) -> StaleIds:
    """For jobs that only mention staleness, and must go on where the docs are not to be had."""
    if not any(entry.has_sources for entry in entries):
        return StaleIds()
    try:
        docs = tracker()
        touched = checkable(catalog, catalog.without_echoes(docs.may_be_touched(entries)))
        remembered = RememberedStaleness(catalog, docs)
        needs_review, kept = remembered.recall(touched), []
        unknown = [entry for entry in touched if entry.id not in needs_review]
        for case, pieces, may_be_in_doubt in _followed(catalog, unknown, docs, remembered):
            needs_review[case.id] = any(piece.fate.needs_review for piece in pieces)
            if may_be_in_doubt:
                kept.append(case)
        unseen = unseen_changes(catalog, [case for case in kept if not needs_review[case.id]], docs)
        doubts = [*unseen_docs(kept, docs), *unseen.doubts]
    except EvalsuiteError as error:
        return StaleIds(checked=False, notes=[f"Staleness was not checked. {error}"])
    return StaleIds(ids=frozenset(filter(needs_review.get, needs_review)), notes=list(map(str, doubts)))


def _followed(
    catalog: Catalog, entries: Sequence[Entry], tracker: SourceTracker, remembered: RememberedStaleness
) -> Iterator[tuple[Case, list[Piece], bool]]:
    """Each case, what happened to its sources, and whether there may be a doubt about it. The others are remembered."""
    in_order = sorted(entries, key=lambda entry: entry.file)
    for entry, case in zip(tracked(in_order, "Checking sources"), catalog.each(in_order), strict=True):
        pieces = pieces_of(case, tracker, catalog.settings.stale)
        if is_certain := is_beyond_doubt(case, pieces, tracker):
            remembered.keep(entry, case, any(piece.fate.needs_review for piece in pieces))
        yield case, pieces, not is_certain
    remembered.save()


def _never_linked(number: int) -> Doubt:
    return Doubt(
        kind="never_linked",
        cause=f"The docs were never searched for the answers of {counted(number, 'case')} without a source.",
        remedy="Run `evalsuite link`.",
    )


def _nothing_checked(entries: Sequence[Entry]) -> Doubt:
    if not entries:
        return NO_CASES
    return Doubt(
        kind="no_sources",
        cause="No case has a source, so nothing was checked.",
        remedy="Import the cases with their sources, or add them with `evalsuite edit ID --source`.",
    )


def _rank(found: Finding | StaleCase) -> tuple[int, bool]:
    return WORST_FIRST.index(found.status), found.kind != "fact"


def _identity(finding: Finding) -> tuple[object, ...]:
    if finding.status == "moved":
        return finding.status, finding.new_path
    return (finding.status, *(wording(text or "")[1:] for text in (finding.old, finding.new)))


def pieces_of(case: Case, tracker: SourceTracker, settings: StaleSettings) -> list[Piece]:
    """The pieces of a case's sources that something has happened to."""
    commit = case.corpus_commit
    touched = [tracker.track(source, commit) for source in case.sources if not tracker.is_untouched(source, commit)]
    pieces = [piece for source in touched for piece in source]
    wide = (is_chunk(source) or is_long_edit(p) for source in touched for p in source if p.fate.needs_review)
    # Inferred sources are already just what the answer rests on.
    if case.expected is not None and any(wide) and not all(source.inferred for source in case.sources):
        from evalsuite.corpus.chunks import with_nearby

        pieces = with_nearby(case, [tracker.track(source, commit) for source in case.sources], settings)
    return list(dict.fromkeys(piece for piece in pieces if piece.fate.status))


def _findings(pieces: list[Piece]) -> list[Finding]:
    return sorted(map(_finding, pieces), key=_rank)


def _stale_case(case: Case, findings: list[Finding], private: bool) -> StaleCase:
    return StaleCase(
        id=case.id,
        class_=case.class_,
        origin=case.origin,
        status=findings[0].status,
        kind=findings[0].kind,
        input=case.input,
        expected=case.expected,
        in_expected=list(dict.fromkeys(word for finding in findings for word in _in_expected(finding, case.expected))),
        findings=findings,
        private=private,
    )


def _in_expected(finding: Finding, expected: object) -> list[str]:
    if finding.status not in ("gone", "changed") or not finding.old or expected is None:
        return []
    return removed_from(finding.old, finding.new or "", flattened(expected))


def _by_edit(cases: list[StaleCase]) -> list[DocsEdit]:
    """Cases that one edit hit are one decision."""
    edits: dict[tuple[object, ...], DocsEdit] = {}
    for case in cases:
        for finding in case.findings:
            texts = () if finding.status == "moved" else (finding.old, finding.new)
            key = (finding.status, finding.path, finding.new_path, *texts)
            if key not in edits:
                edits[key] = DocsEdit(**dict(finding), cases=[], in_expected=[])
            edit = edits[key]
            if edit.cases[-1:] != [case.id]:
                edit.cases.append(case.id)
            if case.in_expected:
                edit.in_expected = list(dict.fromkeys([*edit.in_expected, *_in_expected(finding, case.expected)]))
    lost = {case.id for case in cases if case.lost_support}
    return sorted(
        edits.values(),
        key=lambda edit: (lost.isdisjoint(edit.cases), not edit.in_expected, *_rank(edit), -len(edit.cases)),
    )


def _finding(piece: Piece) -> Finding:
    fate = piece.fate
    assert fate.status is not None
    now = fate.now.blocks if fate.now else []
    old, new = ([block] if block else [] for block in fate.beside) if fate.beside else ([piece.block], now)
    return Finding(
        status=fate.status,
        kind=fate.kind,
        path=piece.path,
        line=piece.line,
        new_path=fate.now.path if fate.now else None,
        new_line=now[0].start if now else None,
        old=_text(old),
        new=_text(new),
        detail=fate.detail,
    )


def _text(blocks: Sequence[Block | None]) -> str | None:
    return "\n\n".join(block.text.strip() for block in blocks if block) or None
