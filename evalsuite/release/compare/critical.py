"""Critical classes, any one of which can block a release."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from evalsuite.model.doubts import Doubt
from evalsuite.model.run import Array
from evalsuite.model.settings import ReleaseSettings
from evalsuite.model.wording import counted
from evalsuite.release.runs.pairs import Pairs
from evalsuite.release.runs.population import GENERATED, REAL, RETIRED, TARGETED, UNSELECTED, VARIANT, shortfall
from evalsuite.release.runs.results import ClassChange
from evalsuite.release.runs.series import Cases
from evalsuite.stats.paired import one_sided_p

Half = Literal["real", "generated"]
_ROLES: dict[Half, list[int]] = {"real": [REAL, TARGETED], "generated": [GENERATED]}


@dataclass
class Critical:
    watched: Array  # the cases that both runs are expected to have judged
    rows: list[ClassChange] = field(default_factory=list)
    unseen: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


def critical_classes(pairs: Pairs) -> Critical:
    """Test each on its real cases, targeted ones too, and separately on its generated ones."""
    population = pairs.population
    found = Critical(np.zeros(len(population.ids), bool))
    if not (population.catalog and (names := population.classes.critical)):
        return found
    is_critical = np.isin(population.class_codes, [n for n, name in enumerate(population.class_names) if name in names])
    for half, roles in _ROLES.items():
        among = is_critical & np.logical_or.reduce([_expected(pairs, role) for role in roles])
        found.watched |= among
        rows = pairs.by_class(population.by_class(among & pairs.paired), half)
        found.rows += rows
        falls = list(_possible_falls(pairs, among, rows, half))
        explained = {row.class_ for row in rows if row.status == "fell"} | {doubt.class_ for doubt in falls}
        found.doubts += [*falls, *_gaps(pairs, among, explained, half)]

    found.unseen = [name for name in names if all(row.class_ != name for row in found.rows)]
    active = population.by_class(is_critical & ~np.isin(population.roles, [RETIRED, VARIANT, UNSELECTED]))
    found.doubts += [
        _doubt("critical_class_not_run", name, f'The runs pair no case of the critical class "{name}".', "Run them")
        for name in found.unseen
        if name in active and all(doubt.class_ != name for doubt in found.doubts)
    ]
    found.doubts += population.catalog.empty_critical_classes()
    return found


def _expected(pairs: Pairs, role: int) -> Array:
    """Two runs may leave out the generated or targeted cases altogether, but not some of them."""
    population = pairs.population
    ran = (population.roles == role) & (pairs.baseline.attempted | pairs.candidate.attempted)
    return population.due(role, pairs.baseline.run.at) if ran.any() else np.asarray(ran)


def _doubt(kind: str, name: str, cause: str, first_choice: str) -> Doubt:
    return Doubt(kind=kind, class_=name, cause=cause, remedy=f"{first_choice}, or accept this on record.")


def _may_have_fallen(row: ClassChange, settings: ReleaseSettings) -> bool:
    """Asking a small class to rule out the margin would block a third of harmless releases. These rules block 4%."""
    drop = round(-(row.difference or 0), 12)
    is_large = drop >= settings.critical_drop / 100 and round(drop * row.paired, 9) >= settings.critical_lost
    return is_large or (drop > 0 and one_sided_p(row.gained, row.lost) <= settings.critical_p)


def _possible_falls(pairs: Pairs, among: Array, rows: list[ClassChange], half: Half) -> Iterator[Doubt]:
    """Falls that are short of significant. Their rows are marked."""
    undecided = {row.class_: row for row in rows if row.status != "fell"}
    causes = {
        name: f'The critical class "{name}" may have fallen: {row.lost:,} of its {row.paired:,} {half} cases '
        f"did worse, and {row.gained:,} better."
        for name, row in undecided.items()
        if _may_have_fallen(row, pairs.settings)
    }
    if half == "generated" and pairs.metric.kind == "pass_fail":
        population, lost = pairs.population, pairs.lost(among)
        open_codes = [n for n, name in enumerate(population.class_names) if name in undecided.keys() - causes.keys()]
        steady = _never_failed(pairs, lost & np.isin(population.class_codes, open_codes))
        causes |= {
            name: f'In the critical class "{name}", the candidate fails {counted(len(cases), "generated case")} '
            "that never failed in the recorded runs."
            for name, cases in population.by_class(steady).items()
        }
    for name, cause in causes.items():
        undecided[name].status = "may_have_fallen"
        yield _doubt("critical_class_may_have_fallen", name, cause, "Mend them")


def _gaps(pairs: Pairs, among: Array, explained: set[str | None], half: Half) -> Iterator[Doubt]:
    population, settings = pairs.population, pairs.settings
    # The floor for sampled cases is the one of the eligible cases.
    for name, cases in population.by_class(among & (population.roles != REAL)).items():
        what = f'{"targeted" if half == "real" else half} cases of the critical class "{name}"'
        if cause := shortfall(pairs.paired[cases], settings.min_judged, what, "paired"):
            explained.add(name)
            yield _doubt("critical_class_not_run", name, cause, "Run the rest in both runs")
    if worst := pairs.at_worst(among):
        for row in worst.by_class(population.by_class(among & worst.paired), half):
            if row.class_ not in explained and (row.status == "fell" or _may_have_fallen(row, settings)):
                cause = f'Missing results could hide a fall in the critical class "{row.class_}".'
                yield _doubt("missing_results", row.class_, cause, "Retry them")


def _never_failed(pairs: Pairs, failing: Array) -> Array:
    """Those of these cases that some series judged in enough runs before the candidate, and never saw fail."""
    population, baseline, candidate = pairs.population, pairs.baseline.run, pairs.candidate.run
    steady, places = np.zeros_like(failing), np.flatnonzero(failing)
    if not (len(places) and population.catalog):
        return steady
    enough, by_series = population.catalog.settings.screen.baseline_runs, defaultdict(list)
    for run in population.scope.recorded():
        if not candidate.header or run.header.order < candidate.header.order:
            by_series[run.header.series].append(run)
    versions = pairs.candidate.label("fingerprint")[places].tolist()
    cases = Cases([population.ids[place] for place in places], versions, np.zeros(len(places), int))
    for runs in (runs for runs in by_series.values() if len(runs) >= enough):
        clean, failed = np.zeros(len(places), int), np.zeros(len(places), bool)
        for header, load in reversed(runs):
            counts = cases.counts_in(load())
            # A failure since the baseline that has lasted until now is this very break.
            same_break = (clean == 0) & bool(baseline.at and header.at > baseline.at)
            failed |= (counts.failures > 0) & ~same_break
            clean += (counts.passes > 0) & (counts.failures == 0)
            if failed.all():
                break
        steady[places] |= ~failed & (clean >= enough)
    return steady
