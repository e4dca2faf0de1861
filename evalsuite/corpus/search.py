"""Finding the passages that an answer rests on, by the content words that they share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import fsum, log
from typing import Any, NamedTuple

import numpy as np

from evalsuite.corpus.pages.page import Block, Page
from evalsuite.corpus.pages.snapshot import Snapshot
from evalsuite.text.chat import turns
from evalsuite.text.claims.units import NUMBER_WORDS
from evalsuite.text.normalise import plain_text, split_sentences
from evalsuite.text.terms import flattened, names, stem, terms

NEAR_TIE = 0.9  # of the best score
FAIR_MATCH = 0.6  # of the best score, for a passage on another page that holds a figure of the answer
MOST_TIES = 3
HOLDERS_OF_A_FACT = 2
SHORT_ANSWER = 4  # content words. Fewer say too little without the question
TOPIC_WEIGHT = 0.5  # of the match to the whole case, beside the match to one sentence
MOST_POSTINGS = 4_000  # read for one query, rarest words first
SHORTLIST = 24
FAR_BEHIND = 0.3  # of the most votes. A passage with fewer is not worth scoring in full

_CLAUSE_END = re.compile(r"\n|; ")
_FACT = re.compile(r".*[\d_.].*|-.+")  # a figure, an identifier or an option
_FIGURE = re.compile(r"\d(?<![\w.-]\d)(?:\d{0,2}(?:,\d{3})+\b(?![.,]\d)|\d*(?=[A-Za-z]{1,3}\b))")
_DIGITS = {stem(word): str(number) for word, number in NUMBER_WORDS.items() if number > 1}  # "one" seldom counts
# What the assistant says of itself is no claim about the docs.
_REFUSAL = re.compile(
    r"\bI(?: am|['’]m)? (?:\w+ )?(?:not|cannot|unable|\w+n['’]t|sorry\W*$|apologi[sz]e\W*$)"
    r"|^\W*[Ss]orry\W*$|no information"
)

Terms = frozenset[str]


class Passage(NamedTuple):
    """One block of a page."""

    path: str
    block: Block


class Support(NamedTuple):
    """The passages that an answer rests on, best first, and the share of the answer that they hold."""

    passages: list[Passage]
    share: float


class _Match(NamedTuple):
    score: float
    share: float
    number: int


def passages_in(path: str, page: Page) -> list[Passage]:
    """Every block of a page but its headings."""
    return [Passage(path, block) for block in page.body]


class PassageSearch:
    """An index of passages. Words are stemmed, and weighted by how few passages hold them."""

    def __init__(self, passages: Iterable[Passage]) -> None:
        self.passages = list(passages)
        # As tuples, which take a fifth of the memory of sets.
        self._own = [tuple(search_terms(passage.block.wording.plain)) for passage in self.passages]
        self._setting = list(self._settings())
        self._by_page: dict[str, list[int]] = defaultdict(list)
        postings = defaultdict(list)
        for number, (own, setting) in enumerate(zip(self._own, self._setting, strict=True)):
            self._by_page[self.passages[number].path].append(number)
            for term in {*own, *setting}:
                postings[term].append(number)
        self._postings = {term: np.array(numbers) for term, numbers in postings.items()}
        # Smoothed, so that the words of a tiny corpus weigh about as much as those that it lacks.
        size = len(self.passages) + 20
        self._weights = defaultdict(lambda: log(size), {t: log(size / len(found)) for t, found in postings.items()})
        self._votes = np.zeros(len(self.passages))

    @classmethod
    def of(cls, docs: Snapshot) -> "PassageSearch":
        """An index of all pages of one version of the docs."""
        return cls(passage for path in docs.pages for passage in passages_in(path, docs.page(path)))

    def best(self, question: Any, answer: Any, limit: int = 3, least_share: float = 0.35) -> list[Passage]:
        """Passages to show to a person or a model: those that support the answer, then others on its subject."""
        topic = _asked(question) | search_terms(flattened(answer))
        ranked = self._ranked(self._shortlist(topic, topic, None), topic, topic)
        related = (self.passages[match.number] for match in ranked if match.share)
        return list(dict.fromkeys([*self.support(question, answer, least_share).passages, *related]))[:limit]

    def support(self, question: Any, answer: Any, least_share: float = 0.35, among: Any = None) -> Support:
        """For each sentence, the passages that hold at least this share of it. `among` is a mask of the passages."""
        asked, text = _asked(question), flattened(answer)
        lines = (line for sentence in split_sentences(plain_text(text)) for line in _CLAUSE_END.split(sentence))
        statements = [line for line in lines if not _REFUSAL.search(line)]
        sentences = [found for found in dict.fromkeys(map(search_terms, statements)) if found]
        said = Terms().union(*sentences)
        topic = asked | said
        if len(said) < SHORT_ANSWER:
            claims = [(topic, said)] if any(statements) or isinstance(answer, bool) else []
        else:
            claims = [(own | asked if len(own) < SHORT_ANSWER else own, own) for own in sentences]
        found: list[_Match] = []
        beside: list[_Match] = []  # weaker matches that hold a figure or an identifier of the answer
        held, facts = 0.0, facts_in(said)
        for claim, own in claims:
            ranked = self._ranked(self._shortlist(claim, topic, among), claim, topic)
            enough = [m for m in ranked if m.share >= least_share and not (own and own.isdisjoint(self._own[m.number]))]
            if not enough and own and len(said) < SHORT_ANSWER and ranked and ranked[0].share >= least_share:
                # "Where is data stored?" matches one paragraph, and "Frankfurt" stands in the next.
                beside = self._ranked(self._in_section_of(ranked[:1], own, among), claim, topic)[:HOLDERS_OF_A_FACT]
                enough = ranked[:1] if beside else []
            found += (match for match in enough[:MOST_TIES] if match.score >= NEAR_TIE * enough[0].score)
            held += self._weight(claim) * enough[0].share if enough else 0
            for fact in sorted(own.intersection(facts)):
                likely = (m for m in ranked if m.share >= least_share / 2 and m.score >= FAIR_MATCH * ranked[0].score)
                beside += islice((match for match in likely if fact in self._own[match.number]), HOLDERS_OF_A_FACT)
        if not found:
            return Support([], 0)
        found.sort(reverse=True)
        pages = {self.passages[match.number].path for match in found}
        for claim, own in claims:
            for fact in sorted(own.intersection(facts)):
                holders = self._ranked(self._holders(fact, pages, among), claim, topic)
                # The 9,000 of the prose must not crowd out the 9000 of an example.
                in_digits = [match for match in holders if fact in self.passages[match.number].block.key.lower()]
                beside += holders[:HOLDERS_OF_A_FACT] + in_digits[:HOLDERS_OF_A_FACT]
        unplaced = (names(text) & said).difference(*(self._setting[m.number].union(self._own[m.number]) for m in found))
        for name in sorted(unplaced):
            beside += self._ranked(self._in_section_of(found, Terms([name]), among), said, topic)[:HOLDERS_OF_A_FACT]
        passages = [self.passages[number] for number in dict.fromkeys(match.number for match in found + beside)]
        return Support(passages, held / sum(self._weight(claim) for claim, _ in claims))

    def _holders(self, fact: str, pages: set[str], among: Any) -> list[int]:
        """A figure often stands apart from the sentence that explains it: in a table, a list or an example."""
        numbers = (number for path in sorted(pages) for number in self._by_page[path])
        return [number for number in numbers if fact in self._own[number] and (among is None or among[number])]

    def _in_section_of(self, matches: list[_Match], wanted: Terms, among: Any) -> list[int]:
        """The passages that hold all these words, under the same headings as one of the matches."""
        sections = {(path, block.headings) for path, block in (self.passages[match.number] for match in matches)}
        return [
            number
            for path, headings in sorted(sections)
            for number in self._holders(min(wanted), {path}, among)
            if wanted.issubset(self._own[number]) and self.passages[number].block.headings == headings
        ]

    def _ranked(self, numbers: list[int], claim: Terms, topic: Terms) -> list[_Match]:
        of_claim, of_topic, matches = self._weight(claim), self._weight(topic), []
        for number in numbers:
            own = topic.intersection(self._own[number])
            held = own | (topic & self._setting[number])
            share = self._weight(held & claim) / of_claim
            # What a block says itself counts for more than what its heading says for the whole section.
            score = (share + self._weight(own & claim) / of_claim) / 2 + TOPIC_WEIGHT * self._weight(held) / of_topic
            matches.append(_Match(score, share, number))
        return sorted(matches, key=lambda match: (-match.score, len(self._own[match.number]), match.number))

    def _shortlist(self, claim: Terms, topic: Terms, among: Any) -> list[int]:
        """The passages with most of the rarer words. Only those are scored in full."""
        if not claim:
            return []
        if len(self.passages) <= SHORTLIST and among is None:
            return list(range(len(self.passages)))
        votes, read, room = self._votes, list[np.ndarray](), MOST_POSTINGS
        for weight, term in sorted(
            ((self._weights[t] * (1 if t in claim else 0.15), t) for t in topic if t in self._postings), reverse=True
        ):
            numbers = self._postings[term]
            if len(numbers) <= room or not read:
                np.add.at(votes, numbers, weight)
                read.append(numbers)
                room -= len(numbers)
        if not read:
            return []
        touched = np.concatenate(read)
        scores = votes[touched] if among is None else votes[touched] * among[touched]
        votes[touched] = 0
        # A passage stands in `touched` once for each of its words.
        top = np.flatnonzero(scores > FAR_BEHIND * scores.max())
        top = top[np.lexsort((touched[top], -scores[top]))[: SHORTLIST * len(read)]]
        return list(dict.fromkeys(touched[top].tolist()))[:SHORTLIST]

    def _weight(self, found: Terms) -> float:
        return fsum(map(self._weights.__getitem__, found))

    def _settings(self) -> Iterator[Terms]:
        """For each passage, the words of its headings and, for code, a list or a table, of the text that leads in."""
        lead_in: Passage | None = None
        for passage in self.passages:
            block, above = passage.block, _heading_terms(passage.block.headings)
            if block.kind == "text":
                lead_in = passage
            elif lead_in and (lead_in.path, lead_in.block.headings) == (passage.path, block.headings):
                above |= search_terms(lead_in.block.wording.plain)
            yield above


def facts_in(said: Terms) -> Terms:
    """The figures, identifiers and options among these words."""
    return Terms(filter(_FACT.fullmatch, said))


def search_terms(text: str) -> Terms:
    """Its stemmed content words, with each figure in one spelling: five is 5, 1,000 is 1000, and 10MB is 10 MB."""
    plain = _FIGURE.sub(lambda figure: f"{figure[0].replace(',', '')} ", text)
    found = terms.__wrapped__(plain)  # each text is seen once, so the cache would only hold memory
    return found if found.isdisjoint(_DIGITS) else Terms(_DIGITS.get(term, term) for term in found)


@lru_cache(maxsize=16)
def _heading_terms(headings: tuple[str, ...]) -> Terms:
    return search_terms(" ".join(headings))


def _asked(question: Any) -> Terms:
    """Of a chat, the user's last turn, and the one before if that says too little by itself."""
    chat = turns(question)
    if chat is None:
        return search_terms(flattened(question))
    asked = [search_terms(turn.text) for turn in chat if turn.role == "user"]
    return asked[-1] if asked and len(asked[-1]) >= SHORT_ANSWER else Terms().union(*asked[-2:])
