"""The sentences of a source that an answer rests on."""

import re
from collections import Counter
from collections.abc import Sequence

from evalsuite.text.normalise import plain_text, split_sentences
from evalsuite.text.terms import terms

_ITEM_BREAK = re.compile(r"\n(?=[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]|[ \t]*[|>*#]|\s*\n)")
_LONGEST_SENTENCE = re.compile(r"\S.{0,500}(?!\S)|\S{1,500}")  # a transcript may have no full stops


def sentences_of(text: str) -> list[str]:
    """Its sentences, list items and table rows, without markup."""
    items = (" ".join(plain_text(item.strip("\n")).split()) for item in _ITEM_BREAK.split(text))
    return [part for item in items for whole in split_sentences(item) for part in _LONGEST_SENTENCE.findall(whole)]


def rested_on(claim: str, sources: Sequence[str], room: int) -> str:
    """The sentences that hold most of the claim's words, in their own order, up to about `room` characters."""
    sentences = [sentence for source in sources for sentence in sentences_of(source)]
    shared = {n: terms(sentence) & terms(claim) for n, sentence in enumerate(sentences)}
    weight = {term: count**-0.5 for term, count in Counter(t for held in shared.values() for t in held).items()}
    chosen: list[int] = []
    while shared:
        best = max(shared, key=lambda n: sum(sorted(weight[term] for term in shared[n])))
        room -= len(sentences[best])
        if chosen and room < 0:
            break
        chosen.append(best)
        # The next sentence should bring words that this one lacks.
        weight |= {term: weight[term] / 4 for term in shared.pop(best)}
    return " ".join(sentences[n] for n in sorted(chosen))
