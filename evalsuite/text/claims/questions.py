"""What a question asks for, and about what, however it is phrased."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from evalsuite.text.claims.vocabulary import any_of, meanings
from evalsuite.text.normalise import words

_AUXILIARY = "(?:can|could|do|does|did|is|are|am|was|will|would|should|may|must|has|have)"
# The first that matches decides. A terse question ("checkout time") has no kind, and fits any.
_KINDS = {
    "reason": any_of("why|how come"),
    "amount": any_of("how (?:much|many|big|large|old|far|heavy)"),
    "time": any_of(r"how (?:long|soon|fast|quickly|often|early|late)|what time|when(?:.?s)?(?! (?:i|we|you|my|it)\b)"),
    "method": any_of(
        "how (?:do|can|should|would) (?:i|we|you)|how to|what (?:do|can|should) (?:i|we) do|what to do|what happens"
    ),
    "place": any_of("where(?:.?s)?"),
    "person": re.compile(r"(?:^|[,.!?] )who\b", re.IGNORECASE),
    "thing": any_of("what(?:.?s)?|which|how"),
    "yes or no": re.compile(rf"(?:^\W*|[,:] |\b(?:hi|hey|hello|so) ){_AUXILIARY}\b", re.IGNORECASE),
}
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n")
_POINTS_BACK = any_of("it|this|that|them|one|they|why|help|ideas?|wrong|fix|advi[cs]e")
_DEADLINE = any_of("how long do (?:i|we) have")
_DURATION = any_of("takes?")
_COURTESY = any_of(
    r"(?:hi|hey|hello|dear) (?:there|team|all|guys|support)|good (?:morning|afternoon|evening)|thanks a lot|"
    r"quick (?:question|q)|in advance|you guys"
)
# They phrase a question, and name no subject.
_FRAMING = meanings(
    "much many long soon fast quickly often time take need required necessary possible able allowed permitted offer "
    "provide available support accept use go know tell want like wondering ur ya yet now currently exactly actually "
    "really usually normally typically anyone someone ok okay sorry asap plz make give let happen come work wheres "
    "whens hows whos amount number period window length policy include run process mandatory located"
)


class Question(NamedTuple):
    kind: str | None
    core: str  # without the story that surrounds it
    topic: frozenset[str]  # of the core


@lru_cache(maxsize=200_000)
def topic(text: str) -> frozenset[str]:
    return meanings(_COURTESY.sub(" ", text)) - _FRAMING


def _kind(sentence: str) -> str | None:
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(sentence)), None)


@lru_cache(maxsize=200_000)
def asked(text: str) -> Question:
    sentences = _SENTENCE_BREAK.split(text.strip())
    asking = [sentence for sentence in sentences if sentence.endswith("?")] or list(filter(_kind, sentences))
    core = " ".join(asking)
    # "Can I return it?" leaves its subject to the story.
    if len(sentences) == 1 or not topic(core) or (len(topic(core)) < 2 and _POINTS_BACK.search(core)):
        return Question(_kind(core), text, topic(text))
    return Question(_kind(core), core, topic(core))


def kinds_agree(one: str, other: str) -> bool:
    if any(_DEADLINE.search(a) and _DURATION.search(b) for a, b in ((one, other), (other, one))):
        return False
    kinds = {asked(one).kind, asked(other).kind} - {None, "thing"}
    # "Is there a fee?" and "Can I export?" are answered by how much and by how.
    return len(kinds) < 2 or ("yes or no" in kinds and "reason" not in kinds)


@lru_cache(maxsize=20_000)
def _sequence(text: str) -> list[tuple[str, frozenset[str]]]:
    return [(word, topic(word)) for word in words(text.lower())]


def _after(prepositions: str, text: str) -> frozenset[str]:
    """The first word of the topic after each of these prepositions."""
    found: set[str] = set()
    wanted, waiting = prepositions.split(), False
    for word, meaning in _sequence(text):
        if word in wanted:
            waiting = True
        elif waiting and (meaning or word in ("this", "your")):  # "on this card" singles out nothing
            found |= meaning
            waiting = False
    return frozenset(found)


def are_reversed(one: str, other: str) -> bool:
    """To Rome and from Rome, or CSV to JSON and JSON to CSV."""
    first, second = (_after("to into", text) for text in (one, other))
    if (first - second) & _after("from", other) or (second - first) & _after("from", one):
        return True
    return bool(first and second) and not first & second and first | second <= topic(one) & topic(other)


def narrowing(text: str, own: set[str]) -> set[str]:
    """Those of its own words that single out a case: "express shipping", "shipping to Hawaii", a figure."""
    if not own:
        return own
    modifiers = {term for (_, word), (_, following) in pairwise(_sequence(text)) if following - own for term in word}
    placed = _after("to in on for from with without during after before as at outside under over if by via", text)
    return {term for term in own if term in modifiers or term in placed or not term.isalpha()}
