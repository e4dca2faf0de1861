"""A labelled case's sources: those that its traffic names, those that labellers pick, and those found by search."""

from collections.abc import Sequence
from typing import Any

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.linking import linked, source_at
from evalsuite.corpus.locate import Place
from evalsuite.corpus.pages.snapshot import Corpus
from evalsuite.corpus.search import PassageSearch
from evalsuite.curation.label.rows import LETTERS, Drawn
from evalsuite.lifecycle.cases.anchoring import anchor, at_own_commit, to_today
from evalsuite.model.case import Case, Source
from evalsuite.model.wording import counted

LONGEST_PASSAGE = 4_000  # characters. A row's key holds its passages, and must fit in a spreadsheet's cell


def add_to_tickets(cases: Sequence[Case], drawn: Sequence[Drawn], corpus: Corpus) -> list[str]:
    """Give each row its best passages, and those sources of its traffic that are in the docs. Returns notes."""
    docs, unknown = corpus.working_tree, 0
    search = PassageSearch.of(docs)
    for case, (ticket, question, answer) in zip(cases, drawn, strict=True):
        best = (source_at(docs, Place(path, [block])) for path, block in search.best(question, answer, len(LETTERS)))
        passages = [source for source in best if len(source.quote or "") <= LONGEST_PASSAGE]
        given = case.sources if ticket.date else ()  # a stored case keeps its own
        named = [source for source in anchor(given, docs)[0] if source.anchored]
        unknown += bool(given) and not named
        if passages or named:
            ticket.commit = to_today(case, [*passages, *named], corpus).corpus_commit
            ticket.passages = tuple(_located(source, ticket.commit) for source in passages)
            ticket.sources = tuple(_located(source, ticket.commit) for source in named)
    note = f"The source of {counted(unknown, 'row')} is not in the docs. The merge links those by their answers."
    return [note] if unknown else []


def _located(source: Source, commit: str | None) -> dict[str, Any]:
    """Only what it takes to find it again."""
    fields = {"path", "quote", "start_line", "end_line", *(() if commit else ("blob",))}
    return source.model_dump(include=fields, exclude_none=True)


def with_sources(
    catalog: Catalog, corpus: Corpus, cases: Sequence[Case], chosen: set[str], unsupported: set[str]
) -> list[Case]:
    """The same cases, tied to the docs.

    Those in `chosen` have sources from their sheets. Those in `unsupported` have only sources that the bot drew a
    wrong answer from, so they are linked as well.
    """
    cases = [_anchored(case, corpus) if case.id in chosen else case for case in cases]
    searched = [case.model_copy(update={"sources": ()}) if case.id in unsupported else case for case in cases]
    found = linked(searched, corpus, catalog.settings.stale, catalog.clock.today)
    return [
        case.model_copy(update={"sources": (*case.sources, *link.sources)}) if case.id in unsupported else link
        for case, link in zip(cases, found, strict=True)
    ]


def _anchored(case: Case, corpus: Corpus) -> Case:
    if case.corpus_commit and corpus.at(case.corpus_commit) is None:  # drawn in another clone, or squashed since
        case = case.with_fields({"corpus_commit": None})
    return at_own_commit(case, corpus)[0]
