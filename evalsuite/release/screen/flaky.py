"""The cases that flip between runs or trials, and those that never pass."""

from collections.abc import Sequence
from operator import attrgetter

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array, Listed, Run, RunHeader
from evalsuite.model.wording import counted
from evalsuite.release.runs.finding import Finder, Named
from evalsuite.release.runs.metrics import refuse_ratio
from evalsuite.release.runs.series import Cases, Counts, Series
from evalsuite.release.screen.results import Flakiness, UnsteadyCase

_MARKS = np.array(list(".+-~"))


def flaky(finder: Finder, named: Sequence[Named]) -> Flakiness:
    """The cases that flip in these runs or, with none, in a series' latest."""
    if named:
        runs = finder.several(named)
        refuse_ratio(runs[0])
        return _in_runs(runs, finder.catalog)
    if not finder.catalog:
        raise EvalsuiteError("There is no suite here. Give the result files of two runs, or of one with trials.")
    if series := finder.of_one_series():
        refuse_ratio(series[-1].load())
    return _in_series(finder.catalog, series)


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
    return _described(
        _flakiness(
            cases,
            [runs[place].header.name for place in used],
            counts,
            _new_systems([runs[place].header for place in used], counts, cases, catalog),
        ),
        catalog,
    )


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
    counts = list(map(cases.counts_in, runs))
    result = _flakiness(
        cases,
        [run.name for run in runs],
        counts,
        _new_systems([run.header or run for run in runs], counts, cases, catalog),
    )
    result.notes += dict.fromkeys(note for run in runs for note in run.notes)
    if catalog:
        return _described(result, catalog)
    classes, origins = label("class"), label("origin")
    for case in (*result.flaky, *result.flipped_once, *result.never_pass):
        case.class_, case.origin = classes.get(case.id), origins.get(case.id)
    return result


def _active(catalog: Catalog) -> Cases:
    return Cases.of(catalog.active)


def _new_systems(
    runs: Sequence[RunHeader | Run], counts: Sequence[Counts], cases: Cases, catalog: Catalog | None
) -> list[bool]:
    """For each run, whether it is of another system than the one before: it names another model, or is a release."""
    is_real = np.array([catalog is not None and catalog.by_id[one].is_real for one in cases.ids], bool)
    models = [run.model for run in runs]
    return [
        model != earlier if model and earlier else isinstance(run, RunHeader) and bool((one.held & is_real).any())
        for run, one, model, earlier in zip(runs, counts, models, [None, *models], strict=False)
    ]


def _flakiness(cases: Cases, names: list[str], runs: Sequence[Counts], new_systems: list[bool]) -> Flakiness:
    shape = len(runs), len(cases.ids)
    scores = np.reshape([run.passes for run in runs], shape)
    judged = (scores + np.reshape([run.failures for run in runs], shape)).round().astype(int)
    # A score counts as a pass from the middle of its scale on.
    is_score = bool((scores % 1).any())
    passes = np.where(2 * scores >= judged, judged, 0) if is_score else scores.astype(int)
    states = (passes > 0) + 2 * (passes < judged)  # a place in _MARKS
    flips, unexplained, last = np.zeros((3, len(cases.ids)), int)
    for state, is_new in zip(states, new_systems, strict=True):
        flipped = (state > 0) & (last > 0) & (state != last)
        flips, unexplained = flips + flipped, unexplained + (flipped & (not is_new))
        last = np.where(state > 0, state, last)
    passed, trials = passes.sum(axis=0), judged.sum(axis=0)
    # One release may fix a case and the next break it, but hardly twice over.
    back_and_forth = (unexplained > 1) | (flips > 3) | (states == 3).any(axis=0)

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
        flipped_once=rows((flips > 0) & ~back_and_forth),
        never_pass=rows((passed == 0) & (trials > 1)),
    )
    if is_score:
        result.notes.append("A score counts as a pass from the middle of its scale on. --threshold X moves that.")
    if result.cases and (once := int((trials == 1).sum())):
        result.notes.append(f"Left out, with only one judged trial: {counted(once, 'case')}.")
    return result


def _described(result: Flakiness, catalog: Catalog) -> Flakiness:
    rows = [*result.flaky, *result.flipped_once, *result.never_pass]
    for row, case in zip(rows, catalog.read(catalog.by_id[row.id] for row in rows), strict=True):
        row.class_, row.origin, row.input = case.class_, case.origin, case.input
    return result
