"""Langfuse's traces, observations, dataset items and experiment items."""

from collections.abc import Iterator
from typing import Any

from evalsuite.formats.platforms.platform import Platform
from evalsuite.formats.platforms.records import Place, Record, at
from evalsuite.formats.platforms.shapes import INNER_STEP, OF_AN_EXPERIMENT, Items, Results, Traces
from evalsuite.formats.tables import cells


def _downloaded(record: Record) -> list[Record] | None:
    """The page of one trace saves it beside its observations."""
    is_download = isinstance(record.get("trace"), dict) and "observations" in record
    return [dict.fromkeys(("input", "timestamp", "observations")) | record["trace"]] if is_download else None


def _is_inner(record: Record) -> bool:
    return "parent_observation_id" in record and not cells.boolean(record.get("is_root_observation", False))


def _is_experiment(record: Record) -> bool:
    return str(record.get("environment")).startswith(("sdk-experiment", "langfuse-"))


def _scores(record: Record) -> Iterator[tuple[str, Any, Any]]:
    for score in at(record, "scores") or ():
        if at(score, "dataType data_type") not in ("TEXT", "CORRECTION"):
            yield score["name"], score["value"], score.get("comment")


_NOT_TRAFFIC: dict[str, Place] = {INNER_STEP: _is_inner, OF_AN_EXPERIMENT: _is_experiment}

ADAPTER = Platform(
    "Langfuse",
    [
        Results(
            marks="experiment_item_id trace_id",
            id="experiment_item_id",
            input="input",
            output="output",
            expected="expected_output",
            labels="experiment_item_metadata",
            scores=_scores,
            error=lambda record: record.get("level") == "ERROR",
            experiment="experiment_name experiment_id",
            date="start_time",
            link="trace_id",
        ),
        Items(
            marks="input expected_output source_trace_id | input status dataset_id dataset_name",
            id="id",
            input="input",
            expected="expected_output",
            labels="metadata",
            date="created_at",
            left_out={"marked as archived": lambda record: record.get("status") == "ARCHIVED"},
        ),
        Traces(
            marks="trace_id start_time type project_id | trace_id type parent_observation_id",
            id="trace_id",
            input="input",
            output="output",
            date="start_time created_at",
            session="session_id",
            tags="tags",
            left_out=_NOT_TRAFFIC,
        ),
        Traces(
            marks="id timestamp input html_path | id timestamp input bookmarked | id timestamp input observations"
            " | id timestamp input session_id release",
            id="id",
            input="input",
            output="output",
            date="timestamp",
            session="session_id",
            tags="tags",
            link="html_path",
            left_out=_NOT_TRAFFIC,
        ),
    ],
    item=lambda case, asked, expected, labels: {"input": asked, "expected_output": expected, "metadata": labels},
    unwrap=_downloaded,
).adapter()
