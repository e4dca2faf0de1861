"""How the generated cases moved between two runs: changes by class, and never a pass rate."""

from evalsuite.model.run import Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.release.runs.pairs import Pairs
from evalsuite.release.runs.population import GENERATED, Population, Scope
from evalsuite.release.runs.units import convert_change
from evalsuite.report.results import GeneratedChanges


def generated_changes(baseline: Run, candidate: Run, scope: Scope, settings: ReleaseSettings) -> GeneratedChanges:
    """How the generated cases changed between two runs, by class."""
    population = Population([baseline, candidate], scope)
    pairs = Pairs(population, settings)
    attempted = (population.roles == GENERATED) & (pairs.baseline.attempted | pairs.candidate.attempted)
    classes = pairs.by_class(population.by_class(attempted & pairs.paired), "generated")
    for row in classes:
        convert_change(candidate.metric, row)
    return GeneratedChanges(
        classes=classes,
        unpaired=int((attempted & ~pairs.paired).sum()),
    )
