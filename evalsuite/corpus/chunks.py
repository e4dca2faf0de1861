"""In sources of several paragraphs, telling the changes that bear on the answer from those that are only near it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalsuite.corpus.pages.page import Block
from evalsuite.corpus.search import Passage, PassageSearch, facts_in, search_terms
from evalsuite.corpus.tracker import Piece, is_chunk, is_long_edit
from evalsuite.model.case import Case
from evalsuite.model.settings import StaleSettings
from evalsuite.text.edits import limits_a_claim
from evalsuite.text.normalise import split_sentences, squashed, wording
from evalsuite.text.terms import flattened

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
    facts = {fact for fact in facts_in(search_terms(flattened(case.expected))) if len(fact) > 1}
    watched |= {block for _, block in then if not facts.isdisjoint(search_terms(block.wording.plain))}

    def share_of(blocks: list[Block]) -> float:
        """How much of the answer these blocks hold, by the weights of the whole chunk."""
        others = [passage for passage in then if passage.block not in blocks]
        among = np.array([False] * len(others) + [True] * len(blocks))
        search = PassageSearch([*others, *(Passage("", block) for block in blocks)])
        return search.support(case.input, case.expected, settings.link_share, among).share

    def is_nearby(piece: Piece, source: list[Piece]) -> bool:
        fate = piece.fate
        if not fate.needs_review or fate.status == "unanchored":
            return False
        if piece.block in watched or not is_chunk(source):
            edit = fate.edit if is_long_edit(piece) else None
            return edit is not None and _is_far_from_the_answer(case, *edit, least, piece.block in watched)
        if piece.block is None and fate.status != "context":  # the order of its steps
            return False
        # New text that speaks of the answer bears on it, wherever in the chunk it stands.
        now = share_of(fate.now.blocks) if fate.now else 0
        return not now or now <= share_of([piece.block] if piece.block else []) + MORE_OF_THE_ANSWER

    return [
        piece._replace(fate=replace(piece.fate, status="nearby")) if is_nearby(piece, source) else piece
        for source in sources
        for piece in source
    ]


def _is_far_from_the_answer(case: Case, old: Block, new: Block, least: float, is_watched: bool) -> bool:
    """Whether a paragraph was edited only in sentences that neither support the answer nor follow one that does."""
    before, after = (
        [replace(block, wording=wording(sentence)) for sentence in split_sentences(block.wording.plain)]
        for block in (old, new)
    )
    if len(before) != len(after):
        return False
    edited = [n for n in range(len(before)) if squashed(before[n].wording.plain) != squashed(after[n].wording.plain)]
    said, texts = search_terms(flattened(case.expected)), [side[n].wording for side in (before, after) for n in edited]
    went_or_came = search_terms(old.wording.plain) ^ search_terms(new.wording.plain)
    if said & went_or_came or any(limits_a_claim(text) or facts_in(said) & search_terms(text.plain) for text in texts):
        return False
    search = PassageSearch(Passage("", sentence) for sentence in (*before, *(after[n] for n in edited)))
    support = {passage.block for passage in search.support(case.input, case.expected, least).passages}
    near = {sentence for n in edited for sentence in (*before[max(0, n - 1) : n + 1], after[n])}
    return bool(edited) and support.isdisjoint(near) and (bool(support) or not is_watched)
