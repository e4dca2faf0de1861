"""Groups of real inputs that have hardly any generated input near them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.cluster import AgglomerativeClustering
from sklearn.neighbors import NearestNeighbors
from sklearn.preprocessing import normalize

from evalsuite.model.run import Array
from evalsuite.model.settings import DiscoverSettings

NEIGHBOURS = 10
FEWEST_GROUPED, MOST_GROUPED = 200, 5_000  # inputs that are clustered; the time grows with their square
_EDGE = 0.1  # the share of a group that lies outside its radius
_FEWEST_EXPECTED = 3  # generated inputs. If a fair share is fewer, finding none there says nothing


class Group(NamedTuple):
    rows: Array  # the most typical first
    generated_nearby: int


def unlikeness(real: Array, generated: Array, signs: Sequence[tuple[Array, float]]) -> Array:
    """How much closer each real point's neighbours are to real points than to generated ones, plus weighted `signs`.

    Each is averaged over the neighbours, since one odd input makes no class.
    """
    own, neighbours = _nearest(real, real, NEIGHBOURS + 1)
    gap = own[:, 1:].mean(axis=1) - _nearest(real, generated, NEIGHBOURS // 2)[0].mean(axis=1)
    total = np.zeros(len(real))
    for values, weight in ((gap, 1), *signs):
        smooth = values[neighbours].mean(axis=1).astype(float)
        total += weight * (smooth - smooth.mean()) / (smooth.std() or 1)
    return total


def _nearest(points: Array, among: Array, count: int) -> tuple[Array, Array]:
    """Similarities, and rows."""
    distances, rows = (
        NearestNeighbors(n_neighbors=min(count, len(among)), algorithm="brute").fit(among).kneighbors(points)
    )
    return 1 - distances**2 / 2, rows


def uncovered_groups(real: Array, generated: Array, order: Array, settings: DiscoverSettings) -> list[Group]:
    """Largest first. `order` ranks rows of `real`, from the least like anything generated."""
    share = settings.unlike_share if len(generated) else 1
    order = order[real[order].any(axis=1)]
    chosen = order[: min(max(round(share * len(order)), FEWEST_GROUPED), MOST_GROUPED)]
    if len(chosen) < settings.min_group:
        return []
    clustering = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=1 - settings.min_similarity
    )
    labels = clustering.fit_predict(real[chosen])
    owner, closeness, nearby = np.full(len(real), -1), np.zeros(len(real)), {}
    for label in np.flatnonzero(np.bincount(labels) >= settings.min_group).tolist():
        members = chosen[labels == label]
        centre = normalize(real[members].mean(axis=0, keepdims=True))[0]
        similarity = real @ centre
        radius = np.quantile(similarity[members], _EDGE) - 1e-6
        inside, found = similarity >= radius, int((generated @ centre >= radius).sum())
        expected = inside.mean() * len(generated)
        if len(generated) and (found > settings.max_cover * expected or expected < _FEWEST_EXPECTED):
            continue
        inside[members] = True
        taken = inside & (similarity > closeness)
        owner[taken], closeness[taken], nearby[label] = label, similarity[taken], found
    ranked = np.argsort(-closeness, kind="stable")
    groups = [Group(ranked[owner[ranked] == label], found) for label, found in nearby.items()]
    return sorted((group for group in groups if len(group.rows) >= settings.min_group), key=lambda g: -len(g.rows))
