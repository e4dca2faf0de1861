"""The words that an edit to the docs replaced, and the same edit made in an answer."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

LONGEST_SWAP = 8  # words. Past that, the docs were rewritten, and only a person can carry that over

_WORD = re.compile(r"-{0,2}\w+(?:[-.,/:'’]\w+)*|[^\w\s`*]")

Words = tuple[str, ...]


class Swap(NamedTuple):
    """Words that were only added or removed come with a neighbour: `python` becomes `uv run python`."""

    old: Words
    new: str
    before: Words  # the word on either side, if there is one
    after: Words
    everywhere: bool  # whether the paragraph has no such words that were left alone

    def __str__(self) -> str:
        return f'"{" ".join(self.old)}" to "{self.new}"'


def swaps_between(old: str, new: str) -> list[Swap]:
    """Each small edit that turns one text into the other. Empty if the text was rewritten."""
    before, found = tuple(_WORD.findall(old)), list(_WORD.finditer(new))
    spans = []
    for operation, i, j, k, m in SequenceMatcher(None, before, [w[0] for w in found], autojunk=False).get_opcodes():
        if operation == "equal":
            continue
        if max(j - i, m - k) > LONGEST_SWAP:
            return []
        if i == j or k == m:
            if j < len(before) and any(map(str.isalnum, before[j])):
                j, m = j + 1, m + 1
            elif i and k:
                i, k = i - 1, k - 1
            else:
                return []
        spans.append((i, j, new[found[k].start() : found[m - 1].end()]))
    edits = [(before[i:j], text) for i, j, text in spans]
    return [
        Swap(words, text, before[:i][-1:], before[j : j + 1], edits.count((words, text)) == len(_places(words, before)))
        for (i, j, text), (words, _) in zip(spans, edits, strict=True)
    ]


def _places(wanted: Words, words: Words) -> list[int]:
    return [n for n in range(len(words)) if words[n : n + len(wanted)] == wanted]


def with_swaps(answer: str, swaps: Sequence[Swap]) -> str:
    """The answer with each swap made where its words surely are the same ones."""
    found = list(_WORD.finditer(answer))
    words = tuple(word[0] for word in found)
    replaced: dict[int, tuple[int, str]] = {}
    for swap in swaps:
        new = tuple(_WORD.findall(swap.new))
        made = {n + step for n in _places(new, words) for step in range(len(new))} if len(new) > len(swap.old) else ()
        places = [n for n in _places(swap.old, words) if n not in made]
        sides = {n: (words[:n][-1:] == swap.before, words[n + len(swap.old) :][:1] == swap.after) for n in places}
        if not swap.everywhere:
            places = [n for n in places if all(sides[n])]
        elif len(places) > 1 or (swap.old[0][0].isdigit() and swap.after and swap.after[0].isalpha()):
            places = [n for n in places if sides[n][1]] or [n for n in places if sides[n][0]]  # 30 days, not 30 seats
        for n in places:
            replaced.setdefault(found[n].start(), (found[n + len(swap.old) - 1].end(), swap.new))
    pieces, done = [], 0
    for start, (end, text) in sorted(replaced.items()):
        if start >= done:
            pieces += [answer[done:start], text]
            done = end
    return "".join([*pieces, answer[done:]])
