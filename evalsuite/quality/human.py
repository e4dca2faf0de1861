"""Rows for people to review, and the gate that their answers feed."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from evalsuite.formats import cells
from evalsuite.formats.table import column_key
from evalsuite.model.errors import BadInput
from evalsuite.model.results.quality import Gate
from evalsuite.model.run import Array
from evalsuite.model.wording import counted, listed
from evalsuite.quality.batch import Batch
from evalsuite.quality.findings import CannotRun, Finding, TooLittle
from evalsuite.review import KEY, PERSON, keys
from evalsuite.stats.marginals import wilson

ACCEPT, NOTE = "accept", "remark"
PICKED = 0.15  # the part of a sheet for the worst rows, and again for those at the boundary
_WORDS = {"accept": True, "accepted": True, "keep": True, "reject": False, "rejected": False, "drop": False}


def accepted(cell: object) -> bool:
    word = str(cell).strip().lower()
    return _WORDS[word] if word in _WORDS else cells.boolean(cell)


def sheet(batch: Batch, gates: Sequence[Gate], size: int) -> tuple[list[str], list[dict[str, str]]]:
    """Its columns and rows. The rows are mixed, so that a reviewer cannot tell why one was drawn."""
    random, picked = np.random.default_rng(0), int(PICKED * size)
    drawn = dict.fromkeys(
        _stratified(batch, size - 2 * picked if size < len(batch.synthetic) else size, random), "random"
    )
    scores = np.full(len(batch.numbers), np.nan) if batch.suspicion is None else batch.suspicion
    faults = Counter(number for gate in gates if gate.aspect == "validity" for number in gate.rows)
    # A copied row is a real person's, and does not belong on a sheet for being copied.
    badness = np.nan_to_num(scores[batch.synthetic]) + [faults[n] for n in batch.numbers[batch.synthetic].tolist()]
    for why, order in (("worst", -badness), ("boundary", np.abs(scores[batch.synthetic] - 0.5))):
        fresh = [row for row in batch.synthetic[np.argsort(order, kind="stable")].tolist() if row not in drawn]
        drawn |= dict.fromkeys(fresh[:picked], why)
    rows = random.permutation(list(drawn))
    taken = {column_key(name) for name in (KEY, PERSON, ACCEPT, NOTE, "row")}
    shown = {
        f"{one.name} (data)" if column_key(one.name) in taken else one.name: one.cells.at(rows)
        for one in (*batch.features, *batch.extras)
    }
    shown = {"row": list(map(str, batch.numbers[rows].tolist()))} | shown
    shown[KEY] = [keys.pack([batch.digest, int(batch.numbers[row]), drawn[row]]) for row in rows]
    return [*list(shown)[:-1], ACCEPT, NOTE], [
        dict(zip(shown, row, strict=True)) for row in zip(*shown.values(), strict=True)
    ]


def _stratified(batch: Batch, size: int, random: np.random.Generator) -> list[int]:
    """Evenly spaced through the strata, so each has its share and every row the same chance."""
    axes = [batch.require(name, "axes") for name in batch.gates.axes] or [batch.label]
    rows: Array = random.permutation(batch.synthetic)
    strata = [axis.grouped(rows, len(rows) + 1)[rows] for axis in axes if axis]
    rows = rows[np.lexsort([np.zeros(len(rows)), *strata[::-1]])]
    size = min(size, len(rows))
    return list(rows[((np.arange(size) + random.random()) * len(rows) / size).astype(int)].tolist())


def human_accept(batch: Batch, limit: float) -> Finding:
    """Only the rows drawn at random make the rate. A row is accepted if most of its reviewers accept it."""
    if (filled := batch.reviews) is None:
        raise CannotRun("No filled review sheets are given.")
    for key, facts in filled.facts.items():
        if not (isinstance(facts, list) and len(facts) == 3 and facts[0] == batch.digest):
            place = next(iter(filled.rows[key].values())).place
            raise BadInput([f"{place}: it was drawn from other data, so it says nothing on these rows."])
    verdicts = {key: 2 * sum(row.values()) > len(row) for key, row in filled.answers(ACCEPT).items()}
    drawn = [key for key, facts in filled.facts.items() if facts[2] == "random"]
    if not (counting := [verdicts[key] for key in drawn if key in verdicts]):
        raise TooLittle(f'Nobody has answered "{ACCEPT}" for a row that was drawn at random.')
    count, total, needed = sum(counting), len(counting), batch.gates.method.kappa
    low, high = wilson(count, total, 0.9)  # each end is a one-sided 95% bound
    rejected = sorted({filled.facts[key][1] for key, verdict in verdicts.items() if not verdict})
    finding = Finding("pass" if low > limit else "fail" if high <= limit else "inconclusive", low, rows=rejected)
    finding.causes = [f"Reviewers accepted {count:,} of {counted(total, 'row')} drawn at random ({count / total:.1%})."]
    # Rows left blank are often the doubtful ones.
    if finding.status == "pass" and wilson(count, len(drawn), 0.9)[0] <= limit:
        finding.status = "inconclusive"
        finding.causes.append(f"{counted(len(drawn) - total, 'row')} without an answer could change that.")
    agreements = filled.agreements(ACCEPT)
    if apart := [one for one in agreements if one.kappa is not None and one.kappa < needed]:
        finding.status = "inconclusive"
        pairs = listed(f"{' and '.join(one.people)} {one.kappa:.2f}" for one in apart)
        finding.causes.append(f"Their kappa is under {needed:g}: {pairs}. Settle what counts as acceptable first.")
    elif not agreements:
        batch.notes.append("No two reviewers answered the same row, so their agreement is not known.")
    kappas = [one.kappa for one in agreements if one.kappa is not None]
    finding.detail = {"rate": count / total, "kappa": min(kappas, default=None), "reviewers": len(filled.people)}
    return finding.counting(count, total)
