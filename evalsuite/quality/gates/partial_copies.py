"""Rows that take after one real row far more than real rows take after each other."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed, quoted
from evalsuite.quality.data.batch import Batch, Feature
from evalsuite.quality.gates.findings import LOOK_AT_THEM, CannotRun, Measurement, together
from evalsuite.stats.linkage import Scale, closest_records
from evalsuite.text.similarity.phrases import closest_texts

TRAIN, HOLDOUT = 1, 2  # as bits, since a value can be in both
TIMES_CHANCE = 2  # a generator that learns from train leans to it a little without copying
SUSPECT = 5  # times the p that a failure needs, up to which there is no pass
WIDEST = 0.05  # the share of real rows that may be as close as a near-copy
TAIL, FAR = 20, 8  # a lone row stands out at FAR times the spread of the closest TAIL pairs
TABLE = "(table)"


class _Items(NamedTuple):
    """The distinct rows or texts of a space, the real ones first."""

    first: Array  # the entry at which each is first found
    sides: Array  # of each real one
    rows: Array  # the synthetic entries' rows
    places: Array  # and their items

    @classmethod
    def of(cls, batch: Batch, rows: Array, codes: Array) -> "_Items":
        """Exact copies are left out, since they have their own gate."""
        rank = np.full(len(batch.numbers), -1)
        rank[np.concatenate([batch.real, batch.synthetic])] = np.arange(len(batch.real) + len(batch.synthetic))
        entries = np.flatnonzero(rank[rows] >= 0)
        entries = entries[np.argsort(rank[rows[entries]], kind="stable")]
        items, ranks = pd.factorize(codes[entries])[0], rank[rows[entries]]
        is_real = ranks < len(batch.real)
        sides = np.zeros(items[is_real].max(initial=-1) + 1, int)
        np.bitwise_or.at(sides, items[is_real], np.where(ranks[is_real] < len(batch.train), TRAIN, HOLDOUT))
        fresh = items >= len(sides)
        return cls(entries[np.unique(items, return_index=True)[1]], sides, rows[entries[fresh]], items[fresh])


class _Matches(NamedTuple):
    """Each item's closest real one, by one measure."""

    items: _Items
    strength: Array
    closest: Array
    least_spread: float  # of the real pairs' strengths, where they are too few to show one

    def chance(self) -> Array:
        """The strengths of pairs of real items, the strongest first. Two that choose each other are one pair."""
        real = len(self.items.sides)
        order = np.argsort(-self.strength[:real], kind="stable")
        pairs = np.minimum(order, self.closest[order]) * real + np.maximum(order, self.closest[order])
        return np.asarray(self.strength[order[~pd.Index(pairs).duplicated()]])

    def taken(self, side: int) -> Array:
        """For each real item of this side, the strongest match to it. Many rows beside one record count once."""
        real = len(self.items.sides)
        strongest = np.zeros(real)
        np.maximum.at(strongest, self.closest[real:], self.strength[real:])
        return np.asarray(strongest[self.items.sides == side])

    def beyond_all(self) -> float:
        """The strength that the tail of the real pairs would hardly ever reach, if it fell off exponentially."""
        tail = np.sort(np.concatenate([self.chance(), self.taken(HOLDOUT), [0]]))[::-1][: TAIL + 1]
        return float(tail[0] + FAR * max(self.least_spread, np.mean(tail - tail[-1])))

    def rows_over(self, strength: float) -> Array:
        return np.asarray(self.items.rows[self.strength[self.items.places] > strength])


def partial_copies(batch: Batch, limit: float) -> Measurement:
    """Real rows with a word, a cent or a column changed."""
    if not batch.of_kind("text") and not _has_table(batch):
        raise CannotRun("It needs a text, two numbers or three other columns.")
    spaces = dict(_spaces(batch))
    tests = sum(map(len, spaces.values()))
    if not (found := {name: _finding(batch, name, measures, limit, tests) for name, measures in spaces.items()}):
        raise CannotRun("No row differs from the real ones, or there are no real ones.")
    finding = together(found)
    finding.value = len(finding.rows) / len(batch.synthetic)
    return finding.counting(len(finding.rows), len(batch.synthetic))


def _has_table(batch: Batch) -> bool:
    return len(batch.tabular) >= 3 or len(batch.of_kind("number", "date")) >= 2


def _spaces(batch: Batch) -> Iterator[tuple[str, list[_Matches]]]:
    for text in batch.of_kind("text"):
        messages = batch.messages(text)
        items = _Items.of(batch, messages.rows, messages.codes)
        if len(items.sides) and len(items.rows):
            texts = [messages.texts[code] for code in messages.codes[items.first].tolist()]
            closest, taken, likeness = closest_texts(texts, messages.rows[items.first[: len(items.sides)]])
            yield text.name, [_Matches(items, taken, closest, 2), _Matches(items, likeness, closest, np.inf)]
    if _has_table(batch):
        items = _Items.of(batch, np.arange(len(batch.numbers)), batch.row_codes)
        if len(items.sides) and len(items.rows):
            columns = [_scale(feature, items) for feature in batch.tabular]
            closest, lead, likeness = closest_records(columns, len(items.sides))
            yield TABLE, [_Matches(items, lead, closest, 1), _Matches(items, likeness, closest, np.inf)]


def _scale(feature: Feature, items: _Items) -> Scale:
    numbers = feature.values[items.first] if feature.is_measure else None
    return Scale.of(feature.codes[items.first], numbers, len(items.sides))


class _Excess(NamedTuple):
    p: float
    cut: float = np.inf  # the strength above which a match counts
    expected: float = 0.0
    saw_holdout: bool = False


def _finding(batch: Batch, name: str, measures: list[_Matches], limit: float, tests: int) -> Measurement:
    alpha, where = batch.gates.method.alpha / tests, "" if name == TABLE else f" in {quoted(name)}"
    excesses = [_tested(matches, alpha) for matches in measures]
    p = min(excess.p for excess in excesses)
    cuts = [
        min(matches.beyond_all(), excess.cut if excess.p <= SUSPECT * alpha else np.inf)
        for matches, excess in zip(measures, excesses, strict=True)
    ]
    rows = batch.numbered(np.concatenate([one.rows_over(cut) for one, cut in zip(measures, cuts, strict=True)]))
    finding = Measurement("pass", len(rows) / len(batch.synthetic), rows=rows, p_value=min(1.0, tests * p))
    if not rows:
        return finding
    if p <= alpha:
        expected = sum(excess.expected for excess in excesses if excess.p <= SUSPECT * alpha)
        cause = f"{counted(len(rows), 'row')} nearly copy a real row{where}, where chance gives about {expected:,.0f}."
        cause += _changed(batch, measures, cuts) if name == TABLE else ""
        if all(excess.saw_holdout for excess in excesses if excess.p <= alpha):
            cause += " Some copy the holdout, so the generator saw it. Are --train and --holdout swapped?"
    else:
        cause = f"Closer to a real row{where} than real rows come to each other: {counted(len(rows), 'row')}."
    if len(rows) >= limit * len(batch.synthetic):
        finding.status, finding.causes, finding.remedy = "fail" if p <= alpha else "inconclusive", [cause], LOOK_AT_THEM
    else:
        batch.notes.append(f"{cause} Your limit for partial_copies allows that.")
    return finding


def _changed(batch: Batch, measures: list[_Matches], cuts: list[float]) -> str:
    items, closest = measures[0].items, measures[0].closest
    close = np.any([one.strength[items.places] > cut for one, cut in zip(measures, cuts, strict=True)], axis=0)
    rows, originals = items.rows[close], items.first[closest[items.places[close]]]
    names = [quoted(one.name) for one in batch.tabular if np.mean(one.codes[rows] != one.codes[originals]) > 0.5]
    return f" Most differ from it in {listed(names)}." if names else ""


def _tested(matches: _Matches, alpha: float) -> _Excess:
    """Without copying, a synthetic and a train row are a pair like any other."""
    chance, train, holdout = matches.chance(), matches.taken(TRAIN), matches.taken(HOLDOUT)
    real = len(matches.items.sides)
    made, real_pairs = len(matches.strength) - real, real * (real - 1) / 2
    of_train = _excess(train, np.append(chance, holdout), made * len(train), made * len(holdout) + real_pairs, real)
    if of_train.p <= alpha or not len(holdout):
        return of_train
    # The holdout is no control for a generator that saw it too.
    of_either = _excess(np.append(train, holdout), chance, made * (len(train) + len(holdout)), real_pairs, real)
    saw_holdout = bool(np.any(holdout > of_either.cut))
    return of_either._replace(saw_holdout=saw_holdout) if of_either.p <= alpha / 10 else of_train


def _excess(found: Array, control: Array, pairs: float, control_pairs: float, real: int) -> _Excess:
    """Whether strong matches are commoner among these pairs than among the control's.

    Nobody knows how close a copy is, so several cuts are tried. Each lets more of the control through, and gets
    half of the error rate that the one before it left.
    """
    control, best, named = np.append(np.sort(control)[::-1], 0), _Excess(1.0), 0
    if not pairs or not control_pairs:
        return best
    for step in range(12):
        if (allowed := 3**step - 1) > WIDEST * real:
            break
        cut = control[min(allowed, len(control) - 1)]
        count, in_control = int(np.sum(found > cut)), int(np.sum(control > cut))
        expected = in_control * pairs / control_pairs
        p = 2 ** (step + 1) * stats.binom.sf(count - 1, count + in_control, pairs / (pairs + control_pairs))
        if count >= TIMES_CHANCE * expected:
            # A wider cut names more of the copies, as long as what it adds is mostly copies too.
            widens = best.p < 1 and count - named > 3 * (expected - best.expected + 1)
            if p < best.p or widens:
                best, named = _Excess(min(best.p, float(p)), float(cut), expected), count
    return best
