"""The cases that flip between runs or trials, and those that never pass."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from evalsuite.catalog.catalog import Catalog, Filter
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array, Listed, Run
from evalsuite.model.wording import counted
from evalsuite.release.runs.finding import Finder, Named
from evalsuite.release.runs.series import Cases, Counts, Series
from evalsuite.release.screen.results import Flakiness, UnsteadyCase

_MARKS = np.array(list(".+-~"))


def flaky(finder: Finder, named: Sequence[Named]) -> Flakiness:
    """The cases that flip in these runs or, with none, in a series' latest."""
    if named:
        return _in_runs(finder.several(named), finder.catalog)
    if not finder.catalog:
        raise EvalsuiteError("There is no suite here. Give the result files of two runs, or of one with trials.")
    return _in_series(finder.catalog, finder.of_one_series())


def _in_series(catalog: Catalog, runs: Sequence[Listed]) -> Flakiness:
    """Over each active case's rolling baseline."""
    cases = _active(catalog)
    series, every = Series(runs, cases, catalog.settings.screen), np.ones(len(cases.ids), bool)
    used = sorted(series.rolling(every, np.zeros(len(every)), runs[-1].header.at).used) if runs else []
    counts = [series.counts(place) for place in used]
    # Runs that one case needs must not stretch the others' windows.
    recent = [series.is_recent(place, runs[-1].header.at) for place in used]
    later = np.cumsum([one.held for one in counts[::-1]], axis=0)[::-1]
    inside = [(n <= series.settings.baseline_runs) | is_recent for n, is_recent in zip(later, recent, strict=True)]
    counts = [Counts(*(column * mask for column in one)) for one, mask in zip(counts, inside, strict=True)]
    return _described(_flakiness(cases, [runs[place].header.name for place in used], counts), catalog)


def _in_runs(runs: Sequence[Run], catalog: Catalog | None) -> Flakiness:
    if all(run.at for run in runs):
        runs = sorted(runs, key=attrgetter("at"))

    def label(name: str) -> dict[str, str | None]:
        return {one: value for run in runs for one, value in zip(run.ids, run.labels.get(name, ()), strict=False)}

    if catalog:
        cases = _active(catalog)
    else:
        ids = list(dict.fromkeys(case_id for run in runs for case_id in run.ids))
        cases = Cases(ids, list(map(label("fingerprint").get, ids)), np.zeros(len(ids), int))
    result = _flakiness(cases, [run.name for run in runs], list(map(cases.counts_in, runs)))
    result.notes += dict.fromkeys(note for run in runs for note in run.notes)
    if catalog:
        return _described(result, catalog)
    classes, origins = label("class"), label("origin")
    for case in (*result.flaky, *result.flipped_once, *result.never_pass):
        case.class_, case.origin = classes.get(case.id), origins.get(case.id)
    return result


def _active(catalog: Catalog) -> Cases:
    return Cases.of(catalog.select(Filter()))


def _flakiness(cases: Cases, names: list[str], runs: Sequence[Counts]) -> Flakiness:
    shape = len(runs), len(cases.ids)
    passes, failures = np.reshape([r.passes for r in runs], shape), np.reshape([r.failures for r in runs], shape)
    states = (passes > 0) + 2 * (failures > 0)  # a place in _MARKS
    flips, last = np.zeros((2, len(cases.ids)), int)
    for state in states:
        flips += (state > 0) & (last > 0) & (state != last)
        last = np.where(state > 0, state, last)
    passed, trials = passes.sum(axis=0), (passes + failures).sum(axis=0)
    back_and_forth = (flips > 1) | (states == 3).any(axis=0)

    def rows(mask: Array) -> list[UnsteadyCase]:
        found = [
            UnsteadyCase(
                id=cases.ids[case],
                class_=None,
                origin=None,
                passes=passed[case],
                trials=trials[case],
                flips=flips[case],
                history="".join(_MARKS[states[:, case]]),
            )
            for case in np.flatnonzero(mask).tolist()
        ]
        return sorted(found, key=lambda one: (-min(one.passes, one.trials - one.passes), -one.trials, one.id))

    result = Flakiness(
        runs=names,
        cases=int((trials > 1).sum()),
        flaky=rows(back_and_forth),
        flipped_once=rows((flips == 1) & ~back_and_forth),
        never_pass=rows((passed == 0) & (trials > 1)),
    )
    if result.cases and (once := int((trials == 1).sum())):
        result.notes.append(f"Left out, with only one judged trial: {counted(once, 'case')}.")
    return result


def _described(result: Flakiness, catalog: Catalog) -> Flakiness:
    rows = [*result.flaky, *result.flipped_once, *result.never_pass]
    for row, case in zip(rows, catalog.read(catalog.by_id[row.id] for row in rows), strict=True):
        row.class_, row.origin, row.input = case.class_, case.origin, case.input
    return result
