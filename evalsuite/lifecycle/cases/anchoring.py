"""Tying a case's sources to the docs: at its own commit, or anew to the docs of today."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from evalsuite.corpus.excerpts import with_excerpt
from evalsuite.corpus.locate import NotFound, Place, anchored, locate, placed, text_of
from evalsuite.corpus.pages.snapshot import Corpus, Snapshot
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.model.case import COMMIT, Case, Source
from evalsuite.model.errors import EvalsuiteError


def full_commit(revision: str, corpus: Callable[[], Corpus | None]) -> str:
    """A full hash needs no corpus, so that a shallow clone can import what another clone exported."""
    if re.fullmatch(COMMIT, revision):
        return revision
    if docs := corpus():
        return docs.resolve(revision)
    raise EvalsuiteError(f'The commit "{revision}" cannot be looked up, since the suite has no corpus.')


def anchor(sources: Sequence[Source], docs: Snapshot) -> tuple[tuple[Source, ...], list[str]]:
    """The sources with what was looked up, and the cause for each one that was not found."""
    found, causes = [], []
    for source in sources:
        if source.valid_excerpt and (source.inferred or not docs.commit):  # it knows its own version of the docs
            found.append(source)
            continue
        try:
            found += [with_excerpt(one, docs) for one in ([source] if source.blob else anchored(docs, source))]
        except NotFound as cause:
            causes.append(str(cause))
            # Lines mark a quote as once found. Without a commit, nothing disproves that.
            unplaced = source.model_copy(update={"start_line": None, "end_line": None, "excerpt": None})
            found.append(unplaced if docs.commit and source.quote else source)
    return tuple(found), causes


def at_own_commit(case: Case, corpus: Corpus) -> tuple[Case, list[str]]:
    """The case with its sources looked up at its commit, else in today's docs, and why any was not found."""
    docs = corpus.at(case.corpus_commit) if case.corpus_commit else corpus.working_tree
    if docs is None:
        needs_it = not all(source.valid_excerpt for source in case.sources)
        return case, [f"the corpus lacks its commit {str(case.corpus_commit)[:12]}"] if needs_it else []
    sources, causes = anchor(case.sources, docs)
    return case.model_copy(update={"sources": sources}), causes


def to_today(case: Case, sources: Sequence[Source], corpus: Corpus) -> Case:
    """The case with sources from today's docs, and HEAD as its commit if HEAD holds those pages as they are."""
    head, today = corpus.head, corpus.working_tree
    commit = head.commit if head and all(head.has_the_same(today, source.path or "") for source in sources) else None
    tied = tuple(with_excerpt(source, today) for source in sources)
    return case.model_copy(update={"sources": tied, "corpus_commit": commit})


def with_excerpts(case: Case, corpus: Corpus) -> Case:
    """The case with an excerpt for each source that has none, if this clone has the case's commit."""
    if all(source.valid_excerpt for source in case.sources) or not case.corpus_commit:
        return case
    if (docs := corpus.at(case.corpus_commit)) is None:
        return case
    sources = tuple(s if s.valid_excerpt or not s.anchored else with_excerpt(s, docs) for s in case.sources)
    return case.model_copy(update={"sources": sources})


def successors(source: Source, commit: str | None, tracker: SourceTracker) -> list[Source]:
    """The source as it stands in today's docs. Empty if nothing of it is left."""
    today = tracker.today
    if not source.anchored:
        with suppress(NotFound):
            return anchored(today, source)
    fates = [piece.fate for piece in tracker.track(source, commit) if piece.fate.status != "unanchored"]
    places = _joined([fate.now for fate in fates if fate.now])
    if source.blob:
        paths = [source.path] if source.path in today.files else sorted({place.path for place in places})
        return [source.model_copy(update={"path": path, "blob": today.blob(path or "")}) for path in paths]
    renewed = []
    for place in places:
        moved = placed(source, place)
        outgrown = source.extent == "whole" and moved.extent != "whole"
        if (
            len(places) > 1
            or outgrown
            or moved.extent == "cut" != source.extent
            or not _still_quoted(today, moved, place)
        ):
            moved = placed(moved.model_copy(update={"quote": text_of(today, place)}), place)
        renewed.append(moved)
    return renewed


def _still_quoted(today: Snapshot, source: Source, place: Place) -> bool:
    with suppress(NotFound):
        return any(set(found.blocks) & set(place.blocks) for found in locate(today, source))
    return False


def _joined(places: list[Place]) -> list[Place]:
    """Places that touch, as one."""
    joined: list[Place] = []
    for place in sorted((p for p in places if p.blocks), key=lambda p: (p.path, p.blocks[0].index)):
        last = joined[-1] if joined else None
        if last and last.path == place.path and place.blocks[0].index <= last.blocks[-1].index + 1:
            joined[-1] = Place(place.path, list(dict.fromkeys([*last.blocks, *place.blocks])))
        else:
            joined.append(place)
    return joined + [place for place in places if not place.blocks]
