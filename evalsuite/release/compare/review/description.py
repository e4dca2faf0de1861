"""The part of a result that sets the judge beside people."""

from evalsuite.model.wording import counted
from evalsuite.release.compare.results import Comparison, Score
from evalsuite.release.compare.review.results import Judge
from evalsuite.render.document import Document, Grid, View, percent, points, points_between


def on_the_judge(result: Score | Comparison) -> list[str]:
    """What the judge alone said, and how far it and the reviewers agree."""
    if not (judge := result.judge):
        return []
    alone = percent(judge.rate, judge.interval)
    if isinstance(result, Comparison):
        verdict = judge.verdict.upper().replace("_", " ")
        alone = f"{verdict}, {points(judge.difference)} points {points_between(judge.interval)}"
    agrees = "" if judge.agreement is None else f" It agrees with people on {judge.agreement:.0%} of answers."
    return [
        f"The judge alone said {alone}.{agrees} All figures below are the judge's.",
        *(
            f"{' and '.join(one.people)} agree on {one.agreed:,} of {counted(one.rows, 'answer')}"
            + ("." if one.kappa is None else f" (kappa {one.kappa:.2f}).")
            for one in judge.reviewers
        ),
    ]


def mistakes_of(judge: Judge) -> Grid:
    """How often the judge errs each way, in each run."""

    def cell(rate: float | None, seen: int) -> str:
        return "-" if rate is None else f"{rate:.0%} ({seen:,} seen)"

    rows = [
        [one.run, cell(one.false_pass_rate, one.false_passes), cell(one.false_failure_rate, one.false_failures)]
        for one in judge.runs
    ]
    return Grid(("run", "wrong answers passed", "right answers failed"), rows, "lrr", title="The judge's mistakes:")


def describe_review(document: Document, result: Score | Comparison, view: View) -> None:
    """Add the review, or say where its sheets are."""
    document.say(*on_the_judge(result))
    if result.review_sheets:
        document.say(f"For people to review: {', '.join(result.review_sheets)}. Then pass them as --reviewed FILE.")
    if not (judge := result.judge):
        return
    document.parts.append(mistakes_of(judge))
    if shown := view.first(judge.disagreements):
        rows = [
            [result.names.get(one.id, one.id), one.run, "passed" if one.judge_passed else "failed"] for one in shown
        ]
        comments = [" ".join(one.comments) if view.with_text else "" for one in shown]
        title = f"Where people disagree with the judge ({len(judge.disagreements):,}):"
        document.parts.append(Grid(("id", "run", "the judge"), rows, "lll", comments, title))
        document.say(*view.rest(judge.disagreements))
