"""What a model makes of an answer against its sources, and of an edit."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from evalsuite.text.claims.evidence import rested_on, sentences_of
from evalsuite.text.claims.questions import core_of
from evalsuite.text.terms import terms

if TYPE_CHECKING:
    from evalsuite.text.models import Models

ROOM = 900  # characters of a source that a model reads for one sentence of an answer
FEWEST_WORDS = 3  # content words of a sentence that can be read without its question


class Claim(NamedTuple):
    support: float  # the probability that the sources support it
    text: str


def weakest_claims(cases: Sequence[tuple[str, str, Sequence[str]]], models: "Models") -> list[Claim | None]:
    """For each question, answer and sources, the answer's least supported sentence. A bare yes or no has none."""
    pairs = [
        [(rested_on(claim, sources, ROOM), claim) for claim in _claims(question, answer)]
        for question, answer, sources in cases
    ]
    support = iter(models.support([pair for own in pairs for pair in own]).tolist())
    return [min((Claim(next(support), claim) for _, claim in own), default=None) for own in pairs]


def support_lost(cases: Sequence[tuple[str, str, Sequence[str], Sequence[str]]], models: "Models") -> list[bool]:
    """For each question, answer, old and new texts, whether a sentence of the answer lost most of its support."""
    claims = [_claims(question, answer) for question, answer, _, _ in cases]
    pairs = [
        (rested_on(claim, texts, ROOM), claim)
        for own, (_, _, *versions) in zip(claims, cases, strict=True)
        for claim in own
        for texts in versions
    ]
    falls = iter([old - new for old, new in models.support(pairs).reshape(len(pairs) // 2, 2).tolist()])
    return [max((next(falls) for _ in own), default=0) > 0.5 for own in claims]


def _claims(question: str, answer: str) -> list[str]:
    whole = [sentence for sentence in sentences_of(answer) if len(terms(sentence)) >= FEWEST_WORDS]
    return whole or ([f"{core_of(question)} {answer}".strip()] if terms(answer) else [])


def same_meaning(edits: Sequence[tuple[str, str]], models: "Models") -> list[float]:
    """For each old and new text, the probability that the sentences that changed still follow from each other."""
    changed = []
    for old, new in edits:
        before, after = sentences_of(old), sentences_of(new)
        went, came = [one for one in before if one not in after], [one for one in after if one not in before]
        # A sentence that only came or went is set against the rest, which may have said it already.
        changed.append((" ".join(went or before), " ".join(came or after)))
    both_ways = models.follows([*changed, *((new, old) for old, new in changed)])
    return [float(least) for least in both_ways.reshape(2, len(changed)).min(axis=0)]
