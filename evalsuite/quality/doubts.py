"""What the gates could not check."""

from collections.abc import Sequence

from evalsuite.model.doubts import Doubt
from evalsuite.model.wording import counted
from evalsuite.quality.results import Gate


def doubts_of(gates: Sequence[Gate]) -> list[Doubt]:
    """One for each gate that is inconclusive, in however many classes."""
    if all(gate.status == "skipped" for gate in gates):
        return [Doubt(kind="nothing_checked", cause="No gate ran.", remedy="Turn some on in gates.yaml.")]
    unsure: dict[str, list[Gate]] = {}
    for gate in gates:
        if gate.status == "inconclusive":
            unsure.setdefault(gate.gate, []).append(gate)
    return [_doubt(*same) for same in unsure.values()]


def _doubt(first: Gate, *others: Gate) -> Doubt:
    where = f" in {counted(1 + len(others), 'class')}" if first.class_ else ""
    cause = f"No verdict on {first.gate}{where}. {'In the first: ' if others else ''}{' '.join(first.causes)}"
    about = {"class": None if others else first.class_}
    return Doubt(kind=first.gate, cause=cause.strip(), remedy=first.remedy or "", **about)
