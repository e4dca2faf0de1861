"""From a tool's log to a plain table of results: a column for each metric, and an id for each attempt."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import compress
from operator import attrgetter
from typing import Any, NamedTuple

from evalsuite.formats.results.answers import PARTS
from evalsuite.formats.results.metrics import metrics_among
from evalsuite.formats.tables.table import Table, column_key, is_blank
from evalsuite.formats.tools.datasets import listed_table
from evalsuite.formats.tools.labels import labels_in
from evalsuite.formats.tools.log import OWN, Attempt, Judgement, ToolLog
from evalsuite.model.case import digest, hashed_id, input_digest
from evalsuite.model.errors import BadInput
from evalsuite.model.run import Array
from evalsuite.model.wording import listed

# Columns of a log's table that are no fields.
ATTEMPT, VALUE, SETTING = "(attempt)", "(value)", ""
_EFFORT = ("latency_ms", "tokens", "cost")
_UNJUDGED = Judgement()


class MetricPlace(NamedTuple):
    """Where in an attempt a metric's value stands."""

    scorer: str | None  # None for a field or a counter of the attempt itself
    field: str

    def values(self, attempts: Sequence[Attempt]) -> list[Any]:
        """Its value in each attempt."""
        if self.scorer is None and self.field not in _EFFORT:
            return [(attempt.counters or {}).get(self.field) for attempt in attempts]
        holders = attempts if self.scorer is None else self.judgements(attempts)
        return list(map(attrgetter(self.field), holders))

    def judgements(self, attempts: Sequence[Attempt]) -> list[Judgement]:
        """What its scorer said of each attempt."""
        return [attempt.metrics.get(self.scorer or OWN, _UNJUDGED) for attempt in attempts]


class LogTable(NamedTuple):
    """A log's table, and how to read the rest of the attempts that stay in it."""

    table: Table
    primary: str
    sources: dict[str, MetricPlace]  # by each metric's name
    load_outputs: Callable[[Iterable[Attempt]], None] | None

    def metrics(self) -> dict[str, Array]:
        """Each metric but the primary one."""
        attempts = self.table.columns[ATTEMPT]
        others = {name: source.values(attempts) for name, source in self.sources.items() if name != self.primary}
        return metrics_among(others, self.table.place, self.table.notes)

    def judgements(self) -> list[Judgement]:
        """Those of the primary metric."""
        return self.sources[self.primary].judgements(self.table.columns[ATTEMPT])

    def answer_parts(self, wanted: Iterable[bool]) -> dict[str, Sequence[Any]]:
        """Each part of the answers, as a column. Rows that are not wanted may lack their output."""
        attempts = self.table.columns[ATTEMPT]
        if self.load_outputs:
            self.load_outputs(compress(attempts, wanted))
        parts = {part: list(map(attrgetter(part), attempts)) for part in (*PARTS, "input") if part != "reason"}
        # Some scorers give the answer itself as their explanation.
        pairs = zip(self.judgements(), parts["output"], strict=True)
        return {"reason": [None if one.reason == output else one.reason for one, output in pairs], **parts}


def table_of_log(log: ToolLog, name: str, metric: str | None, by_score: bool, keep_raw: bool) -> LogTable:
    """Its inputs are hashed already, since that is the slowest step for a large log."""
    attempts = log.attempts
    if not attempts:
        raise BadInput([f"{name} holds no results."])
    sources = _sources(attempts)
    chosen = _chosen_metric(sources, name, metric, by_score)
    labels = [labels_in(attempt.metadata) for attempt in attempts]
    inputs = ["" if is_blank(attempt.input) else input_digest(attempt.input) for attempt in attempts]
    ids, clusters, from_input = _ids(attempts, labels, inputs)
    source = sources[chosen]
    columns: dict[str, Any] = {
        "id": ids,
        "input": inputs,
        VALUE: source.values(attempts),
        ATTEMPT: attempts,
        SETTING: [attempt.setting for attempt in attempts],
        # Cases that are known only by their input can be twins, whose trial numbers would clash.
        "trial": [None if hashed else attempt.trial for attempt, hashed in zip(attempts, from_input, strict=True)],
        "cluster": [own.get("cluster") or cluster for own, cluster in zip(labels, clusters, strict=True)],
        **{label: [own.get(label) for own in labels] for label in ("class", "origin", "fingerprint")},
    }
    table = Table(name, columns, range(1, len(attempts) + 1), "result", notes=log.notes, page=log.page)
    log.lower_is_better |= {
        metric: False for metric, one in sources.items() if one.scorer and metric.endswith(".passed")
    }
    log.judge = log.judge or source.scorer or None  # so that `compare` notices another scorer
    if keep_raw:
        table.original = listed_table(name, [dict(attempt.raw) for attempt in attempts])
    return LogTable(table, chosen, sources, log.load_outputs)


def _sources(attempts: list[Attempt]) -> dict[str, MetricPlace]:
    """A scorer that gives both a score and a verdict is two metrics: NAME and NAME.passed."""
    fields: dict[str, set[str]] = defaultdict(set)
    for attempt in attempts:
        for scorer, judgement in attempt.metrics.items():
            given = fields[scorer]
            if judgement.score is not None:
                given.add("score")
            if judgement.passed is not None:
                given.add("passed")
    sources: dict[str, MetricPlace] = {}
    for scorer, given in (fields or {OWN: set()}).items():
        if scorer == OWN:
            sources |= {name: MetricPlace(OWN, name) for name in sorted(given or {"passed", "score"})}
        else:
            name = f"{scorer}.score" if OWN in fields and scorer in ("passed", "score") else scorer
            sources[name] = MetricPlace(scorer, "passed" if given == {"passed"} else "score")
            if len(given) > 1:
                sources[f"{scorer}.passed"] = MetricPlace(scorer, "passed")
    logged = [name for name in _EFFORT if any(getattr(attempt, name) is not None for attempt in attempts)]
    logged += dict.fromkeys(name for attempt in attempts for name in attempt.counters or ())
    return sources | {name: MetricPlace(None, name) for name in logged if name not in sources}


def _chosen_metric(sources: dict[str, MetricPlace], name: str, wanted: str | None, by_score: bool) -> str:
    """The tool's own verdict where it has one, else the only metric. Scorers are never pooled."""
    if wanted is not None:
        # The tasks of one run may each have a metric of their own, so several can be listed.
        found = (_metrics_named(one.strip(), list(sources)) for one in (wanted, *wanted.split(",")))
        matches: list[str] = next(filter(None, found), [])
        if len(matches) != 1:
            raise BadInput([f'{name} has no single metric "{wanted}". --metric can be {listed(sources, 20)}.'])
        return matches[0]
    judging = {metric: source for metric, source in sources.items() if source.scorer is not None}
    scores = {metric: source for metric, source in judging.items() if source.field == "score"}
    if by_score and not scores:
        raise BadInput([f"{name} has verdicts but no scores, so --threshold does not apply."])
    candidates = scores if by_score else judging
    if own := [metric for metric, source in candidates.items() if source.scorer == OWN]:
        return own[0]
    if len({source.scorer for source in candidates.values()}) > 1:
        raise BadInput([f"{name} has several metrics: {listed(candidates, 20)}. Choose one with --metric."])
    return list(candidates)[-1]  # the verdict, where the scorer gives both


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
