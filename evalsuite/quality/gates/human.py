"""Rows for people to review, and the gate that their answers feed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import column_key
from evalsuite.model.errors import BadInput, EvalsuiteError
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed
from evalsuite.quality.data.batch import Batch
from evalsuite.quality.gates.findings import CannotRun, Measurement, TooLittle
from evalsuite.quality.results import Gate
from evalsuite.sheets import KEY, PERSON
from evalsuite.sheets.form import COMMENT, Form, Question, Row
from evalsuite.stats.marginals import wilson

ACCEPT, NOTE = "accept", "remark"
PICKED = 0.15  # the part of a sheet for the worst rows, and again for those at the boundary
_WORDS = {"accept": True, "accepted": True, "keep": True, "reject": False, "rejected": False, "drop": False}


def _accepted(cell: object) -> bool:
    word = str(cell).strip().lower()
    return _WORDS[word] if word in _WORDS else cells.boolean(cell)


_QUESTIONS = (
    Question(ACCEPT, "Is this row fit to use?", "choice", ("yes", "no"), "yn", _accepted),
    replace(COMMENT, column=NOTE),
)
FORM = Form("Review generated rows", {}, _QUESTIONS, comment=NOTE, is_data=True)


def sheet(batch: Batch, gates: Sequence[Gate], size: int) -> tuple[Form, list[Row]]:
    """Its form and rows. The rows are mixed, so that a reviewer cannot tell why one was drawn."""
    # Copied rows are real people's, so they go to no reviewer.
    copied = [number for gate in gates if _found_copying(gate, batch.gates.method.alpha) for number in gate.rows]
    pool = batch.synthetic[~np.isin(batch.numbers[batch.synthetic], copied)]
    if not len(pool):
        raise EvalsuiteError("Every row is a copy of a real one, so there is none to review.")
    random, picked = np.random.default_rng(0), int(PICKED * size) if size < len(pool) else 0
    drawn = dict.fromkeys(_stratified(batch, pool, size - 2 * picked, random), "random")
    at_random = len(drawn)
    scores = np.full(len(pool), np.nan) if batch.suspicion is None else batch.suspicion[pool]
    faults = Counter(number for gate in gates if gate.aspect == "validity" for number in gate.rows)
    badness = np.nan_to_num(scores) + np.array([faults[number] for number in batch.numbers[pool].tolist()])
    for why, order in (("worst", -badness), ("boundary", np.abs(scores - 0.5))):
        fresh = [row for row in pool[np.argsort(order, kind="stable")].tolist() if row not in drawn]
        drawn |= dict.fromkeys(fresh[:picked], why)
    rows = random.permutation(list(drawn))
    taken = {column_key(name) for name in (KEY, PERSON, ACCEPT, NOTE, "row")}
    shown = {
        f"{one.name} (data)" if column_key(one.name) in taken else one.name: one.cells.at(rows)
        for one in (*batch.features, *batch.extras)
    }
    shown = {"row": list(map(str, batch.numbers[rows].tolist()))} | shown
    facts = [[batch.digest, int(batch.numbers[row]), at_random, drawn[row]] for row in rows]
    records = (dict(zip(shown, row, strict=True)) for row in zip(*shown.values(), strict=True))
    return replace(FORM, shown={name: name for name in shown}), list(map(Row, facts, records))


def _found_copying(gate: Gate, alpha: float) -> bool:
    """A gate can pass on copies that its limit allows."""
    return gate.aspect == "privacy" and (gate.status != "pass" or (gate.p_value is not None and gate.p_value <= alpha))


def _stratified(batch: Batch, pool: Array, size: int, random: np.random.Generator) -> list[int]:
    """Evenly spaced through the strata, so each has its share and every row the same chance."""
    axes = [batch.require(name, "axes") for name in batch.gates.axes] or [batch.label]
    rows: Array = random.permutation(pool)
    strata = [axis.grouped(rows, len(rows) + 1)[rows] for axis in axes if axis]
    rows = rows[np.lexsort([np.zeros(len(rows)), *strata[::-1]])]
    size = min(size, len(rows))
    return list(rows[((np.arange(size) + random.random()) * len(rows) / size).astype(int)].tolist())


def human_accept(batch: Batch, limit: float) -> Measurement:
    """Only the rows drawn at random make the rate. A row is accepted if most of its reviewers accept it."""
    if (filled := batch.reviews) is None:
        raise CannotRun("No filled review sheets are given.")
    for key, facts in filled.facts.items():
        if not (isinstance(facts, list) and len(facts) == 4 and facts[0] == batch.digest):
            place = next(iter(filled.rows[key].values())).place
            raise BadInput([f"{place}: it was drawn from other data, so it says nothing on these rows."])
    verdicts = {key: 2 * sum(row.values()) > len(row) for key, row in filled.answers(ACCEPT).items()}
    drawn = [key for key, facts in filled.facts.items() if facts[3] == "random"]
    if not (counting := [verdicts[key] for key in drawn if key in verdicts]):
        raise TooLittle(f'Nobody has answered "{ACCEPT}" for a row that was drawn at random.', "Fill in the sheets.")
    count, total, needed = sum(counting), len(counting), batch.gates.method.kappa
    low, high = wilson(count, total, 0.9)  # each end is a one-sided 95% bound
    rejected = sorted({filled.facts[key][1] for key, verdict in verdicts.items() if not verdict})
    finding = Measurement("pass" if low > limit else "fail" if high <= limit else "inconclusive", low, rows=rejected)
    finding.causes = [f"Reviewers accepted {count:,} of {counted(total, 'row')} drawn at random ({count / total:.1%})."]
    finding.remedy = "Have more rows reviewed: --review-rows sets how many are drawn."
    # Rows that were left blank or deleted are often the doubtful ones.
    asked = max(len(drawn), *(filled.facts[key][2] for key in drawn))
    if finding.status == "pass" and wilson(count, asked, 0.9)[0] <= limit:
        finding.status = "inconclusive"
        finding.causes.append(f"{counted(asked - total, 'row')} without an answer could change that.")
        finding.remedy = "Answer every row of the sheets."
    agreements = filled.agreements(ACCEPT)
    if apart := [one for one in agreements if one.kappa is not None and one.kappa < needed]:
        finding.status = "inconclusive"
        pairs = listed(f"{' and '.join(one.people)} {one.kappa:.2f}" for one in apart)
        finding.causes.append(f"Their kappa is under {needed:g}: {pairs}.")
        finding.remedy = "Settle what counts as acceptable, and review the rows again."
    elif not agreements:
        batch.notes.append("No two reviewers answered the same row, so their agreement is not known.")
    kappas = [one.kappa for one in agreements if one.kappa is not None]
    finding.detail = {"rate": count / total, "kappa": min(kappas, default=None), "reviewers": len(filled.people)}
    return finding.counting(count, total)
