"""Which cases people review. The same runs always give the same draw, and a larger one holds a smaller one."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import numpy as np

from evalsuite.formats.tables import cells
from evalsuite.model.case import digest
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array, Run
from evalsuite.release.answers.kept import answers_by_case, hashes_by_case, on_absent_answers
from evalsuite.release.runs.identity import paired_by_input
from evalsuite.release.runs.population import Population, Scope
from evalsuite.sheets.form import COMMENT, Form, Question, Row
from evalsuite.stats.sampling import in_proportion, spread

RIGHT = "answer_is_right"
FORM = Form(
    title="Is the answer right?",
    shown={"input": "Question", "expected": "Expected answer", "answer": "Answer"},
    questions=(
        Question(RIGHT, "Is the answer right?", "choice", options=("yes", "no"), keys="yn", parse=cells.boolean),
        COMMENT,
    ),
)
Verdicts = tuple[bool, ...]  # one for each run


class Draw:
    """A sample of the cases that every run judged, in strata by the judge's verdicts."""

    def __init__(self, runs: Sequence[Run], scope: Scope, size: int) -> None:
        if size < 1:
            raise EvalsuiteError("A review needs at least one case.")
        self.runs = list(runs) if scope.catalog else [runs[0], *(paired_by_input(runs[0], run) for run in runs[1:])]
        self.size, self._catalog, population = size, scope.catalog, Population(self.runs, scope)
        judged = np.logical_and.reduce([outcomes.judged > 0 for outcomes in population.outcomes])
        places = np.flatnonzero(population.eligible & judged & ~population.other_version)
        _refuse_unfit(population, places)
        answers = list(map(_answer_hashes, self.runs))
        results = (zip(run.ids, run.passes.tolist(), strict=True) for run in self.runs)
        self.id = digest([[sorted(rows) for rows in results], [sorted(one.items()) for one in answers]])

        self.cases, self.strata = len(places), defaultdict[Verdicts, list[str]](list)
        passed = zip(*((outcomes.passes[places] > 0).tolist() for outcomes in population.outcomes), strict=True)
        for case_id, verdicts in zip((population.ids[place] for place in places), passed, strict=True):
            said = {one.get(case_id) for one in answers}
            if len(answers) == 1 or len(said) > 1 or None in said:  # the same answer twice is a tie, whoever judges
                self.strata[verdicts].append(case_id)
        # Over all that ran, so that a change to the suite during a review draws few other cases.
        order = {one: place for place, one in enumerate(spread(sorted(self.runs[0].ids), self.id))}
        class_of = dict(zip(population.ids, population.class_codes.tolist(), strict=True))
        self.drawn: dict[Verdicts, list[str]] = {}
        for verdicts, count in allocated({key: len(ids) for key, ids in self.strata.items()}, size).items():
            ids = sorted(self.strata[verdicts], key=order.__getitem__)
            self.drawn[verdicts] = in_proportion(((one, class_of[one]) for one in ids), self.id)[:count]

    def token(self, case_id: str, run: int) -> str:
        """Names one answer without telling which run gave it."""
        return digest([self.id, case_id, run])

    def rows(self, settled: Collection[str] = ()) -> list[Row]:
        """A row for each drawn answer that is not settled yet, shuffled."""
        ids, catalog = [case_id for drawn in self.drawn.values() for case_id in drawn], self._catalog
        cases = {case.id: case for case in catalog.read(catalog.require(ids))} if catalog else {}
        rows = {}
        for number, run in enumerate(self.runs):
            replies = answers_by_case(run, catalog, ids)
            if absent := on_absent_answers(run, catalog, ids, replies):
                raise EvalsuiteError(absent[0])
            for case_id in ids:
                sources = [source for source in (cases.get(case_id), *replies.get(case_id, ())) if source]
                shown = {
                    column: next((value for one in sources if (value := getattr(one, field, None)) is not None), None)
                    for column, field in (("input", "input"), ("expected", "expected"), ("answer", "output"))
                }
                token = self.token(case_id, number)
                rows[token] = Row([self.id, self.size, token], shown)
        return [rows[token] for token in sorted(rows.keys() - set(settled))]


def _refuse_unfit(population: Population, places: Array) -> None:
    metric, units = population.outcomes[0].run.metric, population.units_of(places)
    if population.scope.metrics.is_ratio(metric.name, [outcomes.run for outcomes in population.outcomes]):
        raise EvalsuiteError(
            f'People say right or wrong, which cannot replace "{metric.name}". Make that a guard, and review a verdict.'
        )
    if metric.kind != "pass_fail" or metric.falls_when_better:
        raise EvalsuiteError(
            f"People say right or wrong, and {metric} does not. Make it pass or fail with --threshold."
        )
    if not len(places):
        raise EvalsuiteError("There is no judged real case to review.")
    if any((outcomes.judged[places] > 1).any() for outcomes in population.outcomes):
        raise EvalsuiteError(
            "A review's interval does not allow for several trials of a case. Give runs with one each."
        )
    if units is not None and len(np.unique(units)) < len(units):
        raise EvalsuiteError(
            "A review's interval does not allow for clusters. Choose one case of each cluster, as with --tag."
        )


def _answer_hashes(run: Run) -> dict[str, str]:
    if not (hashes := hashes_by_case(run)):
        raise EvalsuiteError(f"{run.name} holds no answers to review. Its results need a column such as output.")
    return hashes


def allocated(sizes: dict[Verdicts, int], total: int) -> dict[Verdicts, int]:
    """At least two of each stratum, and flips at twice the rate of the rest.

    Never the flips alone: many true flips lie among the cases that a judge calls unchanged.
    """
    counts = {verdicts: min(2, size) for verdicts, size in sorted(sizes.items())}
    for _ in range(min(total, sum(sizes.values())) - sum(counts.values())):
        with_room = (verdicts for verdicts in counts if counts[verdicts] < sizes[verdicts])
        counts[max(with_room, key=lambda one: len(set(one)) * sizes[one] / (counts[one] + 0.5))] += 1
    return counts
