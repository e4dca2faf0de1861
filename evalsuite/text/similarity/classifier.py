"""Which of some known classes a text belongs to, by its words and letters."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse, special
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from evalsuite.model.run import Array
from evalsuite.text.similarity.tfidf import count_letters, count_words, weighted
from evalsuite.text.terms import spelt

MOST_AT_ONCE = 200  # classes
_RIVALS = 5
# A margin is about 1 for a class's own texts and -1 for others. These turn margins into a confidence.
_SHARPNESS = 6
_NONE_OF_THEM = -0.4


class Guesses(NamedTuple):
    classes: list[str]
    confidence: Array  # from 0 to 1; a score, not a probability


class Classifier:
    def __init__(self, texts: Sequence[str]) -> None:
        plain = [spelt(text) for text in texts]
        parts = [weighted(count(plain).matrix) for count in (count_words, count_letters)]
        self._vectors = normalize(sparse.hstack(parts, format="csr"))

    def guess(self, rows: Sequence[int], known: Sequence[int], classes: Sequence[str]) -> Guesses:
        """For the texts in `rows`, from those in `known`, which are of two `classes` or more."""
        names, codes = np.unique(classes, return_inverse=True)
        asked, examples = self._vectors[rows], self._vectors[known]
        guessed, confidence = np.zeros(len(rows), int), np.zeros(len(rows))
        for texts, rivals in _contests(asked, examples, codes):
            among = np.isin(codes, rivals)
            guessed[texts], confidence[texts] = _decide(asked[texts], examples[among], codes[among])
        return Guesses(names[guessed].tolist(), confidence)


def _contests(asked: Any, examples: Any, codes: Array) -> Iterator[tuple[Array, Array]]:
    """Some of the texts, and the classes to choose from for them.

    A model's cost grows with its classes times its examples. Of very many classes, a text needs only its nearest.
    """
    count = codes.max() + 1
    if count <= MOST_AT_ONCE:
        yield np.arange(asked.shape[0]), np.arange(count)
        return
    members = sparse.csr_matrix((np.ones(len(codes)), (codes, np.arange(len(codes)))))
    centres = normalize(members @ examples)
    starts = range(0, asked.shape[0], 1000)
    similarities = ((asked[start : start + 1000] @ centres.T).toarray() for start in starts)
    nearest = np.vstack([np.argsort(-part, axis=1, kind="stable")[:, :_RIVALS].copy() for part in similarities])
    texts: list[int] = []
    rivals: set[int] = set()
    for text in np.argsort(nearest[:, 0], kind="stable").tolist():
        if len(rivals) >= MOST_AT_ONCE // 4:
            yield np.array(texts), np.array(list(rivals))
            texts, rivals = [], set()
        texts.append(text)
        rivals.update(nearest[text].tolist())
    yield np.array(texts), np.array(list(rivals))


def _decide(asked: Any, examples: Any, codes: Array) -> tuple[Array, Array]:
    """Each text's class, and the confidence in it."""
    used = np.flatnonzero(examples.getnnz(axis=0))
    if not len(used):
        return np.full(asked.shape[0], codes[0]), np.zeros(asked.shape[0])
    asked = asked[:, used]
    model = LinearSVC(C=0.5, class_weight="balanced", dual=True, max_iter=10_000, tol=1e-2, random_state=0)
    margins = model.fit(examples[:, used], codes).decision_function(asked)
    if margins.ndim == 1:
        margins = np.column_stack([-margins, margins])
    shares = special.softmax(_SHARPNESS * np.column_stack([margins, np.full(len(margins), _NONE_OF_THEM)]), axis=1)
    # With nothing in common, a guess would rest on the classes' sizes alone.
    familiar = asked.sum(axis=1).A1 > 0
    return model.classes_[margins.argmax(axis=1)], shares[:, :-1].max(axis=1) * familiar
