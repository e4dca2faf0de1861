"""Which case each result is about, and in which version. A wrong pairing is worse than none."""

from collections import Counter
from dataclasses import replace
from datetime import datetime

from evalsuite.model.catalog import Catalog
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Run
from evalsuite.model.wording import counted


def in_suite(run: Run, catalog: Catalog, at: datetime | None = None) -> Run:
    """A result file's run, with the suite's ids, and the fingerprints that it did not bring back."""
    if run.ids_are_hashes:
        run = _with_suite_ids(run, catalog)
    history, now = catalog.history, catalog.clock.now
    # With no stated time, the run was made somewhere between its file's last change and now.
    earliest, latest = (at, at) if at else (min(run.modified or now, now), now)
    fingerprints, uncertain = list(run.labels.get("fingerprint") or [None] * len(run.ids)), 0
    for row, case_id in enumerate(run.ids):
        if not fingerprints[row] and (entry := catalog.by_id.get(case_id)):
            fingerprints[row] = entry.fingerprint
            if case_id in history.changes:
                versions = [history.fingerprint_at(case_id, moment, entry.fingerprint) for moment in (earliest, latest)]
                fingerprints[row] = "..".join(dict.fromkeys(versions))
                uncertain += versions[0] != versions[1]
    notes = run.notes
    if uncertain:
        notes += (
            f"{counted(uncertain, 'case')} changed after {run.name} was written. Such a case pairs only with results "
            "in the same position. `record --at TIME` says when a run was made.",
        )
    return replace(run, labels=run.labels | {"fingerprint": fingerprints}, notes=notes)


def _with_suite_ids(run: Run, catalog: Catalog) -> Run:
    askers = Counter(entry.input_hash for entry in catalog.entries)
    by_input = {entry.input_hash: entry.id for entry in catalog.entries}
    if shared := sum(askers[hashed] > 1 for hashed in run.labels["input_hash"]):
        raise EvalsuiteError(
            f"{run.name} has no ids, and {counted(shared, 'input')} in it could belong to more than one case. "
            "Have the harness write each case's id."
        )
    ids = [by_input.get(hashed, own) for own, hashed in zip(run.ids, run.labels["input_hash"], strict=True)]
    return replace(run, ids=ids, ids_are_hashes=False)


def paired_by_input(baseline: Run, candidate: Run) -> Run:
    """The candidate under the baseline's ids, if inputs identify the cases and the ids do not."""
    before, after = baseline.labels.get("input_hash"), candidate.labels.get("input_hash")
    if not before or not after or any(not all(side) or len(set(side)) < len(side) for side in (before, after)):
        return candidate
    id_of = dict(zip(before, baseline.ids, strict=True))
    if all(id_of.get(hashed, own) == own for own, hashed in zip(candidate.ids, after, strict=True)):
        return candidate
    taken = set(baseline.ids)
    ids = [
        id_of.get(hashed) or (f"{own} ({hashed})" if own in taken else own)
        for own, hashed in zip(candidate.ids, after, strict=True)
    ]
    note = "The same inputs have other ids in the two runs, so cases are paired by input, under the baseline's ids."
    return replace(candidate, ids=ids, notes=(*candidate.notes, note))
