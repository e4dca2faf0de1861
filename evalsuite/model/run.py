"""A run: the results of one evaluation, held as columns with one entry a case."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Protocol, Required, TypeAlias

from pydantic import AwareDatetime, Field
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from evalsuite.model.base import Stored
from evalsuite.model.case import digest
from evalsuite.model.doubts import Doubt
from evalsuite.model.metrics import PASSED, Metric, MetricSettings
from evalsuite.model.settings import FORMAT
from evalsuite.model.sharing import Shared, safe

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Array: TypeAlias = NDArray[Any]
else:
    Array = Any  # most commands never need NumPy

DEFAULT_SERIES = "main"

# What a result may say about its case. An input is kept only as a hash.
LABELS = ("class", "origin", "cluster", "fingerprint", "input_hash")
# Verdicts that may be none: passes that nothing checked, and failures that came with an error's message.
UNSURE = ("unsure_passes", "unsure_failures")


class RunHeader(Stored):
    """The first line of runs/<series>/*.jsonl."""

    evalsuite_run: int = Field(FORMAT, description="The format version.")
    name: str = Field(min_length=1)
    series: str = Field(DEFAULT_SERIES, min_length=1)
    at: AwareDatetime
    written: AwareDatetime
    model: str | None = None
    judge: str | None = None
    corpus_commit: str | None = None
    cases: int = Field(description="How many lines follow.")
    errors: int = Field(description="How many of those cases have no judged trial.")
    roster: str | None = Field(None, description="A hash of their ids and fingerprints, which spares reading them.")
    doubts: tuple[Doubt, ...] | None = Field(None, description="What its result files left in doubt.")
    metric: Metric | None = Field(None, description="The primary metric, unless the run has only verdicts.")
    metric_asked: str | None = Field(None, description="What chose that metric among those of the result files.")
    stated: dict[str, MetricSettings] | None = Field(None, description="The ranges and directions that were known.")

    shared: ClassVar[Shared] = safe(name="name series model judge", own="corpus_commit") | safe(
        name="metric_asked stated"
    )

    @property
    def order(self) -> tuple[datetime, datetime]:
        """Runs that share a time go by when they were recorded."""
        return self.at, self.written


Count = Annotated[int, Field(ge=0, lt=2**31)]


class RunLine(TypedDict, total=False):
    """Each further line: one case's trials. Not a model, which would be too slow for large runs."""

    id: Required[str]
    passes: Count
    failures: Count
    errors: Count
    unsure_passes: Count
    unsure_failures: Count
    metrics: dict[str, list[float | None]]  # a value for each trial
    cluster: str
    fingerprint: str
    input_hash: str
    answer_hash: str
    version_assumed: bool  # the run was undated, and the case had been edited before it was recorded


@dataclass(frozen=True)
class Trials:
    """Every metric of every trial of a run."""

    cases: Array  # for each trial, its case's place in the run's ids
    metrics: dict[str, Array]  # a float for each trial: 1 and 0 for pass and fail, and NaN where it has none
    primary: str  # the metric that the run was read by
    lower_is_better: dict[str, bool] = field(default_factory=dict)  # where the tool's own log says


class Answer(NamedTuple):
    """What the system said in one trial. These are users' words too, so they never go into git."""

    id: str
    output: Any = None
    reason: str | None = None  # the judge's
    context: Any = None  # what was retrieved
    trace: str | None = None  # a link
    input: Any = None  # as the result file gives it
    expected: Any = None


class Answers(Protocol):
    """One answer for each trial, in order. With `wanted`, other cases' may lack what is slow to read."""

    def __call__(self, wanted: Collection[str] | None = None) -> list[Answer]: ...


def no_answers(wanted: Collection[str] | None = None) -> list[Answer]:
    """Those of a run that holds none."""
    return []


@dataclass(frozen=True)
class Run:
    name: str
    ids: list[str]
    passes: Array
    failures: Array
    errors: Array
    labels: dict[str, list[Any]] = field(default_factory=dict)
    header: RunHeader | None = None
    judge: str | None = None
    model: str | None = None
    at: datetime | None = None  # when it was made, if its files say
    is_a_variant: bool = False  # a variant was asked for, and its files have it
    positional: bool = False  # some ids are positions, and there is no input to go by
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()  # about its files as a whole. No gate passes a run that has any
    unsure: dict[str, Array] = field(default_factory=dict)  # by a name in UNSURE: how many of each case's are
    assumed: frozenset[str] = frozenset()  # edited cases, of which it is not known which version it ran
    measured: Trials | None = None  # None where the counts are all that is known
    answers: Answers = no_answers  # gathered only when asked for
    metric: Metric = field(default_factory=Metric)  # what the counts are of. A score counts as a part of a pass
    metric_asked: str | None = None
    stated: dict[str, MetricSettings] = field(default_factory=dict)  # as it is, or will be, recorded with
    files: frozenset[object] = frozenset()  # identifies what it was read from, however the paths were spelt

    def with_unsure_as_errors(self) -> "Run":
        """The other reading of the verdicts that may be none."""
        passes, failures = (self.unsure.get(name, 0) for name in UNSURE)
        errors = self.errors + _whole(passes + failures + 0 * self.errors)
        return replace(self, passes=self.passes - passes, failures=self.failures - failures, errors=errors, unsure={})

    def answers_under(self, ids: list[str]) -> Answers:
        """Its answers, for when these take the place of its ids."""

        def renamed(wanted: Collection[str] | None = None) -> list[Answer]:
            new = dict(zip(self.ids, ids, strict=True))
            answers = self.answers(None if wanted is None else {old for old in new if new[old] in wanted})
            return [answer._replace(id=new[answer.id]) for answer in answers]

        return self.answers if ids is self.ids or self.answers is no_answers else renamed

    @property
    def metric_names(self) -> list[str]:
        """The one that it was read by comes first."""
        return list(dict.fromkeys([self.measured.primary, *self.measured.metrics])) if self.measured else [PASSED]

    @property
    def has_unnamed_metric(self) -> bool:
        """Format 1 kept verdicts, and not the metric that they came from."""
        return self.header is not None and self.header.evalsuite_run == 1

    def judged_by(self, metric: Metric, name: str) -> "Run":
        """With the counts of the metric that it has under this name. Those of a ratio are sums of its values."""
        import numpy as np

        if self.measured is None:
            swapped = {"passes": self.failures, "failures": self.passes}
            is_turned = metric.falls_when_better != self.metric.falls_when_better
            return replace(self, metric=metric, **swapped if is_turned else {})  # type: ignore[arg-type]
        values, cases = self.measured.metrics[name], self.measured.cases
        known = ~np.isnan(values)
        values, (low, high) = values[known], metric.range
        if metric.threshold is not None:
            values = values <= metric.threshold if metric.lower_is_better else values >= metric.threshold
        elif metric.kind != "ratio":
            values = ((high - values if metric.lower_is_better else values - low) / (high - low)).clip(0, 1)
        judged, passes = (np.bincount(cases[known], weights, len(self.ids)) for weights in (None, values))
        passes = _whole(passes) if metric.kind == "pass_fail" and not (passes % 1).any() else passes
        counts = {"unsure_passes": passes, "unsure_failures": judged - passes}
        unsure = self.unsure
        if unsure and (name != self.measured.primary or not metric.is_plain):  # which trials they were is not kept
            in_doubt = sum(unsure.values()) > 0
            unsure = {kind: column * in_doubt for kind, column in counts.items()}
        errors = np.bincount(cases[~known], minlength=len(self.ids))
        return replace(self, metric=metric, passes=passes, failures=judged - passes, errors=errors, unsure=unsure)

    @property
    def roster(self) -> str:
        fingerprints = self.labels.get("fingerprint") or [None] * len(self.ids)
        return digest(
            "\n".join(sorted(f"{one} {version}" for one, version in zip(self.ids, fingerprints, strict=True)))
        )

    @property
    def judged(self) -> Array:
        return _whole(self.passes + self.failures)

    @property
    def trials(self) -> Array:
        return self.judged + self.errors


def _whole(counts: Array) -> Array:
    return counts.round().astype(int) if counts.dtype.kind == "f" else counts


class Listed(NamedTuple):
    """A recorded run that has not been read yet."""

    header: RunHeader
    load: Callable[[], Run]
