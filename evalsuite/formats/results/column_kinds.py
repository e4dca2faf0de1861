"""What a column of results that is none of our fields holds, as far as its name and its values show."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.table import is_blank

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
# The last word of a name says what it holds, once these are taken off: output_text, token_count, trial_no.
_FILLER = {"text", "message", "msg", "content", "count", "used", "taken", "length", "number", "num", "no", "utc"}
_VERDICT = {
    *("pass", "passed", "correct", "correctness", "accuracy", "score", "scores", "grade", "rating", "verdict"),
    *("judgement", "judgment", "reward"),
}
_ANSWER = {
    *("output", "outputs", "answer", "response", "reply", "completion", "prediction", "predicted", "actual"),
    *("generation", "result", "results", "outcome", "success", "status", "error", "exception", "traceback"),
    *("reason", "reasoning", "explanation", "rationale", "feedback", "comment", "contexts", "citations", "trace"),
    *("assistant", "bot"),
}
_EFFORT = {
    *("latency", "duration", "elapsed", "time", "ms", "s", "sec", "secs", "seconds", "ttft", "token", "tokens"),
    *("usage", "cost", "usd", "price"),
}
_OCCASION = {"timestamp", "date", "at", "start", "end", "started", "finished", "created", "cached"}
_REPETITION = {"trial", "epoch", "repeat", "repetition", "rep", "attempt", "retry", "retries", "iteration", "seed"}
_CALL = {"trace", "span", "request", "response", "completion"}
_REFERENCE = {"id", "uuid", "url", "link", "index", "idx"}
# With one of these, it is part of the case or of the system: expected_answer, max_tokens.
_GIVEN = {"expected", "reference", "gold", "golden", "ground", "target", "ideal", "max", "min", "previous", "user"}
_RUN = {"run", "job", "batch", "shard", "worker", "host", "commit", "sha", "build", "experiment"}
_SETTING = {"temperature", "threshold", "weight", "turn", "adjudicated", "targeted", "critical"}
# The whole name of a column for a call's error. Not any that ends so: factual_error and error_rate are metrics.
_ERROR = re.compile(
    r"((has|is|had|last|api|http|llm|model|provider|system|judge|grader|scorer|eval|run|task|call|request|response)_)?"
    r"(err|errors?|errored|exc|exceptions?|traceback|stack_?trace|timed_out)"
    r"(_(type|code|class|name|kind|details?|reason|info|str|string|description|occurred))?"
)
_MOST_KEYS = 200  # objects with more keys between them are data, not named values


def _words(name: str) -> list[str]:
    words = [word.lower() for word in _WORD.findall(name.rpartition(".")[2])]
    while len(words) > 1 and words[-1] in _FILLER:
        words.pop()
    return words or [""]


def is_bookkeeping(name: str) -> bool:
    """Whether it holds what a call took, which call or repeat it was, or the row's number."""
    *before, last = words = _words(name)
    if name.startswith(("(column 1)", "Unnamed: 0")) or name == "index":
        return True
    if last in _REFERENCE:
        return bool(before) and before[-1] in _CALL | _REPETITION
    return last in _EFFORT | _OCCASION | _REPETITION and _GIVEN.isdisjoint(words)


def is_outcome(name: str) -> bool:
    """Whether it holds something that may differ between two trials of one case."""
    words = _words(name)
    is_given = not _GIVEN.isdisjoint(words) or words[-2:] == ["correct", "answer"]
    is_produced = words[-1] in _VERDICT | _ANSWER or words[0] == "retrieved" or words == ["text"]
    return is_bookkeeping(name) or names_an_error(name) or (is_produced and not is_given)


def names_an_error(name: str) -> bool:
    """Whether it is named like the error that a call ended in."""
    return bool(_ERROR.fullmatch("_".join(_words(name.replace(".", "_")))))


def is_no_metric(name: str) -> bool:
    """Whether its name rules out that its numbers measure the answer, or what the answer took."""
    words = _words(name)
    if words[-1] in _EFFORT:
        return not (_OCCASION | {"max", "min", "timeout"}).isdisjoint(words)
    is_given = words[0] in ("max", "min") or words[-1] in _GIVEN | {"truth", "version"}
    return is_given or is_bookkeeping(name) or names_an_error(name) or words[-1] in _REFERENCE | _SETTING | _RUN


def names_a_run(name: str) -> bool:
    """Whether it says where or from what a file's rows were run."""
    return not _RUN.isdisjoint(_words(name))


def names_a_verdict(name: str) -> bool:
    """Whether it is named like a verdict or a score."""
    return _words(name)[-1] in _VERDICT and is_outcome(name)


def is_no_verdict(name: str) -> bool:
    """Whether its name rules out that it judges the answer, even if it holds only 0 and 1."""
    words = _words(name)
    return is_bookkeeping(name) or words[-1] in _REFERENCE | _SETTING | _RUN or not _GIVEN.isdisjoint(words)


def as_score(cell: Any) -> float | None:
    """A verdict, or a number from 0 to 1, as a number. None for anything else."""
    for parse in (cells.boolean, cells.number):
        try:
            value = float(parse(cell))
        except ValueError:
            continue
        return value if 0 <= value <= 1 else None
    return None


def is_stated(cell: Any) -> bool:
    """Whether a cell holds more than a way to spell a blank."""
    return not is_blank(cell) and not (isinstance(cell, str) and cell.lower() in cells.NOTHING)


def leaves(name: str, column: Sequence[Any]) -> Iterator[tuple[str, Sequence[Any]]]:
    """The column itself or, if it holds objects, one column for each value in them, under its dotted name."""
    first = cells.structured(next(filter(is_stated, column), None))
    objects = list(map(cells.structured, column)) if isinstance(first, dict) else []
    if not objects or not all(isinstance(one, dict) or not is_stated(one) for one in objects):
        yield name, column
        return
    objects = [one if isinstance(one, dict) else {} for one in objects]
    keys = dict.fromkeys(key for one in objects for key in one)
    if len(keys) > _MOST_KEYS:
        yield name, column
        return
    for key in keys:
        yield from leaves(f"{name}.{key}" if name else str(key), [one.get(key) for one in objects])
