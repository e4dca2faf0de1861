"""Which column holds which field."""

import re
from collections.abc import Iterable, Mapping
from shlex import quote
from typing import Any

from evalsuite.formats.tables.cells import structured
from evalsuite.formats.tables.table import ABSENT, Table, column_key
from evalsuite.model.errors import BadInput, EvalsuiteError, suggestion
from evalsuite.model.wording import listed

_ANSWERS = ("answer", "response", "output", "reply", "completion")
_RIGHT = ("expected", "reference", "ref", "gold", "golden", "ideal", "correct", "right", "true", "ground_truth", "gt")
_SETTLED = ("target", "approved", "verified", "desired", "canonical")

# Names that can only mean the right answer, as a group of usual names.
_PLAIN_REFERENCES = " ".join(
    [
        *(f"{word}_{noun}{plural}" for word in (*_RIGHT, *_SETTLED) for noun in _ANSWERS for plural in ("", "s")),
        *(f"answer_{word}" for word in _RIGHT if word not in ("correct", "right", "true")),  # those are verdicts
        "ideal ground_truths gold_standard expected_result",
    ]
)
BOT_ANSWER = "bot_answer"  # the column in which a platform's traces give it
# In a traffic export, in order of preference.
_BOT_ANSWERS = (
    BOT_ANSWER,
    "bot_response",
    "answer",
    *("response", "reply", "actual_output", "output", "completion"),
)

_REFERENCE_WORD = re.compile(
    r"gold\w*|ideal|(?:in)?correct\w*|human\w*|targets?|label\w*|\w*truths?|ref|refs|references?|expect\w*|solutions?"
    r"|gt|right|wrong|verdict|adjudicated|rewrit\w+|revis(?:ed|ion)|edited|fix|fixed|should|annotat(?:ion|ed)"
)
_ANSWER_WORD = re.compile(r"\w*(?:answer|response|reply|output)s?")
_BOT_WORD = re.compile(r"(?:chat)?bot\w*|actual\w*|generated|predicted|llm|ai|assistant|system|raw|wrong|incorrect")
# A column that is only about an answer, as label_id and response_time are.
_DETAIL_WORD = re.compile(
    r"ids?|by|at|date|time|ms|seconds|latency|urls?|links?|docs?|documents?|sources?|contexts?|passages?|chunks?|pages?"
    r"|class|category|intent|topic|lang|language|audience|type|format|length|tokens|count|number|no|start|code|status"
)

# After a field's own name come these groups of usual names. An earlier group wins over a later one.
USUAL_NAMES: dict[str, tuple[str, ...]] = {
    "id": ("case_id test_id", "sample_id question_id task_id instance_id"),
    "class": ("category class_name", "intent"),
    "input": ("question query user_input inputs", "prompt", "text"),
    # Next to a reference, "answer" is the bot's own.
    "expected": (
        "expected_answer expected_output reference_answer ground_truth gold_answer",
        _PLAIN_REFERENCES,
        "reference",
        "answer",
    ),
    "date": ("asked_at asked_on", "created_at created", "timestamp"),
    "corpus_commit": ("docs_commit",),
    "sources": ("source",),
    "quote": ("source_quote source_text",),
    "path": ("source_path source_file",),
    "tags": ("tag",),
    "passed": ("pass is_correct correct",),
    "trial": ("epoch repeat",),
}


class Columns:
    """Finds `fields` in a table, by the user's --map and then by their usual names.

    In `traffic`, the expected answer is the one that labellers judge, so the bot's own comes first.
    """

    def __init__(self, fields: tuple[str, ...], mapping: Mapping[str, str], traffic: bool = False) -> None:
        for field in mapping:
            if field not in fields:
                advice = suggestion(field, fields) or f" The fields are {', '.join(fields)}."
                raise EvalsuiteError(f'--map: there is no field "{field}".{advice}')
        self._mapping, self._traffic = mapping, traffic
        self._names = {
            field: [{column_key(name) for name in group.split()} for group in (field, *USUAL_NAMES.get(field, ()))]
            for field in fields
            if field not in mapping
        }
        if traffic and "expected" in self._names:
            self._names["expected"][:0] = [{column_key(name)} for name in _BOT_ANSWERS]
        self._known = {name for groups in self._names.values() for group in groups for name in group}
        self._known |= {column_key(name) for column in mapping.values() for name in (column, column.split(".")[0])}
        self._known.discard("")

    def is_field(self, column: str) -> bool:
        """Whether this column name stands for one of the fields."""
        return column_key(column) in self._known

    def usual(self, columns: Iterable[str], field: str) -> str | None:
        """The first column that has one of the field's usual names, unless the field is mapped."""
        return next((one for group in self._names.get(field, ()) for one in columns if column_key(one) in group), None)

    def find(self, table: Table) -> dict[str, str]:
        """Field to column. A field that is mapped to nothing is not read."""
        found = {field: require_column(table, column) for field, column in self._mapping.items() if column}
        free = [column for column in table.columns if column not in found.values()]
        for field, groups in self._names.items():
            for group in groups:
                matches = [column for column in free if column_key(column) in group]
                if len(matches) > 1:
                    choice = f"{table.name}: any of {listed(matches)} could be the {field}."
                    raise BadInput([f"{choice} Choose with --map {field}=COLUMN."])
                if matches:
                    found[field] = matches[0]
                    break
        if "expected" in self._names and column_key(found.get("expected", "")) == "answer" and not self._traffic:
            _refuse_rivals(table, found)
        return found


def could_be_the_reference(column: str) -> bool:
    """Whether a column beside `answer` may hold the right answer, or say that `answer` is not it."""
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", column).lower())
    if not words or _DETAIL_WORD.fullmatch(words[-1]):
        return False
    if any(map(_BOT_WORD.fullmatch, words)) and any(map(_ANSWER_WORD.fullmatch, words)):
        return any(_REFERENCE_WORD.fullmatch(word) and not _BOT_WORD.fullmatch(word) for word in words)
    is_anothers = any(map(_ANSWER_WORD.fullmatch, words)) and column.strip().lower() not in _ANSWERS
    return is_anothers or any(map(_REFERENCE_WORD.fullmatch, words))


def _refuse_rivals(table: Table, found: Mapping[str, str]) -> None:
    """Beside a column of right answers or of verdicts, `answer` is the bot's own."""
    if rivals := [
        column for column in table.columns if column not in found.values() and could_be_the_reference(column)
    ]:
        answer = found["expected"]
        raise BadInput(
            [
                f'{table.name}: beside {listed(rivals)}, the column "{answer}" may be the bot\'s own answer. Name the '
                f"column of right answers, as in --map expected={quote(rivals[0])} or --map expected={quote(answer)}."
            ]
        )


def require_column(table: Table, name: str) -> str:
    """The column that the user means. A dotted name reaches into nested values, and becomes a column."""
    if table.original and not (name == BOT_ANSWER and name in table.columns):
        found = require_column(table.original, name)
        table.columns[f"{found} (as given)"] = table.original.columns[found]
        return f"{found} (as given)"
    if name in table.columns:
        return name
    first, *steps = name.split(".")
    by_key = {column_key(column): column for column in table.columns}
    if column_key(name) in by_key:
        return by_key[column_key(name)]
    if steps and column_key(first) in by_key:
        values = [_nested(cell, steps) for cell in table.columns[by_key[column_key(first)]]]
        if any(value is not ABSENT for value in values):
            table.columns[name] = values
            return name
    raise BadInput([f'{table.name} has no column "{name}". It has {listed(table.columns, 20)}.'])


def _nested(value: Any, steps: list[str]) -> Any:
    """A number picks one item of a list, and a key is read in every item."""
    try:
        value = structured(value)
        for done, step in enumerate(steps):
            if isinstance(value, list) and not step.lstrip("-").isdigit():
                items = [_nested(item, steps[done:]) for item in value]
                is_found = any(item is not ABSENT for item in items)
                return [None if item is ABSENT else item for item in items] if is_found else ABSENT
            value = value[int(step)] if isinstance(value, list) else value[step]
    except (KeyError, IndexError, TypeError, ValueError):
        return ABSENT
    return value
