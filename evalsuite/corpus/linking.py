"""Giving a case that has an answer and no source the passages that support that answer."""

from collections.abc import Sequence
from datetime import date
from functools import cache

import numpy as np

from evalsuite.corpus.excerpts import with_excerpt
from evalsuite.corpus.locate import Place, placed, text_of
from evalsuite.corpus.pages.snapshot import Corpus, Snapshot
from evalsuite.corpus.search import Passage, PassageSearch, Support, passages_in
from evalsuite.model.case import Case, Source
from evalsuite.model.progress import tracked
from evalsuite.model.settings import StaleSettings

CLEARLY_BETTER = 0.05  # of the share of an answer that its passages hold


def linked(cases: Sequence[Case], corpus: Corpus, settings: StaleSettings, today: date) -> list[Case]:
    """The same cases. Each that awaits linking now has inferred sources, or is marked as unlinked."""
    waiting = [case for case in cases if case.awaits_linking]
    if not waiting or not corpus.working_tree.pages:
        return list(cases)

    @cache
    def docs_of(commit: str | None, day: date) -> Snapshot:
        if not commit and day < today and corpus.repository:
            commit = corpus.repository.commit_on(day)
        return (corpus.at(commit) if commit else None) or corpus.working_tree

    linker = _Linker({docs_of(case.corpus_commit, case.date) for case in waiting}, corpus.working_tree, settings)
    return [
        linker.link(case, docs_of(case.corpus_commit, case.date)) if case.awaits_linking else case
        for case in tracked(cases, "Linking answers to the docs")
    ]


def linked_anew(cases: Sequence[Case], corpus: Corpus, settings: StaleSettings) -> list[tuple[Source, ...]]:
    """For each case, the passages of today's docs that support its answer, whatever sources it has."""
    linker = _Linker(set(), corpus.working_tree, settings)
    return [linker.link(case, corpus.working_tree).sources for case in cases]


def source_at(docs: Snapshot, place: Place) -> Source:
    """A source that quotes these blocks whole."""
    return with_excerpt(placed(Source(path=place.path, quote=text_of(docs, place)), place), docs, place)


class _Linker:
    """One index serves every version of the docs, since most pages are the same in all."""

    def __init__(self, versions: set[Snapshot], today: Snapshot, settings: StaleSettings) -> None:
        self._today, self._least_share = today, settings.link_share
        holders = {page: docs for docs in (*versions, today) for page in docs.pages.items()}
        self._pages = sorted(holders)
        passages = [passages_in(path, holders[path, version].page(path)) for path, version in self._pages]
        self._sizes = list(map(len, passages))
        self._search = PassageSearch(passage for page in passages for passage in page)
        self._masks = {docs: self._mask(docs) for docs in (*versions, today)}
        self._source = cache(_inferred_source)

    def _mask(self, docs: Snapshot) -> np.ndarray | None:
        held = [docs.pages.get(path) == version for path, version in self._pages]
        return None if all(held) else np.repeat(held, self._sizes)

    def link(self, case: Case, docs: Snapshot) -> Case:
        found = self._support(case, docs)
        changed = any(docs.pages[path] != self._today.pages.get(path) for path, _ in found.passages)
        # People often settle an answer long after the question was asked, and by the docs of that later day.
        if docs is not self._today and (not found.passages or (changed and docs.commit != case.corpus_commit)):
            later = self._support(case, self._today)
            if later.share > found.share + CLEARLY_BETTER:
                found, docs = later, self._today
        sources = tuple(self._source(docs, passage) for passage in found.passages)
        return case.model_copy(update={"sources": sources, "unlinked": not sources})

    def _support(self, case: Case, docs: Snapshot) -> Support:
        return self._search.support(case.input, case.expected, self._least_share, self._masks[docs])


def _inferred_source(docs: Snapshot, passage: Passage) -> Source:
    return source_at(docs, Place(passage.path, [passage.block])).model_copy(update={"inferred": True})
