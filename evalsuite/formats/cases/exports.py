"""Cases for a harness or a spreadsheet. Our own formats, bare ids aside, import again unchanged."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pydantic_core import to_json

from evalsuite.formats.adapters import TOOLS, adapter
from evalsuite.formats.cases.case_rows import JSON_COLUMNS
from evalsuite.formats.tables import yaml_text
from evalsuite.formats.tables.delimited import write_csv
from evalsuite.formats.tables.workbook import write_workbook
from evalsuite.formats.tools.adapter import BAD_LAYOUT, ExportedText
from evalsuite.formats.tools.values import as_text
from evalsuite.model.case import FIELDS, Case
from evalsuite.model.errors import EvalsuiteError, suggestion
from evalsuite.model.wording import counted, listed

_LOST_IN_A_SHEET = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]|^\s|\s$|_x[0-9A-Fa-f]{4}_")


def _sheet(rows: Iterable[dict[str, Any]]) -> tuple[list[str], list[list[str]]]:
    records = list(rows)
    for record in records:
        for column, field in JSON_COLUMNS.items():
            value = record.get(field)
            if value is not None and (
                field == "native" or not isinstance(value, str) or _LOST_IN_A_SHEET.search(value)
            ):
                as_json = json.dumps(record.pop(field), ensure_ascii=False)
                record[column] = _LOST_IN_A_SHEET.sub(lambda lost: f"\\u{ord(lost[0][0]):04x}{lost[0][1:]}", as_json)
    present = {key: None for record in records for key in record}
    always = ("id", "fingerprint", "origin", "class", "date")
    header = list(dict.fromkeys([*always, *(field for field in FIELDS if field in present), *present]))
    return header, [[as_text(record.get(column)) or "" for column in header] for record in records]


WRITERS: dict[str, Callable[[Iterable[dict[str, Any]]], str | bytes]] = {
    "jsonl": lambda records: "".join(f"{to_json(record).decode()}\n" for record in records),
    "json": lambda records: to_json(list(records), indent=2).decode() + "\n",
    "csv": lambda records: write_csv(*_sheet(records)),
    "xlsx": lambda records: write_workbook(*_sheet(records)),
    "yaml": lambda records: yaml_text.dump(list(records)),
    "ids": lambda records: "".join(f"{record['id']}\n" for record in records),
}


def write_cases(cases: Iterable[Case], fingerprints: Iterable[str], format: str) -> ExportedText:
    """In one of our own formats. The fingerprints come from the index, since computing them would double the time."""
    hashed = 0

    def record(case: Case, fingerprint: str) -> dict[str, Any]:
        nonlocal hashed
        hashed += bool(case.hashes)
        return {"id": case.id, "fingerprint": fingerprint} | case.record()

    content = WRITERS[format](map(record, cases, fingerprints))
    note = f"The suite does not store the text of {counted(hashed, 'case')}, only its hashes."
    return ExportedText(content, [note] if hashed and format != "ids" else [])


def write_tests(cases: Sequence[Case], format: str, assertion: str | None) -> ExportedText:
    """In the format of another tool."""
    if not (write := adapter(format).write):
        known = [*WRITERS, *(name for name in TOOLS if adapter(name).write)]
        raise EvalsuiteError(f'"{format}" is none of {", ".join(known)}.{suggestion(format, known)}')
    if missing := [case.id for case in cases if case.hashes or (case.input is None and case.native is None)]:
        raise EvalsuiteError(f"{format} needs each case's input, and the suite has none for {listed(missing)}.")
    try:
        content, notes = write(cases, assertion)
    except BAD_LAYOUT as error:
        raise EvalsuiteError(f'The "native" of a case is not laid out like a test of {format}: {error}.') from None
    natives = (case.native.get("tool") for case in cases if isinstance(case.native, dict))
    if foreign := sum(str(name) in TOOLS and name != format for name in natives):
        notes = [*notes, f"Only input and answer go out for {counted(foreign, 'case')} from another tool."]
    if worded := sum(case.in_bots_words for case in cases):
        notes = [
            *notes,
            f"The answer of {counted(worded, 'case')} is in the bot's own words. Grade by meaning, with a judge: "
            "a literal match would fail a right answer that is worded otherwise.",
        ]
    return ExportedText(content, notes)
