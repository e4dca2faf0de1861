"""The gates that look at one column at a time."""

import numpy as np

from evalsuite.model.run import Array
from evalsuite.model.wording import listed, quoted
from evalsuite.quality.data.batch import Batch, Feature
from evalsuite.quality.data.charts import shown_value
from evalsuite.quality.gates.findings import CannotRun, Measurement, against_limit, corrected, require_rows, together
from evalsuite.stats.marginals import chi_square, goodness_of_fit, more_often, shares, tested_ks, tested_tvd

BANDS = 10


def tvd(batch: Batch, limit: float) -> Measurement:
    """Of a number, date or text, only whether it is missing."""
    both = np.concatenate([batch.train, batch.synthetic])
    gappy = [feature for feature in batch.of_kind("number", "date", "text") if feature.missing[both].any()]
    if not (tests := len(gappy) + len(batch.of_kind("category"))):
        raise CannotRun("There is no category column.")
    require_rows(batch, batch.train, batch.synthetic)
    found = {feature.name: _categories(batch, feature, limit, tests) for feature in batch.of_kind("category")}
    return _worst_column(found | {feature.name: _gaps(batch, feature, limit, tests) for feature in gappy})


def _worst_column(findings: dict[str, Measurement]) -> Measurement:
    finding = together(findings)
    finding.value = max(one.value or 0 for one in findings.values())
    return finding


def _categories(batch: Batch, feature: Feature, limit: float, tests: int) -> Measurement:
    real, synthetic, method = feature.counts(batch.train), feature.counts(batch.synthetic), batch.gates.method
    name = quoted(feature.name)
    finding = against_limit(corrected(tested_tvd(real, synthetic), tests), limit, method.alpha, subject=name)
    banded = finding.status == "inconclusive" and np.count_nonzero(real + synthetic) > method.many_categories
    if banded:  # two real samples of so many categories never come close
        finding = against_limit(
            corrected(tested_tvd(*_in_bands(real, synthetic)), tests), limit, method.alpha, subject=name
        )
    parts, moved = goodness_of_fit(real, synthetic), shares(synthetic) - shares(real)
    named = [code for code in np.argsort(-np.abs(moved), kind="stable") if batch.may_name(feature)[code]]
    absent = [code for code in named if real[code] and not synthetic[code]]
    unseen = [code for code in named if synthetic[code] and not real[code]]
    finding.detail = {
        "banded": bool(banded),
        "chi_square": chi_square(real, synthetic)[0],
        "goodness_of_fit": float(parts.sum()),
        "parts": {feature.labels[code]: float(parts[code]) for code in named[:20] if real[code]},
        "absent": [feature.labels[code] for code in absent],
        "unseen": [feature.labels[code] for code in unseen],
    }
    if finding.status == "fail":
        changes = [
            f"{batch.called(feature, code)} is {shares(synthetic)[code]:.1%} against {shares(real)[code]:.1%} real"
            for code in named[:3]
            if abs(moved[code]) >= limit / 5
        ]
        cause = f"{name} {finding.value:.3f}: {'; '.join(changes) or 'many small categories differ'}."
        for title, codes in (("Absent", absent), ("Not in train", unseen)):
            cause += f" {title}: {listed((batch.called(feature, code) for code in codes), 5)}." if codes else ""
        finding.causes.append(cause)
    return finding


def _in_bands(real: Array, synthetic: Array) -> tuple[Array, Array]:
    """The commonest categories alone, and the rest in bands of like frequency. Neither side decides the bands."""
    pooled = real + synthetic
    order = np.argsort(-pooled, kind="stable")
    band = np.empty(len(order), int)
    band[order] = np.minimum(np.arange(len(order)), BANDS + BANDS * np.cumsum(pooled[order]) // (pooled.sum() + 1))
    return np.bincount(band, real).astype(int), np.bincount(band, synthetic).astype(int)


def _gaps(batch: Batch, feature: Feature, limit: float, tests: int) -> Measurement:
    real, synthetic = (np.bincount(feature.missing[rows], minlength=2) for rows in (batch.train, batch.synthetic))
    name = quoted(feature.name)
    finding = against_limit(
        corrected(tested_tvd(real, synthetic), tests), limit, batch.gates.method.alpha, subject=name
    )
    if finding.status == "fail":
        finding.causes.append(f"{name} is missing in {shares(synthetic)[1]:.1%} against {shares(real)[1]:.1%} real.")
    return finding


def ks(batch: Batch, limit: float) -> Measurement:
    """How far each column of numbers or dates is from its real distribution."""
    if not (features := batch.of_kind("number", "date")):
        raise CannotRun("There is no number or date column.")
    require_rows(batch, batch.train, batch.synthetic)
    found = {}
    for feature in features:
        real, synthetic = (feature.values[feature.present(rows)] for rows in (batch.train, batch.synthetic))
        if not (len(real) and len(synthetic)):
            continue  # tvd has it
        name, tested = quoted(feature.name), corrected(tested_ks(real, synthetic), len(features))
        found[feature.name] = finding = against_limit(tested, limit, batch.gates.method.alpha, subject=name)
        if finding.status == "fail":
            enough = len(real) >= batch.gates.method.fewest_rows  # else a value would be one person's
            where = f": {_widest_gap(feature, real, synthetic)}" if enough else ""
            finding.causes.append(f"{name} {tested.value:.3f}{where}.")
    if not found:
        raise CannotRun("No number or date column has values on both sides.")
    return _worst_column(found)


def _widest_gap(feature: Feature, real: Array, synthetic: Array) -> str:
    edges = np.unique(np.quantile(np.concatenate([real, synthetic]), np.linspace(0.02, 0.98, 49), method="lower"))
    in_real, made = (np.searchsorted(np.sort(side), edges, "right") / len(side) for side in (real, synthetic))
    at = np.argmax(np.abs(in_real - made))
    return f"{made[at]:.1%} are up to about {shown_value(feature, edges[at])}, against {in_real[at]:.1%} real"


def lost_in(batch: Batch, feature: Feature, share: float = 0, tests: int = 1) -> list[int]:
    """The categories that chance would not have left out, the commonest first."""
    real, synthetic = feature.counts(batch.train), feature.counts(batch.synthetic)
    candidates = (real > 0) & (shares(real) >= share) & (np.arange(len(real)) > 0)
    codes = np.flatnonzero(candidates & (synthetic == 0))
    p = more_often(real[codes], len(batch.train), 0, len(batch.synthetic)) * tests * candidates.sum()
    return sorted(codes[p <= batch.gates.method.alpha].tolist(), key=lambda code: -real[code])


def lost_classes(batch: Batch, limit: float) -> Measurement:
    """A class under the limit of tvd can vanish whole, and that gate still passes."""
    if not (features := [one for feature in batch.features if (one := feature.as_classes(batch.real))]):
        raise CannotRun("There is no category column.")
    require_rows(batch, batch.train, batch.synthetic)
    count, causes = 0, []
    for feature in features:
        if lost := lost_in(batch, feature, batch.gates.method.lost_share, len(features)):
            real = shares(feature.counts(batch.train))
            names = listed(f"{batch.called(feature, code)} ({real[code]:.1%} of real rows)" for code in lost)
            causes.append(f"{quoted(feature.name)} never has {names}.")
            count += len(lost)
    return Measurement("fail" if count > limit else "pass", count, causes)
