"""How well real texts can be told from generated ones, which texts give it away, and by which words."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.text.similarity.tfidf import TermCounts, count_words, weighted
from evalsuite.text.terms import spelt

FOLDS = 5
TELLING_WORDS = 10
FEWEST_TEXTS = 3  # a word in fewer different texts tells little, and may be someone's name

Groups = Sequence[Hashable | None]


@dataclass(frozen=True)
class Discrimination:
    """A score is the chance that a text is generated, from a model that saw neither it nor its group.

    The sides weigh the same whatever their sizes, so 0.5 is the boundary.
    """

    real_scores: Array
    generated_scores: Array
    auc: float | None  # None when the texts are too few, or too much alike, to hold any out
    real_words: list[str] = field(default_factory=list)  # the most telling first
    generated_words: list[str] = field(default_factory=list)


def discriminate(
    real: Sequence[str],
    generated: Sequence[str],
    *,
    real_groups: Groups | None = None,
    generated_groups: Groups | None = None,
    seed: int = 0,
) -> Discrimination:
    """Texts with the same words share a fold, and so do those of one group, on whichever side. None is no group."""
    texts = [spelt(text) for text in (*real, *generated)]
    is_generated = np.arange(len(texts)) >= len(real)
    scores = np.full(len(texts), 0.5)
    if not len(real) or not len(generated):
        return Discrimination(scores[: len(real)], scores[len(real) :], None)
    groups = [*_or_none(real_groups, len(real)), *_or_none(generated_groups, len(generated))]
    folds, counts = _folds(_units(texts, groups), is_generated, seed), count_words(texts)
    weights, aucs, pairs = np.zeros(len(counts.terms)), [], []
    for fold in tracked(range(FOLDS), "Telling real from generated"):
        held = folds == fold
        if not held.any() or len(np.unique(is_generated[~held])) < 2:
            continue
        vectors = weighted(counts.matrix, ~held)
        model = LogisticRegression(class_weight="balanced", solver="newton-cg")
        model.fit(vectors[~held], is_generated[~held])
        scores[held] = model.predict_proba(vectors[held])[:, 1]
        weights += model.coef_[0]
        # Fold by fold: pooled scores would rank the folds' intercepts too.
        if count := int(is_generated[held].sum()) * int((~is_generated[held]).sum()):
            aucs.append(roc_auc_score(is_generated[held], scores[held]))
            pairs.append(count)
    return Discrimination(
        scores[: len(real)],
        scores[len(real) :],
        float(np.average(aucs, weights=pairs)) if aucs else None,
        _telling(-weights, counts, texts, ~is_generated),
        _telling(weights, counts, texts, is_generated),
    )


def _or_none(groups: Groups | None, count: int) -> Groups:
    return [None] * count if groups is None else groups


def _units(texts: list[str], groups: Groups) -> Array:
    """A number for each text, shared by all that are linked through equal words or a group."""
    first: dict[Hashable, int] = {}
    links = [
        (row, first.setdefault(key, row))
        for row, (text, group) in enumerate(zip(texts, groups, strict=True))
        for key in ((text,) if group is None else (text, (group,)))
    ]
    graph = sparse.coo_matrix((np.ones(len(links)), tuple(np.transpose(links))), shape=(len(texts), len(texts)))
    return np.asarray(connected_components(graph, directed=False)[1])


def _folds(units: Array, is_generated: Array, seed: int) -> Array:
    """Units are dealt out side by side, largest first. StratifiedGroupKFold takes a Python step for each."""
    sizes = np.bincount(units)
    side = np.sign(2 * np.bincount(units, is_generated) - sizes)
    order = np.lexsort((np.random.default_rng(seed).random(len(sizes)), -sizes, side))
    return np.asarray((np.argsort(order) % FOLDS)[units])


def _telling(weights: Array, counts: TermCounts, texts: list[str], side: Array) -> list[str]:
    distinct = list({texts[row]: row for row in np.flatnonzero(side)}.values())
    usable = np.flatnonzero((weights > 1e-3) & (counts.matrix[distinct].getnnz(axis=0) >= FEWEST_TEXTS))
    return list(counts.terms[usable[np.argsort(-weights[usable], kind="stable")[:TELLING_WORDS]]])
