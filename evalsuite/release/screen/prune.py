"""Which recorded runs nothing needs any more."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import repeat

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.catalog.changes import Changes
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.progress import tracked
from evalsuite.model.run import Listed
from evalsuite.release.answers.kept import file_of
from evalsuite.release.runs.finding import Finder
from evalsuite.release.runs.series import Cases, Series, baseline_starts
from evalsuite.release.screen.alarms import standing_alarm
from evalsuite.release.screen.results import Pruned


def prune(catalog: Catalog, finder: Finder, days: int, real_too: bool, keep: list[str]) -> tuple[Pruned, Changes]:
    """Delete the runs that are older than `days`, in no baseline, and not among those to `keep`."""
    if catalog.clock.as_of or days < 0:
        raise EvalsuiteError("Pruning goes by today, and by an age of 0 days or more. Leave out --as-of.")
    recorded = finder.of_known_series()
    if unknown := [name for name in keep if not finder.named(name)]:
        advice = suggestion(unknown[0], (header.name for header, _ in recorded))
        raise EvalsuiteError(f'No recorded run is named "{unknown[0]}".{advice}')
    named = {(header.series, header.name) for name in keep for header, _ in finder.named(name)}
    by_series, kept, pruned = defaultdict(list), Counter[str](), []
    real = _real_ids(catalog)
    for run in finder.unread(recorded):
        by_series[run.header.series].append(run)
    for name, members in by_series.items():
        with_real, anchors = _by_content(members, real, catalog.settings.screen.baseline_runs)
        in_baselines = anchors | _baselines(catalog, name, members)
        for place, (header, _) in enumerate(members):
            reasons = {
                "named": (name, header.name) in named,
                "in a baseline": place in in_baselines,
                "recent": catalog.clock.now - header.at < timedelta(days),
                "with real cases": place in with_real and not real_too,
            }
            if reason := next((reason for reason, holds in reasons.items() if holds), None):
                kept[reason] += 1
            else:
                pruned.append(header)
    gone = set(map(id, pruned))
    files = [path for header, path in recorded if id(header) in gone]
    return Pruned(pruned=pruned, kept=dict(kept)), Changes(pruned=files, private=dict.fromkeys(map(file_of, pruned)))


def _baselines(catalog: Catalog, name: str, runs: list[Listed]) -> set[int]:
    """Retired cases keep theirs too, since they may come back."""
    entries = [entry for entry in catalog.entries if entry.is_generated]
    names, cases = sorted({entry.class_ for entry in entries}), Cases.of(entries)
    series, newest = Series(runs, cases, catalog.settings.screen), runs[-1].header.at
    starts, every = baseline_starts(catalog, name, runs, cases.ids, newest), np.ones(len(entries), bool)
    # One more, so that the newest run can still be screened as it was.
    kept = {*series.anchor(every, starts).used, *series.rolling(every, starts, newest, extra=1).used, len(runs) - 1}
    timeline = series.timeline(kept)
    is_score = any(run.header.metric and run.header.metric.kind == "score" for run in runs)
    for code, class_name in enumerate(names):  # an alarm that stands needs the baseline that it was raised against
        places, passes, failures = timeline.of_class(np.flatnonzero(cases.groups == code), starts)
        times, critical = [runs[place].header.at for place in places], catalog.classes.info(class_name).critical
        if standing := standing_alarm(passes, failures, times, critical, series.settings, len(places) - 1, is_score):
            kept.update(places[[*standing.baseline, standing.began]].tolist())
    return kept


def _real_ids(catalog: Catalog) -> set[str]:
    """Removed ones too, and erased ones, which may have been."""
    generated = {case["id"] for case in catalog.history.removed_records if case.get("origin") == "generated"}
    return {e.id for e in catalog.entries if e.origin == "sampled"} | (catalog.history.removed.keys() - generated)


def _by_content(runs: list[Listed], real: set[str], enough: int) -> tuple[set[int], set[int]]:
    """The runs with real cases, and the first runs of every version of any other case that the series ever held.

    An edit or a removal can be undone, and another branch has other cases, so today's are not the only anchors.
    """
    rosters: dict[str | int, tuple[bool, list[tuple[str, str | None]]]] = {}
    with_real, anchors, seen, repeats = set(), set(), Counter[tuple[str, str | None]](), Counter[str | int]()
    for place, (header, load) in enumerate(tracked(runs, "Reading runs")):
        if (roster := header.roster or place) not in rosters:
            run = load()
            versions = zip(run.ids, run.labels.get("fingerprint") or repeat(None), strict=False)
            rosters[roster] = not real.isdisjoint(run.ids), [one for one in versions if one[0] not in real]
        holds_real, others = rosters[roster] if header.roster else rosters.pop(roster)
        if holds_real:
            with_real.add(place)
        repeats[roster] += 1
        if repeats[roster] <= enough and (young := [one for one in others if seen[one] < enough]):
            seen.update(young)
            anchors.add(place)
    return with_real, anchors
