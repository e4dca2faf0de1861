"""From a tool's log to a plain table of results: one metric, and an id for each attempt."""

from collections import defaultdict
from typing import Any

from evalsuite.formats.tables.table import Table, column_key, is_blank
from evalsuite.formats.tools.datasets import listed_table
from evalsuite.formats.tools.labels import labels_in
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog
from evalsuite.model.case import digest, hashed_id, input_digest
from evalsuite.model.errors import BadInput
from evalsuite.model.wording import listed

# Columns of a log's table that are no fields.
UNSURE, SETTING = "(unsure)", ""


def table_of_log(log: ToolLog, name: str, metric: str | None, by_score: bool, keep_raw: bool) -> Table:
    """Its inputs are hashed already, since that is the slowest step for a large log."""
    attempts = log.attempts
    if not attempts:
        raise BadInput([f"{name} holds no results."])
    chosen = _chosen_metric(attempts, name, metric, by_score)
    labels = [labels_in(attempt.metadata) for attempt in attempts]
    inputs = ["" if is_blank(attempt.input) else input_digest(attempt.input) for attempt in attempts]
    ids, clusters, from_input = _ids(attempts, labels, inputs)
    judgements = [attempt.metrics.get(chosen) or Judgement() for attempt in attempts]
    columns: dict[str, Any] = {
        "id": ids,
        "input": inputs,
        chosen or "passed": [one.score if by_score or one.passed is None else one.passed for one in judgements],
        UNSURE: [one.unsure for one in judgements],
        SETTING: [attempt.setting for attempt in attempts],
        # Cases that are known only by their input can be twins, whose trial numbers would clash.
        "trial": [None if hashed else attempt.trial for attempt, hashed in zip(attempts, from_input, strict=True)],
        "cluster": [own.get("cluster") or cluster for own, cluster in zip(labels, clusters, strict=True)],
        **{label: [own.get(label) for own in labels] for label in ("class", "origin", "fingerprint")},
    }
    table = Table(name, columns, range(1, len(attempts) + 1), "result", notes=log.notes, page=log.page)
    table.verdicts = chosen or "passed"
    log.judge = log.judge or chosen or None  # so that `compare` notices another scorer
    if keep_raw:
        table.original = listed_table(name, [dict(attempt.raw) for attempt in attempts])
    return table


def _chosen_metric(attempts: list[Attempt], name: str, wanted: str | None, by_score: bool) -> str:
    """The tool's own verdict where it has one, else the only metric. Scorers are never pooled."""
    names = list(dict.fromkeys(metric for attempt in attempts for metric in attempt.metrics))
    choices = [metric for metric in names if metric != OWN]
    if wanted is not None:
        # The tasks of one run may each have a metric of their own, so several can be listed.
        found = (_metrics_named(one.strip(), choices) for one in (wanted, *wanted.split(",")))
        matches: list[str] = next(filter(None, found), [])
        if len(matches) != 1:
            raise BadInput(
                [f'{name} has no single metric "{wanted}". --metric can be {listed(choices, 20) or "nothing"}.']
            )
        return matches[0]
    if by_score:
        names = [m for m in names if any(a.metrics.get(m, Judgement()).score is not None for a in attempts)]
        if not names and any(a.metrics.get(OWN, Judgement()).passed is not None for a in attempts):
            raise BadInput([f"{name} has verdicts but no scores, so --threshold does not apply."])
    if OWN in names or not names:
        return OWN
    if len(names) > 1:
        raise BadInput([f"{name} has several metrics: {listed(names, 20)}. Choose one with --metric."])
    return names[0]


def _metrics_named(wanted: str, choices: list[str]) -> list[str]:
    """By the whole name, however it is spelt, else by a scorer or a key of its value."""
    return (
        [name for name in choices if name == wanted]
        or [name for name in choices if column_key(name) == column_key(wanted)]
        or [name for name in choices if wanted in name.partition(".")[::2]]
    )


def _ids(
    attempts: list[Attempt], labels: list[dict[str, Any]], inputs: list[str]
) -> tuple[list[Any], list[Any], list[bool]]:
    """The user's own id, else the tool's name where it names one case, else a hash of the input."""
    inputs_by_name = defaultdict(set)
    for attempt, hashed in zip(attempts, inputs, strict=True):
        inputs_by_name[attempt.name].add(hashed)
    ids, from_input = [], []
    for attempt, own, hashed in zip(attempts, labels, inputs, strict=True):
        name = own.get("id", attempt.name if len(inputs_by_name[attempt.name] - {""}) <= 1 else None)
        ids.append(name if name is not None else hashed and hashed_id(hashed))
        from_input.append(name is None)
    # One test can stand for several cases, as when promptfoo expands a list. They are not independent.
    keys = [(str(case_id), attempt.system) for case_id, attempt in zip(ids, attempts, strict=True)]
    if len(set(keys)) == len(keys):
        return ids, [None] * len(ids), from_input
    details = [digest([hashed, attempt.detail]) for hashed, attempt in zip(inputs, attempts, strict=True)]
    versions = defaultdict(set)
    for key, detail in zip(keys, details, strict=True):
        versions[key].add(detail)
    several = {case_id for (case_id, _), found in versions.items() if len(found) > 1}
    clusters = [case_id if case_id in several else None for case_id, _ in keys]
    ids = [
        f"{one} #{detail[:8]}" if cluster else one for one, detail, cluster in zip(ids, details, clusters, strict=True)
    ]
    return ids, clusters, from_input
