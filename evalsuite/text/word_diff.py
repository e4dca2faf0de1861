"""Two texts, word by word."""

from difflib import SequenceMatcher
from typing import Literal

from evalsuite.model.wording import shortened

CONTEXT_WORDS = 12
LONGEST_CHANGE = 400  # characters

Piece = tuple[Literal["same", "removed", "added"], str]


def word_diff(old: str, new: str) -> list[Piece]:
    """The words of both texts in order, as runs that are the same, removed or added."""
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


def abridged(pieces: list[Piece]) -> list[Piece]:
    """With only the words around each change, and long changes cut."""
    kept: list[Piece] = []
    for number, (kind, text) in enumerate(pieces):
        words = text.split()
        if kind == "same" and len(words) > 2 * CONTEXT_WORDS + 4:
            head = words[:CONTEXT_WORDS] if number > 0 or len(pieces) == 1 else []
            tail = words[-CONTEXT_WORDS:] if number < len(pieces) - 1 else []
            text = " ".join([*head, "...", *tail])
        kept.append((kind, shortened(text, LONGEST_CHANGE)))
    return kept
