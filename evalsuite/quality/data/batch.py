"""The rows being checked. All files' rows are numbered in one run, so any part of them is an array of positions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from evalsuite.formats.tables.dataset import Cells, same_column
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.facts import Fact
from evalsuite.model.run import Array
from evalsuite.model.wording import quoted
from evalsuite.quality.data.kinds import FEW, LABELS
from evalsuite.quality.data.messages import Messages
from evalsuite.quality.results import Kind
from evalsuite.quality.settings import Gates
from evalsuite.sheets.reading import Filled

MISSING_LABEL = "(missing)"


@dataclass(eq=False)
class Feature:
    """A column. Numbers and dates are floats, with NaN for missing. The rest are codes, with 0 for missing."""

    name: str
    kind: Kind
    values: Array
    labels: list[str]  # by code: a category as the real data spells it, or a text's words
    cells: Cells  # as written
    unreadable: Array  # cells that are not of its kind
    inferred: bool = True
    personal: bool = False
    yes: int | None = None  # the code for yes, in a column of yes and no
    turns: Messages | None = None  # of a column that holds chats

    @property
    def is_measure(self) -> bool:
        """Whether it holds numbers or dates."""
        return self.kind in ("number", "date")

    @cached_property
    def missing(self) -> Array:
        """For each row, whether it has no value."""
        return np.asarray(np.isnan(self.values) if self.is_measure else self.values == 0)

    @cached_property
    def codes(self) -> Array:
        """Equal for equal values. Numbers are compared at the precision that survives a 32-bit float."""
        if not self.is_measure:
            return self.values
        whole = self.kind == "date" or not np.any(np.nan_to_num(self.values) % 1)
        with np.errstate(over="ignore"):
            return np.asarray(pd.factorize(self.values if whole else self.values.astype(np.float32))[0] + 1)

    @property
    def messages(self) -> Messages:
        """Of a text column."""
        rows = np.flatnonzero(~self.missing)
        return self.turns or Messages(rows, self.values[rows], self.labels)

    def present(self, rows: Array) -> Array:
        """Those of the rows that have a value."""
        return np.asarray(rows[~self.missing[rows]])

    def counts(self, rows: Array) -> Array:
        """How many of the rows have each code."""
        return np.bincount(self.values[rows], minlength=len(self.labels))

    def texts(self, rows: Array) -> list[str]:
        """The words of each of the rows."""
        return [self.labels[code] if code else "" for code in self.values[rows].tolist()]

    def commonest(self, rows: Array, most: int) -> Array:
        """Every row's code among the commonest categories of these rows. The others share the last code."""
        counts = self.counts(rows)
        ranks = np.argsort(np.argsort(-counts, kind="stable"))
        return np.asarray(np.minimum(ranks, min(most - 1, int(np.count_nonzero(counts))))[self.values])

    def cuts(self, rows: Array) -> Array:
        """Where a number is cut into groups: at each of its values if they are few, else at its quartiles."""
        values = self.values[self.present(rows)]
        distinct = np.unique(values)
        return distinct if len(distinct) <= 10 else np.unique(np.quantile(values, [0.25, 0.5, 0.75], method="lower"))

    def as_classes(self, real: Array) -> "Feature | None":
        """A number with few real values, such as a flag or a grade, as a category. Any other goes to the nearest."""
        if self.kind != "number":
            return self if self.kind == "category" else None
        levels = np.unique(self.values[self.present(real)])
        if not 1 < len(levels) <= FEW:
            return None
        codes = np.where(self.missing, 0, 1 + np.searchsorted((levels[1:] + levels[:-1]) / 2, self.values))
        return replace(self, kind="category", values=codes, labels=[MISSING_LABEL, *(f"{n:.12g}" for n in levels)])

    def grouped(self, rows: Array, most: int) -> Array:
        """Every row's code in a few groups, whatever the kind."""
        if self.is_measure:
            return np.where(self.missing, 0, 1 + np.searchsorted(self.cuts(rows), self.values))
        return self.commonest(rows, most)


@dataclass(eq=False)
class Batch:
    gates: Gates
    features: list[Feature]  # the columns that real and synthetic data share
    extras: list[Feature]  # those that are not compared: only the synthetic rows have them, or they are ignored
    train: Array
    holdout: Array
    synthetic: Array
    rejected: Array
    numbers: Array  # each row's number in its file
    digest: str  # of the synthetic rows
    absent: list[str] = field(default_factory=list)  # real columns that the synthetic file lacks
    stray_texts: list[Feature] = field(default_factory=list)  # text columns that only the synthetic rows have
    rejected_columns: Sequence[str] = ()
    facts: Mapping[str, Fact] = field(default_factory=dict)
    reviews: Filled | None = None
    notes: list[str] = field(default_factory=list)
    suspicion: Array | None = None  # the discriminator's score for each row, or NaN
    _found: dict[Any, Any] = field(default_factory=dict, init=False)

    def of_kind(self, *kinds: Kind) -> list[Feature]:
        """The compared columns of these kinds."""
        return [feature for feature in self.features if feature.kind in kinds]

    @property
    def tabular(self) -> list[Feature]:
        """The compared columns that are neither texts nor ids."""
        return self.of_kind("number", "date", "category")

    @property
    def is_text(self) -> bool:
        """Whether the rows are texts, at most with labels."""
        return bool(self.of_kind("text")) and not self.of_kind("number", "date")

    @property
    def real(self) -> Array:
        """The train and holdout rows."""
        return np.concatenate([self.train, self.holdout])

    @cached_property
    def row_codes(self) -> Array:
        """Equal for rows that differ in ids only."""
        return joint_codes([feature.codes for feature in self.features if feature.kind != "id"], len(self.numbers))

    def messages(self, text: Feature) -> Messages:
        """Those of a column, and of the batch's own text columns: a real message is a leak under any heading."""
        parts = [one.messages for one in (text, *self.stray_texts)]
        found: Messages = self.once(("messages", text), lambda: Messages.joined(parts) if parts[1:] else parts[0])
        return found

    def find(self, name: str) -> Feature | None:
        """The column of this name, however it is spelt."""
        by_name = {feature.name: feature for feature in (*self.features, *self.extras)}
        return by_name.get(same_column(name, by_name) or "")

    def require(self, name: str, setting: str) -> Feature | None:
        """None for a real column that the synthetic rows lack."""
        feature = self.find(name)
        if feature is None and not same_column(name, self.absent):
            known = [feature.name for feature in (*self.features, *self.extras)]
            raise EvalsuiteError(
                f'"{setting}" names the column "{name}", which the data lacks.{suggestion(name, known)}'
            )
        return feature

    @cached_property
    def label(self) -> Feature | None:
        """The category column that holds the class."""
        categories = [feature for feature in self.of_kind("category") if not feature.personal]
        for name in filter(None, (self.gates.label, *LABELS, self.gates.outcome)):
            if (feature := self.find(name)) in categories:
                return feature
        few = [feature for feature in categories if 2 < len(feature.labels) <= self.gates.method.many_categories]
        return max(few, key=lambda feature: (len(feature.labels), feature.name), default=None)

    def may_name(self, feature: Feature) -> Array:
        """By code. A rare value, or one of very many, could point at a person."""

        def find() -> Array:
            """The column of this name, however it is spelt."""
            # A rare real value stays unnamed however often a generator copies it.
            method, real = self.gates.method, feature.counts(self.real)
            counts = np.where(real > 0, real, feature.counts(self.synthetic))
            many = np.count_nonzero(counts) > method.many_categories
            named = (counts >= max(method.named_from, 0.01 * len(self.real) * many)) & (not feature.personal)
            named[0] = True
            return np.asarray(named)

        return np.asarray(self.once(("named", feature), find))

    def called(self, feature: Feature, code: int) -> str:
        """A value as a message may name it."""
        return (
            MISSING_LABEL
            if not code
            else quoted(feature.labels[code])
            if self.may_name(feature)[code]
            else "a rare value"
        )

    def once(self, key: Any, work: Callable[[], Any]) -> Any:
        """For what several gates need."""
        if key not in self._found:
            self._found[key] = work()
        return self._found[key]

    def numbered(self, rows: Array) -> list[int]:
        """The rows' numbers in their file."""
        return sorted(set(self.numbers[rows].tolist()))


def joint_codes(columns: Sequence[Array], rows: int) -> Array:
    """A code for each row, equal where all these columns are."""
    joint = np.zeros(rows, np.int64)
    for codes in columns:
        joint = pd.factorize(joint * (int(codes.max(initial=0)) + 1) + codes)[0]
    return joint


def sample(rows: Array, most: float, seed: int = 0) -> Array:
    """At random, in their order, and the same each time."""
    if len(rows) <= most:
        return rows
    return np.asarray(rows[np.sort(np.random.default_rng(seed).choice(len(rows), int(most), replace=False))])
