"""lm-evaluation-harness's samples files."""

import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from evalsuite.formats.tables.reader import File
from evalsuite.formats.tools.adapter import Adapter
from evalsuite.formats.tools.labels import shared_origin
from evalsuite.formats.tools.log import Attempt, Judgement, ToolLog
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

_NAME = re.compile(r"samples_(?P<task>.+)_(?P<time>\d{4}-\d\d-\d\dT[\d.-]+)")
_ROUNDING = 1e-6
_NOT_METRICS = {"doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter", "metrics"}


def results(file: File) -> ToolLog | None:
    """The documents of one task, with what the totals beside them say of the run."""
    if {"results", "configs"} <= file.document.keys():
        raise BadInput([f"{file.name} holds only totals. Use the samples_*.jsonl files, which --log_samples writes."])
    if not file.records or not {"doc_id", "doc", "resps"} <= file.records[0].keys():
        return None
    named = _NAME.fullmatch(file.stem)
    task, summary = named["task"] if named else file.stem, {}
    if named and (beside := totals_beside(Path(file.name))):
        summary = File(beside, lambda _: False).document
    # Before 0.4.7, a document's lines differ only by their place, in the order of the task's filters.
    filters = [one["name"] for one in summary.get("configs", {}).get(task, {}).get("filter_list") or ()]
    seen: Counter[Any] = Counter()
    attempts = []
    for row in file.records:
        place = seen[row["doc_id"]]
        seen[row["doc_id"]] += 1
        names = row.get("metrics") or [key for key in row if key not in _NOT_METRICS and not key.endswith("_hash")]
        metrics = {name: Judgement(score=row.get(name)) for name in names}
        system = row.get("filter") or (filters[place] if place < len(filters) else f"filter {place + 1}")
        attempts.append(
            Attempt(
                None,
                row["doc"],
                metrics,
                row["doc"],
                system=(system,),
                raw=row,
                output=row.get("filtered_resps"),
                expected=row.get("target"),
            )
        )
    at = datetime.fromtimestamp(summary["date"], UTC) if "date" in summary else None
    log = ToolLog("lm-eval", attempts, task, at, summary.get("model_name"))
    if (missing := summary.get("n-samples", {}).get(task, {}).get("effective", 0) - len(seen)) > 0:
        origin = shared_origin(attempts)
        for system in dict.fromkeys(attempt.system for attempt in attempts):
            attempts += [Attempt(f"{task} missing {n + 1}", None, {}, origin, system=system) for n in range(missing)]
        log.notes.append(f"{file.name} lacks {counted(missing, 'document')} that its totals count. They are errors.")
    elif summary:
        _check_means(log, summary)
    # A document's "perplexity" is its log-likelihood, which the direction of the total does not fit.
    directions = (summary.get("higher_is_better") or {}).get(task) or {}
    log.lower_is_better = {
        name: not higher for name, higher in directions.items() if higher is not None and "perplexity" not in name
    }
    return log


def totals_beside(samples: Path) -> Path | None:
    """The totals of a samples file. They share its time, and are named results_TIME.json or after --output_path."""
    named = _NAME.fullmatch(samples.name.removesuffix(".gz").removesuffix(".jsonl"))
    return min(set(samples.parent.glob(f"*_{named['time']}.json")) - {samples}, default=None) if named else None


def _check_means(log: ToolLog, summary: dict[str, Any]) -> None:
    declared = summary.get("configs", {}).get(log.task, {}).get("metric_list") or ()
    totals = summary.get("results", {}).get(log.task, {})
    for name in (one["metric"] for one in declared if one.get("aggregation") == "mean"):
        for system in dict.fromkeys(attempt.system for attempt in log.attempts):
            values = [one.raw.get(name) for one in log.attempts if one.system == system]
            if numbers := [value for value in values if isinstance(value, int | float)]:
                log.check_total("a metric's mean", totals.get(f"{name},{system[0]}"), fmean(numbers), _ROUNDING)


ADAPTER = Adapter(results)
