"""Tying a case's sources to the docs: at its own commit, or anew to the docs of today."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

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
        try:
            found += [source] if source.blob else anchored(docs, source)
        except NotFound as cause:
            causes.append(str(cause))
            # Lines mark a quote as once found. Without a commit, nothing disproves that.
            unplaced = source.model_copy(update={"start_line": None, "end_line": None})
            found.append(unplaced if docs.commit and source.quote else source)
    return tuple(found), causes


def at_own_commit(case: Case, corpus: Corpus) -> tuple[Case, list[str]]:
    docs = corpus.at(case.corpus_commit) if case.corpus_commit else corpus.working_tree
    if docs is None:
        return case, [f"the corpus lacks its commit {str(case.corpus_commit)[:12]}"]
    if not docs.commit and any(not source.quote and not source.blob for source in case.sources):
        quoted, causes = anchor([source for source in case.sources if source.quote or source.blob], docs)
        bare = [source for source in case.sources if not source.quote and not source.blob]
        return case.model_copy(update={"sources": (*quoted, *bare)}), [*causes, "a path with no quote needs --commit"]
    sources, causes = anchor(case.sources, docs)
    return case.model_copy(update={"sources": sources}), causes


def to_today(case: Case, sources: Sequence[Source], corpus: Corpus) -> Case:
    """The case with sources from today's docs, and HEAD as its commit if HEAD holds those pages as they are."""
    head, today = corpus.head, corpus.working_tree
    commit = head.commit if head and all(head.has_the_same(today, source.path or "") for source in sources) else None
    return case.model_copy(update={"sources": tuple(sources), "corpus_commit": commit})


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
