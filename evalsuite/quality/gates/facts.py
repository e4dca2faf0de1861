"""Texts that contradict a known fact, found as `check` finds them."""

import numpy as np

from evalsuite.formats.tables.columns import USUAL_NAMES
from evalsuite.model.progress import tracked
from evalsuite.model.wording import counted, quoted
from evalsuite.quality.data.batch import Batch, Feature
from evalsuite.quality.data.messages import plain
from evalsuite.quality.gates.findings import CannotRun, Measurement
from evalsuite.text.claims.conflicts import against_fact


def facts(batch: Batch, limit: float) -> Measurement:
    """Find the rows that contradict a stated fact."""
    if not batch.facts:
        raise CannotRun("No facts are set.")
    question, answer = (_usual(batch, field) for field in ("input", "expected"))
    # Without an answer, it is the texts themselves that make claims.
    claims = [answer] if answer else [one for one in (*batch.features, *batch.extras) if one.kind == "text"]
    if not claims:
        raise CannotRun("There is no text column.")
    rows = batch.synthetic
    questions = list(map(plain, question.cells.at(rows))) if question and answer else [""] * len(rows)
    texts = [list(map(plain, feature.cells.at(rows))) for feature in claims]
    found: dict[str, list[int]] = {}
    for place in tracked(range(len(rows)), "Checking facts"):
        for name, fact in batch.facts.items():
            if any(column[place] and against_fact(questions[place], column[place], fact) for column in texts):
                found.setdefault(name, []).append(place)
    bad = rows[np.array(sorted({place for places in found.values() for place in places}), int)]
    causes = [f"{counted(len(places), 'row')} contradict the fact {quoted(name)}." for name, places in found.items()]
    finding = Measurement("fail" if len(bad) > limit else "pass", len(bad), causes, rows=batch.numbered(bad))
    return finding.counting(len(bad), len(rows))


def _usual(batch: Batch, field: str) -> Feature | None:
    return next(filter(None, map(batch.find, [field, *" ".join(USUAL_NAMES[field]).split()])), None)
