"""The separate messages in a column of texts. A chat has one for each turn, and any of them can be copied."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from evalsuite.formats.tables.cells import structured
from evalsuite.formats.tables.dataset import Cells
from evalsuite.model.run import Array
from evalsuite.text.chat import Turn, turns
from evalsuite.text.terms import LONGEST, spelt

SHARED_FROM = 3  # rows, from which a system prompt is the product's and no one person's


class Messages(NamedTuple):
    """An entry for each distinct message of each row."""

    rows: Array
    codes: Array
    texts: list[str]  # by code

    @classmethod
    def joined(cls, parts: Sequence["Messages"]) -> "Messages":
        """The messages of several columns as one."""
        starts = np.cumsum([0, *(len(part.texts) for part in parts)])
        codes, texts = pd.factorize(np.array([text for part in parts for text in part.texts], object), sort=True)
        entries = np.concatenate([codes[part.codes + start] for part, start in zip(parts, starts, strict=False)])
        return cls(np.concatenate([part.rows for part in parts]), entries, texts.tolist())


def chat_in(cell: str) -> list[Turn] | None:
    """Its turns, where a cell holds a chat as JSON or as Python prints one."""
    return turns(structured(cell)) if cell.startswith(("[", "{")) else None


def plain(cell: str) -> str:
    """What a cell says, without the JSON of a chat."""
    chat = chat_in(cell)
    return cell if chat is None else "\n".join(turn.text for turn in chat)


def _words(text: str) -> str:
    """All of them, since a copy can stand behind any amount of boilerplate."""
    if len(text) <= LONGEST:
        return spelt(text)
    return " ".join(spelt(text[start : start + LONGEST]) for start in range(0, len(text), LONGEST))


def _asked(chat: list[Turn]) -> str:
    """What the user said. Where the speakers go by other names, all but the system prompt."""
    spoken = [turn for turn in chat if turn.text and turn.role != "system"]
    return " ".join([turn.text for turn in spoken if turn.role == "user"] or [turn.text for turn in spoken])


def read_texts(cells: Cells) -> tuple[list[str], Messages | None]:
    """The words of each distinct cell, which in a chat are the user's, and all messages if any cell is a chat."""
    chats = list(map(chat_in, cells.texts))
    if not any(chats):
        return list(map(_words, cells.texts)), None
    said = [
        [Turn(role, _words(text)) for role, text in chat or [Turn("user", cell)]]
        for cell, chat in zip(cells.texts, chats, strict=True)
    ]
    entries = pd.DataFrame(
        [(row, *turn) for row, code in enumerate(cells.codes.tolist()) for turn in said[code] if turn.text],
        columns=["row", "role", "text"],
    ).drop_duplicates(["row", "text"])
    entries = entries[(entries.role != "system") | (entries.groupby("text").row.transform("size") < SHARED_FROM)]
    codes, texts = pd.factorize(entries.text.to_numpy(object), sort=True)
    words = [_asked(chat) for chat in said]
    return words, Messages(entries.row.to_numpy(int), codes, texts.tolist())
