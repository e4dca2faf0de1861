"""What a question asks for, and about what, however it is phrased. The words are English."""

import re
from functools import lru_cache
from typing import NamedTuple

from evalsuite.text.terms import NEGATIONS, STOP_WORDS, any_of, stem, terms, tokens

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
_VERDICT = re.compile(r"\W*(?:(yes|correct|sure|true(?=\W*$))\b|(?:no|false)\b(?! \w)|unfortunately)", re.IGNORECASE)
# They phrase a question, and name no subject.
_FRAMING = terms(
    "much many long soon fast quickly often time take need required necessary possible able allowed offer provide "
    "available use go know tell want like wondering yet now currently exactly actually really usually anyone someone "
    "ok okay sorry make give let happen come work wheres whens hows whos quick question best good "
    "permitted support accept include run amount number located"
)


class Asked(NamedTuple):
    kind: str | None
    core: str  # without the story that surrounds it


def question_tokens(text: str) -> list[str]:
    """Its words in small letters, with "can't" as one."""
    return tokens(text.replace("'", "").replace("’", ""))


@lru_cache(maxsize=200_000)
def subject_stem(word: str) -> str:
    """Empty for a word that says nothing of what a question is about."""
    return "" if word in STOP_WORDS or NEGATIONS.fullmatch(word) or stem(word) in _FRAMING else stem(word)


@lru_cache(maxsize=200_000)
def topic(text: str) -> frozenset[str]:
    """The stems of the words that say what it is about."""
    return frozenset(filter(None, map(subject_stem, question_tokens(text))))


def _kind(sentence: str) -> str | None:
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(sentence)), None)


def core_of(text: str) -> str:
    """The sentences that ask, without the story around them."""
    if not any(map(text.__contains__, (". ", "? ", "! ", "\n"))):
        return text
    sentences = _SENTENCE_BREAK.split(text.strip())
    core = " ".join([sentence for sentence in sentences if sentence.endswith("?")] or filter(_kind, sentences))
    return core if len(topic(core)) >= 2 else text  # "Can I return it?" leaves its subject to the story


@lru_cache(maxsize=200_000)
def asked(text: str) -> Asked:
    """What kind of answer it wants, and the part that asks."""
    core = core_of(text)
    asking = [sentence for sentence in _SENTENCE_BREAK.split(core) if sentence.endswith("?")]
    return Asked(_kind(" ".join(asking) or core), core)


def verdict_of(answer: str) -> bool | None:
    """Whether it opens with a yes or with a no."""
    found = _VERDICT.match(answer)
    return bool(found[1]) if found else None
