"""Critical classes, any one of which can block a release."""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from evalsuite.model.results.release import ClassChange
from evalsuite.model.run import Array
from evalsuite.release.pairs import Pairs
from evalsuite.release.population import GENERATED, REAL, TARGETED, shortfall


@dataclass
class Critical:
    watched: Array  # the cases that both runs are expected to have judged
    rows: list[ClassChange] = field(default_factory=list)
    unseen: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)  # reasons why a pass cannot be trusted
    notes: list[str] = field(default_factory=list)


def critical_classes(pairs: Pairs) -> Critical:
    """Each is tested on its real cases, targeted ones too, and separately on its generated ones."""
    population = pairs.population
    names = {name for name in population.classes.declared if population.classes.info(name).critical}
    codes = [code for code, name in enumerate(population.class_names) if name in names]
    in_baseline = pairs.baseline.attempted & np.isin(population.class_codes, codes)
    found = Critical(np.zeros(len(population.ids), bool))
    halves: dict[Literal["real", "generated"], list[int]] = {"real": [REAL, TARGETED], "generated": [GENERATED]}
    for origin, roles in halves.items():
        half = np.isin(population.roles, roles)
        if not (in_baseline & half).any():
            continue
        if not (half & pairs.candidate.attempted).any():
            found.notes.append(f"The candidate ran no {origin} cases, so critical classes were not tested on those.")
            continue
        found.watched |= in_baseline & half
        _test(pairs, in_baseline & half, origin, found)
    found.unseen = sorted(names - {row.class_ for row in found.rows})
    return found


def _test(pairs: Pairs, among: Array, origin: Literal["real", "generated"], found: Critical) -> None:
    population = pairs.population
    found.rows += pairs.by_class(population.by_class(among & pairs.paired), origin)
    for name, cases in population.by_class(among & (population.roles != REAL)).items():  # the others are eligible
        what = f'{"targeted" if origin == "real" else origin} cases of the critical class "{name}"'
        found.doubts += filter(None, [shortfall(pairs.paired[cases], pairs.settings.min_judged, what, "paired")])
    if (judged := pairs.judged_with_missing(among)) is not None:
        recounted = pairs.by_class(population.by_class(among & pairs.comparable & (judged > 0)), origin, judged)
        found.doubts += [
            f'With the candidate\'s missing results counted as failures, the critical class "{row.class_}" falls.'
            for row in recounted
            if row.status == "fell"
        ]
