"""What each kind of perturbation costs: variants against their parents, within one run."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import Case
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array, Run
from evalsuite.model.variants import kind_of, stamp_in
from evalsuite.release.compare.perturbed.results import KindCost, PerturbationCost
from evalsuite.release.runs.pairs import Pairs
from evalsuite.release.runs.population import Population, Scope, shortfall


def compare_perturbed(run: Run, catalog: Catalog) -> PerturbationCost:
    """What each kind of perturbation costs: a run's variants against their parents."""
    variants = catalog.read(entry for entry in catalog.variants if entry.parent in catalog.by_id)
    if not variants:
        raise EvalsuiteError("The suite has no variants. Make some with `evalsuite perturb`, then export and run them.")
    settings = catalog.settings.release
    population = Population([_parents_as_baseline(run, variants, catalog), run], Scope(catalog, subset=True))
    position = {case_id: number for number, case_id in enumerate(population.ids)}
    # Variants of one parent, and of one cluster's cases, are one piece of evidence.
    own = np.arange(len(position)) if population.units is None else population.units
    population.units = own.copy()
    pairs, by_kind = Pairs(population, settings), defaultdict(list)
    for variant in variants:
        place = position[variant.id]
        population.units[place] = own[position[variant.parent or ""]]
        is_due = pairs.baseline.attempted[place] and not catalog.is_retired(catalog.by_id[variant.id])
        if pairs.candidate.attempted[place] or (is_due and _existed(variant, run)):
            by_kind[kind_of(variant)].append(place)
    masks = {kind: np.isin(np.arange(len(position)), places) for kind, places in sorted(by_kind.items())}
    masks = {kind: mask for kind, mask in masks.items() if (mask & pairs.candidate.attempted).any()}
    changes = pairs.by_class({kind: np.flatnonzero(mask & pairs.paired) for kind, mask in masks.items()}, "generated")
    eligible = np.logical_or.reduce([np.zeros(len(position), bool), *masks.values()])
    reasons = [
        reason
        for kind, mask in masks.items()
        if (reason := shortfall(pairs.paired[mask], settings.min_judged, f"variants for {kind}", "paired"))
    ]
    reasons += map(str, run.doubts)
    if not masks:
        reasons.append(f"{run.name} holds no variant's result. Export the cases again, and run them all.")
    return PerturbationCost(
        run=run.name,
        status="inconclusive" if reasons else "measured",
        confidence=1 - settings.alpha,
        kinds=[
            KindCost(
                **change.model_dump(exclude={"class_", "origin", "critical"}),
                kind=change.class_,
                **_beside(pairs, masks[change.class_]),
            )
            for change in changes
        ],
        not_run=sorted(set(map(kind_of, variants)) - masks.keys()),
        reasons=reasons,
        retry=population.ids_of(eligible & ~pairs.differs & (pairs.candidate.judged == 0))
        + sorted(
            {catalog.by_id[one].parent or "" for one in population.ids_of(eligible & (pairs.baseline.judged == 0))}
        ),
        changed_cases=population.ids_of(eligible & pairs.differs),
        notes=list(dict.fromkeys(population.notes)),
    )


def _beside(pairs: Pairs, mask: Array) -> dict[str, object]:
    cases = np.flatnonzero(mask & pairs.paired)
    return {
        "eligible": int(mask.sum()),
        "errors": int((mask & (pairs.candidate.judged == 0)).sum()),
        "parent_errors": int((mask & (pairs.baseline.judged == 0)).sum()),
        "recount": pairs.recount(mask),
        "broken": sorted(pairs.population.ids[case] for case in cases[pairs.differences(cases) < 0]),
    }


def _existed(variant: Case, run: Run) -> bool:
    return run.at is None or variant.date <= run.at.date()


def _parents_as_baseline(run: Run, variants: list[Case], catalog: Catalog) -> Run:
    """Each parent's results under its variant's id, so that they pair as two runs do."""
    row_of = {case_id: row for row, case_id in enumerate(run.ids)}
    seen = dict(zip(run.ids, run.labels.get("fingerprint", ()), strict=False))
    found = [variant for variant in variants if variant.parent in row_of]
    rows = np.array([row_of[variant.parent or ""] for variant in found], int)
    fingerprints = [
        None if _belong_together(variant, seen.get(variant.id), seen.get(variant.parent or ""), catalog) else "other"
        for variant in found
    ]
    return replace(
        run,
        ids=[variant.id for variant in found],
        passes=run.passes[rows],
        failures=run.failures[rows],
        errors=run.errors[rows],
        labels={"fingerprint": fingerprints},
        unsure={},
        measured=None,
    )


def _belong_together(variant: Case, version: str | None, parent_version: str | None, catalog: Catalog) -> bool:
    """Whether the run saw the variant beside the version of its parent that it was made from."""
    stamp = stamp_in(variant.metadata)
    if not (stamp and version and parent_version):
        return True
    versions = {(variant.fingerprint, stamp)}
    fingerprint = variant.fingerprint
    for _, change in reversed(catalog.whole_history.changes.get(variant.id, ())):
        fingerprint, stamp = change.fingerprint_before or fingerprint, stamp_in(change.before.get("metadata")) or stamp
        versions.add((fingerprint, stamp))
    return (version, parent_version) in versions
