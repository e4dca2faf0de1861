"""A suite's generated cases against its real ones, class by class."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from evalsuite.catalog.catalog import Catalog
from evalsuite.formats.tables.dataset import RawTable
from evalsuite.model.case import Case
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.facts import Fact
from evalsuite.model.progress import tracked
from evalsuite.model.run import Array
from evalsuite.model.wording import counted
from evalsuite.quality.data.batch import Batch
from evalsuite.quality.data.loading import load
from evalsuite.quality.gating import described, run_gate, summed_up
from evalsuite.quality.results import Gate, Quality
from evalsuite.quality.settings import Gates
from evalsuite.sheets.reading import Filled
from evalsuite.text.chat import turns, user_text
from evalsuite.text.terms import flattened

# Generated cases exist to cover what traffic does not, so being unlike it is no fault.
ADVISORY = ("tvd", "coverage", "discriminator")


def gates_by_class(
    catalog: Catalog, gates: Gates, facts: Mapping[str, Fact], reviews: Filled | None
) -> tuple[Quality, Batch]:
    """Run the gates on a suite's generated cases, against the real ones of the same class."""
    # A declared variant is meant to resemble its parent.
    entries = sorted((entry for entry in catalog.active if not entry.parent), key=lambda one: (one.date, one.id))
    cases = catalog.read(entries)
    generated, sampled = (
        [case for case in cases if case.origin == origin and flattened(case.input).strip()]
        for origin in ("generated", "sampled")
    )
    if not generated:
        raise EvalsuiteError("The suite has no active generated case with an input. To check a file, name it.")
    synthetic, real = _table("generated cases", generated, True), _table("real cases", sampled, False)
    # What gates.yaml says about columns is about files.
    kinds = {"input": "text", "class": "category", "id": "ignore", "expected": "ignore"}
    own = Gates.model_validate({"columns": kinds, "missing": (), "method": gates.method})
    own.thresholds = gates.thresholds.model_copy()
    own.thresholds.model_fields_set.intersection_update({"human_accept"})  # a class may lack what the others need
    batch = load(synthetic, real, None, None, own)
    batch.reviews = reviews
    found = [_advisory(run_gate(batch, name)) for name in ADVISORY] + [run_gate(batch, "human_accept")]
    # Not class by class: how close texts come by chance differs between classes, and most have few real ones.
    found.append(run_gate(batch, "partial_copies"))
    classes = sorted({case.class_ for case in generated})
    class_of = np.full(len(batch.numbers), -1)
    for rows, side in ((batch.synthetic, generated), (batch.train, sampled)):
        class_of[rows] = pd.Index(classes).get_indexer([case.class_ for case in side])[batch.numbers[rows]]
    for number, name in enumerate(tracked(classes, "Checking classes")):
        pinned = catalog.classes.info(name).pinned
        found += _of_class(replace(batch, facts={} if pinned else facts), name, class_of == number, len(classes))
    result = summed_up(batch, found, synthetic=described(synthetic), train=described(real), by_class=True)
    result.add_doubts(_unseen(found, [case for case in cases if not flattened(case.input).strip()], gates))
    for gate in result.gates:
        gate.cases = [generated[row].id for row in gate.rows]
    return result, batch


def _unseen(found: Sequence[Gate], textless: Sequence[Case], gates: Gates) -> Iterator[Doubt]:
    if not any(gate.detail.get("sampled", 0) >= gates.method.fewest_rows for gate in found):
        yield Doubt(
            kind="no_real_cases",
            cause=f"No class of generated cases has {gates.method.fewest_rows} real ones to compare with.",
            remedy="Import more real cases.",
        )
    origins = [case.origin for case in textless]
    if count := origins.count("generated"):
        yield Doubt(
            kind="generated_without_input",
            cause=f"No input is stored for {counted(count, 'generated case')}, so no gate saw them.",
            remedy="Import them again with their inputs, or remove them.",
        )
    if (count := origins.count("sampled")) and (gates.limit("copies"), gates.limit("partial_copies")) != (None, None):
        yield Doubt(
            kind="sampled_without_input",
            cause=f"No input is stored for {counted(count, 'real case')}, so a copy of one would not be found.",
            remedy="Import them again with their inputs, or set copies and partial_copies to off in gates.yaml.",
        )


def _input(case: Case) -> str:
    return json.dumps(case.input, ensure_ascii=False) if turns(case.input) else user_text(case.input)


def _table(name: str, cases: Sequence[Case], with_answers: bool) -> RawTable:
    columns = {"class": [case.class_ for case in cases], "input": list(map(_input, cases))}
    if with_answers:
        columns |= {"id": [case.id for case in cases], "expected": [flattened(case.expected) for case in cases]}
    return RawTable.of(name, range(len(cases)), columns)


def _advisory(gate: Gate) -> Gate:
    return gate.model_copy(update={"advisory": True, "status": "skipped", "remedy": None})


def _of_class(whole: Batch, name: str, is_member: Array, classes: int) -> list[Gate]:
    method = whole.gates.method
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
        gates[2].status, gates[2].causes = "skipped", ["The class has too few real cases to compare with."]
        gates[2].remedy = None
    gates += [_advisory(run_gate(replace(batch, gates=whole.gates), gate)) for gate in ADVISORY[1:]]
    for gate in gates:
        gate.class_ = name
        gate.detail |= {"generated": len(batch.synthetic), "sampled": len(batch.train)}
    return gates
