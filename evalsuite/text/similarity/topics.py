"""Texts as points that lie close when they are about the same, however they are phrased."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from evalsuite.model.run import Array
from evalsuite.text.similarity.tfidf import STEM

DIMENSIONS = 100
_REAL_LEARNT, _GENERATED_LEARNT = 10_000, 200  # texts. A few generated ones give a small suite its words
_RUN = 0.3  # the weight of a run of letters, against that of a stem
_RARE = 5  # texts, under which a term's weight is mostly chance
_MORE_OFTEN = 2  # times that of real texts, up to which a term's rate in generated ones is no sign of boilerplate
_FLOOR = 0.1  # of the mean weight, which every term keeps


def topic_points(real: Sequence[str], generated: Sequence[str], seed: int) -> Array:
    """Unit vectors for the real texts and then the generated ones, or zeros for a text that shares no term.

    The texts are spelt, and in random order, since the topics are learnt from the first of each side.
    """
    counter = CountVectorizer(analyzer=str.split, binary=True, dtype=np.float32)
    words = counter.fit_transform([*real, *generated])
    terms = _terms_of(counter.get_feature_names_out())
    asked, written = words[: min(len(real), _REAL_LEARNT)] @ terms, words[len(real) :][:_GENERATED_LEARNT] @ terms
    texts = asked.getnnz(axis=0) + written.getnnz(axis=0)
    if not (shared := texts >= 2).any():
        return np.zeros((words.shape[0], 1), np.float32)
    known = sparse.vstack([asked, written], "csr")[:, shared]
    weights = (1 + np.log((1 + known.shape[0]) / (1 + texts))) * _unlike_boilerplate(asked, written)
    weights = weights[shared].astype(np.float32)
    weights *= _topicality(known, normalize(known.multiply(weights) @ _axes(known, weights, seed)))
    word_points = terms[:, shared] @ (weights[:, None] * _axes(known, weights, seed))
    return np.asarray(normalize(words @ word_points), np.float32)


def _terms_of(words: Array) -> Any:
    """A row for each word. Its first letters do for its stem, and its runs of letters survive typos and compounds."""
    stems = CountVectorizer(analyzer=lambda word: [word[:STEM]], dtype=np.float32)
    runs = CountVectorizer(analyzer="char_wb", ngram_range=(3, 5), lowercase=False, binary=True, dtype=np.float32)
    return sparse.hstack([stems.fit_transform(words), _RUN * runs.fit_transform(words)], "csr")


def _unlike_boilerplate(real: Any, generated: Any) -> Array:
    """For each term, 1, or less where generated texts hold it far more often, as they do "could you kindly"."""
    surely = np.maximum(generated.getnnz(axis=0) - _RARE, 0) * real.shape[0] / max(1, generated.shape[0])
    return np.asarray(np.minimum(1, (real.getnnz(axis=0) + _RARE) / np.maximum(1, surely / _MORE_OFTEN)))


def _axes(counts: Any, weights: Array, seed: int) -> Array:
    vectors = normalize(counts.multiply(weights).tocsr())
    dimensions = min(DIMENSIONS, int(3 * vectors.shape[0] ** 0.5), *vectors.shape)
    return np.asarray(randomized_svd(vectors, dimensions, n_iter=3, random_state=seed)[2].T)


def _topicality(counts: Any, points: Array) -> Array:
    """How alike the texts that hold a term are. High for "refund", and low for "could".

    Generated and real texts differ most in their phrasing, and this keeps that from passing for a topic.
    """
    holders, points = counts.sign().T, points - points.mean(axis=0)
    texts = holders.getnnz(axis=1).astype(np.float32)
    between_pairs = ((holders @ points) ** 2).sum(axis=1) - holders @ (points**2).sum(axis=1)
    weights = np.sqrt(np.maximum(between_pairs, 0) / ((texts - 1) * (texts + _RARE)))
    return np.asarray(weights + (_FLOOR * weights.mean() or 1))
