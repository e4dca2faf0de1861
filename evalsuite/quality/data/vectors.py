"""Rows as the inputs of models."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.stats import rankdata
from sklearn.ensemble import HistGradientBoostingClassifier

from evalsuite.model.run import Array
from evalsuite.quality.data.batch import Feature
from evalsuite.text.similarity.tfidf import count_words, weighted

TREE_CATEGORIES = 100
ONE_HOT = 20


def word_vectors(texts: Sequence[Feature], rows: Array) -> Any:
    """The rows' texts as TF-IDF vectors."""
    return sparse.hstack([weighted(count_words(feature.texts(rows)).matrix) for feature in texts], "csr")


def tree_inputs(features: Sequence[Feature], rows: Array) -> Array:
    """The rows as a matrix that `trees` can learn from."""
    # Trees cannot bin a column that is wholly missing, and can split off a value below all others just as well.
    columns = [
        np.nan_to_num(one.values[rows], nan=-1e101) if one.is_measure else one.commonest(rows, TREE_CATEGORIES)[rows]
        for one in features
    ]
    return np.column_stack(columns).astype(float)


def trees(features: Sequence[Feature], rounds: int = 100) -> Any:
    """An untrained classifier for these columns."""
    categorical = [not feature.is_measure for feature in features]
    return HistGradientBoostingClassifier(
        max_iter=rounds, categorical_features=categorical, early_stopping=False, random_state=0
    )


def points(features: Sequence[Feature], rows: Array) -> Any:
    """Sparse, with each column about as far across as any other. Numbers go by rank, so no outlier is a cluster."""
    parts = []
    for feature in features:
        if feature.is_measure:
            ranks = rankdata(feature.values[rows], nan_policy="omit") / max(1, len(feature.present(rows)))
            parts.append(sparse.csr_matrix(np.column_stack([2 * np.nan_to_num(ranks, nan=0.5), np.isnan(ranks)])))
        else:
            codes = feature.commonest(rows, ONE_HOT)[rows]
            parts.append(sparse.csr_matrix((np.full(len(rows), 0.5**0.5), (np.arange(len(rows)), codes))))
    return sparse.hstack(parts, "csr")
