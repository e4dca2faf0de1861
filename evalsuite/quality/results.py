"""Results of checking synthetic data against real data."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AwareDatetime, BeforeValidator, ConfigDict, Field

from evalsuite.model.base import Interval, Model, Stored, Written
from evalsuite.model.doubts import Doubt, GateResult, Outcome, decide
from evalsuite.model.sharing import Shared, Shown, instead, safe

Verdict = Outcome
Status = Literal["pass", "fail", "inconclusive", "skipped"]
Aspect = Literal["validity", "fidelity", "diversity", "privacy", "fairness", "usefulness"]
Kind = Literal["number", "category", "date", "text", "id"]

WORST_FIRST: tuple[Status, ...] = ("fail", "inconclusive", "pass", "skipped")

# A saved record writes each list of numbers on one line.
Numbers = Annotated[
    list[float],
    BeforeValidator(
        lambda given: given.split() if isinstance(given, str) else given, json_schema_input_type=list[float] | str
    ),
]


def worst(statuses: Iterable[Status]) -> Status:
    """The worst of these statuses."""
    return min(statuses, key=WORST_FIRST.index, default="skipped")


_BINS = ("number", "date", "text")  # a text's bins are of its length


def _labels(distribution: Any, labels: list[str]) -> tuple[Shown, Any]:
    return Shown.OWN, labels if distribution.kind in _BINS else [f"value {n + 1}" for n in range(len(labels))]


def _counts(gate: Any, detail: dict[str, Any]) -> tuple[Shown, Any]:
    return Shown.OWN, {side: detail[side] for side in ("generated", "sampled") if isinstance(detail.get(side), int)}


class Gate(Stored):
    gate: str
    aspect: Aspect
    value: float | None = None
    threshold: float | None = None
    better: Literal["lower", "higher"] = "lower"
    status: Status
    class_: str | None = Field(None, alias="class", description="Set where a suite is checked class by class.")
    advisory: bool = Field(False, description="Measured for information. Its status is skipped.")
    count: int | None = Field(None, description="Where the value is a rate: how many, of `total`.")
    total: int | None = None
    interval: Interval | None = None
    p_value: float | None = None
    chance: float | None = Field(None, description="What chance alone gives one time in twenty.")
    causes: list[str] = Field(default_factory=list, description="Sentences with no personal data, the main one first.")
    remedy: str | None = Field(None, description="How to settle a gate that is inconclusive.")
    wording: list[str] = Field(default_factory=list, description="Sentences that quote common words of the texts.")
    rows: list[int] = Field(default_factory=list, description="The rows at fault, as the synthetic file numbers them.")
    cases: list[str] = Field(default_factory=list, description="The cases at fault, where a suite is checked.")
    detail: dict[str, Any] = Field(default_factory=dict, description="The figures behind the value.")

    shared: ClassVar[Shared] = safe(own="gate", sentence="causes remedy", id="cases") | {
        "detail": _counts,
        "wording": instead([]),
    }


class Headline(Stored):
    """An aspect's worst gate or, where all agree, its most telling one."""

    gate: str
    value: float | None
    threshold: float | None
    better: Literal["lower", "higher"]
    status: Status

    shared: ClassVar[Shared] = safe(own="gate")


class Column(Stored):
    name: str
    kind: Kind
    inferred: bool = True

    shared: ClassVar[Shared] = safe(name="name")


class Distribution(Stored):
    """Shares of a column's bins or categories. Rare categories are pooled, and bins have rounded edges."""

    column: str
    kind: Kind
    labels: list[str]
    real: Numbers
    synthetic: Numbers
    distance: float | None = Field(None, description="TVD for a category, else KS.")

    shared: ClassVar[Shared] = safe(name="column") | {"labels": _labels}


class Associations(Stored):
    """Square matrices: Pearson's r (-1 to 1), else the correlation ratio or Cramér's V (0 to 1)."""

    columns: list[str] = Field(description="Of a wide table, those with the largest gaps.")
    real: list[Numbers]
    synthetic: list[Numbers]
    left_out: int = Field(0, ge=0, description="How many more columns the table has.")

    shared: ClassVar[Shared] = safe(name="columns")


class Dataset(Stored):
    name: str
    rows: int
    digest: str = Field(description="A hash of the rows, whatever their order.")

    shared: ClassVar[Shared] = safe(name="name", own="digest")


class Thresholds(Stored):
    """Where the limits came from."""

    file: str | None = Field(None, description="None for the defaults.")
    digest: str | None = None
    commit: str | None = Field(None, description="The commit that holds this very file. None if it is uncommitted.")
    limits: dict[str, float | str | None] = Field(default_factory=dict, description="Every setting, by dotted name.")
    loosened: list[str] = Field(default_factory=list, description="What was eased since this data was first saved.")

    shared: ClassVar[Shared] = safe(name="file", own="digest commit loosened")

    @property
    def names_within(self) -> list[str]:
        """The rules' names, which sentences may quote and no field holds by itself."""
        return [name.removeprefix("rules.") for name in self.limits if name.startswith("rules.")]


class Tail(Stored):
    """What goes first when generators are trained on generated data."""

    column: str | None = Field(None, description="The column that holds the class.")
    rarest_class: str | None = Field(None, description="The real data's rarest class.")
    rarest_share: float | None = None
    rarest_real_share: float | None = None
    rarest_count: int | None = None
    entropy: float | None = Field(None, description="Of the classes, in bits.")
    real_entropy: float | None = None
    coverage: float | None = None
    lost_classes: list[str] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(name="column")


class Quality(Written, GateResult):
    model_config = ConfigDict(extra="allow")  # it is saved

    verdict: Verdict
    fidelity: Headline
    diversity: Headline
    privacy: Headline
    gates: list[Gate]
    synthetic: Dataset
    train: Dataset | None = None
    holdout: Dataset | None = None
    by_class: bool = Field(False, description="Whether it is a suite's generated cases that were checked.")
    columns: list[Column] = Field(default_factory=list)
    distributions: list[Distribution] = Field(default_factory=list)
    associations: Associations | None = None
    thresholds: Thresholds = Field(default_factory=lambda: Thresholds())
    tail: Tail = Field(default_factory=lambda: Tail())
    generation: int | None = None
    synthetic_fraction: float | None = Field(None, description="The synthetic share of the training mix.")
    saved: bool = False
    review_sheets: list[str] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(name="review_sheets")

    @property
    def failed(self) -> bool:
        return any(gate.status == "fail" for gate in self.gates)

    @property
    def outcome(self) -> Outcome:
        """As it was decided, since a saved result may not list its doubts."""
        return self.verdict

    def add_doubts(self, doubts: Iterable[Doubt]) -> None:
        """Add these, and decide anew."""
        self.doubts += doubts
        self.verdict = decide(self.failed, self.doubts)

    def to_keep(self) -> "Quality":
        """For git: without anyone's words, and without long lists."""
        gates = [
            gate.model_copy(update={"wording": [], "detail": {}, "rows": gate.rows[:10], "cases": gate.cases[:10]})
            for gate in self.gates
        ]
        return self.model_copy(update={"gates": gates, "files": [], "review_sheets": [], "dry_run": False})


class Generation(Model):
    """One saved result."""

    id: str
    at: AwareDatetime
    name: str
    generation: int | None
    synthetic_fraction: float | None
    verdict: Verdict
    tail: Tail
    flags: list[str]

    shared: ClassVar[Shared] = safe(own="id", name="name", sentence="flags")


class QualityHistory(GateResult):
    verdict: Verdict
    generations: list[Generation]

    @property
    def failed(self) -> bool:
        return self.verdict == "fail"


class GatesWritten(Written):
    path: str
    columns: list[Column] = Field(default_factory=list)

    shared: ClassVar[Shared] = safe(name="path")
