"""Groups of real inputs that have hardly any generated input among them or near them."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from evalsuite.model.run import Array
from evalsuite.model.settings import DiscoverSettings

MOST_CLUSTERED = 3_500  # inputs of each side, since the time grows with their square
_MOST_MIXED_IN = 0.25  # of a group's fair share of generated inputs
_FAR, _NEAR = 0.5, 0.9  # an input's mean similarity to a group, as a fraction of that among its members
_FEWEST_EXPECTED, _LARGE = 3, 0.01  # a group needs a fair share of this many generated inputs, or this share of traffic


class Group(NamedTuple):
    rows: Array  # the most typical first
    generated_nearby: int


class _Cluster(NamedTuple):
    rows: Array  # of real inputs
    total: Array  # the sum of their points
    generated: float  # inputs that were clustered with them, as a share of all

    @property
    def similarity(self) -> float:
        """The mean over its pairs of real inputs."""
        size = len(self.rows)
        return float(self.total @ self.total - size) / max(1, size * (size - 1))


def uncovered_groups(real: Array, generated: Array, settings: DiscoverSettings) -> list[Group]:
    """Largest first. The points are unit vectors or zeros, in random order."""
    dense = [
        cluster
        for cluster in _clusters(real, generated)
        if len(cluster.rows) >= settings.min_group
        and cluster.similarity >= settings.min_similarity
        and cluster.generated <= _MOST_MIXED_IN * len(cluster.rows) / len(real)
    ]
    groups, taken = [], np.zeros(len(real), bool)
    # Clusters nest. This order prefers a whole topic both to its parts and to its union with another.
    for cluster in sorted(dense, key=lambda one: -len(one.rows) * one.similarity):
        if not taken[cluster.rows].any() and (nearby := _cover(cluster, len(real), generated, settings)) is not None:
            taken[cluster.rows] = True
            groups.append(Group(cluster.rows[np.argsort(-real[cluster.rows] @ cluster.total, kind="stable")], nearby))
    return sorted(groups, key=lambda group: -len(group.rows))


def _cover(cluster: _Cluster, real: int, generated: Array, settings: DiscoverSettings) -> int | None:
    """How many generated inputs are near it, or None where they may be enough to cover it."""
    if not len(generated):
        return 0
    share = len(cluster.rows) / real
    expected = share * len(generated)
    # The fewer that are expected, the less it says that none is close, and so the farther off one still counts.
    reach = np.clip(1 - _FEWEST_EXPECTED / expected, _FAR, _NEAR)
    nearby = int((generated @ cluster.total / len(cluster.rows) >= reach * cluster.similarity).sum())
    is_telling = expected >= _FEWEST_EXPECTED or share >= _LARGE
    return nearby if is_telling and nearby <= settings.max_cover * expected else None


def _clusters(real: Array, generated: Array) -> list[_Cluster]:
    """Every cluster that average linkage forms, on both sides together."""
    readable = np.flatnonzero(real.any(axis=1))
    if len(readable) < 2:
        return []
    leaves = real[readable[:MOST_CLUSTERED]]
    rows = [[row] for row in readable[:MOST_CLUSTERED]]
    for start in range(MOST_CLUSTERED, len(readable), MOST_CLUSTERED):  # each further input joins its nearest
        further = readable[start : start + MOST_CLUSTERED]
        for row, leaf in zip(further, (real[further] @ leaves.T).argmax(axis=1), strict=True):
            rows[leaf].append(row)
    others = generated[: len(leaves)]
    clusters = [_Cluster(np.array(some), real[some].sum(axis=0), 0) for some in rows]
    clusters += [_Cluster(readable[:0], np.zeros_like(point), 1 / len(others)) for point in others]
    points = np.vstack([leaves, others])
    similarities = squareform(points @ points.T, checks=False)
    for left, right in linkage(np.maximum(1 - similarities, 0), "average")[:, :2].astype(int):
        one, other = clusters[left], clusters[right]
        clusters.append(_Cluster(np.r_[one.rows, other.rows], one.total + other.total, one.generated + other.generated))
    return clusters
