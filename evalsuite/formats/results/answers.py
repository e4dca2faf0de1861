"""What the system said in each row of results, and what stood around it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import repeat
from typing import Any

from evalsuite.formats.tables.table import Table, column_key, is_blank
from evalsuite.formats.tools.values import as_text
from evalsuite.model.run import Answer

# For each part of an answer, its columns in order of preference. "answer" alone may also be the right answer.
_NAMES = {
    "output": "output actual_output bot_answer bot_response model_output model_answer model_response generated_answer "
    "predicted_answer response reply completion prediction generation actual outputs output_text response_text answer",
    "reason": "reason judge_reason grader_reason judge_reasoning explanation rationale failure_reason reasoning "
    "feedback comment",
    "context": "retrieved_contexts retrieved_context retrieval_context retrieved_chunks retrieved_docs retrieved "
    "contexts context",
    "trace": "trace_url trace_link trace",
    "expected": "expected expected_answer expected_output reference_answer ground_truth gold_answer reference target",
}
PARTS = tuple(_NAMES)


def answer_columns(table: Table, columns: Mapping[str, str], mapped: Collection[str]) -> dict[str, str]:
    """The column of each part that the table has. `columns` holds the fields that were found or mapped."""
    free = {column_key(title): title for title in table.columns if title not in columns.values()}
    found = {part: columns[part] for part in (*PARTS, "input") if part in columns}
    for part in (part for part in PARTS if part not in mapped):
        if titles := [free[key] for key in map(column_key, _NAMES[part].split()) if key in free]:
            found[part] = titles[0]
    return found


def answers_in(ids: Sequence[str], parts: Mapping[str, Sequence[Any]]) -> Iterator[Answer]:
    """One answer for each row."""

    def stated(part: str) -> Iterator[Any]:
        values = (None if is_blank(cell) else cell for cell in parts[part]) if part in parts else repeat(None)
        return map(as_text, values) if part in ("reason", "trace") else values

    return map(Answer, ids, *map(stated, Answer._fields[1:]))
