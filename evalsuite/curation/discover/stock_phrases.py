"""Groups that share a phrase such as "in a bit of a rush", and ask about anything."""

from collections.abc import Sequence

import numpy as np
from sklearn.preprocessing import normalize

from evalsuite.model.run import Array
from evalsuite.text.similarity.tfidf import count_stems, weighted

_SAME = 0.8  # the cosine similarity from which two texts ask the same
_SHARE = 0.35  # of a group's inputs. Groups on one topic stay under 0.2
_MOST_TRIED = 100  # inputs of a group


class StockPhrases:
    def __init__(self, spelt_texts: Sequence[str]) -> None:
        self.vectors = weighted(count_stems(spelt_texts).matrix)

    def bind(self, rows: Array) -> bool:
        """Whether many of these texts, without the words that most of them hold, ask what some other text asks.

        Take a stock phrase away and a whole question is left. Take a topic away and what is left is no question.
        """
        group = self.vectors[rows]
        shared = 2 * group.getnnz(axis=0) >= len(rows)
        rest = normalize(group[:_MOST_TRIED].multiply(~shared).tocsr())
        others = self.vectors[np.setdiff1d(np.arange(self.vectors.shape[0]), rows)]
        return bool(others.shape[0] and ((rest @ others.T).max(axis=1).toarray() >= _SAME).mean() >= _SHARE)
