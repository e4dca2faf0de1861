"""A run's answers: by case, as rows for the folder that git ignores, and as hashes for the recorded run."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from shlex import quote
from typing import Any

from pydantic_core import to_json

from evalsuite.catalog.catalog import Catalog
from evalsuite.model.case import digest
from evalsuite.model.run import DEFAULT_SERIES, Answer, Run, RunHeader
from evalsuite.release.answers.results import Reply
from evalsuite.store.layout import PRIVATE, content_hash, safe_name
from evalsuite.text.stand_ins import masked

FOLDER = "answers"
_KEPT = ("output", "reason", "context", "trace")


def file_of(header: RunHeader) -> str:
    """Where a recorded run's answers are, within the ignored folder. Two branches may use one name for two runs."""
    which = digest([header.series, header.name, header.written.timestamp(), header.roster])[:8]
    return f"{FOLDER}/{safe_name(header.series)}/{safe_name(header.name)}-{which}.jsonl"


def answers_by_case(run: Run, catalog: Catalog | None, ids: Collection[str] | None = None) -> dict[str, list[Reply]]:
    """Each case's trials in order, from a result file or a recorded run alike. With `ids`, only those cases'."""
    if ids is not None and not ids:
        return {}
    if run.header:
        rows = catalog.private(file_of(run.header), ids) if catalog else []
    else:
        rows = list(_rows(run, catalog, None if ids is None else set(ids), (*_KEPT, "input", "expected")))
    found = defaultdict(list)
    for row in rows:
        found[row["id"]].append(Reply(**{field: row[field] for field in row.keys() & Reply.model_fields.keys()}))
    return dict(found)


def rows_to_keep(run: Run, catalog: Catalog) -> list[dict[str, Any]]:
    """A result file's answers to the suite's cases. No erasure could find those to other ids."""
    ids = {case_id for case_id in run.ids if case_id in catalog.by_id and catalog.may_keep_words(case_id)}
    return list(_rows(run, catalog, ids, _KEPT))


def answer_hashes(run: Run) -> list[str | None]:
    """For each case of a result file, one hash of its trials' answers, in whatever order they came."""
    outputs = defaultdict(list)
    for answer in run.answers():
        if answer.output is not None:
            outputs[answer.id].append(to_json(answer.output, fallback=str))
    return [content_hash(b"\n".join(sorted(outputs[one])))[:16] if one in outputs else None for one in run.ids]


def hashes_by_case(run: Run) -> dict[str, str]:
    """The hash of each answered case's answers, from a result file or a recorded run alike."""
    hashes = run.labels.get("answer_hash", ()) if run.header else answer_hashes(run)
    return {case_id: hashed for case_id, hashed in zip(run.ids, hashes, strict=False) if hashed}


def on_absent_answers(run: Run, catalog: Catalog | None, ids: Collection[str], found: Collection[str]) -> list[str]:
    """Why a recorded run that had answers to these cases shows none, and how to get them."""
    wanted = set(ids).difference(found)
    hashes = zip(run.ids, run.labels.get("answer_hash", ()), strict=False) if wanted else ()
    if not (catalog and run.header and (absent := [one for one, hashed in hashes if hashed and one in wanted])):
        return []
    if not any(map(catalog.may_keep_words, absent)):
        return ["store_text is false, so no answer to a real case is kept. To see them, name the result files."]
    series = "" if run.header.series == DEFAULT_SERIES else f" --series {quote(run.header.series)}"
    return [
        f"The answers of {run.name} are not in this clone, since {PRIVATE}/ stays out of git. No verdict needs them. "
        "To restore them, record its result file again, with the same options: "
        f"`evalsuite record FILE --name {quote(run.name)}{series}`"
    ]


def _rows(run: Run, catalog: Catalog | None, ids: set[str] | None, fields: tuple[str, ...]) -> Iterator[dict[str, Any]]:
    answers = run.answers(ids)
    scores = run.measured.metrics.get(run.measured.primary) if run.measured else None
    for trial, answer in enumerate(answers):
        if ids is not None and answer.id not in ids:
            continue
        if row := {field: value for field in fields if (value := getattr(answer, field)) is not None}:
            if catalog and catalog.settings.personal_data != "keep":
                row = _without_personal_data(row, answer, catalog)
            if scores is not None and len(scores) == len(answers) and math.isfinite(scores[trial]):
                row["score"] = float(scores[trial])
            yield {"id": answer.id} | row


def _without_personal_data(row: dict[str, Any], answer: Answer, catalog: Catalog) -> dict[str, Any]:
    """What the stored case holds, such as the support line's number, has been let in already."""
    entry = catalog.by_id.get(answer.id)
    if not entry or not catalog.is_private(entry):
        return row
    stored = cache(lambda: catalog.read([entry])[0].model_dump_json())
    return {field: masked(value, lambda kind, found: found not in stored()) for field, value in row.items()}
