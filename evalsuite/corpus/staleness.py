"""Which cases the docs have outgrown, worst first."""

from collections.abc import Sequence

from evalsuite.corpus.judge import Judge, Piece
from evalsuite.corpus.page import Block
from evalsuite.model.case import Case, Entry
from evalsuite.model.catalog import Catalog
from evalsuite.model.results.stale import WORST_FIRST, Finding, StaleCase, Staleness
from evalsuite.model.wording import counted, listed


def checkable(catalog: Catalog, entries: Sequence[Entry]) -> list[Entry]:
    pinned = {name for name in catalog.classes.declared if catalog.classes.info(name).pinned}
    return [entry for entry in entries if entry.has_sources and entry.class_ not in pinned]


def find_stale(catalog: Catalog, entries: Sequence[Entry], judge: Judge) -> Staleness:
    cases = catalog.read(checkable(catalog, entries))
    flagged = sorted(filter(None, (_judged(case, judge) for case in cases)), key=lambda found: _rank(found, found.id))
    without_sources = sum(not entry.has_sources for entry in entries)
    return Staleness(
        against=judge.today.commit or "working tree",
        changed_paragraphs=judge.changed_paragraphs(),
        total=len(entries),
        checked=len(cases),
        need_review=sum(case.status != "moved" for case in flagged),
        without_sources=without_sources,
        pinned=len(entries) - len(cases) - without_sources,
        cases=flagged,
        notes=_missing_history(cases, judge),
    )


def _rank(found: Finding | StaleCase, name: str = "") -> tuple[int, bool, str]:
    return WORST_FIRST.index(found.status), found.kind != "fact", name


def _judged(case: Case, judge: Judge) -> StaleCase | None:
    pieces = [piece for source in case.sources for piece in judge.judge(source, case.corpus_commit)]
    findings = sorted((_finding(piece) for piece in dict.fromkeys(pieces) if piece.fate.status), key=_rank)
    if not findings:
        return None
    worst = findings[0]
    return StaleCase(
        id=case.id,
        class_=case.class_,
        origin=case.origin,
        status=worst.status,
        kind=worst.kind,
        expected=case.expected,
        findings=findings,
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


def _missing_history(cases: list[Case], judge: Judge) -> list[str]:
    if not judge.missing_commits:
        return []
    corpus = judge.today.corpus
    affected = sum(case.corpus_commit in judge.missing_commits for case in cases)
    if corpus.repository is None:
        remedy = "The corpus is not tracked by git."
    elif corpus.repository.is_shallow:
        remedy = f"It is a shallow clone: run `git fetch --unshallow` in {corpus.path}."
    else:
        remedy = f"Run `git fetch origin {min(judge.missing_commits)}` in {corpus.path}, or `confirm` the cases."
    return [
        f"The corpus lacks {counted(len(judge.missing_commits), 'commit')} "
        f"({listed(sorted(commit[:12] for commit in judge.missing_commits), 3)}). {counted(affected, 'case')} could "
        f"only be judged by the stored quote, which misses changes in the text around it. {remedy}"
    ]
