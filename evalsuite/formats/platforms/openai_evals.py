"""The OpenAI Evals API's data files and output items."""

from collections.abc import Iterator
from typing import Any

from evalsuite.formats.platforms.platform import Platform
from evalsuite.formats.platforms.records import Place, Record, at
from evalsuite.formats.platforms.shapes import Results
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tables.table import Table
from evalsuite.formats.tools.datasets import listed_table
from evalsuite.formats.tools.log import OWN, Judgement


def _in_the_item(*keys: str) -> str:
    return " ".join(f"datasource_item/{key}" for key in keys)


def _scores(record: Record) -> Iterator[tuple[str, Any, Any]]:
    yield OWN, record["status"] if record["status"] in ("pass", "fail") else None, None
    for result in at(record, "results") or ():
        yield result["name"], Judgement(result["passed"], result.get("score")), None


def _cases(file: File) -> Table | None:
    """A data file's lines each hold an item, whose keys are the team's own."""
    if file.records and all(isinstance(line.get("item"), dict) and line.keys() <= _LINE for line in file.records):
        return listed_table(file.name, [line["item"] for line in file.records])
    return None


_LINE = {"item", "sample"}
_INPUT: Place = _in_the_item("input", "question", "query", "user_input", "prompt") + " datasource_item"

ADAPTER = (
    Platform(
        "OpenAI Evals",
        [
            # datasource_item_id is only a position, so a case goes by its item's id or input.
            Results(
                marks="datasource_item results status",
                input=_INPUT,
                output="sample/output",
                expected=_in_the_item("expected", "expected_answer", "ideal", "reference", "ground_truth"),
                labels="datasource_item",
                scores=_scores,
                error="sample/error/message sample/error/code",
                experiment="run_id",
                tokens="sample/usage/total_tokens",
            )
        ],
    )
    .adapter()
    ._replace(cases=_cases)
)
