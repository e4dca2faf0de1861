"""Distributions to draw. They hold no single person's value: bins have round edges, and rare categories are pooled."""

from itertools import pairwise

import numpy as np

from evalsuite.formats.tables.measures import DAY, as_iso
from evalsuite.model.run import Array
from evalsuite.quality.data.batch import MISSING_LABEL, Batch, Feature
from evalsuite.quality.results import Distribution
from evalsuite.stats.marginals import shares

BARS = 10


def _rounded(feature: Feature, value: float, span: float = 0) -> float:
    """To two digits of the span or, without one, to three of the value."""
    if feature.kind == "date":
        unit = DAY if abs(value) > DAY and not 0 < span < 3 * DAY else 60
        return float(value // unit * unit)
    size = span / 10 if span else abs(value) / 100
    return round(float(value), -int(np.floor(np.log10(size)))) if size else 0.0


def _written(feature: Feature, value: float) -> str:
    if feature.kind == "date":
        text = as_iso(np.array([value]), with_time=bool(value % DAY) or not value)[0]
        return text.removeprefix("1970-01-01 ").removesuffix(":00")
    return f"{value:.12g}" if abs(value) < 10_000 else f"{value:,.12g}"


def shown_value(feature: Feature, value: float) -> str:
    """A number or date as a reader would write it."""
    return _written(feature, _rounded(feature, value))


def distribution(batch: Batch, feature: Feature, distance: float | None) -> Distribution:
    """Of a text, its length in words."""
    bars, labels = _categories(batch, feature) if feature.kind == "category" else _bins(batch, feature)
    real, synthetic = (
        shares(np.bincount(bars[rows], minlength=len(labels))) for rows in (batch.train, batch.synthetic)
    )
    used = np.flatnonzero(real + synthetic)
    return Distribution(
        column=feature.name,
        kind=feature.kind,
        labels=[labels[bar] for bar in used],
        real=real[used].round(4).tolist(),
        synthetic=synthetic[used].round(4).tolist(),
        distance=distance,
    )


def _categories(batch: Batch, feature: Feature) -> tuple[Array, list[str]]:
    weight = np.maximum(shares(feature.counts(batch.train)), shares(feature.counts(batch.synthetic)))
    shown = [code for code in np.argsort(-weight, kind="stable") if batch.may_name(feature)[code]][:BARS]
    bars = np.full(len(weight), len(shown))
    bars[shown] = np.arange(len(shown))
    return bars[feature.values], [*(feature.labels[code][:60] for code in shown), "(other)"]


def _bins(batch: Batch, feature: Feature) -> tuple[Array, list[str]]:
    values, unit = feature.values, ""
    if feature.kind == "text":
        values, unit = np.array([label.count(" ") + 1 for label in feature.labels])[values], " words"
    real = values[feature.present(batch.train)]
    if len(real) < batch.gates.method.fewest_rows:
        return feature.missing.astype(int), ["(present)", MISSING_LABEL]
    # Even steps between the outer twentieths, so that no edge is anyone's extreme value.
    low, high = np.quantile(real, [0.05, 0.95])
    steps = np.array([_rounded(feature, step, high - low) for step in np.linspace(low, high, BARS - 1)])
    edges = np.unique(steps if np.any(real % 1) else np.floor(steps))
    names = [_written(feature, edge) for edge in edges]
    labels = [f"≤ {names[0]}", *(f"{one} to {other}" for one, other in pairwise(names)), f"> {names[-1]}"]
    bars = np.where(feature.missing, len(labels), np.searchsorted(edges, values))
    return bars, [*(label + unit for label in labels), MISSING_LABEL]
