"""The tail of the data, and what becomes of it from one generation to the next."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
from scipy import stats

from evalsuite.model.doubts import Doubt, decide
from evalsuite.model.wording import listed, quoted
from evalsuite.quality.data.batch import Batch
from evalsuite.quality.gates.marginals import lost_in
from evalsuite.quality.results import Generation, Quality, QualityHistory, Tail
from evalsuite.quality.saved import Saved
from evalsuite.quality.settings import Gates
from evalsuite.stats.marginals import more_often, shares

SAVING = "evalsuite quality FILE --train FILE --holdout FILE --save --generation N"
_OF_THE_TAIL = ("coverage", "lost_classes")


def tail(batch: Batch, coverage: float | None) -> Tail:
    """How the rare classes fare in a batch."""
    if (label := batch.label) is None:
        return Tail(coverage=coverage)
    real, made, named = label.counts(batch.train), label.counts(batch.synthetic), batch.may_name(label)
    if not (classes := [code for code in np.flatnonzero(named & (real > 0)) if code]):
        return Tail(coverage=coverage)
    rarest = min(classes, key=lambda code: real[code])
    return Tail(
        column=label.name,
        rarest_class=label.labels[rarest],
        rarest_share=shares(made)[rarest],
        rarest_real_share=shares(real)[rarest],
        rarest_count=int(made[rarest]),
        entropy=stats.entropy(made, base=2),
        real_entropy=stats.entropy(real, base=2),
        coverage=coverage,
        lost_classes=[label.labels[code] for code in lost_in(batch, label) if named[code]],
    )


def history(saved: Sequence[Saved], gates: Gates) -> QualityHistory:
    """`saved` is oldest first. The verdict is on the latest generation of each kind of data."""
    lines: dict[tuple[object, ...], list[Saved]] = {}
    for one in saved:
        names = sorted(column.name.casefold() for column in one.result.columns)
        lines.setdefault((one.result.by_class, *names), []).append(one)
    nothing = Doubt(kind="nothing_saved", cause="No result is saved.", remedy=f"Keep one with `{SAVING}`.")
    generations, flagged, doubts = [], False, [] if saved else [nothing]
    for line in map(_in_order, lines.values()):
        for decision, result in line:
            generations.append(
                Generation(
                    id=decision.id,
                    at=decision.at,
                    name=result.synthetic.name,
                    generation=result.generation,
                    synthetic_fraction=result.synthetic_fraction,
                    verdict=result.verdict,
                    tail=result.tail,
                    flags=[*_collapse(result, line[0].result, gates), *under_floor(result, gates)],
                )
            )
        flagged |= bool(generations[-1].flags)
        doubts += _unseen([one.result for one in line], gates)
    return QualityHistory(verdict=decide(flagged, doubts), doubts=doubts, generations=generations)


def _in_order(line: Sequence[Saved]) -> list[Saved]:
    """By generation. One without a number follows all that were saved before it."""
    numbers = [one.result.generation for one in line]
    highest = accumulate((number or 0 for number in numbers), max)
    places = [so_far if number is None else number for number, so_far in zip(numbers, highest, strict=True)]
    return [line[place] for place in np.argsort(places, kind="stable")]


def _unseen(line: Sequence[Quality], gates: Gates) -> Iterator[Doubt]:
    latest = line[-1]
    which = "The latest result" if latest.generation is None else f"Generation {latest.generation}"
    if any(gate.gate in _OF_THE_TAIL and gate.status == "inconclusive" for gate in latest.gates):
        cause = f"{which} has too few rows to show a collapse."
        yield Doubt(kind="tail_unsettled", cause=cause, remedy="Save the result of a larger batch.")
    elif latest.tail.column is None and latest.tail.coverage is None:
        cause, remedy = (
            f"{which} has neither classes nor coverage.",
            "Set label or turn coverage on, and save it again.",
        )
        yield Doubt(kind="tail_unmeasured", cause=cause, remedy=remedy)
    was_given = any(result.synthetic_fraction is not None for result in line)
    if latest.synthetic_fraction is None and was_given and gates.method.real_floor:
        cause = f"{which} does not say how much of the mix is real, as earlier ones do."
        yield Doubt(kind="mix_unknown", cause=cause, remedy="Save it again with --synthetic-fraction.")


def under_floor(result: Quality, gates: Gates) -> list[str]:
    """A warning, where too little of the training mix is real."""
    real, floor = 1 - (result.synthetic_fraction or 0), gates.method.real_floor
    return [f"Real data is {real:.0%} of the mix, under the floor of {floor:.0%}."] if real < floor - 1e-9 else []


def _collapse(result: Quality, first: Quality, gates: Gates) -> Iterator[str]:
    """Against its own train and against the first generation, since a later train may have thinned out too."""
    now, then, method = result.tail, first.tail, gates.method
    # A suite's generated cases are not meant to follow the real mix.
    real = result.train if not result.by_class else None
    if now.lost_classes and real:
        yield f"Collapse: it lost {listed(map(quoted, now.lost_classes))}."
    elif any(gate.gate == "lost_classes" and gate.status == "fail" for gate in result.gates):
        yield "Collapse: a column lost some of its categories."
    if now.rarest_count is not None and now.rarest_class not in now.lost_classes:
        earlier = [(now.rarest_real_share or 0, real.rows)] if real else []
        if then.rarest_class == now.rarest_class:
            earlier.append((then.rarest_share or 0, first.synthetic.rows))
        for share, rows in earlier:
            p = more_often(round(share * rows), rows, now.rarest_count, result.synthetic.rows)
            if (now.rarest_share or 0) <= method.tail_fell_to * share and p <= method.alpha:
                yield f"Collapse: {quoted(now.rarest_class)} fell from {share:.1%} to {now.rarest_share:.1%}."
                break
    before = max(then.entropy or 0, (now.real_entropy or 0) if real else 0)
    # A sample's entropy falls short by about (classes - 1) / (2 n ln 2), and varies by about 1 / sqrt(n).
    noise = (2**before - 1) / result.synthetic.rows + 3 / np.sqrt(result.synthetic.rows)
    if now.entropy is not None and now.entropy <= min(method.entropy_fell_to * before, before - noise):
        yield f"Collapse: label entropy fell from {before:.2f} to {now.entropy:.2f} bits."
    if any(gate.gate == "coverage" and gate.status == "fail" for gate in result.gates):
        yield f"Collapse: it covers {now.coverage:.0%} of the real rows' clusters."
