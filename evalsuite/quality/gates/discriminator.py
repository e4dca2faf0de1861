"""The discriminator gate: whether a model can tell synthetic rows from real ones that the generator never saw."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.model.wording import listed, quoted
from evalsuite.quality.data.batch import Batch, Feature, joint_codes, sample
from evalsuite.quality.data.quoting import may_quote
from evalsuite.quality.data.vectors import tree_inputs, trees
from evalsuite.quality.gates.findings import (
    Measurement,
    TooLittle,
    against_limit,
    corrected,
    require_rows,
    together,
    worst_first,
)
from evalsuite.stats.marginals import tested_auc
from evalsuite.text.similarity.discriminator import FOLDS, discriminate

ROWS, CELLS = 10_000, 400_000  # of each side
CONTROL_ROWS = 2_000
IMBALANCE = 5
SPREAD = 1.5  # folds learn from each other's rows, which makes an AUC vary more than one test set's
SUSPECTS, TELLS = 4, 0.1
_SOURCES = ("source_id", "seed_id", "parent", "parent_id", "cluster")


class Told(NamedTuple):
    auc: float | None
    scores: Array  # of the second side
    explain: Callable[[], tuple[list[str], list[str]]]  # causes, and wording


Teller = Callable[[Array, Array], Told]


def discriminator(batch: Batch, limit: float) -> Measurement:
    """How well a classifier tells synthetic rows from real ones."""
    real = batch.holdout if len(batch.holdout) else batch.train
    require_rows(batch, real, batch.synthetic)
    parts: dict[str, tuple[Teller, Feature | None]] = {
        text.name: (partial(_by_words, batch, text), text) for text in batch.of_kind("text")
    }
    # A label alone is tvd's business.
    if len(batch.tabular) > batch.is_text:
        parts["(table)"] = partial(_by_trees, batch.tabular), None
    found, scores = {}, {}
    for name, (tell, text) in parts.items():
        sides = [text.present(rows) if text else rows for rows in (real, batch.synthetic)]
        if min(map(len, sides)) >= batch.gates.method.fewest_rows:
            most = min(ROWS, IMBALANCE * min(map(len, sides)), ROWS if text else CELLS // len(batch.tabular))
            theirs, mine = (sample(rows, most) for rows in sides)
            told = tell(theirs, mine)
            found[name], scores[name] = _finding(batch, told, len(theirs), len(mine), limit, len(parts)), (mine, told)
            if found[name].status == "fail" and len(batch.holdout):
                _blame_holdout(batch, found[name], tell, text, limit)
    if not found:
        raise TooLittle("Too few rows have a text.")
    rows, told = next(scores[name] for name in found if found[name] is worst_first(list(found.values()))[0])
    batch.suspicion = np.full(len(batch.numbers), np.nan)
    batch.suspicion[rows] = told.scores
    return together(found)


def _finding(batch: Batch, told: Told, real: int, synthetic: int, limit: float, tests: int) -> Measurement:
    if told.auc is None:
        return Measurement("inconclusive", None, ["The rows are too much alike to hold any out."])
    method = batch.gates.method
    finding = against_limit(corrected(tested_auc(told.auc, real, synthetic, SPREAD), tests), limit, method.alpha)
    finding.detail = {"real_rows": real, "synthetic_rows": synthetic}
    if finding.status == "fail":
        finding.causes, finding.wording = told.explain()
    elif finding.status == "pass" and min(real, synthetic) < method.discriminator_rows:
        finding.status = "inconclusive"
        finding.causes = [f"A pass needs {method.discriminator_rows} rows a side, and one has {min(real, synthetic)}."]
    return finding


def _blame_holdout(batch: Batch, finding: Measurement, tell: Teller, text: Feature | None, limit: float) -> None:
    """A holdout from another time or place would fail a perfect generator."""
    train, holdout, synthetic = (
        sample(text.present(rows) if text else rows, CONTROL_ROWS)
        for rows in (batch.train, batch.holdout, batch.synthetic)
    )
    if min(len(train), len(holdout)) < batch.gates.method.fewest_rows:
        return
    apart = tell(holdout, train).auc or 0
    if apart >= limit and (tell(train, synthetic).auc or 1) < limit:
        finding.status = "inconclusive"
        finding.causes.insert(0, f"The holdout is as easy to tell from train (AUC {apart:.2f}).")
        finding.remedy = "Split the real data at random."


def _by_words(batch: Batch, text: Feature, real: Array, synthetic: Array) -> Told:
    named = batch.gates.source
    source = batch.require(named, "source") if named else next(filter(None, map(batch.find, _SOURCES)), None)
    # Paraphrases of one seed share a fold, or the model would only recognise the seed.
    groups = [code or None for code in source.codes[synthetic].tolist()] if source else None
    found = discriminate(text.texts(real), text.texts(synthetic), generated_groups=groups)

    def explain() -> tuple[list[str], list[str]]:
        wording = []
        for side, words in (("synthetic", found.generated_words), ("real", found.real_words)):
            common = [word for word in words if may_quote(batch, text, word)]
            wording += [f"Words that mark {side} rows: {listed(map(quoted, common), 10)}."] if common else []
        return [f"The wording of {quoted(text.name)} gives the rows away."], wording

    return Told(found.auc, found.generated_scores, explain)


def _by_trees(features: Sequence[Feature], real: Array, synthetic: Array) -> Told:
    rows = np.concatenate([real, synthetic])
    inputs, made = tree_inputs(features, rows), np.arange(len(rows)) >= len(real)
    # A row whose twin was learnt from would be recognised, not classified.
    twins = joint_codes([feature.codes[rows] for feature in features], len(rows))
    folds = np.random.default_rng(0).permutation(twins.max() + 1)[twins] % FOLDS
    scores, aucs, last = np.full(len(rows), np.nan), [], None
    for fold in tracked(range(FOLDS), "Telling real from synthetic"):
        held = folds == fold
        if len(set(made[held])) == len(set(made[~held])) == 2:
            model = trees(features).fit(inputs[~held], made[~held])
            odds = model.decision_function(inputs[held]) - np.log(len(synthetic) / len(real))
            scores[held], last = 1 / (1 + np.exp(-odds)), (model, held)
            aucs.append(roc_auc_score(made[held], odds))
    if last is None:
        return Told(None, scores[made], lambda: ([], []))
    return Told(float(np.mean(aucs)), scores[made], lambda: (_telling_columns(features, inputs, made, *last), []))


def _telling_columns(features: Sequence[Feature], inputs: Array, made: Array, model: Any, held: Array) -> list[str]:
    """The columns that the model leans on, each tried alone and in pairs."""
    random = np.random.default_rng(0)
    learn, test = (
        np.concatenate([sample(np.flatnonzero(part & side), most) for side in (made, ~made)])
        for part, most in ((~held, 2_000), (held, 500))
    )

    def without(column: int) -> float:
        shuffled = inputs[test]
        shuffled[:, column] = random.permutation(shuffled[:, column])
        return float(roc_auc_score(made[test], model.decision_function(shuffled)))

    def alone(*columns: int) -> float:
        small = trees([features[column] for column in columns], 20).fit(inputs[learn][:, columns], made[learn])
        return float(roc_auc_score(made[test], small.decision_function(inputs[test][:, columns])))

    suspects = sorted(range(len(features)), key=without)[:SUSPECTS]
    singles = {column: alone(column) for column in suspects}
    tells = [(auc, f"{quoted(features[column].name)} alone") for column, auc in singles.items() if auc > 0.5 + TELLS]
    for one, other in combinations(sorted(suspects), 2):
        if (auc := alone(one, other)) > max(singles[one], singles[other], 0.5) + TELLS:
            tells.append((auc, f"{quoted(features[one].name)} with {quoted(features[other].name)}"))
    if not tells:
        return [
            f"No one column or pair tells. The model leans on {listed(quoted(features[n].name) for n in suspects)}."
        ]
    return [f"What tells: {'; '.join(f'{what} (AUC {auc:.2f})' for auc, what in sorted(tells, reverse=True)[:4])}."]
