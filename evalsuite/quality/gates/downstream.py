"""The downstream gate: whether a model is better for having the synthetic rows."""

import numpy as np
from scipy import sparse
from sklearn.svm import LinearSVC

from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.model.wording import quoted
from evalsuite.quality.data.batch import Batch, sample
from evalsuite.quality.data.vectors import points, tree_inputs, trees, word_vectors
from evalsuite.quality.gates.findings import CannotRun, Measurement, TooLittle, require_holdout, require_rows

ROWS = 20_000
RESAMPLES = 1000
CLASSES_FOR_TREES = 10  # boosting grows a tree for each class


def downstream(batch: Batch, limit: float) -> Measurement:
    """How a model trained on synthetic rows does against one trained on real rows."""
    if not batch.gates.downstream:
        raise CannotRun("No column to predict is set.")
    require_holdout(batch)
    if (target := batch.require(batch.gates.downstream, "downstream")) not in batch.features or target is None:
        raise TooLittle(f"{quoted(batch.gates.downstream)} is not in every file.")
    classes, truth = np.unique(target.codes, return_inverse=True)
    columns, texts = ([one for one in part if one is not target] for part in (batch.tabular, batch.of_kind("text")))
    if len(classes) > min(len(batch.train) / 2, 1000 if target.kind == "category" else 20) or not (columns or texts):
        raise EvalsuiteError(f'"downstream" needs classes in {quoted(target.name)}, and a column to predict them from.')
    sides = [target.present(rows) for rows in (batch.train, batch.synthetic, batch.holdout)]
    require_rows(batch, *sides)
    kept = min(1, ROWS / max(map(len, sides[:2])))  # the same part of both, so the mix stays as it is
    train, synthetic, holdout = (
        sample(sides[0], kept * len(sides[0])),
        sample(sides[1], kept * len(sides[1])),
        sample(sides[2], ROWS),
    )
    if len(np.unique(truth[train])) < 2:
        raise TooLittle(f"{quoted(target.name)} has one value in train.")
    rows = np.concatenate([train, synthetic, holdout])
    if texts or len(classes) > CLASSES_FOR_TREES:
        parts = [*([word_vectors(texts, rows)] if texts else []), *([points(columns, rows)] if columns else [])]
        inputs, model = sparse.hstack(parts, "csr"), LinearSVC(dual="auto", random_state=0)
    else:
        inputs, model = tree_inputs(columns, rows), trees(columns)
    guesses = [
        model.fit(inputs[:end], truth[rows[:end]]).predict(inputs[-len(holdout) :])
        for end in tracked((len(train), len(train) + len(synthetic)), "Training with and without")
    ]
    return _lift(truth[holdout], guesses, limit)


def _lift(truth: Array, guesses: list[Array], limit: float) -> Measurement:
    def scores(rows: Array) -> list[float]:
        return [macro_f1(truth[rows], guessed[rows]) for guessed in guesses]

    (without, with_), random = scores(np.arange(len(truth))), np.random.default_rng(0)
    lifts = np.diff([scores(random.integers(len(truth), size=len(truth))) for _ in range(RESAMPLES)])
    low, high = np.quantile(lifts, [0.025, 0.975]).tolist()
    finding = Measurement(
        "inconclusive", with_ - without, interval=(low, high), detail={"without": without, "with": with_}
    )
    finding.status = "pass" if with_ - without > limit and low > 0 else "fail" if high <= limit else "inconclusive"
    finding.causes = [f"F1 goes from {without:.3f} to {with_:.3f}: a lift of [{low:+.3f}, {high:+.3f}]."]
    return finding


def macro_f1(truth: Array, guessed: Array) -> float:
    """Over the classes that are in `truth`. scikit-learn's checks would take most of a bootstrap's time."""
    size = max(truth.max(), guessed.max()) + 1
    right, real, said = (np.bincount(codes, minlength=size) for codes in (truth[truth == guessed], truth, guessed))
    return float(np.mean(2 * right[real > 0] / (real + said)[real > 0]))
