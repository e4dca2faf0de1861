"""What a person needs in order to read a flipped case: its question, its reference, both answers and the reasons."""

from collections.abc import Iterable, Sequence

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import hashed_id, input_digest
from evalsuite.model.run import Run
from evalsuite.model.wording import counted, shortened
from evalsuite.release.answers.description import marked
from evalsuite.release.answers.kept import answers_by_case, on_absent_answers
from evalsuite.release.answers.results import Reply
from evalsuite.release.compare.results import Comparison, Flip
from evalsuite.render.document import Document, SideBySide, View, as_text
from evalsuite.text.chat import shown_input
from evalsuite.text.word_diff import Piece, abridged

IN_FULL = 3  # flips of each kind whose answers are printed, unless all are asked for
LONGEST_LINE, LONGEST_NAME = 400, 80  # characters


def add_details(result: Comparison, baseline: Run, candidate: Run, catalog: Catalog | None) -> None:
    """Give the flips their texts. Without a suite, the question and the reference come from the result files."""
    flips = [*result.flipped, *result.broken_critical]
    ids = {flip.id for flip in flips}
    before, after = (answers_by_case(run, catalog, ids) for run in (baseline, candidate))
    cases = {case.id: case for case in catalog.read(catalog.require(ids))} if catalog else {}
    for flip in flips:
        rise = -flip.change if result.metric.lower_is_better else flip.change
        flip.before, flip.after = _telling(before.get(flip.id, []), -rise), _telling(after.get(flip.id, []), rise)
        sources = [source for source in (cases.get(flip.id), flip.after, flip.before) if source]
        flip.input = next((source.input for source in sources if source.input is not None), None)
        flip.expected = next((source.expected for source in sources if source.expected is not None), None)
    absent = [*on_absent_answers(baseline, catalog, ids, before), *on_absent_answers(candidate, catalog, ids, after)]
    result.notes += dict.fromkeys(absent)
    if not catalog:
        unpaired = [*result.retry, *result.retry_baseline, *result.changed_cases]
        result.names = questions_behind(unpaired, [baseline, candidate]) | _names((f.id, f.input) for f in flips)


def questions_behind(ids: Sequence[str], runs: Iterable[Run]) -> dict[str, str]:
    """For each id that was made from an input, and so stands in no file, the question."""
    made = [case_id for case_id in ids if hashed_id("") in case_id]
    trials = (one for run in runs for one in answers_by_case(run, None, made).items())
    return _names((case_id, replies[0].input) for case_id, replies in trials)


def _names(inputs: Iterable[tuple[str, object]]) -> dict[str, str]:
    return {
        case_id: f'"{shortened(shown_input(asked), LONGEST_NAME)}"'
        for case_id, asked in inputs
        if asked is not None and hashed_id("") in case_id and case_id.endswith(hashed_id(input_digest(asked)))
    }


def _telling(trials: list[Reply], direction: float) -> Reply | None:
    """The trial that shows the change best: for a fall, the baseline's highest and the candidate's lowest."""
    scored = [reply for reply in trials if reply.score is not None]
    return max(scored, key=lambda reply: direction * (reply.score or 0), default=trials[0] if trials else None)


def has_answers(flip: Flip) -> bool:
    """Whether either run said anything about the case."""
    return any(reply and not reply.is_empty for reply in (flip.before, flip.after))


def has_same_answer(flip: Flip) -> bool:
    """Whether both runs said the very same, which points at the judge and not at the system."""
    before, after = flip.before, flip.after
    return bool(before and after and before.output is not None and before.output == after.output)


def describe_answers(document: Document, flips: Sequence[Flip], names: dict[str, str], view: View) -> None:
    """Add the first of these flips in full."""
    answered = [flip for flip in flips if has_answers(flip)] if view.with_text else []
    shown = answered[: min(view.limit, IN_FULL)] if view.limit else answered
    for flip in shown:
        sides = {"Baseline": flip.before, "Candidate": flip.after}
        columns = zip(sides, marked(list(sides.values())), strict=True)
        reasons = {f"Judge on the {side.lower()}": reply.reason for side, reply in sides.items() if reply}
        same = (
            ["The answers are the same, so the change is not in what the system said."] if has_same_answer(flip) else []
        )
        document.parts.append(
            SideBySide(
                names.get(flip.id, flip.id),
                [(side, abridged(pieces) if view.limit and _is_long(pieces) else pieces) for side, pieces in columns],
                _lines(
                    {"Question": None if flip.input is None else shown_input(flip.input), "Expected": flip.expected},
                    view,
                ),
                [*_lines(reasons, view), *same],
            )
        )
    if hidden := len(answered) - len(shown):
        document.say(f"--limit 0 shows the answers to {counted(hidden, 'more case')}.")


def _is_long(pieces: list[Piece]) -> bool:
    return sum(len(text) for _, text in pieces) > LONGEST_LINE


def _lines(values: dict[str, object], view: View) -> list[str]:
    texts = {name: as_text(value) for name, value in values.items()}
    return [f"{name}: {shortened(text, LONGEST_LINE) if view.limit else text}" for name, text in texts.items() if text]
