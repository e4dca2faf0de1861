"""Which case each result is about, and in which version. A wrong pairing is worse than none."""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import hashed_id
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Run
from evalsuite.model.wording import counted
from evalsuite.text.stand_ins import known_id

# A case's id inside a longer one: a part of a test that its tool expanded, or a pytest parameter.
_PART = re.compile(r"(.*) #[0-9a-f]{8}")
_PARAMETER = re.compile(r".*?\[(.*)\]")


def in_suite(run: Run, catalog: Catalog) -> Run:
    """A result file's run, with the suite's ids, and the fingerprints that it did not bring back.

    Those are the cases' as of the run's time. An undated run is taken to have run today's cases.
    """
    run, history = _with_suite_ids(_as_masked(run, catalog), catalog), catalog.whole_history
    fingerprints = list(run.labels.get("fingerprint") or [None] * len(run.ids))
    assumed = set()
    for row, case_id in enumerate(run.ids):
        if not fingerprints[row] and (entry := catalog.by_id.get(case_id)):
            fingerprints[row] = entry.fingerprint
            if case_id in history.changes:
                fingerprints[row] = history.fingerprint_at(case_id, run.at or catalog.clock.now, entry.fingerprint)
                versions = {change.fingerprint_before for _, change in history.changes[case_id]}
                if not run.at and versions - {None, fingerprints[row]}:
                    assumed.add(case_id)
    return replace(run, labels=run.labels | {"fingerprint": fingerprints}, assumed=frozenset(assumed))


def _as_masked(run: Run, catalog: Catalog) -> Run:
    """Results that carry a case's id or input from before masking or hashing, as if they carried the stored ones."""
    if catalog.settings.personal_data is None and catalog.settings.store_text:
        return run
    known, labels = catalog.by_id, dict(run.labels)
    ids = [known_id(case_id, known) for case_id in run.ids]
    masked = {entry.masked_from: entry.input_hash for entry in catalog.entries if entry.masked_from}
    if masked and (inputs := labels.get("input_hash")):
        labels["input_hash"] = [
            hashed if one in known and known[one].input_hash == hashed else masked.get(hashed or "", hashed)
            for one, hashed in zip(ids, inputs, strict=True)
        ]
    return _renamed(replace(run, labels=labels), ids)


def _with_suite_ids(run: Run, catalog: Catalog) -> Run:
    known = catalog.by_id
    ids = run.ids if all(map(known.__contains__, run.ids)) else _inner_ids(run.ids, catalog)
    if not (inputs := run.labels.get("input_hash")):
        return _renamed(run, ids)
    askers = Counter(entry.input_hash for entry in catalog.entries)
    by_input = {entry.input_hash: entry.id for entry in catalog.entries}
    fingerprints = run.labels.get("fingerprint") or [None] * len(ids)
    vouched = {
        one for one, own in zip(ids, fingerprints, strict=True) if one in known and known[one].fingerprint == own
    }
    # An input that is no case's may be the harness's filled template, so only another case's input refutes an id.
    astray = [
        row
        for row, (case_id, hashed) in enumerate(zip(ids, inputs, strict=True))
        if hashed in by_input
        and case_id not in vouched
        and (case_id not in known or known[case_id].input_hash != hashed)
    ]
    if shared := sum(askers[inputs[row]] > 1 for row in astray):
        raise EvalsuiteError(
            f"In {run.name}, {counted(shared, 'input')} could belong to more than one case, and the ids do not say "
            "which. Have the harness write each case's id."
        )
    refuted = sum(ids[row] in known and not _was_edited(ids[row], catalog) for row in astray)
    ids = list(ids)
    if refuted:
        ids = [
            one if hashed in by_input or not hashed or one in vouched else hashed_id(hashed)
            for one, hashed in zip(ids, inputs, strict=True)
        ]
        note = (
            f"In {run.name}, {counted(refuted, 'id')} came with another case's input, so results are matched by input."
        )
        run = replace(run, notes=(*run.notes, note))
    for row in astray:
        if refuted or ids[row] not in known:
            ids[row] = by_input[inputs[row]]
    _refuse_pooled_tasks(run, ids)
    return _renamed(run, ids)


def _refuse_pooled_tasks(run: Run, ids: list[str]) -> None:
    """An id that several tasks use has its task in front. Those must not come to be trials of one case."""
    in_tasks = Counter((new, old.rpartition("/")[2]) for old, new in zip(run.ids, ids, strict=True) if "/" in old)
    if shared := sum(count > 1 for count in in_tasks.values()):
        raise EvalsuiteError(
            f"In {run.name}, several tasks ran the same {counted(shared, 'case')}, and they are not trials. "
            "Choose a task with --variant, or name its file."
        )


def _was_edited(case_id: str, catalog: Catalog) -> bool:
    return any("input" in change.after for _, change in catalog.whole_history.changes.get(case_id, ()))


def _inner_ids(ids: list[str], catalog: Catalog) -> list[str]:
    def inner(pattern: re.Pattern[str], case_id: str) -> str:
        match = None if case_id in catalog.by_id else pattern.fullmatch(case_id)
        return own if match and (own := known_id(match[1], catalog.by_id)) in catalog.by_id else case_id

    parameters = [inner(_PARAMETER, case_id) for case_id in ids]
    if len(set(parameters)) < len(ids):
        raise EvalsuiteError(
            "Several tests are about the same case, and they are not trials of it. "
            "Record each case's id as the property case_id, and choose a test with --variant."
        )
    return [inner(_PART, case_id) for case_id in parameters]


def _renamed(run: Run, ids: list[str]) -> Run:
    """Rows that come to share an id become trials of that case."""
    import numpy as np

    run = replace(run, answers=run.answers_under(ids))
    position = {case_id: number for number, case_id in enumerate(dict.fromkeys(ids))}
    if len(position) == len(ids):
        return replace(run, ids=ids)
    cases = [position[case_id] for case_id in ids]
    counts: dict[str, Any] = {
        n: np.bincount(cases, getattr(run, n)).astype(getattr(run, n).dtype) for n in ("passes", "failures", "errors")
    }
    labels = {name: list(dict(zip(ids, values, strict=True)).values()) for name, values in run.labels.items()}
    unsure = {name: np.bincount(cases, values).astype(values.dtype) for name, values in run.unsure.items()}
    measured = run.measured and replace(run.measured, cases=np.array(cases)[run.measured.cases])
    return replace(run, ids=list(position), labels=labels, unsure=unsure, measured=measured, **counts)


def paired_by_input(baseline: Run, candidate: Run) -> Run:
    """The candidate under the baseline's ids, wherever an input identifies a case and the ids disagree."""
    if positional := next((run for run in (baseline, candidate) if run.positional), None):
        raise EvalsuiteError(
            f"{positional.name} names tests by their position and has no inputs, so they cannot be paired. "
            "Give the tests ids or, if those names are stable, pass --map id=name."
        )
    before, after = baseline.labels.get("input_hash"), candidate.labels.get("input_hash")
    if not before or not after:
        return candidate
    askers = Counter(before), Counter(after)
    id_of = {
        hashed: one
        for hashed, one in zip(before, baseline.ids, strict=True)
        if hashed and askers[0][hashed] == askers[1][hashed] == 1
    }
    if all(id_of.get(hashed, own) == own for own, hashed in zip(candidate.ids, after, strict=True)):
        return candidate
    # The ids have proved unreliable, so one pairs only where the input is the same too.
    input_of, taken = dict(zip(baseline.ids, before, strict=True)), set(id_of.values())
    ids = [
        id_of.get(hashed) or (f"{own} ({hashed})" if own in taken or input_of.get(own, hashed) != hashed else own)
        for own, hashed in zip(candidate.ids, after, strict=True)
    ]
    note = "The same inputs have other ids in the two runs, so cases are paired by input, under the baseline's ids."
    return replace(candidate, ids=ids, answers=candidate.answers_under(ids), notes=(*candidate.notes, note))


def refuse_twice(runs: list[Run]) -> list[Run]:
    """The same runs, if no file or recorded run is among them twice. Equal results in two files are fine."""
    files = [file for run in runs for file in run.files]
    if len(set(files)) < len(files):
        raise EvalsuiteError("The same run is given twice. Name two runs, or two result files.")
    return runs
