"""What the record of labelling says about cases: how long they took, and whose words their answers are."""

from collections.abc import Sequence

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import Case
from evalsuite.model.decisions import Labelling

FEWEST_TIMED = 20  # cases


def minutes_per_case(catalog: Catalog) -> float | None:
    """Everyone's time for one adjudicated case, third looks and skipped rows included. None if too few were timed."""
    seconds, cases = 0.0, 0
    for labelling in catalog.history.of(Labelling):
        untimed = {label.id for label in labelling.labels if label.seconds is None}
        timed = [label for label in labelling.labels if label.id not in untimed]
        seconds += sum(label.seconds or 0 for label in timed)
        cases += len({label.id for label in timed}.intersection(labelling.cases))
    return seconds / 60 / cases if cases >= FEWEST_TIMED and seconds else None


def with_answer_origins(catalog: Catalog, cases: Sequence[Case]) -> list[Case]:
    """The same cases, with `expected_from` also where only a label decision or a variant's parent says it."""
    # Decisions of earlier versions say only that the shown answer was right. A third look has the last word.
    accepted = {
        label.id: label.verdict == "right" and not label.correction
        for labelling in catalog.history.of(Labelling)
        for label in sorted(labelling.labels, key=lambda label: label.third_look)
        if label.verdict
    }
    parent_ids = {case.parent for case in cases if case.parent in catalog.by_id}
    parents = {case.id: case for case in catalog.read(catalog.by_id[one] for one in parent_ids if one)}

    def origin(case: Case) -> str | None:
        parent = parents.get(case.parent or "")
        holder = parent if parent and parent.expected == case.expected else case
        return holder.expected_from or ("bot" if accepted.get(holder.id) else None)

    return [case.model_copy(update={"expected_from": found}) if (found := origin(case)) else case for case in cases]
