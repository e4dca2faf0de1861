"""Which words of the texts may be printed."""

from evalsuite.quality.data.batch import Batch, Feature
from evalsuite.text.similarity.shingles import earlier_near_copy, shingled

LOOKED_AT, SHINGLES = 200, 200_000
UNLIKE = 0.6  # Jaccard similarity under which two texts are not the same one, edited


def may_quote(batch: Batch, text: Feature, phrase: str) -> bool:
    """Whether it is a common phrase, and not one person's, however often a generator repeats that person."""
    needed = batch.gates.method.named_from
    real, made = (
        sorted({one for one in text.texts(rows) if f" {phrase} " in f" {one} "})
        for rows in (batch.real, batch.synthetic)
    )
    if not real:
        return True
    return any(
        len(texts) >= needed
        and (~earlier_near_copy(shingled(texts[:: len(texts) // LOOKED_AT + 1], SHINGLES), UNLIKE)).sum() >= needed
        for texts in (real, made)
    )
