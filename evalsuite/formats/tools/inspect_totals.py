"""What Inspect works out from its samples: one score from each sample's epochs, and the totals in the header."""

from collections import defaultdict
from dataclasses import replace
from statistics import fmean
from typing import Any

from evalsuite.formats.tools.log import Attempt, Judgement, ToolLog

_LETTERS = {"C": 1, "I": 0, "P": 0.5, "N": 0}
_ROUNDING = 1e-6
_UNJUDGED = Judgement()


def named_values(scorer: str, value: Any) -> dict[str, Any]:
    """A score's value under its scorer's name or, for a mapping, each of its values under SCORER.KEY."""
    values = {f"{scorer}.{key}": one for key, one in value.items()} if isinstance(value, dict) else {scorer: value}
    return {name: _LETTERS.get(str(one), one) for name, one in values.items()}


def reduced(attempts: list[Attempt], reducer: str, reductions: list[dict[str, Any]]) -> list[Attempt]:
    """One attempt for each sample, with the scores that Inspect's reducer made of its epochs."""
    scores: dict[str, dict[str, Any]] = defaultdict(dict)
    for reduction in (one for one in reductions if one.get("reducer") == reducer):
        for sample in reduction["samples"]:
            scores[str(sample["sample_id"])] |= named_values(reduction["scorer"], sample["value"])
    return [_of_epochs(epochs, scores[sample_id]) for sample_id, epochs in _by_sample(attempts).items()]


def _by_sample(attempts: list[Attempt]) -> dict[str, list[Attempt]]:
    samples = defaultdict(list)
    for attempt in attempts:
        samples[str(attempt.raw.get("id", attempt.name))].append(attempt)
    return samples


def _of_epochs(epochs: list[Attempt], scores: dict[str, Any]) -> Attempt:
    def agreement(epoch: Attempt) -> int:
        return sum(one.score == scores.get(name) for name, one in epoch.metrics.items())

    shown = max(epochs, key=agreement)  # so that the answer that is kept explains the score
    metrics = {}
    for name, score in scores.items():
        each = [epoch.metrics.get(name, Judgement()) for epoch in epochs]
        unjudged = [one.score is None or one.score != one.score for one in each]
        # Inspect reduces over the epochs that it has, and a missing one could have changed the result.
        unsure = any(unjudged) or any(one.unsure for one in each)
        reason = shown.metrics.get(name, Judgement()).reason
        metrics[name] = Judgement() if all(unjudged) else Judgement(None, score, unsure, reason)
    effort: dict[str, Any] = {}
    for field in ("latency_ms", "tokens", "cost"):
        values = [value for epoch in epochs if (value := getattr(epoch, field)) is not None]
        effort[field] = fmean(values) if values else None
    return replace(shown, metrics=metrics, trial=None, **effort)


def check_means(log: ToolLog, totals: list[dict[str, Any]], reducer: str) -> None:
    """Sets Inspect's accuracy or mean against ours, for each scorer that judged every sample."""
    samples = _by_sample(log.attempts).values()
    for total in (one for one in totals if (one.get("reducer") or "mean") == reducer):
        scorer = total.get("scorer", total["name"])
        name = scorer if total["name"] == scorer else f"{scorer}.{total['name']}"
        values = [[epoch.metrics.get(name, _UNJUDGED).score for epoch in epochs] for epochs in samples]
        if not all(isinstance(one, int | float) and one == one for scores in values for one in scores):
            continue
        for kind in total["metrics"].keys() & {"accuracy", "mean"}:
            stated = total["metrics"][kind]
            if not (stated.get("params") or stated.get("options")):  # which may change what a value counts as
                ours = fmean([sum(scores) / len(scores) for scores in values])
                log.check_total(f"a scorer's {kind}", stated["value"], ours, _ROUNDING)
