"""Arize Phoenix's spans, datasets and experiments."""

import re
from collections.abc import Iterator
from typing import Any

from evalsuite.formats.platforms.opentelemetry import spans_as_traces
from evalsuite.formats.platforms.platform import Platform
from evalsuite.formats.platforms.records import Record, amount, at
from evalsuite.formats.platforms.shapes import Items, Results


def _scores(run: Record) -> Iterator[tuple[str, Any, Any]]:
    # JSON lists the annotations, and CSV has columns for each.
    names = {found[1]: None for key in run if (found := re.fullmatch("annotation_(.+)_annotator_kind", key))}
    parts = ("score", "label", "explanation")
    of_columns = [{"name": name} | {part: run.get(f"annotation_{name}_{part}") for part in parts} for name in names]
    for one in at(run, "annotations") or of_columns:
        yield str(one["name"]), one.get("label") if one.get("score") is None else one["score"], one.get("explanation")


def _tokens(run: Record) -> float | None:
    counts = [amount(run.get(key)) for key in ("prompt_token_count", "completion_token_count")]
    return sum(filter(None, counts)) or None


ADAPTER = Platform(
    "Phoenix",
    [
        Results(
            marks="example_id repetition_number reference_output",
            id="example_id",
            input="input",
            output="output",
            expected="reference_output",
            labels="metadata",
            scores=_scores,
            error="error",
            trial="repetition_number",
            date="start_time",
            latency_ms="latency_ms",
            tokens=_tokens,
            link="trace_id",
        ),
        spans_as_traces("context span_kind attributes", "attributes/input.value", "attributes/output.value"),
        Items(
            marks="id node_id input output",
            id="id",
            input="input",
            expected="output",
            labels="metadata",
        ),
    ],
    item=lambda case, asked, expected, labels: {"id": case.id, "input": asked, "output": expected, "metadata": labels},
    answer_key="answer",
).adapter()
