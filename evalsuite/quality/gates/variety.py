"""The gates on repetition: duplicates, and the diversity of wording."""

from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import stats

from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.quality.data.batch import Batch, Feature, sample
from evalsuite.quality.data.quoting import may_quote
from evalsuite.quality.gates.findings import CannotRun, Measurement, TooLittle, against_limit, corrected, together
from evalsuite.stats.marginals import Tested, against_draws, more_often
from evalsuite.text.similarity.shingles import earlier_near_copy, shingled

SHINGLES = 8_000_000
BIGRAMS, TEXTS = 100_000, 20_000  # of each side
SHUFFLES = 199
OPENING_WORDS = 3


def duplicates(batch: Batch, limit: float) -> Measurement:
    """How much more often synthetic rows repeat each other than real rows do."""
    parts: list[Feature | None] = [*batch.of_kind("text"), *([] if batch.is_text else [None])]
    found = {}
    for text in parts:
        real, synthetic = (text.present(rows) if text else rows for rows in (batch.real, batch.synthetic))
        if len(synthetic):
            found[text.name if text else "(table)"] = _duplicates(batch, text, real, synthetic, limit, len(parts))
    if not found:
        raise TooLittle("No row has a text.")
    return together(found)


def _duplicates(batch: Batch, text: Feature | None, real: Array, made: Array, limit: float, tests: int) -> Measurement:
    if not len(real):  # then nothing excuses a repeat
        repeats = _repeats(batch, text, np.sort(made))
        causes = [f"{counted(len(repeats), 'row')} repeat an earlier one, and there are no real rows to compare."]
        share = len(repeats) / len(made)
        return Measurement("pass", share) if share < limit else Measurement("inconclusive", share, causes)
    size = min(len(real), len(made))
    repeats, in_real = _repeats(batch, text, np.sort(made)), len(_repeats(batch, text, np.sort(sample(real, size))))
    at_size = len(repeats) if len(made) == size else len(_repeats(batch, text, np.sort(sample(made, size))))
    # Rows that are in large groups of twins hardly vary in number, so the binomial error is an upper bound.
    error = np.sqrt(2 * (in_real + 1) * (1 - in_real / size)) / size
    p = float(more_often(at_size, size, in_real, size))
    tested = Tested(max(0, at_size - in_real) / size, float(1.645 * error), p)
    # A small sample of a large batch holds few of its twins. The real rate can grow at most in step with the size.
    most = float(stats.gamma.ppf(1 - batch.gates.method.alpha / tests, in_real + 1)) / size * len(made) / size
    if (beyond := len(repeats) / len(made) - most) >= max(limit, tested.value):
        tested = Tested(beyond, tested.chance, min(p, batch.gates.method.alpha / tests))
    finding = against_limit(corrected(tested, tests), limit, batch.gates.method.alpha)
    if len(repeats) < limit * len(made):  # it is a full count, so under the limit no comparison is needed
        finding = Measurement("pass", tested.value)
    finding.detail = {"rate": len(repeats) / len(made), "real_rate": in_real / size, "at_size": size}
    if finding.status == "fail":
        what = f"nearly repeat an earlier {quoted(text.name)}" if text else "repeat an earlier one"
        rates = f"{len(repeats) / len(made):.1%}, against {in_real / size:.1%} among {size:,} real rows"
        finding.causes, finding.rows = [f"{counted(len(repeats), 'row')} {what}: {rates}."], batch.numbered(repeats)
    return finding.counting(len(repeats), len(made))


def _repeats(batch: Batch, text: Feature | None, rows: Array) -> Array:
    repeated = np.array(pd.Index((text.values if text else batch.row_codes)[rows]).duplicated())
    if text:
        matrix = shingled(text.texts(rows[~repeated]), SHINGLES)
        repeated[~repeated] = earlier_near_copy(matrix, batch.gates.method.near_copy)
    return np.asarray(rows[repeated])


def diversity(batch: Batch, limit: float) -> Measurement:
    """The variety of the synthetic texts' pairs of words, against that of real texts."""
    if not (texts := batch.of_kind("text")):
        raise CannotRun("There is no text column.")
    found = {}
    for text in texts:
        real, synthetic = (sample(text.present(rows), TEXTS) for rows in (batch.train, batch.synthetic))
        if min(len(real), len(synthetic)) >= batch.gates.method.fewest_rows:
            found[text.name] = _diversity(batch, text, real, synthetic, limit, len(texts))
    if not found:
        raise TooLittle(f"It needs {batch.gates.method.fewest_rows} texts of each side.")
    return together(found, higher_is_better=True)


def _diversity(batch: Batch, text: Feature, real: Array, synthetic: Array, limit: float, tests: int) -> Measurement:
    pairs, random = _Bigrams(text.texts(np.concatenate([real, synthetic]))), np.random.default_rng(0)
    sides = np.arange(len(real)), np.arange(len(real), len(real) + len(synthetic))
    count = min(BIGRAMS, *(int(pairs.sizes[side].sum()) for side in sides))
    if count < batch.gates.method.fewest_rows:
        return Measurement("inconclusive", None, [f"{quoted(text.name)} has too few pairs of words."])
    in_real, made = (np.mean([pairs.distinct(random.permutation(side), count) for _ in range(10)]) for side in sides)
    orders = (random.permutation(len(pairs.sizes)) for _ in range(SHUFFLES))
    null = np.array([pairs.distinct(order, count) / pairs.distinct(order[::-1], count) for order in orders])
    tested = against_draws(float(made / in_real), null, higher_is_better=True)
    # So few shuffles cannot give the small p that several columns need.
    normal = float(stats.norm.cdf(tested.value, null.mean(), max(null.std(), 1e-3)))
    finding = against_limit(
        corrected(tested._replace(p=normal), tests), limit, batch.gates.method.alpha, True, quoted(text.name)
    )
    finding.detail = {"distinct_2": float(made / count), "real_distinct_2": float(in_real / count), "bigrams": count}
    finding.wording = _openings(batch, text, real, synthetic)
    if finding.status == "fail":
        differ = f"{made:,.0f} differ, against {in_real:,.0f} in real rows"
        finding.causes = [f"Of {count:,} pairs of words in {quoted(text.name)}, {differ}."]
    return finding


class _Bigrams:
    def __init__(self, texts: list[str]) -> None:
        codes: dict[tuple[str, str], int] = {}
        rows = [[codes.setdefault(pair, len(codes)) for pair in pairwise(text.split()[:200])] for text in texts]
        self.sizes, self._kinds = np.array(list(map(len, rows))), len(codes)
        self._starts, self._all = (
            self.sizes.cumsum() - self.sizes,
            np.array([code for row in rows for code in row], int),
        )

    def distinct(self, order: Array, count: int) -> int:
        """Among the first `count` of the texts in this order."""
        order = order[: np.searchsorted(self.sizes[order].cumsum(), count) + 1]
        sizes, seen = self.sizes[order], np.zeros(self._kinds, bool)
        places = np.repeat(self._starts[order] - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
        seen[self._all[places[:count]]] = True
        return int(np.count_nonzero(seen))


def _openings(batch: Batch, text: Feature, real: Array, synthetic: Array) -> list[str]:
    """Those that the synthetic texts have most to excess."""
    theirs, mine = (
        Counter(" ".join(one.split()[:OPENING_WORDS]) for one in text.texts(rows)) for rows in (real, synthetic)
    )
    excess = {words: count / len(synthetic) - theirs[words] / len(real) for words, count in mine.items()}
    stock = [
        f"{quoted(words)} {mine[words] / len(synthetic):.1%} (real {theirs[words] / len(real):.1%})"
        for words in sorted(excess, key=lambda words: -excess[words])[:3]
        if mine[words] >= batch.gates.method.named_from and excess[words] >= 0.01 and may_quote(batch, text, words)
    ]
    return [f"Stock openings: {listed(stock)}."] if stock else []
