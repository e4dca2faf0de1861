"""A case as `check` reads it."""

from dataclasses import dataclass
from functools import cached_property

from evalsuite.catalog.catalog import Catalog
from evalsuite.corpus.passages import Passages, passages_of
from evalsuite.corpus.tracker import SourceTracker
from evalsuite.lifecycle.expectations.check.results import Flaw, FlawKind
from evalsuite.model.case import Case, Entry, digest
from evalsuite.text.chat import user_text
from evalsuite.text.terms import flattened, is_english


@dataclass
class Subject:
    entry: Entry
    question: str
    answer: str  # empty where nobody vouches for it: an unadjudicated case holds the bot's own
    catalog: Catalog
    tracker: SourceTracker | None
    is_cited: bool  # whether it has an answer, and a source that was not just inferred from that answer
    _case: Case | None

    @classmethod
    def of(cls, entry: Entry, catalog: Catalog, tracker: SourceTracker | None) -> "Subject":
        """Its sources are looked up in the docs only when a rule needs them."""
        (case,) = catalog.read([entry])
        answer = flattened(case.expected) if case.origin == "generated" or case.adjudicated else ""
        is_cited = bool(answer) and not all(source.inferred for source in case.sources)
        return cls(entry, user_text(case.input), answer, catalog, tracker, is_cited, case)

    @property
    def case(self) -> Case:
        if self._case is None:
            (self._case,) = self.catalog.read([self.entry])
        return self._case

    def release(self) -> None:
        """Let go of its case until that is needed again. Holding a large suite whole takes gigabytes."""
        self._case = None

    @property
    def cites_english(self) -> bool:
        """Going by its quotes or, if it cites whole files, by its answer."""
        return is_english(" ".join(source.quote or "" for source in self.case.sources) or self.answer)

    @cached_property
    def passages(self) -> Passages:
        """The text that its sources stand for."""
        return passages_of(self.case.sources, self.case.corpus_commit, self.tracker)

    @property
    def pinned(self) -> bool:
        """Whether its class quotes old docs on purpose."""
        return self.catalog.classes.info(self.entry.class_).pinned

    @property
    def whole_quotes(self) -> list[str]:
        """Its quotes, if each is all of its paragraph. Else none."""
        quotes = [source.quote for source in self.case.sources if source.quote and source.extent == "whole"]
        return quotes if len(quotes) == len(self.case.sources) else []

    def flaw(
        self, kind: FlawKind, evidence: str, against: str, place: str | None, other: "Subject | None" = None
    ) -> Flaw:
        """A finding about this case."""
        case = self.case
        # A case's first near-copy can change with any import, and that is no reason to ask again.
        rival = {"contradicts_fact": against, "contradicts_real": other and other.case.fingerprint}.get(kind)
        return Flaw(
            id=case.id,
            kind=kind,
            class_=case.class_,
            origin=case.origin,
            input=case.input,
            expected=case.expected,
            evidence=evidence,
            against=against,
            place=place,
            private=self.catalog.is_private(case) or bool(other and self.catalog.is_private(other.case)),
            state=digest([case.fingerprint, self.passages.state, rival]),
        )
