"""The correlation gate: whether columns go together as they do in the real data."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from sklearn.naive_bayes import ComplementNB

from evalsuite.model.run import Array
from evalsuite.model.wording import counted, quoted
from evalsuite.quality.data.batch import Batch, Feature, sample
from evalsuite.quality.data.vectors import word_vectors
from evalsuite.quality.gates.findings import (
    CannotRun,
    Measurement,
    against_limit,
    corrected,
    require_rows,
    status_of,
    worst_first,
)
from evalsuite.quality.results import Associations
from evalsuite.stats.associations import Gaps, Variables, compare
from evalsuite.stats.marginals import Tested

LEVELS, FEWEST_LEVELS = 700, 4  # categories over all columns, and of each
PAIRS_SHOWN, COLUMNS_DRAWN = 5, 20
TEXT_ROWS, TEXT_PARTNERS = 5_000, 20


class Pair(NamedTuple):
    columns: tuple[str, str]
    real: float
    synthetic: float
    tested: Tested


def correlation(batch: Batch, limit: float) -> Measurement:
    """How far the relations between columns are from the real ones."""
    varying = _varying(batch)
    if len(varying) < 2 and not (varying and batch.of_kind("text") and len(batch.holdout)):
        raise CannotRun("It needs two columns that vary.")
    require_rows(batch, batch.train, batch.synthetic)
    alpha, pair_limit = batch.gates.method.alpha, batch.gates.limit("correlation_pair")
    pairs, findings = list(_text_pairs(batch, varying)), []
    if len(varying) > 1:
        found = _gaps(batch)
        findings.append(against_limit(found.mean, limit, alpha, subject="the mean gap"))
        for one, other, tested in zip(*np.triu_indices(len(varying), 1), found.pairs, strict=True):
            names = varying[one].name, varying[other].name
            pairs.append(Pair(names, float(found.real[one, other]), float(found.synthetic[one, other]), tested))
    pairs.sort(key=lambda pair: -pair.tested.value)
    failing: list[Pair] = []
    if pairs and pair_limit is not None:
        statuses = [status_of(pair.tested, pair_limit, alpha) for pair in pairs]
        failing = [pair for pair, status in zip(pairs, statuses, strict=True) if status == "fail"]
        deciding = pairs[
            statuses.index("fail" if failing else "inconclusive" if "inconclusive" in statuses else "pass")
        ]
        findings.append(against_limit(deciding.tested, pair_limit, alpha, subject=_named(deciding)))
        findings[-1].threshold = pair_limit
    if not findings:
        raise CannotRun("No pair of columns has enough values.")
    finding = next(one for one in findings if one.status == worst_first(findings)[0].status)
    if finding.status == "fail":
        finding.causes = [
            f"{_named(pair)} go together at {pair.real:.2f} in real rows, and at {pair.synthetic:.2f} in these."
            for pair in (failing or pairs)[:PAIRS_SHOWN]
        ]
        if len(failing) > PAIRS_SHOWN:
            finding.causes.append(f"The same goes for {counted(len(failing) - PAIRS_SHOWN, 'more pair')}.")
    finding.detail = {
        "mean": _gaps(batch).mean.value if len(varying) > 1 else None,
        "worst": pairs[0].tested.value,
        "pairs": [
            {"columns": list(pair.columns), "real": pair.real, "synthetic": pair.synthetic, "gap": pair.tested.value}
            for pair in pairs[:PAIRS_SHOWN]
        ],
    }
    return finding


def _named(pair: Pair) -> str:
    return " and ".join(map(quoted, pair.columns))


def _varying(batch: Batch) -> list[Feature]:
    """Numbers first. A constant column would only water the mean down."""
    rows = np.concatenate([batch.train, batch.synthetic])
    features = [*batch.of_kind("number", "date"), *batch.of_kind("category")]
    return [one for one in features if len(np.unique(one.values[one.present(rows) if one.is_measure else rows])) > 1]


def _gaps(batch: Batch) -> Gaps:
    def find() -> Gaps:
        features, rows = _varying(batch), np.concatenate([batch.train, batch.synthetic])
        categories, method = [one for one in features if not one.is_measure], batch.gates.method
        # Cramér's V and the correlation ratio grow with the categories for each row, whatever the data.
        most = max(FEWEST_LEVELS, min(LEVELS // max(1, len(categories)), method.many_categories))
        most = min(most, max(10, min(len(batch.train), len(batch.synthetic)) // 100))
        codes = [one.commonest(rows, most) for one in categories]
        return compare(
            Variables([one.values for one in features if one.is_measure], codes), batch.train, batch.synthetic
        )

    found: Gaps = batch.once("associations", find)
    return found


def associations(batch: Batch) -> Associations | None:
    """The real and synthetic matrices of association, for the report."""
    features = _varying(batch)
    if len(features) < 2 or min(len(batch.train), len(batch.synthetic)) < batch.gates.method.fewest_rows:
        return None
    found = _gaps(batch)
    drawn = np.sort(np.argsort(-np.abs(found.real - found.synthetic).max(axis=1), kind="stable")[:COLUMNS_DRAWN])
    real, synthetic = (matrix[np.ix_(drawn, drawn)].round(3).tolist() for matrix in (found.real, found.synthetic))
    return Associations(
        columns=[features[place].name for place in drawn],
        real=real,
        synthetic=synthetic,
        left_out=len(features) - len(drawn),
    )


def _text_pairs(batch: Batch, others: list[Feature]) -> Iterator[Pair]:
    """How well the words predict another column, beyond chance, by a model of the train rows.

    Without this, right texts under shuffled labels would pass every gate. Only a loss counts, since plainer
    wording is the discriminator's business.
    """
    partners = sorted(others, key=lambda feature: feature is not batch.label)[:TEXT_PARTNERS]
    for text in batch.of_kind("text") if partners else ():
        sides = [sample(text.present(rows), TEXT_ROWS) for rows in (batch.train, batch.holdout, batch.synthetic)]
        if min(map(len, sides)) < batch.gates.method.fewest_rows:
            continue
        vectors = word_vectors([text], np.concatenate(sides))
        for other in partners:
            truth = other.grouped(sides[0], batch.gates.method.many_categories)
            model = ComplementNB().fit(vectors[: len(sides[0])], truth[sides[0]])
            guesses = np.split(model.predict(vectors[len(sides[0]) :]), [len(sides[1])])
            (real, real_noise), (made, noise) = map(_kappa, guesses, (truth[sides[1]], truth[sides[2]]))
            tested = Tested.normal(max(0, real - made), float(np.hypot(real_noise, noise)))
            yield Pair((text.name, other.name), real, made, corrected(tested, len(partners)))


def _kappa(guesses: Array, truth: Array) -> tuple[float, float]:
    """With its standard error."""
    size, right = max(guesses.max(), truth.max()) + 1, np.mean(guesses == truth)
    chance = np.bincount(guesses, minlength=size) @ np.bincount(truth, minlength=size) / len(truth) ** 2
    room, smoothed = max(1 - chance, 1e-9), (right * len(truth) + 1) / (len(truth) + 2)
    return float((right - chance) / room), float(min(1, np.sqrt(smoothed * (1 - smoothed) / len(truth)) / room))
