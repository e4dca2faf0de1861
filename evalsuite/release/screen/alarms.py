"""When a class's drop is an alarm, and for how long an alarm stands."""

from bisect import bisect_left
from datetime import datetime, timedelta
from typing import NamedTuple

import numpy as np

from evalsuite.model.run import Array
from evalsuite.model.settings import ScreenSettings
from evalsuite.release.screen.results import Ground
from evalsuite.stats import drops


class StandingAlarm(NamedTuple):
    began: int  # the run that raised the alarm
    baseline: range  # the runs that it was raised against


def grounds(drop: drops.Drop, runs: Array | int, critical: bool, settings: ScreenSettings) -> dict[Ground, Array]:
    """Whether each ground for an alarm holds, against a baseline of this many runs."""
    limit = round(settings.drop / 100, 12)
    fell = drop.change <= -limit
    return {
        "steady_cases": fell & (drop.by_steady >= limit),
        "evidence": fell & (drop.evidence >= settings.evidence),
        "young_baseline": fell & (runs < settings.baseline_runs),
        "critical": (drop.by_steady > 0) & critical,
    }


def standing_alarm(
    passes: Array,
    failures: Array,
    times: list[datetime],
    critical: bool,
    settings: ScreenSettings,
    latest: int,
    is_score: bool,
) -> StandingAlarm | None:
    """The earliest alarm that every run since has kept up, if it began with the run `latest` or before.

    The counts have a row for each run of a class, oldest first, and a column for each case. Later baselines hold the
    break itself, so each run since is set against the baseline that the alarm was raised against.
    """
    if latest < 1 or not failures[-1].any():
        return None
    week, ends = timedelta(settings.baseline_days), np.arange(1, latest + 1)
    starts = np.minimum([bisect_left(times, times[end] - week) for end in ends], ends - settings.baseline_runs).clip(0)
    totals = (np.cumsum(np.pad(counts, ((1, 0), (0, 0))), axis=0) for counts in (passes, failures))
    before = [total[ends] - total[starts] for total in totals]

    def alarms(baseline: int | slice, now: list[Array]) -> Array:
        drop = drops.measure(before[0][baseline], before[1][baseline], now[0], now[1], settings.stake, is_score)
        return np.asarray(np.any([*grounds(drop, (ends - starts)[baseline], critical, settings).values()], axis=0))

    # A case that a run did not judge has not passed again.
    since = [np.where(passes + failures > 0, counts, counts[-1]) for counts in (passes, failures)]
    for row in np.flatnonzero(alarms(slice(None), [passes[-1], failures[-1]])).tolist():
        if alarms(row, [counts[ends[row] :] for counts in since]).all():
            return StandingAlarm(int(ends[row]), range(starts[row], ends[row]))
    return None
