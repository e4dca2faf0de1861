"""People's verdicts in place of the judge's, for the primary metric alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evalsuite.model.doubts import Doubt
from evalsuite.model.errors import EvalsuiteError
from evalsuite.model.run import Array, Run
from evalsuite.model.wording import counted
from evalsuite.release.compare.results import Comparison, Score
from evalsuite.release.compare.review.draw import RIGHT, Draw, Verdicts
from evalsuite.release.compare.review.results import Disagreement, Judge, Mistakes
from evalsuite.release.runs.population import Scope
from evalsuite.sheets.form import Row
from evalsuite.sheets.reading import Filled, Response
from evalsuite.stats import reviewed

# About the judge's own figures, which no longer decide.
_REPLACED = ("margin_not_ruled_out", "nothing_passed", "overruled_by_people")


@dataclass(frozen=True)
class Reviewing:
    """What was asked of a review."""

    size: int | None = None
    filled: Filled | None = None
    wants_sheet: bool = False


def review(result: Score | Comparison, runs: Sequence[Run], scope: Scope, asked: Reviewing) -> list[Row]:
    """Let the filled sheets decide the result, if there are any. Returns the rows that people still have to answer."""
    if not (asked.filled or asked.wants_sheet):
        return []
    facts = list(asked.filled.facts.values()) if asked.filled else []
    if not all(isinstance(one, list) and list(map(type, one)) == [str, int, str] for one in facts):
        raise EvalsuiteError("That is another kind of sheet, and no review of a judge.")
    size = max(asked.size or 0, *(size for _, size, _ in facts), 0) or scope.settings.release.review_cases
    draw = Draw(runs, scope, size)
    if not asked.filled:
        if not draw.drawn:
            result.notes.append("The runs gave the same answer to every case, so there is no sheet to review.")
        if (rows := draw.rows()) and all(row.cells["input"] is None for row in rows):
            result.notes.append(
                "The sheet shows no questions. To give reviewers those, name result files that have an input column."
            )
        return rows
    if any(draw_id != draw.id for draw_id, *_ in facts):
        raise EvalsuiteError(
            "A sheet was drawn from other runs, or from these in the other order, and decides nothing."
        )
    responses = _by_token(asked.filled)
    settled = {token: said for token, some in responses.items() if (said := _majority(some)) is not None}
    tokens = [draw.token(one, run) for ids in draw.drawn.values() for one in ids for run in range(len(runs))]
    if blank := sum(token not in responses for token in tokens):
        if not asked.wants_sheet:
            raise EvalsuiteError(
                f"{blank:,} of the {counted(len(tokens), 'drawn answer')} have no verdict, so the review decides "
                "nothing. Fill them in, or add --review-sheet FILE to write a sheet of just those."
            )
        _leave_open(result, f"{counted(blank, 'drawn answer')} have no verdict yet.", "Fill in the new sheet.")
    elif disputed := sum(token not in settled for token in tokens):
        remedy = "Add --review-sheet FILE --reviewer NAME for a third look, then pass all the sheets as --reviewed."
        _leave_open(result, f"The reviewers disagree about {counted(disputed, 'answer')}.", remedy)
    else:
        _decide(result, draw, settled, responses, scope)
    if result.judge:
        result.judge.reviewers = asked.filled.agreements(RIGHT)
    else:
        result.notes += (
            f"Kappa of {' and '.join(one.people)}: {one.kappa:.2f}."
            for one in asked.filled.agreements(RIGHT)
            if one.kappa is not None
        )
    return draw.rows(settled) if asked.wants_sheet else []


def _by_token(filled: Filled) -> dict[str, list[Response]]:
    found: dict[str, dict[str, Response]] = {}
    for key, row in filled.rows.items():
        answered = {person: response for person, response in row.items() if RIGHT in response.answers}
        found.setdefault(filled.facts[key][2], {}).update(answered)
    return {token: list(people.values()) for token, people in found.items() if people}


def _majority(responses: list[Response]) -> bool | None:
    votes = Counter(bool(response.answers[RIGHT]) for response in responses)
    return None if votes[True] == votes[False] else votes[True] > votes[False]


def _leave_open(result: Score | Comparison, cause: str, remedy: str) -> None:
    result.doubts.append(Doubt(kind="unfinished_review", cause=cause, remedy=remedy))
    if isinstance(result, Comparison):
        result.fell = False


def _decide(
    result: Score | Comparison, draw: Draw, settled: dict[str, bool], responses: dict[str, list[Response]], scope: Scope
) -> None:
    runs = range(len(draw.runs))
    people = {
        stratum: np.array([[settled[draw.token(case_id, run)] for run in runs] for case_id in ids])
        for stratum, ids in draw.drawn.items()
    }
    mistakes, agreement = _against_people(draw, people)
    result.reviewed = sum(map(len, draw.drawn.values()))
    result.judge = judge = Judge(
        verdict=result.verdict if isinstance(result, Comparison) else result.status,
        interval=result.interval,
        agreement=agreement,
        runs=mistakes,
        reviewers=[],
        disagreements=[
            Disagreement(
                id=case_id,
                run=draw.runs[run].name,
                judge_passed=stratum[run],
                comments=[one.comment for one in responses[draw.token(case_id, run)] if one.comment],
            )
            for stratum, ids in draw.drawn.items()
            for case_id in sorted(ids)
            for run in runs
            if settled[draw.token(case_id, run)] != stratum[run]
        ],
    )
    sizes, alpha = np.array([len(draw.strata[stratum]) for stratum in people]), 1 - result.confidence
    sample = np.array(list(map(len, people.values())))
    if isinstance(result, Score):
        judge.rate, passes = result.rate, np.array([said.sum() for said in people.values()])
        result.rate, result.interval = reviewed.rate(sizes, sample, passes, alpha)
        return
    gained, lost = (np.array([(said[:, to] > said[:, 1 - to]).sum() for said in people.values()]) for to in (1, 0))
    judge.difference = result.difference
    _redecide(result, reviewed.change(sizes, sample, gained, lost, draw.cases, alpha), bool((sample < sizes).any()))
    result.gained, result.lost = int(gained.sum()), int(lost.sum())
    if sizes.sum() == draw.cases and not any(said[:, 1].any() for said in people.values()):
        cause = "People passed none of the candidate's answers, so the review cannot show that it is no worse."
        result.doubts.append(Doubt(kind="nothing_passed", cause=cause, remedy="Check how the sheets were filled in."))


def _redecide(result: Comparison, found: reviewed.ReviewedChange, can_draw_more: bool) -> None:
    """Guards, critical classes and missing results still decide."""
    missing = (result.difference or 0) - (result.recount.difference or 0) if result.recount else 0
    (low, high), is_significant = found.interval, found.p_exact < 1 - result.confidence
    result.difference, result.interval, result.p_value, result.p_exact = found.difference, found.interval, None, None
    result.fell, result.rose = is_significant and high < 0, is_significant and low - missing > 0
    result.caveats, result.cases_needed = [], None
    replaced = _REPLACED if result.critical else (*_REPLACED, "other_judge")  # the judge still grades those classes
    result.doubts = [doubt for doubt in result.doubts if doubt.kind not in replaced]
    if result.fell:
        return
    if not (result.failed or result.doubts) and low > -result.margin:  # people cleared only the first reading
        result.doubts += result.hidden_doubts
    if low <= -result.margin:
        cause = f"By people's verdicts, a drop of {100 * result.margin:g} points is not ruled out."
        remedy = "Add --review-rows N --review-sheet FILE to draw more." if can_draw_more else "It takes more cases."
        result.doubts.append(Doubt(kind="margin_not_ruled_out", cause=cause, remedy=remedy))
    elif low - missing <= -result.margin and all(doubt.kind != "missing_results" for doubt in result.doubts):
        result.doubts.append(
            Doubt(kind="missing_results", cause="Missing results could hide a drop.", remedy="Retry them.")
        )


def _against_people(draw: Draw, people: dict[Verdicts, Array]) -> tuple[list[Mistakes], float | None]:
    """Each run by itself: a judge that errs at one rate on the baseline may err at another on the candidate."""
    counts, weights = np.zeros((2, len(draw.runs), 2, 2))  # by run, the judge's verdict and people's
    for stratum, said in people.items():
        for run, judged in enumerate(stratum):
            found = np.bincount(said[:, run], minlength=2)
            counts[run, int(judged)] += found
            weights[run, int(judged)] += found * len(draw.strata[stratum]) / len(said)

    def share(part: float, whole: float) -> float | None:
        return float(part / whole) if whole else None

    mistakes = [
        Mistakes(
            run=run.name,
            false_passes=int(count[1, 0]),
            false_failures=int(count[0, 1]),
            false_pass_rate=share(weight[1, 0], weight[:, 0].sum()),
            false_failure_rate=share(weight[0, 1], weight[:, 1].sum()),
        )
        for run, count, weight in zip(draw.runs, counts, weights, strict=True)
    ]
    return mistakes, share(np.trace(weights.sum(axis=0)), weights.sum())
