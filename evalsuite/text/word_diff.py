"""Two texts, word by word."""

from difflib import SequenceMatcher
from typing import Literal

Piece = tuple[Literal["same", "removed", "added"], str]


def word_diff(old: str, new: str) -> list[Piece]:
    before, after = old.split(), new.split()
    pieces: list[Piece] = []
    # difflib's junk heuristic blurs short diffs, and only it keeps long ones fast.
    matcher = SequenceMatcher(None, before, after, autojunk=len(after) > 2000)
    for operation, i, j, k, m in matcher.get_opcodes():
        if operation == "equal":
            pieces.append(("same", " ".join(before[i:j])))
            continue
        if j > i:
            pieces.append(("removed", " ".join(before[i:j])))
        if m > k:
            pieces.append(("added", " ".join(after[k:m])))
    return pieces
