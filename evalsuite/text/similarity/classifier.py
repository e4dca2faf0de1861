"""Which of some known classes a text belongs to, by its words and letters."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from evalsuite.model.run import Array
from evalsuite.text.similarity.tfidf import count_letters, count_words, spelt, weighted

# A margin is about 1 for a class's own texts and -1 for others. These turn margins into a confidence.
_SHARPNESS = 6
_NONE_OF_THEM = -0.4


class Guesses(NamedTuple):
    classes: list[str]
    confidence: Array  # from 0 to 1; a score, not a probability
    margins: Array  # low where no class fits


class Sorter:
    def __init__(self, texts: Sequence[str]) -> None:
        plain = [spelt(text) for text in texts]
        parts = [weighted(count(plain).matrix) for count in (count_words, count_letters)]
        self._vectors = normalize(sparse.hstack(parts, format="csr"))

    def guess(self, rows: Sequence[int], known: Sequence[int], classes: Sequence[str]) -> Guesses:
        """For the texts in `rows`, from those in `known`, which are of two `classes` or more."""
        model = LinearSVC(C=0.5, class_weight="balanced", dual=True, max_iter=10_000, tol=1e-2, random_state=0)
        margins = model.fit(self._vectors[known], classes).decision_function(self._vectors[rows])
        if margins.ndim == 1:
            margins = np.column_stack([-margins, margins])
        shares = special.softmax(_SHARPNESS * np.column_stack([margins, np.full(len(rows), _NONE_OF_THEM)]), axis=1)
        # With nothing in common, a guess would rest on the classes' sizes alone.
        familiar = self._vectors[rows] @ (self._vectors[known].getnnz(axis=0) > 0) > 0
        guessed = model.classes_[margins.argmax(axis=1)].tolist()
        return Guesses(guessed, shares[:, :-1].max(axis=1) * familiar, margins.max(axis=1))
