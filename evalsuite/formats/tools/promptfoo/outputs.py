"""promptfoo's results, as JSON, JSONL or CSV."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from evalsuite.formats.tables.delimited import read_rows
from evalsuite.formats.tables.reader import File
from evalsuite.formats.tools.labels import labels_in
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog
from evalsuite.formats.tools.promptfoo.tests import assertions_of, expected_of, input_of, metadata_of
from evalsuite.formats.tools.values import time_of
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import counted

GRADED_BY_A_MODEL = re.compile("rubric|factuality|model-graded|g-eval|relevance|context-|similar|moderation|classifier")

_ERROR = 2  # failureReason
_NO_ASSERTIONS = "No assertions"
# Not every grader marks its own failure, and CSV has no such mark. These are promptfoo's fixed reasons then.
_OUTAGE = re.compile(
    r"API (call )?error|Could not extract JSON|No output$|([\w-]+|Model grader) produced (a )?malformed|"
    r"Factuality checker output did not match|Invalid category value|Invalid select-best verdict|Error parsing output|"
    r"Could not perform remote grading|Embedding not found|Unknown error fetching similarity|Invalid similarity score|"
    r"G-Eval (steps response|result|\w+ call to) |LLM does not propose any evaluation step"
)
# A wrong answer can make an assertion's code throw, and a judge can word its reason like an outage.
_MAYBE_OUTAGE = re.compile(
    r"Error:|Custom function threw error|Python code execution|"
    r"(\S+ ){0,3}(timed out|unavailable|rate limit( exceeded)?|ECONN\w+)\W*$"
)
_BLOCK = re.compile(r"\[(?P<provider>.*?)\] (?P<prompt>.*)", re.DOTALL)
_GUARD = re.compile(r"^'(?=\s*[=+\-@])")  # which keeps a spreadsheet from running the cell
_LONGEST_LABEL = 40


def results(file: File) -> ToolLog | None:
    """The results of an eval."""
    if file.syntax == "csv":
        return _from_csv(file)
    summary = file.document.get("results")
    if isinstance(summary, dict) and "stats" in summary:
        rows = summary["results"]
    elif file.records and {"success", "vars", "provider"} <= file.records[0].keys():
        summary, rows = {}, file.records
    else:
        return None
    # In layout 2, descriptions are only in the table.
    body = summary.get("table", {}).get("body", ())
    descriptions = {frozenset(line["vars"]): line.get("description") for line in body}
    attempts = [_attempt(row, descriptions) for row in rows]
    _name_systems(attempts, [row.get("promptIdx") for row in rows])
    fresh = _without_replays(attempts, [bool((row.get("response") or {}).get("cached")) for row in rows])
    log = ToolLog("promptfoo", fresh, at=time_of(summary.get("timestamp")))
    default = (file.document.get("config") or {}).get("defaultTest")
    if isinstance(default, dict) and isinstance(judge := (default.get("options") or {}).get("provider"), str):
        log.judge = judge
    if replays := len(attempts) - len(fresh):
        log.notes.append(f"{file.name}: left out {counted(replays, 'repeat')} that came from promptfoo's cache.")
    if stats := summary.get("stats"):
        passes = sum(bool(row["success"]) for row in rows)
        log.check_total("the number of passes", stats.get("successes"), passes)
        others = [stats[key] for key in ("failures", "errors") if key in stats]
        log.check_total("the number of failures and errors", sum(others) if others else None, len(rows) - passes)
    return log


def _attempt(row: dict[str, Any], descriptions: dict[frozenset[str], str | None]) -> Attempt:
    test, grading = row.get("testCase") or {}, row.get("gradingResult") or {}
    variables = test.get("vars") or row.get("vars") or {}
    metrics = _judgements(row, test, grading)
    response = row.get("response") or {}
    # What a cached answer took is the cache's time and price. promptfoo writes 0 for what it does not know.
    took = {} if response.get("cached") or "output" not in response else row | (response.get("tokenUsage") or {})
    provider, prompt = row["provider"], row.get("prompt") or {}
    return Attempt(
        name=test.get("description") or descriptions.get(frozenset(map(str, variables.values()))),
        input=input_of(variables),
        metrics=metrics,
        metadata=metadata_of(test | {"vars": variables}),
        detail=[variables, *([one.get("type"), one.get("value")] for one in test.get("assert") or ())],
        system=(provider.get("label") or provider["id"], prompt.get("label") or prompt.get("display") or ""),
        called_a_failure=metrics[OWN].passed is None and row.get("failureReason") != _ERROR,
        raw=row,
        setting={"testCase": {"metadata": test.get("metadata")}},
        latency_ms=took.get("latencyMs"),
        tokens=took.get("total") or None,
        cost=took.get("cost") or None,
        output=response.get("output"),
        expected=expected_of(test | {"vars": variables}, {}),
        context=variables.get("context"),
    )


def _judgements(row: dict[str, Any], test: dict[str, Any], grading: dict[str, Any]) -> dict[str, Judgement]:
    # Before failureReason, an error with no grading was the provider's. Since then, the grading may be stripped.
    crashed = row["failureReason"] == _ERROR if "failureReason" in row else bool(row.get("error")) and not grading
    parts = list(_components(grading or {"pass": row["success"], "reason": row.get("error")}))
    failed = [part for part in parts if part.get("pass") is False and not part.get("componentResults")]
    outages = [part for part in parts if _is_outage(part)]
    unclear = [part for part in failed if _MAYBE_OUTAGE.match(part.get("reason") or "")]
    # One assertion that clearly failed is enough, unless a threshold lets the others make up for it.
    clear = (part for part in failed if part not in (*outages, *unclear) and (part.get("assertion") or not crashed))
    is_decided = bool(grading) and not _is_weighed(test) and any(clear)
    lost, in_doubt = ({(part.get("assertion") or {}).get("metric") for part in some} for some in (outages, unclear))
    reasons = {(part.get("assertion") or {}).get("metric"): part.get("reason") for part in (*parts, *failed)}
    metrics = {
        name: Judgement() if crashed or name in lost else Judgement(None, score, name in in_doubt, reasons.get(name))
        for name, score in (row.get("namedScores") or {}).items()
    }
    score = None if outages or crashed else row.get("score")
    if row["success"]:
        metrics[OWN] = Judgement(True, score, _is_unchecked(test, grading), grading.get("reason"))
    elif (crashed or outages) and not is_decided:
        metrics[OWN] = Judgement()
    else:
        kinds = " ".join(str(one.get("type")) for one in assertions_of(test))
        hides_outages = not grading and bool(GRADED_BY_A_MODEL.search(kinds))
        reason = "\n".join(dict.fromkeys(part["reason"] for part in failed if part.get("reason")))
        unsure = hides_outages or (bool(unclear) and not is_decided)
        metrics[OWN] = Judgement(row["success"], score, unsure, reason or grading.get("reason"))
    return metrics


def _is_weighed(test: dict[str, Any]) -> bool:
    """Whether a test, or a set of assertions in it, goes by a total score."""
    sets = (one for one in test.get("assert") or () if one.get("assert"))
    return test.get("threshold") is not None or bool(test.get("assertScoringFunction")) or any(map(_is_weighed, sets))


def _is_unchecked(test: dict[str, Any], grading: dict[str, Any]) -> bool:
    """Whether a test had no way to fail. An assertion of weight 0 always passes."""
    assertions = test.get("assert")
    if assertions and all(one.get("weight") == 0 for one in assertions):
        return True
    # The grading can be stripped from the output.
    return grading.get("reason") == _NO_ASSERTIONS if grading else not assertions


def _components(grading: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield grading
    for part in grading.get("componentResults") or ():
        yield from _components(part)


def _is_outage(part: dict[str, Any]) -> bool:
    marked = bool((part.get("metadata") or {}).get("graderError"))
    return marked or (part.get("pass") is False and bool(_OUTAGE.match(part.get("reason") or "")))


def _name_systems(attempts: list[Attempt], columns: list[int | None]) -> None:
    """Two providers can share a name, and a prompt's label can be the whole prompt."""
    # A provider that one test sets for itself is no system: its column's usual provider names it.
    counts = Counter(zip(columns, (attempt.system for attempt in attempts), strict=True))
    usual = dict(sorted(counts, key=counts.__getitem__))
    order = sorted(column for column in usual if column is not None)
    prompts = list(dict.fromkeys([*(usual[column][1] for column in order), *(a.system[1] for a in attempts)]))
    repeated = Counter(usual.values())
    for attempt, column in zip(attempts, columns, strict=True):
        provider, prompt = system = attempt.system if column is None else usual[column]
        if len(prompt) > _LONGEST_LABEL or not prompt.isprintable():
            prompt = f"prompt {prompts.index(prompt) + 1}"
        attempt.system = (f"{provider} #{order.index(column or 0) + 1}" if repeated[system] > 1 else provider, prompt)


def _without_replays(attempts: list[Attempt], cached: list[bool]) -> list[Attempt]:
    """A cached answer is no fresh trial, unless it is the only one, or the repeats of its test differ."""
    if not any(cached):
        return attempts
    keys = [repr((one.system, one.name, labels_in(one.metadata).get("id"), one.detail)) for one in attempts]
    seen = {key for key, replayed in zip(keys, cached, strict=True) if not replayed}
    results = defaultdict(set)
    for attempt, key in zip(attempts, keys, strict=True):
        results[key].add(repr((attempt.output, [(name, one[:2]) for name, one in attempt.metrics.items()])))
    disputed = {key for key, found in results.items() if len(found) > 1}
    fresh = []
    for attempt, key, replayed in zip(attempts, keys, cached, strict=True):
        if not replayed or key not in seen or key in disputed:
            fresh.append(attempt)
        seen.add(key)
    return fresh


def _from_csv(file: File) -> ToolLog | None:
    if re.search(r'(^|,)"?\[(PASS|FAIL)\] ', file.text[:100_000], re.MULTILINE):
        raise BadInput([f"{file.name}: this version of promptfoo's CSV shows errors as failures. Use its JSON output."])
    if "Grader Reason" not in file.text[:100_000]:
        return None
    lines = filter(any, read_rows(file.text, file.name, lambda title: title == "Status"))
    header, *rows = ([_GUARD.sub("", cell) for cell in line] for line in lines)
    starts = [n - 1 for n, title in enumerate(header) if title == "Status" and _BLOCK.fullmatch(header[n - 1])]
    if not starts:
        return None
    attempts, columns = [], []
    for row in rows:
        variables = dict(zip(header[: starts[0]], row, strict=False))
        name = variables.pop("Description", None)
        for start, end in zip(starts, [*starts[1:], len(header)], strict=True):
            block = dict(zip(header[start + 1 : end], row[start + 1 : end], strict=True))
            system = _BLOCK.findall(header[start])[0]
            passed, reason = block["Status"] == "PASS", block["Grader Reason"]
            outage = block["Status"] == "FAIL" and bool(_OUTAGE.match(reason))
            judged = block["Status"] in ("PASS", "FAIL") and not outage
            unsure = reason == _NO_ASSERTIONS if passed else bool(_MAYBE_OUTAGE.match(reason))
            named = {title[8:]: cell for title, cell in block.items() if title.startswith("Metric: ")}
            metrics = {title: Judgement(score=cell if judged else None, unsure=unsure) for title, cell in named.items()}
            metrics[OWN] = Judgement(passed, block["Score"], unsure, reason) if judged else Judgement()
            raw = variables | block | {"Description": name}
            attempts.append(
                Attempt(
                    name or None,
                    input_of(variables),
                    metrics,
                    variables,
                    [variables],
                    system,
                    None,
                    outage,
                    raw,
                    output=row[start],
                )
            )
            columns.append(start)
    _name_systems(attempts, list(columns))
    note = f"{file.name}: promptfoo's CSV has no metadata, and marks neither cached repeats nor every judge outage."
    return ToolLog("promptfoo", attempts, notes=[f"{note} Its JSON output does."])
