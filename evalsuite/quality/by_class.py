"""A suite's generated cases against its sampled ones, class by class."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from evalsuite.formats.dataset import RawTable
from evalsuite.model.case import Case
from evalsuite.model.catalog import Catalog, Filter
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.facts import Fact
from evalsuite.model.gates import Gates
from evalsuite.model.progress import tracked
from evalsuite.model.results.quality import Gate, Quality
from evalsuite.model.wording import counted
from evalsuite.quality.batch import Batch
from evalsuite.quality.judge import described, run_gate, summed_up
from evalsuite.quality.loading import load
from evalsuite.review.reading import Filled
from evalsuite.text.terms import flattened

# Generated cases exist to cover what traffic does not, so being unlike it is no fault.
ADVISORY = ("tvd", "coverage", "discriminator")


def judge_suite(
    catalog: Catalog, gates: Gates, facts: Mapping[str, Fact], reviews: Filled | None
) -> tuple[Quality, Batch]:
    # A declared variant is meant to resemble its parent.
    entries = sorted(
        (entry for entry in catalog.select(Filter()) if not entry.parent), key=lambda one: (one.date, one.id)
    )
    cases = catalog.read(entries)
    generated, sampled = (
        [case for case in cases if case.origin == origin and flattened(case.input).strip()]
        for origin in ("generated", "sampled")
    )
    if not generated:
        raise EvalsuiteError("The suite has no active generated case with an input. To judge a file, name it.")
    synthetic, real = _table("generated cases", generated, True), _table("sampled cases", sampled, False)
    # What gates.yaml says about columns is about files.
    kinds = {"input": "text", "class": "category", "id": "ignore", "expected": "ignore"}
    own = Gates.model_validate({"columns": kinds, "missing": (), "method": gates.method})
    own.thresholds = gates.thresholds.model_copy()
    own.thresholds.model_fields_set.intersection_update({"human_accept"})  # a class may lack what the others need
    batch = load(synthetic, real, None, None, own)
    batch.reviews = reviews
    found = [_advisory(run_gate(batch, name)) for name in ADVISORY] + [run_gate(batch, "human_accept")]
    classes = sorted({case.class_ for case in generated})
    for name in tracked(classes, "Judging classes"):
        pinned = catalog.classes.info(name).pinned
        found += _of_class(replace(batch, facts={} if pinned else facts), name, len(classes))
    result = summed_up(batch, found, synthetic=described(synthetic), train=described(real), by_class=True)
    if result.verdict == "pass" and all(gate.status == "skipped" for gate in found if gate.gate == "diversity"):
        result.verdict = "inconclusive"
    if textless := len(cases) - len(generated) - len(sampled):
        result.notes.append(f"Left out, for lack of a stored input: {counted(textless, 'case')}.")
    for gate in result.gates:
        gate.cases = [generated[row].id for row in gate.rows]
    return result, batch


def _table(name: str, cases: Sequence[Case], with_answers: bool) -> RawTable:
    columns = {"class": [case.class_ for case in cases], "input": [flattened(case.input) for case in cases]}
    if with_answers:
        columns |= {"id": [case.id for case in cases], "expected": [flattened(case.expected) for case in cases]}
    return RawTable.of(name, range(len(cases)), columns)


def _advisory(gate: Gate) -> Gate:
    return gate.model_copy(update={"advisory": True, "status": "skipped"})


def _of_class(whole: Batch, name: str, classes: int) -> list[Gate]:
    label, method = whole.of_kind("category")[0], whole.gates.method
    is_member = np.array([text == name.strip() for text in label.cells.texts])[label.cells.codes]
    stricter = whole.gates.model_copy(update={"method": method.model_copy(update={"alpha": method.alpha / classes})})
    # A leak is a leak in whichever class the real case stands.
    all_real = replace(
        whole, gates=stricter, features=whole.of_kind("text"), synthetic=whole.synthetic[is_member[whole.synthetic]]
    )
    batch = replace(all_real, train=whole.train[is_member[whole.train]])
    has_real = len(batch.train) >= method.fewest_rows
    gates = [run_gate(all_real, "facts"), run_gate(batch if has_real else all_real, "duplicates")]
    gates += [run_gate(batch, "diversity"), run_gate(all_real, "copies")]
    if not has_real:
        gates[2].status, gates[2].causes = "skipped", ["The class has too few sampled cases to compare with."]
    gates += [_advisory(run_gate(replace(batch, gates=whole.gates), gate)) for gate in ADVISORY[1:]]
    for gate in gates:
        gate.class_ = name
        gate.detail |= {"generated": len(batch.synthetic), "sampled": len(batch.train)}
    return gates
