"""Answers side by side, with their differences marked."""

from collections.abc import Sequence

from evalsuite.release.answers.results import Reply
from evalsuite.render.document import as_text
from evalsuite.text.chat import parsed, turns
from evalsuite.text.word_diff import Piece, word_diff

NO_ANSWER = "(not in the results)"


def input_lines(value: object) -> list[str]:
    """A whole input: a line for each turn of a chat, or else one."""
    return [f"{turn.role.capitalize()}: {turn.text}" for turn in turns(parsed(value)) or ()] or [as_text(value)]


def marked(replies: Sequence[Reply | None]) -> list[list[Piece]]:
    """Each answer, with what it adds to the first marked. In the first, what the last one lacks is marked."""
    texts = [None if reply is None or reply.output is None else as_text(reply.output) for reply in replies]
    given = [text for text in texts if text is not None]
    columns: list[list[Piece]] = []
    for number, text in enumerate(texts):
        if text is None or len(given) < 2:
            columns.append([("same", NO_ANSWER if text is None else text)])
        elif all(earlier is None for earlier in texts[:number]):
            columns.append([piece for piece in word_diff(text, given[-1]) if piece[0] != "added"])
        else:
            columns.append([piece for piece in word_diff(given[0], text) if piece[0] != "removed"])
    return columns
