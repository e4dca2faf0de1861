"""Inspect AI's logs and datasets."""

import re
import string
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic_core import from_json, to_json

from evalsuite.formats.tables import cells
from evalsuite.formats.tables.files import Archive
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table
from evalsuite.formats.tools.adapter import Adapter, ExportedText
from evalsuite.formats.tools.datasets import as_native, case_table, lacks_an_answer, respelt, stored_native
from evalsuite.formats.tools.inspect_totals import check_means, named_values, reduced
from evalsuite.formats.tools.labels import LABELS, labelled, labels_in, shared_origin
from evalsuite.formats.tools.log import Attempt, Judgement, ToolLog, milliseconds
from evalsuite.formats.tools.values import as_text, conversation, is_empty, joined, time_of
from evalsuite.model.case import Case
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted, listed

TOOL = "inspect"
MOST_PLANNED = 5_000_000

# What a summary leaves in the place of long text, and of what is not text.
_CUT = ("...", "(content truncated)")
_PLACEHOLDER = re.compile(r"^\((Image|Audio|Video|Document|Data)\)$", re.MULTILINE)
_SUMMARY_WIDTH = 1024
_SUMMARY_FIELDS = (
    *("id", "epoch", "input", "choices", "target", "metadata", "scores", "error", "invalidation", "total_time"),
    "model_usage",
)
_TEXT_SCORER = re.compile(r"(?:inspect_ai/)?(includes|match)\d*")  # a second scorer of one name gets a number
_EMPTY_TARGET = "Inspect's includes() and match() pass any answer where the target is empty"
_SAMPLE_FIELDS = ("choices", "metadata", "files", "setup", "sandbox")


def results(file: File) -> ToolLog | None:
    """The samples of a .eval or .json log."""
    if file.syntax == "zip":
        found = _unzipped(file.archive)
    else:
        found = (file.document, file.document.get("samples") or []) if "eval" in file.document else None
    if found is None or "task" not in found[0]["eval"]:
        return None
    header, samples = found
    about = header["eval"]
    if not samples:
        raise BadInput([f"{file.name} holds no samples, only totals. Run Inspect with samples logged."])
    samples = list({(str(sample["id"]), sample.get("epoch", 1)): sample for sample in samples}.values())
    planned, epochs = _planned_ids(header, samples), about.get("config", {}).get("epochs") or 1
    _refuse_plan(len(planned) * epochs)
    size = max(about["dataset"].get("samples") or 0, len(planned))
    # Inspect numbers samples from 1 unless the dataset has ids.
    positional = all(type(sample_id) is int and 1 <= sample_id <= size for sample_id in planned)
    first = {str(sample["id"]): sample for sample in reversed(samples)}
    locations = [
        (one.get("options") or {}).get("location") for one in about.get("scorers") or () if one.get("name") == "match"
    ]
    is_exact = set(locations) == {"exact"}
    attempts = [
        _attempt(sample, first[str(sample["id"])], positional, is_exact, about.get("model")) for sample in samples
    ]
    missing = list(_not_run(attempts, planned, epochs, positional))
    at = time_of(about.get("created"))
    log = ToolLog(
        "Inspect", attempts + missing, about["task"], at, about.get("model"), _judge(about), about.get("task_id")
    )
    if missing:
        status, count = header.get("status", "started"), counted(len(missing), "sample")
        log.notes.append(f'{file.name} ended as "{status}" with {count} not run, which count as errors.')
    if invalidated := sum(bool(sample.get("invalidation")) for sample in samples):
        log.notes.append(f"{file.name}: counted {counted(invalidated, 'invalidated sample')} as errors.")
    totals = header.get("results") or {}
    log.check_total("the number of samples", totals.get("total_samples"), len(log.attempts))
    reducer = next(iter(about.get("config", {}).get("epochs_reducer") or ()), "mean")
    if reducer != "mean" and epochs > 1:
        _reduce(log, file, reducer)
    check_means(log, totals.get("scores") or [], reducer)
    if file.syntax == "zip":
        log.load_outputs = partial(_load_outputs, file.archive)
    return log


def _reduce(log: ToolLog, file: File, reducer: str) -> None:
    if file.syntax == "zip" and "reductions.json" in file.archive.members:
        reductions = from_json(file.archive.read("reductions.json"))
    elif not (reductions := file.document.get("reductions")):
        raise BadInput([f'{file.name} ended before its epochs were reduced by "{reducer}". Run `inspect eval-retry`.'])
    log.attempts = reduced(log.attempts, reducer, reductions)
    log.notes.append(f'{file.name}: the epochs of a sample count as one result, by the task\'s reducer "{reducer}".')
    # So that `compare` notices a run with another reducer.
    log.judge = f"{log.judge or joined(one['scorer'] for one in reductions)} ({reducer})"


def _load_outputs(archive: Archive, attempts: Iterable[Attempt]) -> None:
    for attempt in attempts:
        if attempt.metrics and attempt.output is None:
            attempt.output = _output(_whole_sample(archive, attempt.raw) or {})


def _output(sample: Mapping[str, Any]) -> Any:
    output = sample.get("output") or {}
    first: dict[str, Any] = next(iter(output.get("choices") or ()), {})
    return output.get("completion") or (first.get("message") or {}).get("content")


def _whole_sample(archive: Archive, summary: Mapping[str, Any]) -> dict[str, Any] | None:
    stem = f"samples/{summary['id']}_epoch_{summary['epoch']}"
    members = [name for name in (f"{stem}.json", f"{stem}/sample.json") if name in archive.members]
    return from_json(archive.read(members[0])) if members else None


def _not_run(attempts: list[Attempt], planned: list[Any], epochs: int, positional: bool) -> Iterator[Attempt]:
    if len(attempts) == len(planned) * epochs:
        return
    logged = {(str(attempt.raw["id"]), attempt.trial) for attempt in attempts}
    known, origin = {str(attempt.raw["id"]): attempt for attempt in attempts}, shared_origin(attempts)
    for name in map(str, planned):
        case = known.get(name) or Attempt(f"sample {name}" if positional else name, None, {}, origin)
        unrun = replace(case, metrics={}, output=None, latency_ms=None, tokens=None, cost=None)
        yield from (replace(unrun, trial=n) for n in range(1, epochs + 1) if (name, n) not in logged)


def _unzipped(archive: Archive) -> tuple[dict[str, Any], list[dict[str, Any]]] | None:
    def load(member: str) -> Any:
        return from_json(archive.read(member))

    start = next((member for member in ("header.json", "_journal/start.json") if member in archive.members), None)
    if start is None:
        return None
    if "summaries.json" in archive.members:
        summaries = load("summaries.json")
    else:  # the run was killed
        summaries = [one for m in archive.members if m.startswith("_journal/summaries/") for one in load(m)]
    header, samples = load(start), []
    for summary in summaries:
        # A summary does not say that its sample was invalidated.
        whole = _whole_sample(archive, summary) if header.get("invalidated") or _is_shortened(summary) else None
        samples.append({key: value for key, value in whole.items() if key in _SUMMARY_FIELDS} if whole else summary)
    return header, samples


def _is_shortened(summary: dict[str, Any]) -> bool:
    """Summaries are far quicker to read, but cut long inputs and leave out images, and old ones have no metadata."""
    question = conversation(summary["input"])
    texts = [turn["content"] for turn in question] if isinstance(question, list) else [question]
    return "metadata" not in summary or any(map(_is_cut, texts))


def _is_cut(text: Any) -> bool:
    if not isinstance(text, str) or text.endswith(_CUT) or len(text) == _SUMMARY_WIDTH:
        return True
    return ")" in text and bool(_PLACEHOLDER.search(text))


def _planned_ids(header: dict[str, Any], samples: list[dict[str, Any]]) -> list[Any]:
    about, seen = header["eval"], list(dict.fromkeys(sample["id"] for sample in samples))
    if planned := about["dataset"].get("sample_ids"):
        return list(dict.fromkeys([*planned, *seen]))
    if header.get("status") == "success":
        return seen
    limit, size = about.get("config", {}).get("limit"), about["dataset"].get("samples") or 0
    count = min(size, limit) if isinstance(limit, int) else len(range(size)[slice(*limit)]) if limit else size
    _refuse_plan(count)
    if all(type(sample_id) is int for sample_id in seen):  # an older log names only how many were planned
        return [*seen, *sorted(set(range(1, count + 1)) - set(seen))[: max(0, count - len(seen))]]
    return [*seen, *(f"not run {number}" for number in range(1, count - len(seen) + 1))]


def _refuse_plan(results: int) -> None:
    if results > MOST_PLANNED:
        raise ValueError(f"it plans more than the limit of {MOST_PLANNED:,} results")


def _attempt(
    sample: dict[str, Any], first_epoch: dict[str, Any], positional: bool, is_exact: bool, model: Any
) -> Attempt:
    metrics, is_void = {}, sample.get("error") or sample.get("invalidation")
    for scorer, score in (sample.get("scores") or {}).items():
        # Some versions mark a sample as incorrect when the judge's reply holds no grade.
        unjudged = is_void or (score.get("explanation") or "").startswith("Grade not found")
        unchecked = score.get("value") == "C" and _passes_anything(scorer, sample.get("target"), is_exact)
        for name, value in named_values(scorer, score.get("value")).items():
            metrics[name] = Judgement(None, None if unjudged else value, unchecked, score.get("explanation"))
    usage = {} if is_void else (sample.get("model_usage") or {}).get(model) or {}  # the others are judges
    return Attempt(
        name=None if positional else str(sample["id"]),
        input=conversation(sample["input"]),
        metrics=metrics,
        metadata=sample.get("metadata"),
        # Of one epoch, since a solver may write to the metadata.
        detail=[first_epoch.get(key) or None for key in ("target", "choices", "metadata")],
        trial=sample.get("epoch", 1),
        raw=sample,
        latency_ms=None if is_void else milliseconds(sample.get("total_time")),
        tokens=usage.get("total_tokens"),
        cost=usage.get("total_cost"),
        output=_output(sample),
        expected=sample.get("target"),
    )


def _passes_anything(scorer: str, target: Any, is_exact: bool) -> bool:
    """Every answer contains, starts with and ends with the empty text. match() first takes punctuation off."""
    kind = _TEXT_SCORER.fullmatch(scorer)
    if not kind or target is None or (kind[1] == "match" and is_exact):
        return False
    ignored = string.whitespace + (string.punctuation if kind[1] == "match" else "")
    return any(not str(one).strip(ignored) for one in (target if isinstance(target, list) else [target]))


def _judge(about: dict[str, Any]) -> str | None:
    grader = (about.get("model_roles") or {}).get("grader")
    models = [(scorer.get("options") or {}).get("model") for scorer in about.get("scorers") or ()]
    names = [grader.get("model") if isinstance(grader, dict) else grader, *models]
    return ", ".join(dict.fromkeys(name for name in names if isinstance(name, str))) or None


def cases(file: File) -> Table | None:
    """The samples of a dataset."""
    if file.syntax in ("zip", "xml") or len(file.document.keys() & {"eval", "testCases", "testRunData"}):
        return None
    table = respelt(file.table, ("input", "target", *_SAMPLE_FIELDS, *LABELS))
    if "input" not in table.columns or not {"target", "choices"} & table.columns.keys() or "expected" in table.columns:
        return None
    rows = []
    for sample in table.records():
        labels = labels_in(sample.get("metadata"))
        test = {key: sample.pop(key, None) for key in _SAMPLE_FIELDS}
        question, target = sample.pop("input", None), sample.pop("target", None)
        native = as_native(TOOL, test, "metadata")
        ours = {"input": cells.structured(question) if table.all_text else question, "expected": target}
        rows.append(
            labels
            | {k: v for k, v in sample.items() if not is_empty(v)}
            | ours
            | {"native": (native["test"] and native) or None}
        )
    return case_table(file.name, rows, table)


def native_of(case: Case) -> dict[str, Any]:
    """The rest of the sample that the case came from."""
    return stored_native(case, TOOL)


def write(cases: Sequence[Case], assertion: str | None) -> ExportedText:
    """A JSONL dataset."""
    unanswered = [case for case in cases if lacks_an_answer(case.expected) and assertion != "none"]
    # A sample that came from Inspect without a target had a scorer that needs none.
    if new := [case.id for case in unanswered if not native_of(case)["test"]]:
        advice = "Give them one, filter them out, or pass --assert none if your scorer needs no target."
        raise BadInput(
            [f"{_EMPTY_TARGET}, and these have no expected answer: {listed(new)}. {advice}"], "Nothing was exported."
        )
    lines = []
    for case in cases:
        test = native_of(case)["test"]
        is_chat = isinstance(case.input, list) and all(isinstance(m, dict) and "role" in m for m in case.input)
        is_list = isinstance(case.expected, list) and all(isinstance(one, str) for one in case.expected)
        sample = {
            "id": case.id,
            "input": case.input if is_chat else as_text(case.input),
            "target": case.expected if is_list else as_text(case.expected) or "",
        }
        lines.append(to_json(sample | test | {"metadata": labelled(case, test.get("metadata"))}).decode() + "\n")
    note = f"{_EMPTY_TARGET}, and these were imported with none: {listed(case.id for case in unanswered)}."
    return ExportedText("".join(lines), [note] if unanswered else [])


ADAPTER = Adapter(results, cases, write, native_of)
