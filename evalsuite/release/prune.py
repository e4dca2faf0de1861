"""Which recorded runs nothing needs any more."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta

import numpy as np

from evalsuite.model.catalog import Catalog
from evalsuite.model.results.screen import Pruned
from evalsuite.model.run import Listed
from evalsuite.release.series import Cases, Series, baseline_starts


def prune(catalog: Catalog, runs: Sequence[Listed], days: int, real_too: bool, named: set[tuple[str, str]]) -> Pruned:
    """`named` holds the series and name of each run that the user keeps."""
    by_series, kept, pruned = defaultdict(list), Counter[str](), []
    for run in runs:
        by_series[run.header.series].append(run)
    for name, members in by_series.items():
        in_baselines = _baselines(catalog, name, members)
        with_real = set() if real_too else _with_real_cases(catalog, members)
        for place, (header, _) in enumerate(members):
            reasons = {
                "named": (name, header.name) in named,
                "in a baseline": place in in_baselines,
                "recent": catalog.clock.now - header.at < timedelta(days),
                "with real cases": place in with_real,
            }
            if reason := next((reason for reason, holds in reasons.items() if holds), None):
                kept[reason] += 1
            else:
                pruned.append(header)
    return Pruned(pruned=pruned, kept=dict(kept))


def _baselines(catalog: Catalog, name: str, runs: list[Listed]) -> set[int]:
    """Retired cases keep theirs too, since they may come back."""
    entries = [entry for entry in catalog.entries if entry.is_generated]
    names, cases = sorted({entry.class_ for entry in entries}), Cases.of(entries)
    series, newest = Series(runs, cases, catalog.settings.screen), runs[-1].header.at
    starts, every = baseline_starts(catalog, name, runs, names, newest)[cases.groups], np.ones(len(entries), bool)
    # One more, so that the newest run can still be screened as it was.
    return {*series.anchor(every, starts).used, *series.rolling(every, starts, newest, extra=1).used, len(runs) - 1}


def _with_real_cases(catalog: Catalog, runs: list[Listed]) -> set[int]:
    """Those are the record of releases."""
    ids = [entry.id for entry in catalog.entries if entry.origin == "sampled"]
    series = Series(runs, Cases.of_any_version(ids), catalog.settings.screen)
    return {place for place in range(len(runs)) if ids and series.holds(place).any()}
