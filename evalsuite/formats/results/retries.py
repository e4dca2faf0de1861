"""Which rows count when a case has several. A retry replaces an error, and never a failure."""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

from evalsuite.formats.results.result_rows import ResultRows
from evalsuite.formats.results.verdicts import ERROR, FAILED, PASSED, SCORED
from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import BadInput
from evalsuite.model.run import Array
from evalsuite.model.wording import counted


def without_retried_logs(files: list[ResultRows]) -> list[ResultRows]:
    """A tool's own retry copies the results of the log that it completes, and they would count twice."""
    logs = sorted((rows for rows in files if rows.log.job), key=lambda rows: int((rows.outcomes != ERROR).sum()))
    fullest = {rows.log.job: rows for rows in logs}
    kept = []
    for rows in files:
        retry = fullest.get(rows.log.job, rows)
        if retry is not rows and ERROR in rows.outcomes and _judged(rows) <= _judged(retry):
            retry.table.notes.append(f"Left out {rows.table.name}, since {retry.table.name} is its retry.")
        else:
            kept.append(rows)
    return kept


def _judged(rows: ResultRows) -> Counter[tuple[str, int]]:
    return Counter(result for result in zip(rows.ids, rows.outcomes.tolist(), strict=True) if result[1] != ERROR)


def retries_only_errors(earlier: ResultRows, later: ResultRows) -> bool:
    """Whether the later file runs again only cases that ended in an error, or may have."""
    errors = {earlier.ids[row] for row in np.flatnonzero((earlier.outcomes == ERROR) | earlier.unsure)}
    return set(earlier.ids).intersection(later.ids) <= errors


class _EarlierFiles:
    """A file that runs an earlier one again adds trials. One that picks cases could have picked the failures."""

    def __init__(self, repeat_share: float) -> None:
        self._share = repeat_share
        self._shards: dict[str, set[str]] = {}
        self._cases: set[str] = set()
        self._passed: set[str] = set()
        self._trials: set[Any] = set()

    def add(self, rows: ResultRows) -> None:
        if self._cases.isdisjoint(rows.ids):
            self._shards[rows.table.name] = set(rows.ids)
            self._trials.update(rows.trials or ())
        self._cases.update(rows.ids)
        self._passed.update(rows.ids[row] for row in np.flatnonzero(np.isin(rows.outcomes, (PASSED, SCORED))))

    def are_repeated_by(self, rows: ResultRows) -> bool:
        cases = set(rows.ids)
        if self._passed.isdisjoint(cases):
            return False
        covered = [name for name, shard in self._shards.items() if len(shard & cases) >= self._share * len(shard)]
        if covered and sum(len(self._shards[name] & cases) for name in covered) < self._share * len(cases):
            part = f"{covered[0]} holds only some of the cases of {rows.table.name}, and comes before it."
            raise BadInput([f"{part} Give a run's own file first, and its retry after."])
        return bool(covered)

    def settle(self, case_id: str, trial: Any) -> bool:
        """Whether a retry's row has nothing to add: its case ran, and its trial is not one that the run planned."""
        return case_id in self._cases and (trial is None or trial not in self._trials)


def standing_rows(
    files: list[ResultRows], repeat_share: float, unsure: Array, notes: list[str], doubts: list[Doubt]
) -> Array:
    """Which rows count. It adds to `notes` and `doubts`, and clears `unsure` where a retry settles a verdict."""
    standing = np.ones(sum(len(rows.ids) for rows in files), bool)
    if len(files) == 1 and _trials_are_distinct(files[0]):
        return standing
    open_errors: dict[str, dict[int, Any]] = defaultdict(dict)  # by case: each row, and its trial
    judged_in: dict[tuple[str, Any], ResultRows] = {}
    earlier_files = _EarlierFiles(repeat_share)
    problems, ignored, offset = [], [], 0
    for rows in files:
        is_repeat = earlier_files.are_repeated_by(rows)
        results = zip(rows.ids, rows.trials or [None] * len(rows.ids), rows.outcomes.tolist(), strict=True)
        for row, (case_id, trial, outcome) in enumerate(results, offset):
            earlier = judged_in.get((case_id, trial)) if trial is not None else None
            if earlier is rows:
                problems.append(f'{rows.table.place(row - offset)}: trial {trial} of "{case_id}" already has a result.')
            replaced = None if earlier else _error_replaced(open_errors.get(case_id, {}), trial, offset)
            if replaced is not None:
                standing[replaced] = False
                del open_errors[case_id][replaced]
            elif earlier or (not is_repeat and earlier_files.settle(case_id, trial)):
                standing[row] = False
                ignored.append(row)
                continue
            if outcome == ERROR:
                open_errors[case_id][row] = trial
            else:
                judged_in[case_id, trial] = rows
        earlier_files.add(rows)
        offset += len(rows.ids)
    if problems:
        raise BadInput(problems, "If the file holds several systems, name their column with --map variant=COLUMN.")
    if ignored:
        notes.append(f"Ignored {counted(len(ignored), 'later result')} for trials that were already judged.")
        _weigh_ignored(files, ignored, unsure, notes, doubts)
    return standing


def _weigh_ignored(
    files: list[ResultRows], ignored: list[int], unsure: Array, notes: list[str], doubts: list[Doubt]
) -> None:
    """A later result changes no verdict, but it can confirm one that was unsure, or contradict a pass."""
    keys = [key for rows in files for key in zip(rows.ids, rows.trials or [None] * len(rows.ids), strict=True)]
    outcomes = np.concatenate([rows.outcomes for rows in files]).tolist()
    left_out = set(ignored)
    open_verdicts, not_passed = defaultdict(list), set()
    for row, (case_id, _) in enumerate(keys):
        if row not in left_out and unsure[row]:
            open_verdicts[case_id].append(row)
        if row not in left_out and outcomes[row] != PASSED:
            not_passed.add(case_id)
    contradicted, kept_as_failures = set(), set()
    for row in ignored:
        (case_id, trial), outcome = keys[row], outcomes[row]
        waiting = [one for one in open_verdicts[case_id] if keys[one][1] == trial or None in (trial, keys[one][1])]
        if outcome == SCORED:  # with no threshold, a later score neither confirms nor contradicts
            continue
        if not unsure[row] and (same := [one for one in waiting if outcomes[one] == outcome]):
            unsure[same[0]] = False
            open_verdicts[case_id].remove(same[0])
        elif outcome == PASSED and any(outcomes[one] == FAILED for one in waiting):
            kept_as_failures.add(case_id)
        elif outcome == FAILED and case_id not in not_passed:
            contradicted.add(case_id)
    if kept_as_failures:
        notes.append(
            f"{counted(len(kept_as_failures), 'case')} failed with an error's message and passed in a retry, which "
            "never replaces a failure. If those were errors, leave their verdict empty in the first file."
        )
    if contradicted:
        doubts.append(
            Doubt(
                kind="ignored_failures",
                cause=f"{counted(len(contradicted), 'case')} passed in one file and failed in a later one, which "
                "repeats too little of the run to count as further trials.",
                remedy="Give only the results that should count, or put them all in one file as trials.",
            )
        )


def _error_replaced(errors: dict[int, Any], trial: Any, file_start: int) -> int | None:
    """The same trial's, else any from an earlier file where one of the two has no trial number."""
    same = (row for row, other in errors.items() if trial is not None and other == trial)
    unnumbered = (row for row, other in errors.items() if row < file_start and None in (trial, other))
    return next(same, next(unnumbered, None))


def _trials_are_distinct(rows: ResultRows) -> bool:
    if not rows.trials or not any(rows.trials):
        return True
    return len(set(zip(rows.ids, rows.trials, strict=True))) == len(rows.ids)
