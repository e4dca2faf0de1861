"""Braintrust's logs, datasets and experiments, which are all lists of spans."""

from collections import defaultdict
from typing import Any

from evalsuite.formats.platforms.platform import Platform
from evalsuite.formats.platforms.records import Place, Record, at
from evalsuite.formats.platforms.shapes import INNER_STEP, Items, Results, Traces


def _is_inner(span: Record) -> bool:
    return bool(at(span, "span_parents"))


def _mark_outdated(spans: list[Record]) -> None:
    """A later page of a fetch can hold an earlier version of a row."""
    seen = set()
    for span in sorted(spans, key=lambda span: int(span.get("_xact_id", 0)), reverse=True):
        span["is_outdated"] = "_xact_id" in span and span["id"] in seen
        seen.add(span.get("id"))


def _gather_scores(spans: list[Record]) -> None:
    """Each scorer logs to a span of its own, under the case's."""
    _mark_outdated(spans)
    by_trace: dict[str, list[tuple[str, Any, None]]] = defaultdict(list)
    for span in (span for span in spans if not span["is_outdated"]):
        scores = (at(span, "scores") or {}).items()
        by_trace[span["root_span_id"]] += [(name, value, None) for name, value in scores if value is not None]
    for span in spans:
        span["all_scores"] = by_trace[span["root_span_id"]]


def _latency_ms(span: Record) -> float | None:
    start, end = at(span, "metrics/start"), at(span, "metrics/end")
    return 1000 * (float(end) - float(start)) if start and end else None


_ONLY_LATEST: dict[str, Place] = {"that a later version replaces": "is_outdated"}
_ONLY_ROOTS: dict[str, Place] = {INNER_STEP: _is_inner, **_ONLY_LATEST}

ADAPTER = Platform(
    "Braintrust",
    [
        Results(
            marks="root_span_id experiment_id",
            id=lambda span: at(span, "origin/id") if at(span, "origin/object_type") == "dataset" else None,
            input="input",
            output="output",
            expected="expected",
            labels="metadata",
            scores=lambda span: span["all_scores"],
            error="error",
            experiment="experiment_id",
            date="created",
            latency_ms=_latency_ms,
            link="root_span_id",
            prepare=_gather_scores,
            left_out=_ONLY_ROOTS,
        ),
        Traces(
            marks="root_span_id log_id",
            id="id",
            input="input",
            output="output",
            date="created",
            session="metadata/session_id metadata/conversation_id metadata/thread_id",
            tags="tags",
            prepare=_mark_outdated,
            left_out=_ONLY_ROOTS,
        ),
        Items(
            marks="root_span_id dataset_id",
            id="id",
            input="input",
            expected="expected",
            labels="metadata",
            date="created",
            prepare=_mark_outdated,
            left_out=_ONLY_LATEST,
        ),
    ],
).adapter()
