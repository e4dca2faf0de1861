"""In sources of several paragraphs, telling the changes that bear on the answer from those that are only near it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalsuite.corpus.pages.page import Block
from evalsuite.corpus.search import Passage, PassageSearch, facts_in
from evalsuite.corpus.tracker import Piece, is_chunk
from evalsuite.model.case import Case
from evalsuite.model.settings import StaleSettings
from evalsuite.text.terms import flattened, terms

MORE_OF_THE_ANSWER = 0.05  # the gain at which an edited paragraph has begun to speak of the answer
LENIENCE = 0.6  # of the share that links an answer. Someone cited these paragraphs, so less is evidence enough


def with_nearby(case: Case, sources: Sequence[list[Piece]], settings: StaleSettings) -> list[Piece]:
    """The pieces of all its sources. In a chunk, one that the answer does not rest on is at worst `nearby`."""
    pieces = [piece for source in sources for piece in source]
    then = [Passage(piece.path or "", piece.block) for piece in pieces if piece.block]
    least = LENIENCE * settings.link_share
    support = PassageSearch(then).support(case.input, case.expected, least)
    if support.share < least:
        return pieces
    watched = {passage.block for passage in support.passages}
    # A single digit stands in too many places to say anything.
    facts = {fact for fact in facts_in(terms(flattened(case.expected))) if len(fact) > 1}
    watched |= {block for _, block in then if not facts.isdisjoint(terms(block.wording.plain))}

    def share_of(blocks: list[Block]) -> float:
        """How much of the answer these blocks hold, by the weights of the whole chunk."""
        others = [passage for passage in then if passage.block not in blocks]
        among = np.array([False] * len(others) + [True] * len(blocks))
        search = PassageSearch([*others, *(Passage("", block) for block in blocks)])
        return search.support(case.input, case.expected, settings.link_share, among).share

    def is_nearby(piece: Piece) -> bool:
        fate = piece.fate
        if not fate.needs_review or fate.status == "unanchored" or piece.block in watched:
            return False
        if piece.block is None and fate.status != "context":  # the order of its steps
            return False
        # New text that speaks of the answer bears on it, wherever in the chunk it stands.
        now = share_of(fate.now.blocks) if fate.now else 0
        return not now or now <= share_of([piece.block] if piece.block else []) + MORE_OF_THE_ANSWER

    return [
        piece._replace(fate=replace(piece.fate, status="nearby")) if is_chunk(source) and is_nearby(piece) else piece
        for source in sources
        for piece in source
    ]
