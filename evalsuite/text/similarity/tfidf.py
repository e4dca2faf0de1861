"""Texts in any script as TF-IDF vectors."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer

from evalsuite.model.run import Array

MOST_TERMS = 200_000
STEM = 5


class TermCounts(NamedTuple):
    matrix: Any  # sparse, with a row for each text
    terms: Array


def count_words(spelt_texts: Sequence[str]) -> TermCounts:
    """Words, and pairs of words."""
    return _count(spelt_texts, tokenizer=str.split, token_pattern=None, ngram_range=(1, 2))


def count_stems(spelt_texts: Sequence[str]) -> TermCounts:
    """Words by their first letters, which does for stemming in most languages."""
    return _count(spelt_texts, analyzer=lambda text: [word[:STEM] for word in text.split()])


def count_letters(spelt_texts: Sequence[str]) -> TermCounts:
    """Runs of letters, which survive typos and endings."""
    return _count(spelt_texts, analyzer="char_wb", ngram_range=(3, 5))


def _count(texts: Sequence[str], **options: Any) -> TermCounts:
    vectorizer = CountVectorizer(lowercase=False, min_df=2, max_features=MOST_TERMS, dtype=np.float64, **options)
    try:
        return TermCounts(vectorizer.fit_transform(texts), vectorizer.get_feature_names_out())
    except ValueError:  # no term is in two texts; models need a column all the same
        return TermCounts(sparse.csr_matrix((len(texts), 1)), np.array([""], object))


def weighted(counts: Any, learnt_from: Array | slice = slice(None)) -> Any:
    """TF-IDF of the terms that two of the rows `learnt_from` hold. Other rows leave no trace in the weights."""
    known = counts[learnt_from]
    transformer = TfidfTransformer(sublinear_tf=True).fit(known)
    transformer.idf_ = transformer.idf_ * (known.getnnz(axis=0) >= 2)
    return transformer.transform(counts)
