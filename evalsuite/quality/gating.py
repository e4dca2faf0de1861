"""Run the gates on a batch. A new gate is one function, one line here, and its threshold in settings.py."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from evalsuite.formats.tables.dataset import RawTable
from evalsuite.model.doubts import decide
from evalsuite.model.progress import tracked
from evalsuite.quality.data import charts
from evalsuite.quality.data.batch import Batch
from evalsuite.quality.doubts import doubts_of
from evalsuite.quality.gates import copies, distances, fairness, marginals, relations, variety
from evalsuite.quality.gates.coverage import coverage
from evalsuite.quality.gates.discriminator import discriminator
from evalsuite.quality.gates.downstream import downstream
from evalsuite.quality.gates.facts import facts
from evalsuite.quality.gates.findings import CannotRun, Measurement, TooLittle
from evalsuite.quality.gates.human import human_accept
from evalsuite.quality.gates.partial_copies import partial_copies
from evalsuite.quality.gates.rules import domain_rules
from evalsuite.quality.gates.schema import schema
from evalsuite.quality.generations import tail
from evalsuite.quality.results import WORST_FIRST, Aspect, Column, Dataset, Gate, Headline, Quality
from evalsuite.quality.settings import HIGHER_IS_BETTER

DRAWN_COLUMNS = 40


class GateEntry(NamedTuple):
    aspect: Aspect
    run: Callable[[Batch, float], Measurement]


# Those that a mistake in gates.yaml can stop run first.
GATES = {
    "schema": GateEntry("validity", schema),
    "domain_rules": GateEntry("validity", domain_rules),
    "facts": GateEntry("validity", facts),
    "human_accept": GateEntry("validity", human_accept),
    "parity": GateEntry("fairness", fairness.parity),
    "representation": GateEntry("fairness", fairness.representation),
    "rejection": GateEntry("fairness", fairness.rejection),
    "downstream": GateEntry("usefulness", downstream),
    "tvd": GateEntry("fidelity", marginals.tvd),
    "ks": GateEntry("fidelity", marginals.ks),
    "correlation": GateEntry("fidelity", relations.correlation),
    "discriminator": GateEntry("fidelity", discriminator),
    "duplicates": GateEntry("diversity", variety.duplicates),
    "diversity": GateEntry("diversity", variety.diversity),
    "coverage": GateEntry("diversity", coverage),
    "lost_classes": GateEntry("diversity", marginals.lost_classes),
    "dcr": GateEntry("privacy", distances.dcr),
    "copies": GateEntry("privacy", copies.copies),
    "partial_copies": GateEntry("privacy", partial_copies),
    "membership": GateEntry("privacy", distances.membership),
}
_ASPECTS = ("validity", "fidelity", "diversity", "privacy", "fairness", "usefulness")
_MOST_TELLING = ("correlation", "discriminator", "diversity", "coverage", "dcr", "copies")


def run_gate(batch: Batch, name: str) -> Gate:
    """Run one gate. One that lacks what it needs is skipped or inconclusive."""
    limit = batch.gates.limit(name)
    try:
        finding = (
            Measurement("skipped", None, ["It is turned off."]) if limit is None else GATES[name].run(batch, limit)
        )
    except (CannotRun, TooLittle) as reason:
        wanted = isinstance(reason, TooLittle) or batch.gates.asks_for(name)
        finding = Measurement("inconclusive" if wanted else "skipped", None, [str(reason)], remedy=reason.remedy)
        if isinstance(reason, CannotRun):
            finding.remedy = f"Give it what it lacks, or set {name} to off in gates.yaml."
    more_rows = f"Check more rows, or set {name} to off in gates.yaml."
    finding.remedy = (finding.remedy or more_rows) if finding.status == "inconclusive" else None
    fields = vars(finding) | {"threshold": limit if finding.threshold is None else finding.threshold}
    return Gate(
        gate=name, aspect=GATES[name].aspect, better="higher" if name in HIGHER_IS_BETTER else "lower", **fields
    )


def run_gates(batch: Batch, synthetic: RawTable, train: RawTable, holdout: RawTable) -> Quality:
    """Run every gate on a synthetic file."""
    copies.refuse_overlap(batch, train.name, holdout.name)
    for setting in ("required", "protected", "axes", "outcome", "label", "source", "downstream"):
        named = getattr(batch.gates, setting) or ()
        for name in [named] if isinstance(named, str) else named:
            batch.require(name, setting)
    gates = [run_gate(batch, name) for name in tracked(GATES, "Running the gates")]
    result = summed_up(batch, gates, synthetic=described(synthetic), train=described(train), holdout=described(holdout))
    result.associations = relations.associations(batch)
    return result


def described(table: RawTable) -> Dataset:
    """A table's name, size and digest."""
    return Dataset(name=table.name, rows=len(table), digest=table.digest)


def columns_of(batch: Batch) -> list[Column]:
    """The compared columns, with their kinds."""
    return [Column(name=one.name, kind=one.kind, inferred=one.inferred) for one in batch.features]


def summed_up(batch: Batch, gates: Sequence[Gate], **fields: Any) -> Quality:
    """The verdict and headlines that follow from these gates."""
    doubts = doubts_of(gates)
    apart = {
        name: part["value"]
        for gate in gates
        if gate.gate in ("tvd", "ks")  # ks comes later, and wins for a number that has gaps
        for name, part in gate.detail.get("columns", {}).items()
    }
    drawn = sorted((one for one in batch.features if one.kind != "id"), key=lambda one: -apart.get(one.name, 0))
    return Quality(
        verdict=decide(any(gate.status == "fail" for gate in gates), doubts),
        doubts=doubts,
        fidelity=_headline(gate for gate in gates if gate.aspect == "fidelity"),
        diversity=_headline(gate for gate in gates if gate.aspect == "diversity"),
        privacy=_headline(gate for gate in gates if gate.aspect == "privacy"),
        gates=sorted(gates, key=lambda gate: _ASPECTS.index(gate.aspect)),
        columns=columns_of(batch),
        distributions=[charts.distribution(batch, one, apart.get(one.name)) for one in drawn[:DRAWN_COLUMNS]],
        tail=tail(batch, next((gate.value for gate in gates if gate.gate == "coverage" and not gate.class_), None)),
        notes=list(dict.fromkeys(batch.notes)),
        **fields,
    )


def _headline(gates: Iterable[Gate]) -> Headline:
    def rank(gate: Gate) -> tuple[float, ...]:
        order = _MOST_TELLING[1:] if gate.status != "fail" else _MOST_TELLING
        telling = order.index(gate.gate) if gate.gate in order else len(order)
        badness = (gate.value or 0) * (1 if gate.better == "higher" else -1)
        return WORST_FIRST.index(gate.status), gate.value is None, telling, badness

    gate = min(gates, key=rank)
    return Headline(gate=gate.gate, value=gate.value, threshold=gate.threshold, better=gate.better, status=gate.status)
