"""Which metric runs are judged by, on which scale and in which direction. What is not known is never guessed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from pydantic import ValidationError

from evalsuite.formats.tables.table import column_key
from evalsuite.model.errors import EvalsuiteError, field_problems, suggestion
from evalsuite.model.metrics import Metric, MetricSettings
from evalsuite.model.names import as_list
from evalsuite.model.run import Array, Run
from evalsuite.model.settings import ReleaseSettings
from evalsuite.model.wording import listed
from evalsuite.release.runs.options import MetricOptions

_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_SPENDING = re.compile(r"latency|duration|elapsed|time|ttft|(milli)?seconds|secs|ms|costs?|price|usd|tokens")
# Beside one of those, these make a rate of work or a grade, such as tokens_per_second or price_accuracy.
_NOT_SPENDING = re.compile(
    r"per|score|(accura|correct|match|pass|relevan|faithful|sav|efficien).*|recall|precision|f|mrr|ndcg|ok|within|under"
)
_UNSURE = re.compile(
    r"(hallucinat|toxic|leak|harmful|violat|contradict).*|nois[ey]|bias(ed)?|(error|failure|timeout)s?|harm|unsafe"
    r"|loss|distance|perplexity|[wc]er|mae|r?mse|throughput|speed|[tqr]ps"
)


class Unreadable(EvalsuiteError):
    """A metric's scale or direction is not known, or does not fit its values."""


class Metrics:
    """What the options say of each metric, else the settings, else the runs themselves."""

    def __init__(self, options: MetricOptions, settings: Mapping[str, MetricSettings]) -> None:
        self._threshold = options.get("threshold")
        if self._threshold is not None and not np.isfinite(self._threshold):
            raise EvalsuiteError("The threshold must be a number.")
        self._given = _stated_in(options)
        self._settings = {column_key(name): (name, stated) for name, stated in settings.items()}
        primaries = [name for name, stated in settings.items() if stated.primary]
        if len(primaries) > 1:
            raise EvalsuiteError(f"evalsuite.yaml makes {listed(primaries)} primary. Keep one, and guard the others.")
        self.asked = options.get("metric") or next(iter(primaries), None)

    def stated(self, name: str, runs: Sequence[Run] = ()) -> MetricSettings:
        """All that is said of a metric, field by field from the first place that says it."""
        key = column_key(name)
        places = [stated for found in (self._given, self._settings) for _, stated in filter(None, [found.get(key)])]
        fields: dict[str, Any] = {}
        for stated in places:
            fields = stated.model_dump(exclude_unset=True) | fields
        for field in ("range", "lower_is_better"):
            said = {getattr(one, field) for run in runs for one in _said_by(run, key)} - {None}
            if fields.get(field) is None and len(said) > 1:
                raise Unreadable(f'The runs disagree about the {field.replace("_", " ")} of "{name}". State it.')
            fields[field] = next(iter(said), None) if fields.get(field) is None else fields[field]
        return MetricSettings.model_validate(fields)

    def guards(self) -> list[str]:
        """The names of the metrics that must not get worse."""
        names = {key: name for found in (self._settings, self._given) for key, (name, _) in found.items()}
        return [name for name in names.values() if self.stated(name).guard]

    def guarded(self, name: str, runs: Sequence[Run]) -> Metric:
        """How to read a guard, which every run must have."""
        if lacking := next((run for run in runs if not find(run, name)), None):
            advice = _notes_on(name, [lacking]) or _offered(lacking.metric_names)
            raise EvalsuiteError(f'{lacking.name} has no metric "{name}" to guard.{advice}')
        return self.metric(find(runs[-1], name) or name, runs, self.stated(name).threshold)

    def is_ratio(self, name: str, runs: Sequence[Run]) -> bool:
        """Whether a metric is one like latency, whatever threshold it has."""
        with suppress(Unreadable):
            return all(find(run, name) for run in runs) and self.metric(name, runs, None).kind == "ratio"
        return False

    def margin(self, guard: Metric, settings: ReleaseSettings) -> float:
        """In percent of its scale or, for a ratio, of the baseline."""
        stated = self.stated(guard.name).guard
        default = settings.ratio_margin if guard.kind == "ratio" else settings.guard_margin
        return default if isinstance(stated, bool) else stated

    def refuse_unknown_names(self, runs: Sequence[Run]) -> None:
        """A misspelt direction or range would otherwise be ignored."""
        known = {column_key(name): name for run in runs for name in run.metric_names}
        for name in (name for key, (name, _) in self._given.items() if key not in known):
            advice = _notes_on(name, runs) or suggestion(name, known.values()) or _offered(list(known.values()))
            raise EvalsuiteError(f'{runs[-1].name} has no metric "{name}".{advice}')

    def threshold_for(self, names: Sequence[str], runs: Sequence[Run]) -> float | None:
        """The primary metric's: as stated, else as these runs were recorded with."""
        stated = [self._threshold, *(self.stated(name).threshold for name in names)]
        if (threshold := next((one for one in stated if one is not None), None)) is not None:
            return threshold
        keys = set(map(column_key, names))
        recorded = {run.metric.threshold for run in runs if run.header and column_key(run.metric.name) in keys}
        if len(recorded) > 1:
            raise EvalsuiteError(
                f'The runs were recorded with different thresholds for "{names[0]}". Give one with --threshold.'
            )
        return next(iter(recorded), None)

    def judged(self, runs: Sequence[Run]) -> list[Run]:
        """The runs, all judged by one primary metric."""
        has_file = any(not run.header for run in runs)
        names = [self._primary_of(run, has_file) for run in runs]
        read_by = next((name for name, run in zip(names, runs, strict=True) if not run.header), None)
        if self.asked and read_by and all(find(run, read_by) for run in runs):  # a file knows best what was meant
            names = [find(run, read_by) or read_by for run in runs]
        named = [name for name, run in zip(names, runs, strict=True) if not run.has_unnamed_metric] or names
        threshold = self.threshold_for(named, runs)
        if threshold is not None and not has_file and not any(run.measured for run in runs):
            raise EvalsuiteError(
                f"{runs[0].name} was recorded with verdicts alone, so a threshold has nothing to go by."
            )
        metric = self.metric(named[-1], runs, threshold, names)
        if not self.asked and len(set(map(column_key, named))) > 1 and not metric.is_plain:
            raise EvalsuiteError(f"The runs are judged by different metrics ({listed(named)}). Choose with --metric.")
        return [run.judged_by(metric, name) for run, name in zip(runs, names, strict=True)]

    def _primary_of(self, run: Run, has_file: bool) -> str:
        if not run.header or self.asked in (None, run.metric_asked) or (run.has_unnamed_metric and has_file):
            return run.metric_names[0]
        if name := next(
            filter(None, (find(run, one) for one in (self.asked or "", *(self.asked or "").split(",")))), None
        ):
            return name
        known = f"It has {listed(run.metric_names, 20)}."
        advice = "It kept only verdicts. Record its result file again." if run.has_unnamed_metric else known
        raise EvalsuiteError(f'The run "{run.name}" has no metric "{self.asked}". {advice}')

    def metric(self, name: str, runs: Sequence[Run], threshold: float | None, names: Sequence[str] = ()) -> Metric:
        """How to read a metric of these runs. `names` are its names in each, where those differ."""
        stated, words = self.stated(name, runs), [word.lower() for word in _WORDS.findall(name)]
        own = names or [find(run, name) or name for run in runs]
        columns = [run.measured.metrics[one] for run, one in zip(runs, own, strict=True) if run.measured]
        values = np.concatenate([np.empty(0), *columns])
        values = values[~np.isnan(values)]
        sounds_spent = any(map(_SPENDING.fullmatch, words))
        is_amount = sounds_spent and not _are_verdicts(values)
        is_spent = is_amount and not any(map(_NOT_SPENDING.fullmatch, words))
        lower_is_better = stated.lower_is_better
        if lower_is_better is None:
            # "Within 5" is a floor for a rubric, and a ceiling for a number of steps.
            is_bare_limit = stated.guard and stated.threshold is not None and (values > 1).any() and not stated.range
            if any(map(_UNSURE.fullmatch, words)) or ((sounds_spent or is_bare_limit) and not is_spent):
                raise Unreadable(
                    f'It is not clear which way "{name}" is better. '
                    "Pass --lower-is-better NAME or --higher-is-better NAME, or set it under metrics in evalsuite.yaml."
                )
            lower_is_better = is_spent or stated.range == "ratio"
        found = Metric(name=name, lower_is_better=lower_is_better, threshold=threshold)
        scale = stated.range or ("ratio" if is_spent or (is_amount and lower_is_better) else None)
        return found.model_copy(update=_kind(name, values, scale, threshold))


def find(run: Run, name: str) -> str | None:
    """A run's own spelling of a metric's name."""
    return next((own for own in run.metric_names if column_key(own) == column_key(name)), None)


def _offered(names: Sequence[str]) -> str:
    return f" It has {listed(names, 20)}. A column is a metric only if it holds numbers or verdicts, with no units."


def _notes_on(name: str, runs: Sequence[Run]) -> str:
    """What reading the runs noted about a metric, such as the cell that kept it from being one."""
    notes = dict.fromkeys(note for run in runs for note in run.notes)
    return "".join(f" {note}" for note in notes if column_key(name) in map(column_key, note.split('"')[1::2]))


def _are_verdicts(values: Array) -> bool:
    zeros, ones = values == 0, values == 1
    return bool(zeros.any() and ones.any() and (zeros | ones).all())


def _said_by(run: Run, key: str) -> Iterator[MetricSettings]:
    yield from (stated for name, stated in run.stated.items() if column_key(name) == key)
    for name, lower in run.measured.lower_is_better.items() if run.measured and not run.header else ():
        if column_key(name) == key:
            yield MetricSettings(lower_is_better=lower)


def _kind(name: str, values: Array, scale: tuple[float, float] | str | None, threshold: float | None) -> dict[str, Any]:
    small = (values >= 0) & (values <= 1)
    spread = f"goes from {values.min():g} to {values.max():g}" if len(values) else ""
    low, high = scale if isinstance(scale, tuple) else (0, np.inf if scale else 1)
    inside = bool(((values >= low) & (values <= high) & np.isfinite(values)).all())
    if threshold is not None:
        if isinstance(scale, tuple):
            fits = inside and low <= threshold <= high
        elif scale or not len(values):  # a latency of seconds may well lie below 1, and its limit above
            fits = True
        elif 0 < threshold < 1 and (values > 1).any():  # a rubric's or a percentage's 0 and 1 are no fractions
            fits = bool((values[small] % 1).any())
        else:
            fits = bool(small.any() if 0 <= threshold <= 1 else not small.all())
        if not fits:
            advice = "" if scale else " If it is meant, state the scale with --range NAME=LOW:HIGH."
            raise Unreadable(f'The threshold {threshold:g} is on another scale than "{name}", which {spread}.{advice}')
        return {}
    if not inside:
        advice = "State its scale with --range NAME=LOW:HIGH, or --range NAME=ratio for one like latency."
        known = f"outside its range of {low:g} to {high:g}" if scale else "so its scale is not known"
        raise Unreadable(f'"{name}" {spread}, {known}. {advice}')
    if scale == "ratio":
        return {"kind": "ratio"}
    return {"kind": "score", "range": (low, high)} if (low, high) != (0, 1) or (values % 1).any() else {}


def _stated_in(options: MetricOptions) -> dict[str, tuple[str, MetricSettings]]:
    said: list[tuple[str, str, Any]] = []
    for name, margin in _pairs(options.get("guard")):
        if isinstance(margin, str) and not margin.strip().endswith("%"):
            raise EvalsuiteError(f"A guard's margin is a percentage. Write it as {name}=5%.")
        said.append((name, "guard", True if margin is None else margin))
    said += [(name, "range", scale or "") for name, scale in _pairs(options.get("range"))]
    said += [(name, "threshold", "" if limit is None else limit) for name, limit in _pairs(options.get("within"))]
    said += [(name, "lower_is_better", True) for name in as_list(options.get("lower_is_better"))]
    said += [(name, "lower_is_better", False) for name in as_list(options.get("higher_is_better"))]
    fields: dict[str, tuple[str, dict[str, Any]]] = {}
    for name, field, value in said:
        if fields.setdefault(column_key(name), (name, {}))[1].setdefault(field, value) != value:
            raise EvalsuiteError(f'The options disagree about "{name}".')
    stated = {}
    for key, (name, own) in fields.items():
        try:
            stated[key] = name, MetricSettings.model_validate({"guard": True} | own if "threshold" in own else own)
        except ValidationError as error:
            raise EvalsuiteError(f'The options for "{name}" cannot be read, {field_problems(error)[0]}') from None
    return stated


def _pairs(given: Any) -> Iterator[tuple[str, Any]]:
    """From a mapping, or from NAME and NAME=VALUE as the command line gives them."""
    if isinstance(given, Mapping):
        yield from given.items()
        return
    for name, equals, value in (one.rpartition("=") for one in as_list(given)):
        yield (name.strip(), value) if equals else (value.strip(), None)


def refuse_ratio(run: Run) -> None:
    """For the commands that need a scale with a best and a worst end."""
    if run.metric.kind == "ratio":
        raise EvalsuiteError(f'"{run.metric.name}" has no scale. Make it pass or fail with --threshold X.')
