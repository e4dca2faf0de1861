"""Cases for a harness or a spreadsheet. Each format but bare ids imports again unchanged."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any

from pydantic_core import to_json

from evalsuite.formats import yaml_text
from evalsuite.formats.cases_in import JSON_COLUMNS
from evalsuite.formats.delimited import write_csv
from evalsuite.model.case import FIELDS, Case
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.wording import listed

_LOST_IN_CSV = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]|^\s|\s$")


def _records(cases: Sequence[Case]) -> list[dict[str, Any]]:
    return [{"id": case.id, "fingerprint": case.fingerprint} | case.record() for case in cases]


def _jsonl(cases: Sequence[Case]) -> str:
    return b"".join(to_json(record) + b"\n" for record in _records(cases)).decode()


def _csv(cases: Sequence[Case]) -> str:
    records = _records(cases)
    for record in records:
        for column, field in JSON_COLUMNS.items():
            value = record.get(field)
            if value is not None and (field == "native" or not isinstance(value, str) or _LOST_IN_CSV.search(value)):
                record[column] = json.dumps(record.pop(field), ensure_ascii=False)
    present = {key: None for record in records for key in record}
    always = ("id", "fingerprint", "origin", "class", "date")
    header = list(dict.fromkeys([*always, *(field for field in FIELDS if field in present), *present]))
    return write_csv(header, ([_cell(record.get(column, "")) for column in header] for record in records))


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else to_json(value).decode()


WRITERS: dict[str, Callable[[Sequence[Case]], str]] = {
    "jsonl": _jsonl,
    "csv": _csv,
    "yaml": lambda cases: yaml_text.dump(_records(cases)),
    "ids": lambda cases: "".join(f"{case.id}\n" for case in cases),
}


def write_cases(cases: Sequence[Case], format: str) -> str:
    if format not in WRITERS:
        raise EvalsuiteError(f'"{format}" is none of {listed(WRITERS)}.{suggestion(format, WRITERS)}')
    return WRITERS[format](cases)
