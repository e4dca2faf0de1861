"""What a gate finds, and the one rule by which a sampled statistic passes or fails."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from evalsuite.model.base import Interval
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed
from evalsuite.quality.data.batch import Batch
from evalsuite.quality.results import WORST_FIRST, Status
from evalsuite.stats.marginals import Tested, wilson

LOOK_AT_THEM = "Look at these rows and remove them, or allow them with this gate's limit in gates.yaml."


class NoFinding(Exception):
    """The message says why. A remedy is given where more rows would not help."""

    def __init__(self, cause: str, remedy: str | None = None) -> None:
        super().__init__(cause)
        self.remedy = remedy


class CannotRun(NoFinding):
    """The gate lacks its inputs."""


class TooLittle(NoFinding):
    """The gate has its inputs, but they are too few to measure."""


@dataclass
class Measurement:
    """The fields of a `Gate` that are measured."""

    status: Status
    value: float | None
    causes: list[str] = field(default_factory=list)
    wording: list[str] = field(default_factory=list)
    rows: list[int] = field(default_factory=list)
    detail: dict[str, Any] = field(default_factory=dict)
    threshold: float | None = None  # where it is not the gate's usual one
    count: int | None = None
    total: int | None = None
    interval: Interval | None = None
    p_value: float | None = None
    chance: float | None = None
    remedy: str | None = None  # for an inconclusive one that more rows would not settle

    def counting(self, count: int, total: int) -> "Measurement":
        """Add the interval of this many rows out of the total."""
        self.count, self.total, self.interval = count, total, wilson(count, total)
        return self


def status_of(tested: Tested, limit: float, alpha: float, higher_is_better: bool = False) -> Status:
    """A failure needs more than chance, and a pass needs enough rows to rule out twice the limit."""
    sign = -1 if higher_is_better else 1
    if sign * tested.value >= sign * limit - 1e-12:
        return "fail" if tested.p <= alpha else "inconclusive"
    return "pass" if sign * (tested.value + tested.chance) < sign * 2 * limit else "inconclusive"


def against_limit(
    tested: Tested, limit: float, alpha: float, higher_is_better: bool = False, subject: str = ""
) -> Measurement:
    """Pass, fail or inconclusive, from a tested value and its limit."""
    status = status_of(tested, limit, alpha, higher_is_better)
    finding = Measurement(status, tested.value, p_value=tested.p, chance=tested.chance)
    if status == "inconclusive":
        finding.causes.append(
            f"Too few rows to tell{subject and f' for {subject}'}: it is {tested.value:.3f}, "
            f"and chance alone gives {tested.chance:.3f} one time in twenty."
        )
    return finding


def corrected(tested: Tested, tests: int) -> Tested:
    """Allow for its being one of several tests."""
    return tested._replace(p=min(1.0, tested.p * tests))


def worst_first(findings: Sequence[Measurement], higher_is_better: bool = False) -> list[Measurement]:
    """The measurements in order, the worst first."""
    sign = 1 if higher_is_better else -1
    return sorted(findings, key=lambda finding: (WORST_FIRST.index(finding.status), sign * (finding.value or 0)))


def together(findings: dict[str, Measurement], higher_is_better: bool = False, shown: int = 5) -> Measurement:
    """The worst of several columns' findings, with the causes of those that share its status."""
    ordered = worst_first(list(findings.values()), higher_is_better)
    first, *others = (finding for finding in ordered if finding.status == ordered[0].status)
    whole = Measurement(**vars(first))
    if first.status == "fail":
        whole.causes = [cause for finding in (first, *others[: shown - 1]) for cause in finding.causes]
        whole.wording = [words for finding in (first, *others[: shown - 1]) for words in finding.wording]
        whole.rows = sorted({row for finding in (first, *others) for row in finding.rows})
        others = others[shown - 1 :]
    if others and first.status != "pass":
        names = [name for name, finding in findings.items() if any(finding is other for other in others)]
        whole.causes = [*whole.causes, f"The same goes for {listed(names)}."]
    parts = {name: {"value": one.value, "status": one.status, **one.detail} for name, one in findings.items()}
    whole.detail = {"columns": parts}
    return whole


def require_rows(batch: Batch, *sides: Array) -> None:
    """Stop a gate whose sides have too few rows."""
    needed, fewest = batch.gates.method.fewest_rows, min(map(len, sides))
    if fewest < needed:
        raise TooLittle(f"It needs {needed} rows of each side, and one has {counted(fewest, 'row')}.")


def require_holdout(batch: Batch) -> None:
    """Stop a gate that has no holdout to go by."""
    if not len(batch.holdout):
        raise CannotRun("It needs a holdout.")
