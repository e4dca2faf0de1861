"""Recorded runs: a header line, then one line a case."""

import re
from dataclasses import replace
from itertools import chain, islice, pairwise
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from evalsuite.formats.tables.files import decode, read_bytes
from evalsuite.formats.tables.json_text import numbered_lines
from evalsuite.model.errors import BadInput, invalid
from evalsuite.model.metrics import PASSED, Metric
from evalsuite.model.run import LABELS, UNSURE, Run, RunHeader, RunLine, Trials
from evalsuite.model.settings import FORMAT
from evalsuite.store.layout import content_hash, safe_name

COUNTS = ("passes", "failures", "errors")
_LABELS = (*LABELS, "answer_hash")
_FILE_NAME = re.compile(r"\d{8}T\d{6}Z-.*-[0-9a-f]{8}\.jsonl")
_START = b'{"evalsuite_run":'


def is_recorded_run(path: Path) -> bool:
    """Whether a file is a run that `record` wrote."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_START)) == _START


def read_header(path: Path) -> RunHeader:
    """The first line of a run's file."""
    with path.open("rb") as file:
        line = decode(file.readline(), str(path))
    try:
        header = RunHeader.model_validate_json(line)
    except ValidationError as error:
        raise BadInput(invalid(f"{path}, line 1", error)) from None
    if header.evalsuite_run > FORMAT:
        raise BadInput([f"{path} was recorded by a newer evalsuite. Upgrade to read it."])
    return header


def _is_ours(path: Path) -> bool:
    """Harnesses like to write into runs/ too."""
    return bool(_FILE_NAME.match(path.name)) or is_recorded_run(path)


def list_runs(folder: Path) -> list[tuple[RunHeader, Path]]:
    """Oldest first. Only the headers are read."""
    runs = [(read_header(path), path) for path in folder.glob("*/*.jsonl") if _is_ours(path)]
    return sorted(runs, key=lambda run: (run[0].order, run[1]))


def load_run(path: Path) -> Run:
    """A recorded run in full."""
    import numpy as np

    header = read_header(path)
    adapter, rows, problems = TypeAdapter(RunLine), list[Any](), []
    text = decode(read_bytes(path), str(path))
    for number, line in islice(numbered_lines(text), 1, None):
        try:
            rows.append(adapter.validator.validate_json(line))
        except ValidationError as error:
            problems += invalid(f"{path}, line {number}", error)
    if problems:
        raise BadInput(problems)
    ids = [row["id"] for row in rows]
    if not header.cases == len(ids) == len(set(ids)):
        raise BadInput([f"{path} should hold {header.cases:,} distinct cases, one a line. Restore it from git."])
    passes, failures, errors = (np.array([row.get(name, 0) for row in rows], np.int64) for name in COUNTS)
    fields = set().union(*rows)
    labels = {name: values for name in _LABELS if name in fields and any(values := [row.get(name) for row in rows])}
    unsure = {name: np.array([row.get(name, 0) for row in rows]) for name in UNSURE if name in fields}
    run = Run(
        *(header.name, ids, passes, failures, errors, labels, header, header.judge, header.model, header.at),
        doubts=header.doubts or (),
        unsure=unsure,
        assumed=frozenset(row["id"] for row in rows if "version_assumed" in row),
        measured=_trials(rows, header.metric.name, path) if header.metric and "metrics" in rows[0] else None,
        metric=header.metric or Metric(),
        metric_asked=header.metric_asked,
        stated=header.stated or {},
        files=frozenset([header.model_dump_json()]),
    )
    return run.judged_by(run.metric, run.metric.name) if run.measured else run


def _trials(rows: list[Any], primary: str, path: Path) -> Trials:
    import numpy as np

    try:
        by_metric = {name: [row["metrics"][name] for row in rows] for name in (primary, *rows[0]["metrics"])}
        (sizes,) = {tuple(map(len, lists)) for lists in by_metric.values()}
    except (KeyError, ValueError):
        raise BadInput([f"{path} should hold every metric for every trial. Restore it from git."]) from None
    metrics = {name: np.array(list(chain.from_iterable(lists)), float) for name, lists in by_metric.items()}
    return Trials(np.repeat(np.arange(len(rows)), sizes), metrics, primary)


def _metrics_by_case(run: Run, measured: Trials) -> list[dict[str, list[float]]]:
    import numpy as np

    # Sorted by their values, so that the order of a file's rows does not show.
    names = sorted(measured.metrics)
    order = np.lexsort([*(measured.metrics[name] for name in names), measured.cases])
    ends = np.cumsum(np.bincount(measured.cases, minlength=len(run.ids))).tolist()
    columns = {name: measured.metrics[name][order].tolist() for name in names}
    return [{name: values[start:end] for name, values in columns.items()} for start, end in pairwise([0, *ends])]


def _results_text(run: Run) -> bytes:
    import numpy as np

    counts = COUNTS if run.metric.kind == "pass_fail" else ("errors",)  # a score's follow from its values
    columns: dict[str, list[Any]] = {"id": run.ids} | {name: getattr(run, name).tolist() for name in counts}
    columns |= {name: np.ceil(run.unsure[name].clip(0)).astype(int).tolist() for name in UNSURE if name in run.unsure}
    if run.measured and _keeps_values(run):
        columns["metrics"] = _metrics_by_case(run, run.measured)
    if run.assumed:
        columns["version_assumed"] = [case_id in run.assumed for case_id in run.ids]
    # Class and origin always come from today's manifests.
    columns |= {name: run.labels[name] for name in _LABELS if name in run.labels and name not in ("class", "origin")}
    rows = sorted(zip(*columns.values(), strict=True))
    return b"".join(
        to_json({k: v for k, v in zip(columns, row, strict=True) if v}, inf_nan_mode="null") + b"\n" for row in rows
    )


def _keeps_values(run: Run) -> bool:
    return run.metric_names != [PASSED] or not run.metric.is_plain


def _described(run: Run) -> dict[str, Any]:
    """What a run's header says of its metrics."""
    metric = run.metric if _keeps_values(run) else None
    return {"metric": metric, "metric_asked": run.metric_asked, "stated": run.stated or None}


def same_results(one: Run, other: Run) -> bool:
    """Apart from what only recording adds, so that a file and its recording are the same."""
    bare = (
        replace(run, assumed=frozenset(), labels={n: run.labels[n] for n in LABELS if n in run.labels})
        for run in (one, other)
    )
    return _results_text(next(bare)) == _results_text(next(bare))


def run_file(run: Run, folder: str) -> tuple[str, bytes]:
    """The name and content of the file that stores a run."""
    header = run.header
    assert header is not None
    header = header.model_copy(update=_described(run))
    content = header.model_dump_json(exclude_none=True).encode() + b"\n" + _results_text(run)
    name = f"{header.at:%Y%m%dT%H%M%SZ}-{safe_name(header.name)}-{content_hash(content)[:8]}.jsonl"
    return f"{folder}/{safe_name(header.series)}/{name}", content
