"""Texts as points that lie close when they are about the same, however they are phrased."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from evalsuite.model.run import Array
from evalsuite.text.similarity.tfidf import count_stems, weighted

DIMENSIONS = 100
_RARE = 5  # texts, under which a word's weight is mostly chance
_FLOOR = 0.1  # of the mean weight, which every word keeps


def topic_points(spelt_texts: Sequence[str], learnt_from: Array, seed: int) -> Array:
    """Unit vectors, or zeros for a text with none of the words that the rows `learnt_from` share."""
    vectors = weighted(count_stems(spelt_texts).matrix, learnt_from)
    vectors.eliminate_zeros()
    weights = _topicality(vectors[learnt_from])
    vectors = normalize(vectors.multiply(weights + (_FLOOR * weights.mean() or 1)).tocsr())
    known = vectors[learnt_from]
    axes = randomized_svd(known, min(DIMENSIONS, *known.shape), n_iter=3, random_state=seed)[2]
    return np.asarray(normalize(vectors @ axes.T), np.float32)


def _topicality(vectors: Any) -> Array:
    """How alike the texts that hold a word are, apart from that word. High for "refund", and low for "could".

    Generated and real texts differ most in their phrasing, and this keeps that from passing for a topic.
    """
    holds = (vectors > 0).astype(float)
    texts, mean = holds.getnnz(axis=0).astype(float), np.asarray(vectors.mean(axis=0)).ravel()
    sums = (holds.T @ vectors).tocsr()  # a row for each word: the sum of its texts
    squared = np.asarray(sums.power(2).sum(axis=1)).ravel() - 2 * texts * (sums @ mean) + texts**2 * (mean @ mean)
    own_word = (sums.diagonal() - texts * mean) ** 2
    each_with_itself = texts - np.asarray(vectors.power(2).sum(axis=0)).ravel()
    likeness = np.maximum(squared - own_word - each_with_itself, 0) / np.maximum(texts * (texts - 1), 1)
    return np.asarray(np.sqrt(likeness * texts / (texts + _RARE)))
