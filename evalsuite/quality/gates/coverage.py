"""The coverage gate: whether the synthetic rows reach every part of the real data."""

import warnings
from collections import Counter

import numpy as np
from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.preprocessing import normalize

from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.quality.data.batch import Batch, Feature, sample
from evalsuite.quality.data.quoting import may_quote
from evalsuite.quality.data.vectors import points, word_vectors
from evalsuite.quality.gates.findings import Measurement, TooLittle, against_limit
from evalsuite.stats.marginals import against_draws, dealt_again, shares

ROWS, FITTED_ROWS = 20_000, 5_000
ROWS_A_CLUSTER = 20
DIMENSIONS = 30
SHOWN = 3


def coverage(batch: Batch, limit: float) -> Measurement:
    """The share of the real rows' clusters that synthetic rows reach."""
    method, real, synthetic = batch.gates.method, sample(batch.train, ROWS), sample(batch.synthetic, ROWS)
    count = min(method.clusters, min(len(real), len(synthetic)) // ROWS_A_CLUSTER)
    if count < 2:
        raise TooLittle(f"It needs {2 * ROWS_A_CLUSTER} rows of each side.")
    placed = _placed(batch, np.concatenate([real, synthetic]))
    with warnings.catch_warnings(action="ignore"):  # fewer distinct rows than clusters
        model = KMeans(count, n_init=1, random_state=0).fit(placed[sample(np.arange(len(real)), FITTED_ROWS)])
    clusters, reached = np.split(model.predict(placed), [len(real)])
    theirs, mine = np.bincount(clusters, minlength=count), np.bincount(reached, minlength=count)
    tested = against_draws(float(_covered(theirs, mine)), _covered(*dealt_again(theirs, mine)), higher_is_better=True)
    finding = against_limit(tested, limit, method.alpha, higher_is_better=True)
    thin = sorted(np.flatnonzero(shares(mine) < shares(theirs) / 2), key=lambda one: -theirs[one])
    finding.detail = {"clusters": count, "thin": len(thin), "empty": int(np.sum((mine == 0) & (theirs > 0)))}
    if finding.status == "pass" and count < method.clusters:
        finding.status = "inconclusive"
        finding.causes = [f"A pass needs {method.clusters * ROWS_A_CLUSTER:,} rows of each side."]
    if finding.status == "fail":
        empty = finding.detail["empty"]
        finding.causes = [
            f"{len(thin)} of {counted(count, 'cluster')} get under half their share, and {empty} get no row."
        ]
        for number, cluster in enumerate(thin[:SHOWN], 1):
            members = real[clusters == cluster]
            about = f"{shares(theirs)[cluster]:.1%} of real rows, {shares(mine)[cluster]:.1%} of these"
            marks = _marks(batch, members, real)
            finding.causes.append(f"Cluster {number} ({about}){': ' if marks else ''}{marks}.")
            if words := [word for text in batch.of_kind("text")[:1] for word in _words(batch, text, members, real)]:
                finding.wording.append(f"Cluster {number} says {listed(map(quoted, words))}.")
    return finding


def _covered(real: Array, synthetic: Array) -> Array:
    return np.asarray((shares(real) * (shares(synthetic) >= shares(real) / 2)).sum(-1))


def _placed(batch: Batch, rows: Array) -> Array:
    """In few dimensions, found from both sides alike. In many, a cluster fits its own rows and no others."""
    parts = [points(batch.tabular, rows)] if batch.tabular else []
    parts += [word_vectors(texts, rows)] if (texts := batch.of_kind("text")) else []
    with np.errstate(all="ignore"):
        dense = [
            TruncatedSVD(DIMENSIONS, random_state=0).fit_transform(part)
            if min(part.shape) > DIMENSIONS
            else part.toarray()
            for part in parts
        ]
    return np.hstack([*dense[:-1], normalize(dense[-1]) if texts else dense[-1]])


def _marks(batch: Batch, members: Array, real: Array) -> str:
    """What sets these rows apart from the other real ones."""
    marks = []
    for feature in batch.tabular:
        if not feature.is_measure:
            lift = (shares(feature.counts(members)) - shares(feature.counts(real))) * batch.may_name(feature)
            marks.append((lift.max(), f"{feature.name} {batch.called(feature, int(lift.argmax()))}"))
        elif len(inside := feature.values[feature.present(members)]):
            values, middle = feature.values[feature.present(real)], np.median(inside)
            lean = np.mean(values < middle) - np.mean(values > middle)
            sides = ("early", "late") if feature.kind == "date" else ("low", "high")
            marks.append((abs(lean), f"{sides[int(lean > 0)]} {feature.name}"))
    return ", ".join(mark for strength, mark in sorted(marks, reverse=True)[:3] if strength > 0.25)


def _words(batch: Batch, text: Feature, members: Array, real: Array) -> list[str]:
    inside, overall = (
        Counter(word for one in set(text.texts(rows)) for word in set(one.split())) for rows in (members, real)
    )
    common = sorted(word for word, count in inside.items() if count >= batch.gates.method.named_from)
    telling = sorted(common, key=lambda word: -(inside[word] ** 2) / overall[word])[:4]
    return [word for word in telling if may_quote(batch, text, word)]
